"""How a visitor's classes look in a chart."""

from collections.abc import Sequence

from svmcore.ui import palette
from svmcore.ui.figures.style import literal

# The first two are the lessons' −1 and +1. Shape tells classes apart where colour cannot.
_COLOURS = (
    *(palette.NEGATIVE, palette.POSITIVE, "#cc79a7", "#8a9a1b", "#2bb3c0"),
    *("#a0674b", "#6f6fd8", "#d4a800", "#5f8f6b", palette.FAINT),
)
_SYMBOLS = ("triangle-up", "circle", "square", "diamond", "cross", "x", "triangle-down")
_LONGEST_NAME = 24


def colour_of(code: int) -> str:
    return _COLOURS[code % len(_COLOURS)]


def symbol_of(code: int) -> str:
    return _SYMBOLS[code % len(_SYMBOLS)]


def short(name: str) -> str:
    """A user's name for something, literal and short enough for an axis or a legend."""
    return literal(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…")


def named_ticks(labels: Sequence[str]) -> dict[str, object]:
    """An axis 0, 1, 2, ... under names, which plotly would otherwise take for numbers or dates."""
    places = list(range(len(labels)))
    return {"tickvals": places, "ticktext": list(labels), "showgrid": False, "zeroline": False}
