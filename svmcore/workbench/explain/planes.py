"""Two numeric columns as a plane, on which a slice of the real model is drawn."""

from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.errors import InputError
from svmcore.workbench.examples import Examples
from svmcore.workbench.explain.rows import row_as_seen
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.splits import stratified_sample
from svmcore.workbench.training import Run

_MOST_POINTS = 2_000
_PADDING = 0.06
_HANDFUL = 10
_BANDS = 6
_ENTRIES_AT_A_TIME = 1 << 22


@dataclass(frozen=True, eq=False)
class Slice:
    """The model's answers while two columns vary and all others are `held` as they are in `row`.

    `predicted` and `score` (f(x), for two classes) are indexed [up, across]. Of the `points`, only
    `row` is sure to lie in the slice: the others are shadows, and may fall on the wrong colour.
    """

    row: int
    across: str
    up: str
    x: Floats
    y: Floats
    predicted: Indices
    score: Floats | None
    held: dict[str, str]
    rows: Indices
    points: Floats
    point_classes: Indices


def columns_by_contrast(examples: Examples) -> list[str]:
    """The numeric columns, those that best tell the classes apart first.

    Columns with a handful of values come last, since their points pile up in stripes.
    """
    rows = stratified_sample(examples.y, _MOST_POINTS)
    inputs, y = examples.inputs.take(rows), examples.y[rows]
    striped = [len(np.unique(values)) <= _HANDFUL for values in inputs.numbers.T]
    purities = [_purity(values, y) for values in inputs.numbers.T]
    return [
        inputs.numeric[place] for place in np.lexsort(np.array([np.negative(purities), striped]))
    ]


def _purity(values: Floats, y: Indices) -> float:
    """Gini's, within equally full bands. Unlike a gap between means, it sees a class in a ring."""
    bands = np.searchsorted(np.sort(values), values) * _BANDS // len(values)
    counts = np.zeros((_BANDS, y.max() + 1))
    np.add.at(counts, (bands, y), 1)
    return float(((counts**2).sum(axis=1) / counts.sum(axis=1).clip(1)).sum())


def slice_through(run: Run, row: int, across: str, up: str, steps: int = 120) -> Slice:
    examples, model = run.examples, run.model
    places = _places(examples.inputs, across, up)
    rows = np.union1d(stratified_sample(examples.y, _MOST_POINTS - 1), [row])
    points = model.preparation.filled_numbers(examples.inputs.take(rows))[:, places]
    x, y = (_axis(values, steps) for values in points.T)

    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(x, y)])
    verdicts = []
    for part in np.array_split(grid, len(grid) * model.preparation.width // _ENTRIES_AT_A_TIME + 1):
        copies = examples.inputs.take(np.full(len(part), row))
        copies.numbers[:, places] = part
        verdicts.append(model.judge(copies))
    predicted = np.concatenate([each.predicted for each in verdicts]).reshape(steps, steps)
    score = None
    if len(model.classes) == 2:
        score = np.concatenate([each.standings[:, 1] for each in verdicts]).reshape(steps, steps)
    cells = row_as_seen(run.examples, row, run.model)
    held = {name: text for name, text in cells.items() if name not in (across, up)}
    return Slice(row, across, up, x, y, predicted, score, held, rows, points, examples.y[rows])


def _places(inputs: Inputs, across: str, up: str) -> list[int]:
    if across == up or not {across, up} <= set(inputs.numeric):
        raise InputError("workbench.two_columns")
    return [inputs.numeric.index(across), inputs.numeric.index(up)]


def _axis(values: Floats, steps: int) -> Floats:
    padding = _PADDING * float(np.ptp(values)) or 1.0
    return np.linspace(values.min() - padding, values.max() + padding, steps)
