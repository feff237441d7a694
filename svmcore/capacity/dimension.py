"""The VC dimension of hyperplanes with margin rho, on points in a ball of radius R."""

import math
from fractions import Fraction
from numbers import Real

import numpy as np

from svmcore.arrays import Floats
from svmcore.errors import InputError

# In floats, rho = 1/√7 gives R²/rho² = 7.000000000000002, whose ceiling is 8.
_SNAP = Fraction(1, 10**9)


def vc_bound(radius: float, margin: float, dimension: float) -> int:
    """min(⌈R²/rho²⌉, d) + 1. `dimension` may be `math.inf`."""
    return _capped(math.ceil(squared_ratio(radius, margin)), dimension) + 1


def vc_dimension(radius: float, margin: float, dimension: float) -> int:
    """The most points in the ball that can be labelled in every way with this margin."""
    ratio = squared_ratio(radius, margin)
    count = math.floor(ratio) + 1
    if shatter_threshold(count + 1) <= ratio:
        count += 1
    return _capped(count - 1, dimension) + 1


def shatter_threshold(count: int) -> Fraction:
    """The least R²/rho² at which `count` points can be shattered. A regular simplex attains it."""
    return (count - 1) * (1 - Fraction(count % 2, count**2))


def simplex_from_the_side(count: int, radius: float) -> tuple[Floats, Floats]:
    """The corners of a regular simplex, labelled half and half, which is its hardest labelling.

    They are projected on a plane that holds the normal of their street, so its width is true.
    """
    halves = np.array_split(np.arange(count), 2)
    y = np.where(np.arange(count) < len(halves[0]), -1.0, 1.0)
    axes = np.column_stack([np.concatenate([half - half.mean() for half in halves]), y - y.mean()])
    lengths = np.linalg.norm(axes, axis=0)
    return radius * math.sqrt(count / (count - 1)) * axes / np.where(lengths > 0, lengths, 1), y


def squared_ratio(radius: float, margin: float) -> Fraction:
    """R²/rho², put on a whole number or a threshold if only rounding keeps it off one."""
    if not isinstance(radius, Real) or not 0 <= radius < math.inf:
        raise InputError("vc.error.radius", value=repr(radius))
    if not isinstance(margin, Real) or not margin > 0:
        raise InputError("vc.error.margin", value=repr(margin))
    if margin == math.inf:
        return Fraction(0)
    ratio = (Fraction(float(radius)) / Fraction(float(margin))) ** 2
    steps = Fraction(round(ratio)), shatter_threshold(math.ceil(ratio) + 1)
    return next((step for step in steps if abs(ratio - step) <= _SNAP * step), ratio)


def _capped(count: int, dimension: float) -> int:
    if not isinstance(dimension, Real) or not (
        dimension == math.inf or (dimension >= 1 and dimension % 1 == 0)
    ):
        raise InputError("vc.error.dimension", value=repr(dimension))
    return int(min(count, dimension))
