"""Array types, and the checks that turn a caller's numbers into arrays."""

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


def one_a_row(values: ArrayLike, name: str, count: int) -> Floats:
    array = as_floats(values, name)
    if array.shape != (count,):
        raise InputError("core.bad_length", name=name, shape=str(array.shape), count=count)
    return array
