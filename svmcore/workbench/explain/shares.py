"""One row's f(x), shared out among its columns."""

from dataclasses import dataclass

import numpy as np

from svmcore.threads import Progress, ignore
from svmcore.workbench.explain.rows import RowExplanation, row_as_seen
from svmcore.workbench.training import Run

MOST_COLUMNS_TO_SHARE = 100  # the work grows with their square

_STARTS = 256


@dataclass(frozen=True)
class Share:
    column: str
    value: str
    amount: float


@dataclass(frozen=True)
class Shares:
    """f(x) is the `average` over other rows plus all the `columns`, of which the largest lead."""

    average: float
    columns: tuple[Share, ...]


def column_shares(run: Run, why: RowExplanation, progress: Progress = ignore) -> Shares:
    """Shapley values in the row's deciding contest, estimated by sampling.

    Each walk starts at another row of the contest's two classes, and changes its cells into this
    row's, one at a time in a random order. A column's share is the mean step that it caused.
    Every order is also walked in reverse, so that no column has the luck to come first more often.
    """
    examples, model, names = run.examples, why.model, run.examples.roles.features
    pair = why.contests.index(why.contest)
    rng = np.random.default_rng(run.settings.seed)
    rivals = np.flatnonzero(np.isin(examples.y, model.machine.pairs[pair]))
    starts = np.resize(rng.permutation(rivals), _STARTS).repeat(2)
    drawn = (rng.permutation(len(names)) for _ in range(_STARTS))
    orders = [way for order in drawn for way in (order, order[::-1])]
    first_scores, steps = np.empty(len(starts)), np.empty((len(starts), len(names)))
    for walk, (start, order) in enumerate(zip(starts, orders, strict=True)):
        progress(walk / len(starts))
        path = examples.inputs.take(np.full(len(names) + 1, start))
        for step, name in enumerate((names[place] for place in order), start=1):
            path.values(name)[step:] = examples.inputs.values(name)[why.row]
        scores = model.machine.pair_scores(model.preparation.apply(path))[:, pair]
        first_scores[walk], steps[walk, order] = scores[0], np.diff(scores)

    values = row_as_seen(examples, why.row, model)
    shares = map(Share, names, (values[name] for name in names), steps.mean(axis=0).tolist())
    largest_first = sorted(shares, key=lambda share: -abs(share.amount))
    return Shares(float(first_scores.mean()), tuple(largest_first))
