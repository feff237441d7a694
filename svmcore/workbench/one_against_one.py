"""Fitting a `Machine`: one two-class problem for each pair of classes, for one C or for several."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from svmcore.arrays import Floats, Indices, as_points, one_a_row
from svmcore.errors import InputError
from svmcore.kernels import Kernel, check_kernel
from svmcore.problem import check_C
from svmcore.solvers import DEFAULT_TOL, check_tol
from svmcore.threads import Progress, ignore
from svmcore.workbench.machine import Machine
from svmcore.workbench.pairs import Pairs


@dataclass(frozen=True, eq=False)
class Trial:
    """What the machine for one C made of the held-out rows."""

    predicted: Indices
    converged: bool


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
    _check_settings(kernel, Cs, tol)
    points = as_points(X)
    shares = _as_weights(weights, len(points))
    pairs = Pairs(points, _as_classes(labels, shares), shares, kernel, Cs, tol)
    pairs.solve(progress or ignore)
    return map(pairs.machine, range(len(Cs)))


def _check_settings(kernel: Kernel, Cs: Sequence[float], tol: float) -> None:
    check_kernel(kernel)
    for C in Cs:
        check_C(C)
    if any(smaller > larger for smaller, larger in pairwise(Cs)):
        raise InputError("solvers.unsorted_Cs")
    check_tol(tol)


def _as_weights(weights: ArrayLike | None, count: int) -> Floats:
    values = np.ones(count) if weights is None else one_a_row(weights, "weights", count)
    if not (np.isfinite(values) & (values >= 0)).all():
        raise InputError("solvers.bad_weights")
    return values


def _as_classes(labels: ArrayLike, weights: Floats) -> Indices:
    """Rows without weight count as class 0, whatever their label: nothing reads them."""
    values = np.where(weights > 0, one_a_row(labels, "labels", len(weights)), 0)
    if not (values.min() >= 0 and 1 <= values.max() < len(values)):
        raise InputError("solvers.bad_classes")
    classes = values.astype(np.intp)
    if (classes != values).any() or not np.bincount(classes, weights).all():
        raise InputError("solvers.bad_classes")
    return classes
