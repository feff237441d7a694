"""A two-class SVM problem, checked once so that no solver has to."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from svmcore.arrays import Floats, as_points, one_a_row
from svmcore.embedding import Embedding, embed
from svmcore.errors import InputError
from svmcore.kernels import Kernel, Linear, check_kernel


@dataclass(frozen=True, eq=False, init=False)
class Problem:
    """Minimise ½‖w‖² + Σ Cᵢξᵢ subject to yᵢ(w·phi(xᵢ) + b) ≥ 1 - ξᵢ and ξ ≥ 0.

    `y` is +1 or -1. `C=math.inf` is the hard margin, where ξ = 0. `costs` holds each Cᵢ: C times
    the point's weight.
    """

    X: Floats
    y: Floats
    kernel: Kernel
    C: float
    costs: Floats

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        kernel: Kernel = Linear(),  # noqa: B008 (frozen)
        C: float = math.inf,
        weights: ArrayLike | None = None,
    ) -> None:
        points = as_points(X)
        check_kernel(kernel)
        check_C(C)
        vars(self).update(
            X=_frozen_copy(points),
            y=_frozen_copy(_as_signs(y, len(points))),
            kernel=kernel,
            C=float(C),
            costs=_frozen_copy(float(C) * _as_weights(weights, len(points))),
        )

    def __len__(self) -> int:
        return len(self.y)

    @property
    def is_hard(self) -> bool:
        return math.isinf(self.C)

    @cached_property
    def embedding(self) -> Embedding:
        return embed(self.X, self.kernel)

    @cached_property
    def box(self) -> tuple[Floats, Floats]:
        """The bounds on the signed multipliers cᵢ = αᵢyᵢ, in which the solvers work."""
        return np.where(self.y > 0, 0, -self.costs), np.where(self.y > 0, self.costs, 0)


def check_C(C: object) -> None:
    if not isinstance(C, Real) or not float(C) > 0:
        raise InputError("core.bad_C", value=repr(C))


def _as_signs(y: ArrayLike, count: int) -> Floats:
    signs = one_a_row(y, "y", count)
    if (strays := np.flatnonzero(np.abs(signs) != 1)).size:
        raise InputError("core.bad_label", row=strays[0] + 1, value=float(signs[strays[0]]))
    if (signs == signs[0]).all():
        raise InputError("core.one_class", label=f"{signs[0]:+.0f}")
    return signs


def _as_weights(weights: ArrayLike | None, count: int) -> Floats:
    if weights is None:
        return np.ones(count)
    values = one_a_row(weights, "weights", count)
    if not (np.isfinite(values) & (values > 0)).all():
        raise InputError("core.bad_weights")
    return values


def _frozen_copy(values: Floats) -> Floats:
    """A solution reads its problem lazily, so the caller's later edits must not reach it."""
    copy = values.copy()
    copy.flags.writeable = False
    return copy
