"""Array types, and the one check that turns a caller's points into an array."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmcore.errors import InputError

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)


def as_floats(values: ArrayLike, name: str) -> Floats:
    try:
        if not np.iscomplexobj(values):
            return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("core.not_numbers", name=name) from error
    raise InputError("core.not_numbers", name=name)


def as_points(values: ArrayLike) -> Floats:
    """A finite float64 matrix with one point a row."""
    X = as_floats(values, "X")
    if X.ndim != 2 or X.size == 0:
        raise InputError("core.bad_shape", shape=str(X.shape))
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        key = "core.nan" if np.isnan(X[row, column]) else "core.infinite"
        raise InputError(key, row=row + 1, column=column + 1)
    return X
