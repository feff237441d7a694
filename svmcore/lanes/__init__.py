"""Inner loops written once, over *lanes*: runs of numbers that are worked on together.

Compiled, lanes are a few SIMD registers (see `instructions.py`). Uncompiled, they are a whole numpy
array, and the functions below say what each operation means. So a lesson can run the solver's own
code without waiting for numba. Lanes support + - * /, with each other and with scalars.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Reals = NDArray[Any]  # float32 or float64
Lanes = Any
P = ParamSpec("P")
R = TypeVar("R")

PADDING = 64  # every lane count divides this, so arrays padded to it need no ragged last step
INLINED: list[Callable[..., Any]] = []


class compiled(Generic[P, R]):
    """Compile at the first call, not at import. The compiled function releases the GIL."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._machine_code(*args, **kwargs)

    @property
    def _numba_type_(self) -> Any:
        """Lets one compiled function call another."""
        return self._machine_code._numba_type_

    @cached_property
    def _machine_code(self) -> Any:
        from svmcore.lanes.compiler import machine_code

        return machine_code(self.function)


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled functions call this one. Python calls it as it stands."""
    INLINED.append(function)
    return function


def read_only(array: Reals) -> Reals:
    """numba compiles anew for each layout and for read-only arrays, so it sees only one kind."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view


def width(array: Reals) -> int:
    """How many of this array's numbers go into lanes at a time."""
    return len(array)


def spread(like: Reals, value: float) -> Lanes:
    """`value` in every lane."""
    return np.full_like(like, value)


def load(array: Reals, at: int) -> Lanes:
    return array[at:]


def store(array: Reals, at: int, lanes: Lanes) -> None:
    array[at:] = lanes


def add_to(totals: Reals, at: int, lanes: Lanes) -> None:
    """Add in the precision of `totals`, which may be the higher."""
    totals[at:] += lanes


def if_greater(left: Lanes, right: Lanes, then: Lanes, otherwise: Lanes) -> Lanes:
    return np.where(left > right, then, otherwise)


def exp2(lanes: Lanes) -> Lanes:
    """2 to the power of each lane, none of which may be far above zero."""
    return np.exp2(lanes)


def largest(lanes: Lanes) -> float:
    return float(lanes.max())


def place_of_largest(lanes: Lanes, loaded_at: Lanes) -> int:
    """Where the first largest lane came from, given the `at` that each lane was loaded from."""
    lane = int(lanes.argmax())
    return int(loaded_at[lane]) + lane


@inlined
def maximum(left: Lanes, right: Lanes) -> Lanes:
    return if_greater(left, right, left, right)


@inlined
def padded(count: int) -> int:
    return -(-count // PADDING) * PADDING


@inlined
def aligned(rows: int, columns: int, dtype: DTypeLike) -> Reals:
    """An uninitialised matrix whose rows are padded and start on cache lines."""
    size = rows * padded(columns)
    memory = np.empty(size + 16, dtype)
    skip = (64 - np.intp(memory.ctypes.data) % 64) // memory.itemsize
    return memory[skip : skip + size].reshape(rows, padded(columns))
