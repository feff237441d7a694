"""A part of the dual problem, and the choice of which of its rows to work on next."""

from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats, Indices, Mask
from svmcore.solvers import smo

_SIZES = 1_024, 2_048  # of a working set: between these, it is as large as the free rows are many


@dataclass(frozen=True, eq=False)
class Part:
    """Some rows of the problem, the others held still. `c` and `slopes` change in place."""

    rows: Indices
    c: Floats
    slopes: Floats
    box: smo.Box

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, chosen: Indices) -> "Part":
        box = self.box[0][chosen], self.box[1][chosen]
        return Part(self.rows[chosen], self.c[chosen], self.slopes[chosen], box)

    @property
    def free(self) -> Mask:
        return (self.c > self.box[0]) & (self.c < self.box[1])

    @property
    def edges(self) -> tuple[float, float]:
        return smo.edges(self.slopes, self.c, self.box)

    @property
    def gap(self) -> float:
        high, low = self.edges
        return high - low

    @property
    def offset(self) -> float:
        return smo.best_offset(self.slopes, self.c, self.box)

    def in_play(self) -> Indices:
        return smo.in_play(self.slopes, self.c, self.box, *self.edges)

    def gap_within(self, doubt: Floats) -> float:
        """The widest that the gap can be if each slope is off by up to its `doubt`."""
        high, _ = smo.edges(self.slopes + doubt, self.c, self.box)
        _, low = smo.edges(self.slopes - doubt, self.c, self.box)
        return max(0.0, high - low)

    def near_the_gap(self, reach: Floats) -> Indices:
        """The rows that would set an edge of the gap if their slopes moved by `reach`."""
        high, low = self.edges
        may_rise = (self.c < self.box[1]) & (self.slopes + reach > high)
        may_fall = (self.c > self.box[0]) & (self.slopes - reach < low)
        return np.flatnonzero(may_rise | may_fall)


def working_set(part: Part, last: Indices, random: np.random.Generator, size: int = 0) -> Indices:
    """The free rows of the last set, the worst violators, and other violators at random.

    In few dimensions the worst violators sit side by side, and alone they would make little way.
    Many free rows are the sign of many dimensions, and then fewer are drawn at random.
    """
    (lower, upper), c, free = part.box, part.c, part.free
    size = size or min(max(int(free.sum()), _SIZES[0]), _SIZES[1])
    if len(part) <= size:
        return np.arange(len(part))
    kept = random.permutation(last[free[last]])[: 2 * size // 5]
    each_way = (size - len(kept)) // 2
    drawn = each_way // (2 if size == _SIZES[0] else 5)
    share = each_way - drawn
    rising = np.where(c < upper, -part.slopes, np.inf)
    falling = np.where(c > lower, part.slopes, np.inf)
    worst_rising = np.argpartition(rising, share)[:share]
    worst_falling = np.argpartition(falling, share)[:share]
    middle = (_mean(falling[worst_falling]) - _mean(rising[worst_rising])) / 2
    chosen = np.zeros(len(part), bool)
    chosen[kept] = chosen[worst_rising] = chosen[worst_falling] = True
    for violators in np.flatnonzero(rising < -middle), np.flatnonzero(falling < middle):
        if len(violators):
            chosen[violators[random.integers(len(violators), size=drawn)]] = True
    return np.flatnonzero(chosen)


def _mean(values: Floats) -> float:
    return float(values[np.isfinite(values)].mean())
