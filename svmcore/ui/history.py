"""Undo and redo. A whole drag is one change, and moving between steps is none."""

from collections import deque
from dataclasses import replace

from svmcore.ui.scene import SELECTED, Scene

_DEPTH = 50


class History:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._settled = scene
        self._past: deque[Scene] = deque(maxlen=_DEPTH)
        self._future: deque[Scene] = deque(maxlen=_DEPTH)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def show(self, scene: Scene, *, held: bool = False) -> None:
        self.scene = scene
        if held:
            return
        if scene.points is not self._settled.points or _choices(scene) != _choices(self._settled):
            self._past.append(self._settled)
            self._future.clear()
        self._settled = scene

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: deque[Scene], trail: deque[Scene]) -> None:
        if source:
            trail.append(self._settled)
            self.scene = self._settled = replace(source.pop(), steps=self.scene.steps)


def _choices(scene: Scene) -> dict[str, object]:
    return {name: value for name, value in scene.settings.items() if name != SELECTED.name}
