"""Coordinates for points in feature space, centred and scaled so that solvers see size 1."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dpstrf

from svmcore.arrays import EPSILON, Floats
from svmcore.errors import InputError
from svmcore.kernels import Kernel

# The squares of these sizes, and their inverses, are still ordinary floats.
_SMALLEST, _LARGEST = 1e-120, 1e120


@dataclass(frozen=True, eq=False)
class Embedding:
    """`points` is (phi(X) - origin) / scale, and lies in the unit ball.

    Where phi cannot be written out, `origin` is None and `points` are any coordinates with the
    right distances. Those carry half as many digits, because they come from inner products.
    """

    points: Floats
    scale: float
    origin: Floats | None


def embed(X: Floats, kernel: Kernel) -> Embedding:
    with np.errstate(over="ignore", invalid="ignore"):
        if kernel.has_features(X.shape[1]):
            features = kernel.features(X)
            origin = np.median(features, axis=0)
            centred = features - origin
        else:
            origin, centred = None, _factor(kernel.varying_part(X, X))
        largest = float(np.abs(centred).max())
    if largest == 0:
        return Embedding(centred, 1.0, origin)
    if not _SMALLEST < largest < _LARGEST:
        raise InputError("core.out_of_range")
    # One scale for all columns keeps the model; a power of two keeps every digit.
    scale = 2.0 ** math.ceil(math.log2(np.linalg.norm(centred, axis=1).max()))
    return Embedding(centred / scale, scale, origin)


def _factor(gram: Floats) -> Floats:
    """Centred points with these inner products, by pivoted Cholesky."""
    if not np.isfinite(gram).all():
        raise InputError("core.out_of_range")
    gram = gram - gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    noise = 8 * EPSILON * max(gram.diagonal().max(), 0)
    triangle, order, rank, _ = dpstrf(gram, tol=noise, lower=True)
    points = np.zeros((len(gram), max(rank, 1)))
    points[order - 1, :rank] = np.tril(triangle[:, :rank])
    return points
