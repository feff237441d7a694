"""The street: where the rows lie about it, and how wide it is beside the data."""

import math
from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.capacity.ball import enclosing_ball
from svmcore.decision import KernelSum
from svmcore.text import Message
from svmcore.threads import Progress, ignore
from svmcore.workbench.evaluation import Evaluation
from svmcore.workbench.machine import Machine
from svmcore.workbench.splits import stratified_sample
from svmcore.workbench.training import Run

_MOST_ROWS_IN_A_BALL = 2_000


@dataclass(frozen=True, eq=False)
class Histogram:
    """y f(x), counted for each class.

    `wrong` rows have y f(x) ≤ 0, those `inside` the street are right but under 1, and the rest are
    `beyond` it. 0 and 1 are among the `edges`, and the outer bins take in any far outliers.
    """

    edges: Floats
    counts: Indices
    classes: tuple[str, ...]
    wrong: int
    inside: int
    beyond: int


@dataclass(frozen=True)
class PairCapacity:
    """`ratio` is R²/rho². If `sampled`, R is that of a sample, and the whole may need more."""

    negative: str
    positive: str
    radius: float
    margin: float
    ratio: float
    support_share: float
    sampled: bool


@dataclass(frozen=True)
class Capacity:
    support_vectors: int
    support_share: float
    pairs: tuple[PairCapacity, ...]

    @property
    def caveat(self) -> Message:
        return Message("workbench.capacity_caveat")


def margin_histogram(evaluation: Evaluation, bins: int = 40) -> Histogram:
    known = ~np.isnan(evaluation.margins)
    margins, truth = evaluation.margins[known], evaluation.truth[known]
    low, high = np.quantile(margins, [0.002, 0.998]) if margins.size else (0.0, 1.0)
    edges = _edges(min(low, -0.5), max(high, 1.5), bins)
    clipped = margins.clip(edges[0], edges[-1])
    counts = [np.histogram(clipped[truth == c], edges)[0] for c in range(len(evaluation.classes))]
    wrong, beyond = int((margins <= 0).sum()), int((margins >= 1).sum())
    inside = len(margins) - wrong - beyond
    return Histogram(edges, np.array(counts), evaluation.classes, wrong, inside, beyond)


def _edges(low: float, high: float, bins: int) -> Floats:
    wanted = (high - low) / bins
    width = 1 / math.floor(1 / wanted) if wanted <= 1 else wanted
    steps = np.arange(math.floor(low / width), math.ceil(high / width) + 1)
    return np.union1d(np.round(steps * width, 12), [1.0])


def capacity(run: Run, progress: Progress | None = None) -> Capacity:
    examples, model, machine = run.examples, run.model, run.model.machine
    pairs = []
    for index, pair in enumerate(machine.pairs):
        (progress or ignore)(index / len(machine.pairs))
        rows = np.flatnonzero(np.isin(examples.y, pair))
        inside = rows[stratified_sample(examples.y[rows], _MOST_ROWS_IN_A_BALL)]
        X = model.preparation.apply(examples.inputs.take(inside))
        radius = enclosing_ball(X, machine.kernel).radius
        squared_norm = _squared_norm(machine, index)
        pairs.append(
            PairCapacity(
                negative=model.classes[pair[0]],
                positive=model.classes[pair[1]],
                radius=radius,
                margin=squared_norm**-0.5 if squared_norm else math.inf,
                ratio=radius**2 * squared_norm,
                support_share=np.count_nonzero(machine.coefficients(index)) / len(rows),
                sampled=len(inside) < len(rows),
            )
        )
    return Capacity(len(run.support), len(run.support) / len(examples), tuple(pairs))


def _squared_norm(machine: Machine, pair: int) -> float:
    if machine.normals is not None:
        return float(machine.normals[pair] @ machine.normals[pair])
    coefficients = machine.coefficients(pair)
    used = np.flatnonzero(coefficients)
    return KernelSum(machine.kernel, machine.vectors[used], coefficients[used]).squared_norm
