"""Seeded two-class point clouds for the lessons, all within [-3, 3]²."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from svmcore.arrays import Floats
from svmcore.errors import InputError

HALF_WIDTH = 3.0
DEFAULT_SIZE = 24
DEFAULT_NOISE = 0.3

_STREAM = 72  # chosen so that the default blobs have three clear support vectors
_ACROSS = np.array([0.8, 0.6])  # from the negative blob to the positive one
_ALONG = np.array([-0.6, 0.8])


def sample(
    name: str, size: int = DEFAULT_SIZE, noise: float = DEFAULT_NOISE, seed: int = 0
) -> tuple[Floats, Floats]:
    """Points and their labels, which alternate from +1. `noise` runs from 0 to 1.

    Coordinates have two decimals, so that they can be read aloud and typed back in.
    """
    if name not in PRESETS:
        raise InputError("core.unknown_preset", name=name, known=list(PRESETS))
    y = np.resize([1.0, -1.0], size)
    X = PRESETS[name](y, noise, np.random.default_rng([seed, _STREAM]))
    return X.clip(0.1 - HALF_WIDTH, HALF_WIDTH - 0.1).round(2) + 0.0, y


def _blobs(y: Floats, noise: float, rng: Generator) -> Floats:
    """Always separable: noise narrows the empty band between the classes but never closes it."""
    depth = 0.9 - 0.8 * noise + rng.uniform(0, 1.5 + 0.8 * noise, len(y))
    return np.outer(y * depth, _ACROSS) + np.outer(3.6 * _spread(y, rng) - 1.8, _ALONG)


def _overlap(y: Floats, noise: float, rng: Generator) -> Floats:
    return np.outer(0.8 * y, _ACROSS) + rng.normal(0, 0.7 + 0.7 * noise, (len(y), 2))


def _outlier(y: Floats, noise: float, rng: Generator) -> Floats:
    """The blobs, with the first point at the very edge of the other class."""
    X = _blobs(y, noise, rng)
    X[0] = X[y < 0][(X[y < 0] @ _ACROSS).argmax()] + 0.25 * _ACROSS
    return X


def _rings(y: Floats, noise: float, rng: Generator) -> Floats:
    radius = np.where(y > 0, 0.85, 2.2) + rng.normal(0, 0.5 * noise, len(y))
    return _polar(radius, 2 * np.pi * _spread(y, rng))


def _xor(y: Floats, noise: float, rng: Generator) -> Floats:
    side = np.resize([1.0, 1.0, -1.0, -1.0], len(y))
    return 1.4 * np.column_stack([side, side * y]) + rng.normal(0, 1.3 * noise, (len(y), 2))


def _moons(y: Floats, noise: float, rng: Generator) -> Floats:
    arc = _polar(np.full(len(y), 1.7), np.pi * _spread(y, rng)) - [0.85, 0.4]
    return y[:, None] * arc + rng.normal(0, 0.5 * noise, (len(y), 2))


def _spirals(y: Floats, noise: float, rng: Generator) -> Floats:
    outward = np.sqrt(0.03 + 0.97 * _spread(y, rng))
    arm = _polar(2.7 * outward, 2.5 * np.pi * outward)
    return y[:, None] * arm + rng.normal(0, 0.25 * noise, (len(y), 2))


def _spread(y: Floats, rng: Generator) -> Floats:
    """Uniform on [0, 1], one draw a stratum, so that a small class still shows its whole shape."""
    strata = (len(y) + 1) // 2
    return (np.arange(len(y)) // 2 + rng.random(len(y))) / strata


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


PRESETS: dict[str, Callable[[Floats, float, Generator], Floats]] = {
    "blobs": _blobs,
    "overlap": _overlap,
    "outlier": _outlier,
    "rings": _rings,
    "xor": _xor,
    "moons": _moons,
    "spirals": _spirals,
}
