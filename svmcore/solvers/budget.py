"""The limit on one fit's work, and the report of its progress."""

import math

from svmcore.threads import Progress, ignore


class GaveUp(Exception):
    """The work has run out, or float64 can go no further."""


class Budget:
    """Work is counted in float32 multiply-adds and not in seconds, so that results repeat."""

    def __init__(self, tol: float) -> None:
        self._tol = tol
        self.begin(math.inf, ignore)

    def begin(self, work: float, progress: Progress) -> None:
        self.left, self._progress = work, progress
        self._widest_gap, self._done = 2 * self._tol, 0.0

    def spend(self, work: float) -> None:
        self.left -= work

    def check(self, gap: float = math.inf) -> None:
        """The whole problem's gap shrinks about geometrically, so its logarithm is the way done."""
        if self.left <= 0:
            raise GaveUp
        if self._tol < gap < math.inf:
            widest = self._widest_gap = max(self._widest_gap, gap)
            self._done = max(self._done, math.log(widest / gap) / math.log(widest / self._tol))
        self.pulse()

    def pulse(self) -> None:
        self._progress(self._done)
