"""Every labelling of a few of the points: a gallery, and their number as rho grows."""

from dataclasses import replace

import numpy as np

from svmcore import limits
from svmcore.arrays import Indices
from svmcore.capacity.dichotomies import Dichotomies, cover_count, dichotomies
from svmcore.errors import InputError
from svmcore.geometry.frame import Frame
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Discs, Marks, Picture, Readout
from svmcore.ui.figures.capacity import count_chart
from svmcore.ui.figures.gallery import gallery
from svmcore.ui.knobs import Count, Slider
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points
from svmcore.ui.scene import Scene
from svmcore.ui.step import Example, Step
from svmcore.ui.visitor import say_plain

SIZE = Count("vc.size", min(6, limits.DICHOTOMY_POINTS), 1, limits.DICHOTOMY_POINTS)
_GOLDEN_RATIO = (1 + 5**0.5) / 2  # its multiples fall into no pattern, such as alternating classes


def margin_knob(scene: Scene) -> Slider:
    widest = float(f"{scene.points.frame.side / 4:.2g}")
    return Slider("vc.rho", widest / 5, 0.0, widest)


def draw(moment: Moment) -> Picture:
    scene, found = moment.scene, _labellings(moment)
    knob, rows = margin_knob(scene), _chosen_rows(scene)
    margin, n = knob(scene), len(rows)
    count, alive = found.count(margin), np.flatnonzero(found.surviving(margin)).tolist()
    return Picture(
        [
            Discs(found.points, margin, "yours"),
            *(drawing.straight(found.line(k), scene.points.frame, "street", "thin") for k in alive),
        ],
        [Readout("vc.surviving", f"{count} / {2**n}", "street", bar=count / 2**n)],
        Marks(lit=rows),
        note=Message("vc.subset", n=n, total=len(moment.y)) if n < len(moment.y) else None,
        knobs=[knob, SIZE],
    )


def draw_with_cover(moment: Moment) -> Picture:
    picture, found = draw(moment), _labellings(moment)
    n, count = len(found.points), found.count(margin_knob(moment.scene)(moment.scene))
    cover = cover_count(n, 2)
    return replace(
        picture,
        readouts=[*picture.readouts, Readout("vc.cover", cover)],
        formula=Message("vc.labellings", count=count, cover=cover, every=2**n, n=n),
    )


def _chosen_rows(scene: Scene) -> Indices:
    """Well-spread rows. A drag never changes them, and a larger size only adds to them."""
    if not (total := len(scene.points)):
        raise InputError("lesson.no_points")
    return np.sort(np.argsort(np.arange(total) * _GOLDEN_RATIO % 1)[: SIZE(scene)])


def _labellings(moment: Moment) -> Dichotomies:
    rows = _chosen_rows(moment.scene)
    return moment.keep(("vc.labellings", len(rows)), lambda: dichotomies(moment.X[rows]))


def _show_gallery(moment: Moment) -> None:
    found, margin = _labellings(moment), margin_knob(moment.scene)(moment.scene)
    figure = gallery(found, margin, Frame.around(found.points), visitor.language())
    widgets.show_chart(figure, "gallery", say_plain("vc.gallery.alt"), is_square=True)


def _show_counts(moment: Moment) -> None:
    knob = margin_knob(moment.scene)
    figure = count_chart(_labellings(moment), knob(moment.scene), knob.high, visitor.language())
    widgets.show_chart(figure, "counts", say_plain("vc.count.alt"))


def _example(name: str, corners: list[tuple[float, float]]) -> Example:
    X = np.array(corners, dtype=np.float64)
    points = Points(X, np.where(X[:, 0] > 0, 1.0, -1.0))
    size, margin = min(len(corners), SIZE.high), margin_knob(Scene(points))
    return Example.of(f"vc.layout.{name}", points, (SIZE, size), (margin, margin.default))


def _polygon(count: int) -> list[tuple[float, float]]:
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    return [(2 * np.cos(angle), 2 * np.sin(angle)) for angle in angles]


_LAYOUTS = [
    _example("square", _polygon(4)),
    _example("clock", _polygon(12)),
    _example("row", [(x, x / 2) for x in (-2, -1, 0, 1, 2)]),
]

GALLERY = Step("vc.gallery", draw, examples=_LAYOUTS, beside=_show_gallery)
COUNT = Step("vc.count", draw_with_cover, examples=_LAYOUTS, beside=_show_counts)
