"""The throw as a film: a stick fails, the balls fly, the sheet slides in, and its cut falls.

Only the last frame is the model. The frames before it are the way there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.errors import Witness
from svmcore.geometry.contours import LINEAR_GRID, iso_lines
from svmcore.geometry.lifts import Lift, Projection
from svmcore.geometry.lines import Line
from svmcore.geometry.polylines import closed, strokes
from svmcore.geometry.room import Room
from svmcore.geometry.sheet import Sheet
from svmcore.text import Language, Message
from svmcore.ui.figures import props
from svmcore.ui.figures.film import Actor, Chapter, Film, dropped, during, thrown

# The four chapters end at these times, each on a picture that can stand still.
CHAPTER_ENDS = (0.2, 0.45, 0.72, 1.0)

_STICK_TURNS = during(0.0, 0.17)
_STICK_SHOWS = 1 - during(0.2, 0.24)
_FLIGHT = during(0.22, 0.42, thrown)
_AIRBORNE = during(0.22, 0.3)
_SLIDE = during(0.46, 0.62)
_SHEET_SHOWS = during(0.45, 0.48)
_WIDENING = during(0.62, 0.7)
_CUTTING = during(0.73, 0.79)
_FALL = during(0.82, 0.97, dropped)


@dataclass(frozen=True, eq=False)
class Throw:
    """What the film shows. Without a sheet, `witness` may say why there is none."""

    X: Floats
    y: Floats
    lift: Lift
    room: Room
    tries_stick: bool = True
    stick: Line | None = None  # the line that parts the balls on the table, if one does
    support: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    cut: Sequence[Floats] = ()  # the boundary on the table
    witness: Witness | None = None


def throw_film(
    throw: Throw,
    title: Message,
    captions: Sequence[Message],
    axes: Sequence[str],
    language: Language,
) -> Film:
    """`captions` has one for each chapter."""
    actors = [*_table(throw), *_balls(throw)]
    if throw.tries_stick:
        actors.append(_stick(throw))
    if sheet := throw.lift.sheet:
        actors += [*_sheets(sheet, throw.room), *_cut(throw)]
    if throw.witness:
        actors += _overlap(throw, throw.witness)
    return Film(
        title.plain(language),
        actors,
        props.layout(throw.room),
        axes,
        [
            Chapter(end, text.plain(language))
            for end, text in zip(CHAPTER_ENDS, captions, strict=True)
        ],
        # A projection's margin is often thin, and shows only from low down.
        props.angles(sheet, language, 8 if isinstance(throw.lift, Projection) else 18),
        seconds=11,
    )


def _table(throw: Throw) -> Iterator[Actor]:
    room, lift = throw.room, throw.lift
    lines = props.threads(room)
    net = props.wire("net", strokes(map(lift.place, lines)), props.MUTED, 1.5, opacity=0.45)
    yield net.moving([strokes(map(room.on_floor, lines))], _FLIGHT)
    # Once the balls move sideways, the floor's axes are no longer the table's.
    yield props.table(room) if lift.straight_up else props.table(room).fading(1 - _AIRBORNE)
    if isinstance(lift, Projection):
        return  # its table is folded over too often to read as a surface
    vertices, triangles = props.weave(room.frame, throw.X)
    raised = lift.place(vertices)
    if lift.sheet:
        yield props.cloth(raised, triangles, lift.sheet.distance(raised), 0.14).fading(_CUTTING)
    else:
        yield props.solid("cloth", raised, triangles, props.MUTED, 0.14).fading(_SHEET_SHOWS)


def _stick(throw: Throw) -> Actor:
    """It tries every direction, and comes to rest between the classes if there is room."""
    frame = throw.room.frame
    ends = frame.from_unit(np.array([[0.05, 0.4], [0.95, 0.6]]))
    if throw.stick and (lines := iso_lines(throw.stick, frame, count=LINEAR_GRID)):
        ends = lines[0][[0, -1]]
    middle, (east, north) = ends.mean(axis=0), (ends[1] - ends[0]) / 2
    arms = (east + 1j * north) * np.exp(1j * np.linspace(-np.pi, 0, 19))
    *tries, rest = [
        throw.room.on_floor(middle + np.outer([-1, 1], [arm.real, arm.imag])) for arm in arms
    ]
    return props.wire("stick", rest, props.INK, 7).moving(tries, _STICK_TURNS).fading(_STICK_SHOWS)


def _balls(throw: Throw) -> Iterator[Actor]:
    size = props.ball_size(len(throw.y))
    resting, flown = throw.room.on_floor(throw.X), throw.lift.place(throw.X)
    for label in props.CLASSES:
        rows = throw.y == label
        if throw.lift.straight_up:
            yield props.balls("shadows", resting[rows], label, 0.6 * size, 0.5).fading(_AIRBORNE)
        yield props.balls("balls", flown[rows], label, size).moving([resting[rows]], _FLIGHT)
    yield props.rings(flown[throw.support], size).fading(during(0.68, 0.72))


def _sheets(sheet: Sheet, room: Room) -> Iterator[Actor]:
    paper = sheet.outline(room.low, room.high)
    reach = np.ptp(paper @ sheet.level_direction) if len(paper) else 0
    outside = paper + reach * sheet.level_direction
    face = props.pane("sheet", paper, props.MUTED, 0.3).moving([outside], _SLIDE)
    rim = props.wire("rim", closed(paper), props.INK, 2.5)
    yield face.fading(_SHEET_SHOWS)
    yield rim.moving([closed(outside)], _SLIDE).fading(_SHEET_SHOWS)
    for side in (1, -1):
        edge = sheet.outline(room.low, room.high, side)
        shut = edge - side * sheet.margin * sheet.normal
        face = props.pane(f"margin {side:+}", edge, props.STREET, 0.08).moving([shut], _WIDENING)
        rim = props.wire(f"margin rim {side:+}", closed(edge), props.STREET, 2.5)
        yield face.fading(_WIDENING)
        yield rim.moving([closed(shut)], _WIDENING).fading(_WIDENING)


def _cut(throw: Throw) -> Iterator[Actor]:
    aloft = strokes(map(throw.lift.place, throw.cut))
    yield props.wire("cut", aloft, props.INK, 5).fading(_CUTTING)
    if throw.lift.straight_up:
        landed = strokes(map(throw.room.on_floor, throw.cut))
        yield props.wire("boundary", landed, props.INK, 6).moving([aloft], _FALL).fading(_CUTTING)


def _overlap(throw: Throw, witness: Witness) -> Iterator[Actor]:
    """Each class's hull over the witness's balls, and the point that the two share."""
    corners, labels = throw.lift.place(throw.X[witness.rows]), throw.y[witness.rows]
    for label, (side, colour) in props.CLASSES.items():
        own = corners[labels == label]
        edges = strokes(map(np.array, combinations(own, 2)))
        yield props.wire(f"{side} hull", edges, colour, 6).fading(_SLIDE)
        if len(own) == 3:
            yield props.pane(f"{side} face", own, colour, 0.3).fading(_SLIDE)
    shared = (witness.weights @ corners / 2)[None]
    yield props.star(shared).fading(_CUTTING)
