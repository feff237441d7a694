"""A guess, from the shape of the data alone, at whether a job will be long.

The constants are fitted to two ordinary cores. How much the classes overlap moves the true time
severalfold either way, so the guess is good for a warning and for nothing finer.
"""

import math
from dataclasses import dataclass, replace

from svmcore.text import Message
from svmcore.workbench.examples import Examples
from svmcore.workbench.settings import Settings
from svmcore.workbench.tuning import MOST_ROWS_TO_NEST

LONG_SECONDS = 20.0

_RUNS_IN_A_SEARCH = {"linear": 5, "poly": 25, "rbf": 35}
_SMALLEST_SAMPLE = 500


@dataclass(frozen=True)
class Cost:
    """`sample_rows` is a sample on which the same job would be quick."""

    seconds: float
    sample_rows: int
    linear_is_quick: bool

    @property
    def is_long(self) -> bool:
        return self.seconds > LONG_SECONDS

    @property
    def message(self) -> Message:
        minutes = math.ceil(self.seconds / 60)
        if minutes == 1:
            return Message("workbench.long.minute")
        if minutes < 120:
            return Message("workbench.long.minutes", minutes=minutes)
        return Message("workbench.long.hours", hours=round(minutes / 60))


def estimate_cost(
    examples: Examples, settings: Settings, tuning: bool = False, budget: float | None = None
) -> Cost:
    """`budget` caps the seconds of the search, but not those of the final fit."""
    roles = examples.roles
    features = len(roles.numeric) + sum(map(len, examples.inputs.levels))

    def seconds(rows: int, settings: Settings) -> float:
        run = (settings.folds + 1) * _seconds_to_fit(
            rows, features, len(examples.classes), settings
        )
        searches = settings.folds if rows <= MOST_ROWS_TO_NEST else 1
        search = run * searches * _RUNS_IN_A_SEARCH[settings.kernel]
        return min(search, run + (budget or math.inf)) if tuning else run

    rows = len(examples)
    sample = rows
    while sample > _SMALLEST_SAMPLE and seconds(sample, settings) > LONG_SECONDS / 2:
        sample = _round_number_below(sample)
    linear = seconds(rows, replace(settings, kernel="linear"))
    is_alternative = settings.kernel != "linear" and linear <= LONG_SECONDS
    return Cost(seconds(rows, settings), sample, is_alternative)


def _seconds_to_fit(rows: int, features: int, classes: int, settings: Settings) -> float:
    pairs, rows_in_a_pair = math.comb(classes, 2), 2 * rows / classes
    if settings.kernel == "linear":
        pair = rows_in_a_pair * (1.5e-6 + 8e-10 * features * min(features, rows_in_a_pair))
    else:
        hardness = max(1.0, min(settings.C, 1e4)) ** 0.3
        pair = 6e-12 * rows_in_a_pair**2 * (40 + features) * hardness
    return float(pairs * (1e-4 + pair) + 3e-8 * rows * features)


def _round_number_below(count: int) -> int:
    """The next of 1, 2, 5, 10, 20, 50..."""
    power: int = 10 ** (len(str(count - 1)) - 1)
    return max(step * power for step in (1, 2, 5) if step * power < count)
