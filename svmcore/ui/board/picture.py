"""What a step asks the board to draw, in the data's own coordinates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from svmcore.arrays import Floats, Indices
from svmcore.text import Message
from svmcore.ui.knobs import AnyKnob
from svmcore.ui.points import Points

# One colour has one meaning on every page; `palette.py` lists them.
Colour = Literal["ink", "positive", "negative", "street", "slack", "yours", "faint"]
Stroke = Literal["bold", "thin", "dashed"]
Value = float | int | str | Message


@dataclass(frozen=True)
class Curves:
    lines: Sequence[Floats]
    colour: Colour = "ink"
    stroke: Stroke = "bold"


@dataclass(frozen=True)
class Region:
    outlines: Sequence[Floats]
    colour: Colour
    outlined: bool = False


@dataclass(frozen=True)
class Discs:
    centres: Floats
    radius: float
    colour: Colour
    filled: bool = True


@dataclass(frozen=True)
class Arrow:
    start: Floats
    end: Floats
    colour: Colour = "ink"


@dataclass(frozen=True)
class Dots:
    """Marks that are not data: a shared point, a centre, fresh samples."""

    at: Floats
    colour: Colour = "ink"
    symbol: Literal["dot", "star", "cross", "circle", "triangle"] = "dot"


@dataclass(frozen=True)
class Label:
    text: Value
    at: Floats
    colour: Colour = "ink"


Shape = Curves | Region | Discs | Arrow | Dots | Label


@dataclass(frozen=True)
class Marks:
    """What the points themselves carry."""

    ringed: Sequence[int] | Indices = ()  # support vectors
    lit: Sequence[int] | Indices = ()  # the points that the step is talking about
    weights: Floats | None = None  # drawn as discs, with areas in proportion
    tags: Mapping[int, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Readout:
    """A number beside the picture that follows the hand. `key` is the text of its label."""

    key: str
    value: Value
    colour: Colour = "ink"
    bar: float | None = None  # from 0 to 1


@dataclass(frozen=True)
class Picture:
    shapes: Sequence[Shape] = ()
    readouts: Sequence[Readout] = ()
    marks: Marks = Marks()
    note: Message | None = None  # one plain sentence under the picture
    formula: Message | None = None  # with the current numbers
    columns: Mapping[str, Sequence[Value] | Floats] = field(default_factory=dict)  # by text key
    knobs: Sequence[AnyKnob] = ()  # those whose range depends on the result
    fixed_points: Points | None = None  # shown, and not editable, in place of the scene's
