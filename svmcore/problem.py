"""A two-class SVM problem, checked once so that no solver has to."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from svmcore.arrays import Floats, as_floats, as_points
from svmcore.embedding import Embedding, embed
from svmcore.errors import InputError
from svmcore.kernels import Kernel, Linear, refusal_of_kernel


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
        if not isinstance(kernel, Kernel):
            raise refusal_of_kernel(kernel)
        if not isinstance(C, Real) or not C > 0:
            raise InputError("core.bad_C", value=repr(C))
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


def _as_signs(y: ArrayLike, count: int) -> Floats:
    signs = as_floats(y, "y")
    if signs.shape != (count,):
        raise InputError("core.bad_length", name="y", shape=str(signs.shape), count=count)
    if (strays := np.flatnonzero(np.abs(signs) != 1)).size:
        raise InputError("core.bad_label", row=strays[0] + 1, value=float(signs[strays[0]]))
    if (signs == signs[0]).all():
        raise InputError("core.one_class", label=f"{signs[0]:+.0f}")
    return signs


def _as_weights(weights: ArrayLike | None, count: int) -> Floats:
    if weights is None:
        return np.ones(count)
    values = as_floats(weights, "weights")
    if values.shape != (count,):
        raise InputError("core.bad_length", name="weights", shape=str(values.shape), count=count)
    if not (np.isfinite(values) & (values > 0)).all():
        raise InputError("core.bad_weights")
    return values


def _frozen_copy(values: Floats) -> Floats:
    """A solution reads its problem lazily, so the caller's later edits must not reach it."""
    copy = values.copy()
    copy.flags.writeable = False
    return copy
