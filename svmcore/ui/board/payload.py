"""A picture as the JSON that the browser draws. Positions become whole board units, y downward."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svmcore import limits
from svmcore.arrays import Floats
from svmcore.geometry.frame import Frame
from svmcore.text import Language, Message
from svmcore.text.formats import number
from svmcore.ui.board import picture as shapes
from svmcore.ui.board.picture import Marks, Picture, Shape, Value
from svmcore.ui.knobs import AnyKnob, Choice, Count, Slider
from svmcore.ui.points import Points
from svmcore.ui.scene import Scene

SIDE = 10_000
_FAR = 1_000 * SIDE  # keeps a position that is far off the board within SVG's range

_WORDS = [
    "board", "add", "flip", "erase", "undo", "redo", "download", "reset", "back", "play", "pause",
    "forward", "point", "hint", "keys", "table", "class", "paste", "paste_hint", "replace",
    "flip_hint", "erase_hint",
]  # fmt: skip

Json = dict[str, Any]


def describe(picture: Picture, scene: Scene, knobs: Sequence[AnyKnob], language: Language) -> Json:
    points = scene.points if picture.fixed_points is None else picture.fixed_points
    painter = _Painter(points.frame, language)
    return {
        **painter.axes(points),
        "points": np.column_stack([points.X, points.y]).tolist(),
        "mostPoints": limits.LESSON_POINTS,
        "fixed": picture.fixed_points is not None,
        "shapes": [painter.shape(shape) for shape in picture.shapes],
        "marks": painter.marks(picture.marks),
        "readouts": [
            vars(readout)
            | {"label": painter.say(readout.key), "value": painter.spell(readout.value)}
            for readout in picture.readouts
        ],
        "note": painter.spell(picture.note or ""),
        "knobs": [painter.knob(knob, scene) for knob in knobs],
        "columns": [
            {"label": painter.say(key), "cells": [painter.spell(cell) for cell in cells]}
            for key, cells in picture.columns.items()
        ],
        "words": {word: painter.say(f"board.{word}") for word in _WORDS},
        "language": language,
    }


class _Painter:
    def __init__(self, frame: Frame, language: Language) -> None:
        self.frame, self.language = frame, language

    def say(self, key: str) -> str:
        return Message(key).plain(self.language)

    def spell(self, value: Value) -> str:
        if isinstance(value, Message):
            return value.plain(self.language)
        return number(value) if isinstance(value, float) else str(value)

    def place(self, X: Floats) -> Any:
        """x, y, x, y, ... in one list: a list for each point would take twice as long to send."""
        units = self.frame.to_unit(np.asarray(X)) * [SIDE, -SIDE] + [0, SIDE]
        return np.rint(units.clip(-_FAR, _FAR)).astype(int).ravel().tolist()

    def axes(self, points: Points) -> Json:
        frame = self.frame
        corner = np.array([frame.left, frame.bottom])
        digits = int(np.log10(1 + np.abs(corner).max() / frame.side)) + 3
        return {
            "frame": vars(frame) | {"decimals": frame.decimals},
            "ticks": [
                [
                    [(tick - corner[axis]) / frame.side, number(tick, digits)]
                    for tick in frame.ticks(axis)
                ]
                for axis in (0, 1)
            ],
            "axes": points.axes,
            "classes": points.classes,
        }

    def shape(self, shape: Shape) -> Json:
        drawn: Json = {"kind": type(shape).__name__.lower(), "colour": shape.colour}
        match shape:
            case shapes.Curves(lines, _, stroke):
                return drawn | {"lines": [self.place(line) for line in lines], "style": stroke}
            case shapes.Region(outlines, _, outlined):
                lines = [self.place(outline) for outline in outlines]
                return drawn | {"lines": lines, "style": "outlined" if outlined else "wash"}
            case shapes.Discs(centres, radius, _, filled):
                size = min(radius / self.frame.side * SIDE, _FAR)
                style = "outlined" if filled else "bold"
                return drawn | {"at": self.place(centres), "radius": size, "style": style}
            case shapes.Arrow(start, end):
                return drawn | {"at": self.place(np.array([start, end])), "style": "bold"}
            case shapes.Dots(at, _, symbol):
                return drawn | {"at": self.place(at), "style": symbol}
            case shapes.Label(text, at):
                return drawn | {"at": self.place(at), "text": self.spell(text), "style": "label"}

    def marks(self, marks: Marks) -> Json:
        weights = np.zeros(0) if marks.weights is None else marks.weights
        return {
            "ringed": [int(row) for row in marks.ringed],
            "lit": [int(row) for row in marks.lit],
            "sizes": np.sqrt(weights / (weights.max(initial=0) or 1)).round(3).tolist(),
            "tags": {int(row): self.spell(tag) for row, tag in marks.tags.items()},
        }

    def knob(self, knob: AnyKnob, scene: Scene) -> Json:
        value = knob(scene)
        drawn = {
            "kind": type(knob).__name__.lower(),
            "name": knob.name,
            "label": self.say(knob.label_key),
            "value": value,
        }
        if isinstance(knob, Slider | Count):
            log = isinstance(knob, Slider) and knob.log
            return drawn | {
                "low": knob.low,
                "high": knob.high,
                "log": log,
                "text": self.spell(value),
            }
        if isinstance(knob, Choice):
            options = [[name, self.say(f"{knob.label_key}.{name}")] for name in knob.options]
            return drawn | {"options": options}
        return drawn
