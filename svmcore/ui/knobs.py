"""The controls of a step. Each names one setting of the scene and checks it whenever it is read.

Settings arrive from browsers and links, so a value that a knob does not accept reads as its
default. A knob named ``margin.rescale`` takes its label from the text ``margin.knobs.rescale``.
Names are stored in share links: do not rename one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeGuard, TypeVar

import numpy as np

from svmcore.arrays import Floats

Setting = float | str | bool | tuple[float, float]
T = TypeVar("T")


class HasSettings(Protocol):
    @property
    def settings(self) -> Mapping[str, Setting]: ...


@dataclass(frozen=True)
class Knob(Generic[T]):
    name: str
    default: T
    shown_if: Callable[[HasSettings], bool] = field(default=lambda _: True, kw_only=True)

    def __call__(self, scene: HasSettings) -> T:
        value = self.accept(scene.settings.get(self.name))
        return self.default if value is None else value

    def accept(self, raw: object) -> T | None:
        """`raw` as a value of this knob, or None if it is not one."""
        raise NotImplementedError

    @property
    def label_key(self) -> str:
        return self.name.replace(".", ".knobs.", 1)


@dataclass(frozen=True)
class Slider(Knob[float]):
    """Redraws while it is held."""

    low: float
    high: float
    log: bool = False

    def accept(self, raw: object) -> float | None:
        return float(raw) if _is_number(raw) and self.low <= raw <= self.high else None


@dataclass(frozen=True)
class Count(Knob[int]):
    """A slider over whole numbers."""

    low: int
    high: int

    def accept(self, raw: object) -> int | None:
        if _is_number(raw) and self.low <= raw <= self.high and raw == int(raw):
            return int(raw)
        return None


@dataclass(frozen=True)
class Player(Count):
    """A count with reset, back, play and step buttons."""


@dataclass(frozen=True)
class Again(Count):
    """A button that counts its presses, for use as a seed."""

    default: int = 0
    low: int = 0
    high: int = 1_000_000


@dataclass(frozen=True)
class Toggle(Knob[bool]):
    default: bool = False

    def accept(self, raw: object) -> bool | None:
        return raw if isinstance(raw, bool) else None


@dataclass(frozen=True)
class Choice(Knob[str]):
    """Each option's label is the text under the knob's own, such as ``model.knobs.kernel.rbf``."""

    options: tuple[str, ...]

    def accept(self, raw: object) -> str | None:
        return raw if isinstance(raw, str) and raw in self.options else None


@dataclass(frozen=True)
class Handle(Knob[tuple[float, float]]):
    """A grip to drag on the board. Its value is in the frame's unit square, to suit any data."""

    def accept(self, raw: object) -> tuple[float, float] | None:
        if not isinstance(raw, list | tuple) or len(raw) != 2:
            return None
        is_inside = all(_is_number(part) and 0 <= part <= 1 for part in raw)
        return (float(raw[0]), float(raw[1])) if is_inside else None

    def unit(self, scene: HasSettings) -> Floats:
        return np.array(self(scene))


@dataclass(frozen=True)
class Text(Knob[str]):
    """Typed text. The board does not draw it; a page shows it with `widgets.text_box`."""

    default: str = ""
    longest: int = 20_000

    def accept(self, raw: object) -> str | None:
        return raw if isinstance(raw, str) and len(raw) <= self.longest else None


def _is_number(raw: object) -> TypeGuard[float]:
    return isinstance(raw, int | float) and not isinstance(raw, bool)


AnyKnob = Knob[Any]
