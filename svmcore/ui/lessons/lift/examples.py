"""Points that are worth lifting."""

import numpy as np

from svmcore.geometry.frame import Frame
from svmcore.ui.knobs import AnyKnob
from svmcore.ui.lessons.common import HARD_RBF
from svmcore.ui.points import Points, Preset
from svmcore.ui.scene import COST, MARGIN, Scene
from svmcore.ui.step import Example

# On one circle, which is why the paraboloid cannot part them.
XOR_CORNERS = Points(
    np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1.0, 1, -1, -1]), Frame(-2, -2, 4)
)


def _offer(preset: Preset, *settings: tuple[AnyKnob, object]) -> Example:
    return Example.of(f"lift.use.{preset.name}", preset.points(), *settings)


# Each sets what its step's sentence needs, whatever an earlier step has left in the scene.
RINGS = _offer(Preset("rings", 40), (MARGIN, "hard"))
MOONS = _offer(Preset("moons", 120, noise=0.7), (COST, COST.default))
UNDER_RBF = (_offer(Preset("spirals", 80), *HARD_RBF), _offer(Preset("rings", 40), *HARD_RBF))


def on_arrival(scene: Scene) -> Scene:
    """A visitor who brings no points of their own starts on rings, which no stick can part.

    One who has been through the page before starts at the first step, and any other at the throw.
    """
    if "lift" in scene.steps:
        return scene
    points, untouched = scene.points, Scene().points
    if np.array_equal(points.X, untouched.X) and np.array_equal(points.y, untouched.y):
        scene = RINGS.apply(scene)
    return scene.at_step("lift", "warmup" if "dual" in scene.steps else "throw")
