"""Fitting a `Machine`: one two-class problem for each pair of classes, for one C or for several."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from svmcore.arrays import Floats, Indices, as_floats, as_points
from svmcore.decision import Plane
from svmcore.errors import InputError, NotSeparable
from svmcore.kernels import Kernel, refusal_of_kernel
from svmcore.solution import Solution
from svmcore.solvers import DEFAULT_TOL, check_tol
from svmcore.solvers.large import is_written_out
from svmcore.solvers.path import solve_path
from svmcore.threads import Progress, Pulse, ignore, share_out
from svmcore.workbench.machine import Machine

_WORTH_THREADS = 2e6  # multiply-adds in a pair; below this, threads only queue for the interpreter


@dataclass(frozen=True, eq=False)
class Trial:
    """What the machine for one C made of the held-out rows."""

    predicted: Indices
    converged: bool


@dataclass(frozen=True, eq=False)
class _PairFit:
    """What is kept of one pair's solution."""

    support: Indices
    alpha: Floats
    offset: float
    normal: Floats | None
    gap: float


def fit_machine(
    X: ArrayLike,
    labels: ArrayLike,
    kernel: Kernel,
    C: float,
    weights: ArrayLike | None = None,
    *,
    tol: float = DEFAULT_TOL,
    progress: Progress | None = None,
) -> Machine:
    """`labels` are 0, 1, 2 and so on. Each row costs C times its weight; weight 0 leaves it out.

    A soft margin that runs out of work is returned with `converged` false. A hard one raises.
    """
    return next(fit_machines(X, labels, kernel, [C], weights, tol=tol, progress=progress))


def predict_along_C(
    X: ArrayLike,
    labels: ArrayLike,
    kernel: Kernel,
    Cs: Sequence[float],
    held_out: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    tol: float = DEFAULT_TOL,
    progress: Progress | None = None,
) -> list[Trial]:
    """One fold of a search over the ascending `Cs`. Only one machine is in memory at a time."""
    machines = fit_machines(X, labels, kernel, Cs, weights, tol=tol, progress=progress)
    return [Trial(machine.predict(held_out), machine.converged) for machine in machines]


def scale_gamma(X: ArrayLike, weights: ArrayLike | None = None) -> float:
    """1 / (columns × the variance of all entries). A row of weight 2 counts as two rows."""
    points = as_points(X)
    with np.errstate(over="ignore", invalid="ignore"):
        shares = _as_weights(weights, len(points))
        shares = shares / shares.sum()
        centred = points - points[shares.argmax(), 0]  # so that equal entries give exactly 0
        centred -= np.einsum("i,ij->", shares, centred) / points.shape[1]
        spread = float(np.einsum("i,i->", shares, np.einsum("ij,ij->i", centred, centred)))
    if spread and not 1e-300 < spread < 1e300:
        raise InputError("core.out_of_range")
    return 1 / spread if spread else 1.0


def fit_machines(
    X: ArrayLike,
    labels: ArrayLike,
    kernel: Kernel,
    Cs: Sequence[float],
    weights: ArrayLike | None = None,
    *,
    tol: float = DEFAULT_TOL,
    progress: Progress | None = None,
) -> Iterator[Machine]:
    """A machine for each of the ascending `Cs`, for much less than the cost of separate fits."""
    progress = progress or ignore
    _check_settings(kernel, Cs, tol)
    points = as_points(X)
    shares = _as_weights(weights, len(points))
    classes = _as_classes(labels, shares)
    pairs = list(combinations(range(classes.max() + 1), 2))
    done = np.zeros(len(pairs))

    def fit_pair(position: int, pulse: Pulse) -> list[_PairFit]:
        def report(fraction: float) -> None:
            done[position] = max(done[position], fraction)
            pulse()

        a, b = pairs[position]
        rows = np.flatnonzero(((classes == a) | (classes == b)) & (shares > 0))
        own = points if len(rows) == len(points) else points[rows]
        y = np.where(classes[rows] == b, 1.0, -1.0)
        path = solve_path(own, y, kernel, Cs, shares[rows], tol, report, sets=len(pairs))
        return _kept(path, rows)

    def tell() -> None:
        progress(float(done.sum()) / len(pairs))

    kernel_work = (2 * len(points) / (classes.max() + 1)) ** 2 * (points.shape[1] + 10)
    fits = share_out(fit_pair, range(len(pairs)), tell, alone=kernel_work < _WORTH_THREADS)
    progress(1.0)
    for step in range(len(Cs)):
        yield _assembled(points, classes, kernel, [path[step] for path in fits], tol)


def _kept(path: Iterator[tuple[Solution, float]], rows: Indices) -> list[_PairFit]:
    fits = []
    try:
        for solution, gap in path:
            score, support, problem = solution.score, solution.support, solution.problem
            keeps_normal = is_written_out(problem.kernel, problem.X.shape[1])
            normal = score.w if keeps_normal and isinstance(score, Plane) else None
            fits.append(_PairFit(rows[support], solution.alpha[support], solution.b, normal, gap))
    except NotSeparable as overlap:
        raise _renumbered(overlap, rows) from None
    return fits


def _renumbered(overlap: NotSeparable, rows: Indices) -> NotSeparable:
    """The same proof, naming rows of the whole training set and not of one pair's."""
    witness = replace(overlap.witness, rows=rows[overlap.witness.rows])
    named = (witness.rows + 1).tolist()
    return NotSeparable(witness, overlap.message.key, rows=named, first=named[0], second=named[1])


def _assembled(
    X: Floats, classes: Indices, kernel: Kernel, fits: list[_PairFit], tol: float
) -> Machine:
    count = int(classes.max()) + 1
    is_support = np.zeros(len(X), bool)
    for fit in fits:
        is_support[fit.support] = True
    support = np.concatenate([np.flatnonzero(is_support & (classes == k)) for k in range(count)])
    place = np.empty(len(X), np.intp)
    place[support] = np.arange(len(support))
    alphas = np.zeros((len(support), count))
    for (a, b), fit in zip(combinations(range(count), 2), fits, strict=True):
        alphas[place[fit.support], a + b - classes[fit.support]] = fit.alpha
    return Machine(
        kernel,
        support,
        X.take(support, axis=0),
        classes[support],
        alphas,
        offsets=np.array([fit.offset for fit in fits]),
        normals=None if fits[0].normal is None else np.array([fit.normal for fit in fits]),
        gaps=np.array([fit.gap for fit in fits]),
        tol=float(tol),
    )


def _check_settings(kernel: Kernel, Cs: Sequence[float], tol: float) -> None:
    if not isinstance(kernel, Kernel):
        raise refusal_of_kernel(kernel)
    for C in Cs:
        if not isinstance(C, Real) or not C > 0:
            raise InputError("core.bad_C", value=repr(C))
    if any(smaller > larger for smaller, larger in pairwise(Cs)):
        raise InputError("solvers.unsorted_Cs")
    check_tol(tol)


def _as_weights(weights: ArrayLike | None, count: int) -> Floats:
    values = np.ones(count) if weights is None else _one_a_row(weights, "weights", count)
    if not (np.isfinite(values) & (values >= 0)).all():
        raise InputError("solvers.bad_weights")
    return values


def _as_classes(labels: ArrayLike, weights: Floats) -> Indices:
    """Rows without weight count as class 0, whatever their label: nothing reads them."""
    values = np.where(weights > 0, _one_a_row(labels, "labels", len(weights)), 0)
    if not (values.min() >= 0 and 1 <= values.max() < len(values)):
        raise InputError("solvers.bad_classes")
    classes = values.astype(np.intp)
    if (classes != values).any() or not np.bincount(classes, weights).all():
        raise InputError("solvers.bad_classes")
    return classes


def _one_a_row(values: ArrayLike, name: str, count: int) -> Floats:
    array = as_floats(values, name)
    if array.shape != (count,):
        raise InputError("core.bad_length", name=name, shape=str(array.shape), count=count)
    return array
