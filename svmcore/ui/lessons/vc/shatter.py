"""The challenge: place three points in the unit circle so that fat lines shatter them."""

from dataclasses import replace

import numpy as np

from svmcore.arrays import Floats
from svmcore.capacity.dichotomies import dichotomies
from svmcore.capacity.dimension import simplex_from_the_side, vc_dimension
from svmcore.geometry.frame import Frame
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Discs, Dots, Picture, Readout, Shape
from svmcore.ui.figures.gallery import gallery
from svmcore.ui.knobs import Handle, Slider
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points
from svmcore.ui.scene import Scene
from svmcore.ui.step import Example, Step
from svmcore.ui.visitor import say_plain

FRAME = Frame(-1.25, -1.25, 2.5)
CORNERS = (
    Handle("vc.first", (0.5, 0.72)),
    Handle("vc.second", (0.17, 0.4)),
    Handle("vc.third", (0.8, 0.3)),
)
TARGET = Slider("vc.target", 0.6, 0.05, 1.1)


def draw(moment: Moment) -> Picture:
    X, margin = _corners(moment.scene), TARGET(moment.scene)
    found = dichotomies(X)
    count, narrowest = found.count(margin), found.shattering_margin
    shapes: list[Shape] = [Discs(np.zeros((1, 2)), 1.0, "yours", filled=False)]
    for k, fits in enumerate(found.surviving(margin)):
        line = found.line(k)
        shapes.append(drawing.straight(line, FRAME, "street" if fits else "slack"))
    shapes += [Discs(X, margin, "faint"), Dots(X)]
    outcome = "won" if count == 8 else "lost" if vc_dimension(1, margin, 2) == 3 else "impossible"
    return Picture(
        shapes,
        [
            Readout("vc.surviving", f"{count} / 8", "street", bar=count / 8),
            Readout("vc.narrowest", narrowest, "street" if count == 8 else "slack"),
        ],
        note=Message(f"vc.shatter.{outcome}"),
        fixed_points=Points(np.zeros((0, 2)), np.zeros(0), FRAME),
    )


def _corners(scene: Scene) -> Floats:
    """A grip that is dragged out of the circle leaves its point on the rim."""
    X = FRAME.from_unit(np.array([corner(scene) for corner in CORNERS]))
    return np.asarray(X / np.maximum(1, np.linalg.norm(X, axis=1, keepdims=True)))


def _show_gallery(moment: Moment) -> None:
    found = dichotomies(_corners(moment.scene))
    figure = gallery(found, TARGET(moment.scene), FRAME, visitor.language(), columns=4, height=150)
    widgets.show_chart(figure, "three", say_plain("vc.gallery.alt"))


def _best(scene: Scene) -> Scene:
    units = FRAME.to_unit(simplex_from_the_side(3, 1.0)[0]).tolist()
    placed = {corner.name: tuple(unit) for corner, unit in zip(CORNERS, units, strict=True)}
    return replace(scene, settings={**scene.settings, **placed}).with_setting(TARGET, 0.75)


STEP = Step(
    "vc.shatter",
    draw,
    knobs=(TARGET, *CORNERS),
    examples=[Example("vc.shatter.best", _best)],
    details=_show_gallery,
)
