"""What can go wrong. Each error names its cause, in either language."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from svmcore.text import Message


class SvmError(Exception):
    """An error meant for the user: `key` and `values` are those of a `Message`."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.message = Message(key, **values)
        super().__init__(self.message.plain())

    def __reduce__(self) -> tuple[Callable[..., "SvmError"], tuple[object, ...], object]:
        # Errors cross process borders when tuning runs on a cluster.
        return partial(Exception.__new__, type(self)), self.args, self.__dict__


class InputError(SvmError, ValueError):
    """The data, a file or a parameter cannot be used."""


class TooCloseToDecide(SvmError):
    """The answer lies beyond what float64 can certify."""


@dataclass(frozen=True, eq=False)
class Witness:
    """A point in both classes' convex hulls, which no hyperplane can put on two sides.

    `weights` sum to 1 over the `rows` of each class, and either class's weighted mean is `point`.
    That point is in feature coordinates, except for two equal rows, where it is the row itself.
    """

    rows: NDArray[np.intp]
    weights: NDArray[np.float64]
    point: NDArray[np.float64]


class NotSeparable(SvmError):
    """A hard margin was asked for and none exists; `witness` proves it."""

    def __init__(self, witness: Witness, key: str, /, **values: object) -> None:
        super().__init__(key, **values)
        self.witness = witness
