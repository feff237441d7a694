"""What the browser reports, checked before it touches the scene."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmcore import limits
from svmcore.arrays import as_floats
from svmcore.errors import InputError
from svmcore.geometry.frame import Frame
from svmcore.typed import parse_points
from svmcore.ui.history import History
from svmcore.ui.knobs import AnyKnob
from svmcore.ui.points import HOME_FRAME, Points
from svmcore.ui.scene import SELECTED, Scene

LARGEST_COORDINATE = 1e15


@dataclass(frozen=True)
class Edit:
    """Every field holds absolute values, so a report that arrives twice does no harm."""

    id: str
    held: bool
    points: object
    pasted: object
    settings: object
    action: object

    @classmethod
    def read(cls, report: object) -> "Edit":
        if not isinstance(report, dict) or not isinstance(report.get("id"), str):
            raise InputError("board.unreadable")
        fields = (report.get(name) for name in ("points", "pasted", "settings", "action"))
        return cls(report["id"][:40], report.get("held") is True, *fields)

    def apply(self, history: History, knobs: Sequence[AnyKnob]) -> None:
        """Change the scene, or raise `InputError` and leave it as it was."""
        scene = history.scene
        if self.points is not None:
            scene = scene.with_points(checked_points(self.points, scene.points))
        if self.pasted is not None:
            scene = scene.with_points(_pasted_points(self.pasted, scene.points))
        history.show(_with_settings(scene, self.settings, [*knobs, SELECTED]), held=self.held)
        if self.action == "undo":
            history.undo()
        elif self.action == "redo":
            history.redo()


def checked_points(rows: object, before: Points) -> Points:
    """Rows of [x₁, x₂, label] in place of those of `before`."""
    if not isinstance(rows, list):
        raise InputError("board.unreadable")
    if len(rows) > limits.LESSON_POINTS:
        raise InputError("board.too_many", count=len(rows), most=limits.LESSON_POINTS)
    table = as_floats(rows, "points") if rows else np.zeros((0, 3))
    if table.ndim != 2 or table.shape[1] != 3 or (np.abs(table[:, 2]) != 1).any():
        raise InputError("board.unreadable")
    if not (np.abs(table) <= LARGEST_COORDINATE).all():
        raise InputError("board.too_far", most=LARGEST_COORDINATE)
    X, y = table[:, :2], table[:, 2]
    is_unchanged = np.array_equal(X, before.X) and np.array_equal(y, before.y)
    return before if is_unchanged else before.edited(X, y)


def _pasted_points(text: object, before: Points) -> Points:
    if not isinstance(text, str):
        raise InputError("board.unreadable")
    rows, labels = parse_points(text, coordinates=2)
    table = [[*row, label] for row, label in zip(rows, labels, strict=True)]
    points = checked_points(table, before)
    around = Frame.around(points.X) if rows else HOME_FRAME
    fills_home = HOME_FRAME.holds(points.X) and around.side > HOME_FRAME.side / 4
    return Points(points.X, points.y, HOME_FRAME if fills_home else around, upload=before.upload)


def _with_settings(scene: Scene, settings: object, knobs: Sequence[AnyKnob]) -> Scene:
    if isinstance(settings, dict):
        for knob in knobs:
            if (value := knob.accept(settings.get(knob.name))) is not None:
                scene = scene.with_setting(knob, value)
    return scene
