"""The smallest ball around points in feature space.

    R² = max Σ βᵢ‖phi(xᵢ)‖² - ‖Σ βᵢ phi(xᵢ)‖²   subject to   β ≥ 0, Σβ = 1

Few points touch the ball, so it is solved on a working set, which takes in the points left
farthest outside until none is. The n × n kernel matrix is never formed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmcore.arrays import Floats, Indices, as_points
from svmcore.decision import KernelSum
from svmcore.embedding import embed
from svmcore.errors import InputError, TooCloseToDecide
from svmcore.kernels import Kernel, Linear, check_kernel
from svmcore.solvers import active_set

_BATCH = 64
_TIGHT = 1e-9
_TILE = 64

# A narrow RBF kernel puts nearly every point on the ball, and an exact solve is cubic in their
# number. Past this many, cheap steps close in on R² instead.
_MOST_EXACT = 192
_CLOSE = 1e-4
_MOST_CHEAP_DISTANCES = 40_000_000


@dataclass(frozen=True, eq=False)
class Ball:
    """A ball that holds every point. Its centre is Σ weightsᵢ phi(xᵢ).

    No ball with a radius under `least_radius` does. The two radii agree to nine digits, or to
    three or four when hundreds of points touch the ball.
    """

    radius: float
    least_radius: float
    weights: Floats
    centre: Floats | None  # where phi can be written out
    kernel: Kernel
    points: Floats

    @property
    def support(self) -> Indices:
        """The rows that hold the ball in place."""
        return np.flatnonzero(self.weights)

    def distances(self, X: Floats) -> Floats:
        """How far each phi(x) is from the centre."""
        return np.sqrt(_Space(X, self.kernel).squared_distances(self.points, self.weights))


def enclosing_ball(X: ArrayLike, kernel: Kernel = Linear()) -> Ball:  # noqa: B008 (frozen)
    """The smallest ball that holds phi(x) for every row x of X."""
    points = as_points(X)
    check_kernel(kernel)
    space = _Space(points, kernel)
    weights = np.zeros(len(points))
    weights[0] = 1
    rows = np.unique(np.linspace(0, len(points) - 1, _BATCH).astype(np.intp))
    reached = -1.0
    while True:
        weights[rows] = _exact_weights(points[rows], kernel, weights[rows])
        squared = space.squared_distances(points, weights)
        before, reached = reached, float(weights @ squared)
        outside = np.flatnonzero((squared > reached * (1 + _TIGHT)) & (weights == 0))
        if not outside.size or reached <= before:
            break
        if np.count_nonzero(weights) > _MOST_EXACT:
            weights = _close_in(space.squared_distances_from, weights, squared)
            squared = space.squared_distances(points, weights)
            break
        farthest = outside[np.argsort(-squared[outside])[:_BATCH]]
        rows = np.union1d(np.flatnonzero(weights), farthest)
    radius, least = math.sqrt(squared.max()), math.sqrt(weights @ squared)
    centre = weights @ kernel.features(points) if space.is_explicit else None
    return Ball(radius, min(least, radius), weights, centre, kernel, points)


class _Space:
    """Squared distances in feature space from the rows of X."""

    def __init__(self, X: Floats, kernel: Kernel) -> None:
        self._X, self._kernel = X, kernel
        self.is_explicit = kernel.has_features(X.shape[1])
        with np.errstate(over="ignore", invalid="ignore"):
            self._own = kernel.features(X) if self.is_explicit else self._diagonal(X)

    def squared_distances(self, points: Floats, weights: Floats) -> Floats:
        """To the weighted mean of the images of `points`."""
        held = np.flatnonzero(weights)
        points, weights = points[held], weights[held]
        with np.errstate(over="ignore", invalid="ignore"):
            if self.is_explicit:
                corners = self._kernel.features(points)
                offsets = (self._own - corners[0]) - weights @ (corners - corners[0])
                squared: Floats = np.einsum("ij,ij->i", offsets, offsets)
            else:
                pull = KernelSum(self._kernel, points, weights)
                squared = (self._own - 2 * pull(self._X) + weights @ pull(points)).clip(min=0)
        if not np.isfinite(squared).all():
            raise InputError("core.out_of_range")
        return squared

    def squared_distances_from(self, row: int) -> Floats:
        return self.squared_distances(self._X[[row]], np.ones(1))

    def _diagonal(self, X: Floats) -> Floats:
        tiles = np.array_split(X, math.ceil(len(X) / _TILE))
        return np.concatenate([self._kernel.varying_part(tile, tile).diagonal() for tile in tiles])


def _exact_weights(X: Floats, kernel: Kernel, start: Floats) -> Floats:
    points = embed(X, kernel).points
    box = np.zeros(len(X)), np.full(len(X), np.inf)
    found = active_set.maximise(points, np.square(points).sum(axis=1) / 2, box, start)
    if isinstance(found, active_set.Unbounded):
        raise TooCloseToDecide("core.too_close")
    return np.asarray(found.c / found.c.sum())


def _close_in(distances_from: Callable[[int], Floats], weights: Floats, squared: Floats) -> Floats:
    """Frank-Wolfe steps: move the centre towards the farthest point, as far as pays."""
    weights, reached = weights.copy(), weights @ squared
    for _ in range(_MOST_CHEAP_DISTANCES // len(weights)):
        farthest = int(squared.argmax())
        reach = squared[farthest]
        if reach <= reached * (1 + 2 * _CLOSE):
            break
        step = (1 - reached / reach) / 2
        squared = (1 - step) * (squared - step * reach) + step * distances_from(farthest)
        reached += step**2 * reach
        weights *= 1 - step
        weights[farthest] += step
    return weights
