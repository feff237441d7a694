"""Scenes whose answers can be worked out by hand."""

from svmcore.ui.lessons.common import STICK, listed_points
from svmcore.ui.moment import Moment
from svmcore.ui.scene import Scene

# w = (1, -1), b = -1, α = (1/2, 1/2, 1, 0), ρ = 1/√2
TEXTBOOK = Scene(listed_points([(0, 0, -1), (2, 2, -1), (2, 0, 1), (3, 0, 1)]))


def with_stick(scene, start, end):
    for handle, position in zip(STICK, (start, end), strict=True):
        scene = scene.with_setting(handle, tuple(scene.points.frame.to_unit(position).tolist()))
    return scene


def picture_of(step, scene=TEXTBOOK, **settings):
    """Settings are named as in a link, with __ for the dot."""
    named = {name.replace("__", "."): value for name, value in settings.items()}
    return step.draw(Moment(Scene(scene.points, {**scene.settings, **named})))


def shapes_of(picture, kind, colour):
    return [shape for shape in picture.shapes if isinstance(shape, kind) and shape.colour == colour]
