"""Points that are worth lifting."""

import numpy as np

from svmcore.geometry.frame import Frame
from svmcore.ui.points import Points, Preset
from svmcore.ui.scene import Scene
from svmcore.ui.step import Example

# On one circle, which is why the paraboloid cannot part them.
XOR_CORNERS = Points(
    np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1.0, 1, -1, -1]), Frame(-2, -2, 4)
)


def _offer(preset: Preset) -> Example:
    return Example.of(f"lift.use.{preset.name}", preset.points())


RINGS = _offer(Preset("rings", 40))
MOONS = _offer(Preset("moons", 120, noise=0.7))
SPIRALS = _offer(Preset("spirals", 80))


def on_arrival(scene: Scene, opening_step: str) -> Scene:
    """A visitor who brings no points of their own starts on rings, which no stick can part."""
    if "lift" in scene.steps:
        return scene
    points, untouched = scene.points, Scene().points
    if np.array_equal(points.X, untouched.X) and np.array_equal(points.y, untouched.y):
        scene = RINGS.apply(scene)
    return scene.at_step("lift", opening_step)
