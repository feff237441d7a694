"""The parameters that tuning tries, and what it found."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from svmcore.errors import InputError
from svmcore.text import Message
from svmcore.workbench.examples import Examples
from svmcore.workbench.model import Prepared
from svmcore.workbench.one_against_one import scale_gamma
from svmcore.workbench.settings import Settings
from svmcore.workbench.splits import stratified_sample

_ROWS_TO_PLACE_GAMMA = 5_000


@dataclass(frozen=True)
class Grid:
    """Each of `Cs` with each of `values` of `parameter`; the linear kernel has one value, None.

    `skipped` lists pairs (C, value) to leave out, which repeats a search that its budget cut short.
    """

    Cs: tuple[float, ...]
    parameter: Literal["gamma", "degree"] | None = None
    values: tuple[float | None, ...] = (None,)
    skipped: tuple[tuple[float, float | None], ...] = ()

    def __post_init__(self) -> None:
        if not self.points or math.inf in self.Cs:
            raise InputError("workbench.bad_grid")

    @property
    def points(self) -> list[tuple[float, float | None]]:
        return [(C, v) for v in self.values for C in self.Cs if (C, v) not in self.skipped]

    def settings_at(self, settings: Settings, C: float, value: float | None) -> Settings:
        if self.parameter == "degree" and value is not None:
            return replace(settings, C=C, degree=int(value))
        if self.parameter == "gamma":
            return replace(settings, C=C, gamma=value)
        return replace(settings, C=C)


@dataclass(frozen=True)
class Cell:
    """The cross-validated score of one point of the grid."""

    C: float
    value: float | None
    score: float
    converged: bool


@dataclass(frozen=True)
class Tuning:
    """`best.score` is the highest of many and so flatters; a run's `validation` does not."""

    grid: Grid
    cells: tuple[Cell, ...]
    best: Cell
    metric: Literal["accuracy", "balanced_accuracy"]

    @property
    def complete(self) -> bool:
        return len(self.cells) == len(self.grid.points)

    @property
    def notes(self) -> list[Message]:
        notes = []
        if not self.complete:
            total = len(self.grid.points)
            notes.append(Message("workbench.budget_spent", done=len(self.cells), total=total))
        if count := sum(not cell.converged for cell in self.cells):
            notes.append(Message("workbench.cells_not_converged", count=count))
        return notes


def best_of(cells: list[Cell]) -> Cell:
    """Among equal scores, the smoothest model: the least C, then the least gamma or degree."""
    return max(cells, key=lambda cell: (cell.converged, cell.score, -cell.C, -(cell.value or 0)))


def grid_for(examples: Examples, settings: Settings) -> Grid:
    """Steps of 4. The gammas surround the power of 2 nearest to the default for these columns."""
    if settings.kernel == "linear":
        return Grid(_steps_round(1.0))
    if settings.kernel == "poly":
        return Grid(_steps_round(1.0), "degree", (1, 2, 3, 4, 5))
    rows = stratified_sample(examples.y, _ROWS_TO_PLACE_GAMMA)
    X = Prepared.of(examples.inputs.take(rows), examples.y[rows], settings).X
    return Grid(_steps_round(16.0), "gamma", _steps_round(2.0 ** round(math.log2(scale_gamma(X)))))


def _steps_round(middle: float) -> tuple[float, ...]:
    return tuple(middle * 4.0**step for step in range(-3, 4))
