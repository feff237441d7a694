"""The two maps whose feature space has three dimensions, and so is drawn as it is."""

import math
from collections.abc import Sequence
from dataclasses import replace

from svmcore.errors import NotSeparable
from svmcore.geometry.lifts import QUADRATIC, explicit_lift, paraboloid_circle
from svmcore.geometry.lines import Line
from svmcore.geometry.room import room_for
from svmcore.kernels import Kernel, Linear, Paraboloid
from svmcore.solution import Solution
from svmcore.text import Language, Message
from svmcore.ui import visitor
from svmcore.ui.board.picture import Picture
from svmcore.ui.figures.film import Film
from svmcore.ui.figures.throw import Throw, throw_film
from svmcore.ui.knobs import Choice
from svmcore.ui.lessons.lift.examples import RINGS, XOR_CORNERS
from svmcore.ui.lessons.lift.fitting import Fit, boundary, fit, picture_of, why_no_sheet
from svmcore.ui.moment import Moment
from svmcore.ui.scene import MARGIN, MARGIN_KNOBS
from svmcore.ui.stage import show_stage
from svmcore.ui.step import Example, Step

MAP = Choice("lift.map", "quadratic", ("paraboloid", "quadratic"))

_KERNELS: dict[str, Kernel] = {"paraboloid": Paraboloid(), "quadratic": QUADRATIC}


def draw(moment: Moment, name: str) -> Picture:
    found = fit(moment, _KERNELS[name])
    picture = picture_of(found, moment)
    if isinstance(found, NotSeparable) and found.message.key != "core.equal_rows":
        picture = replace(picture, note=Message(f"lift.maps.{name}.fails"))
    if not isinstance(found, Solution) or found.w is None:
        return replace(picture, formula=Message(f"lift.maps.{name}.map"))
    formula = Message(
        f"lift.maps.{name}.formula", w=found.w.round(12).tolist(), b=round(found.b, 12)
    )
    if name == "paraboloid" and not picture.note and (circle := paraboloid_circle(found)):
        centre, radius = circle
        note = Message("lift.throw.circle", x1=centre[0], x2=centre[1], radius=radius)
        picture = replace(picture, note=note)
    return replace(picture, formula=formula)


def film(moment: Moment, name: str, language: Language) -> Film:
    points, kernel = moment.scene.points, _KERNELS[name]
    on_table, found = fit(moment, Linear(), math.inf), fit(moment, kernel)
    solution = found if isinstance(found, Solution) else None
    lift = explicit_lift(kernel, solution)
    throw = Throw(
        points.X,
        points.y,
        lift,
        room_for(lift, points.X, points.frame),
        stick=Line.of(on_table) if isinstance(on_table, Solution) else None,
        witness=found.witness if isinstance(found, NotSeparable) else None,
    )
    if solution and lift.sheet:
        throw = replace(throw, support=solution.support, cut=boundary(solution, moment))
    scale = "to_scale" if throw.room.stretch == 1 else "stretched"
    title = Message(f"lift.film.{scale}", stretch=throw.room.stretch)
    captions = [
        _stick_caption(on_table),
        Message(f"lift.maps.{name}.flight"),
        *_sheet_captions(throw, found),
    ]
    axes = [*points.axes, "x₁² + x₂²"] if lift.straight_up else ["x₁²", "x₂²", "√2 x₁x₂"]
    return throw_film(throw, title, captions, axes, language)


def _stick_caption(on_table: Fit) -> Message:
    if isinstance(on_table, Solution):
        return Message("lift.film.stick_fits")
    return Message(
        "lift.film.no_stick" if isinstance(on_table, NotSeparable) else "lift.film.table"
    )


def _sheet_captions(throw: Throw, found: Fit) -> Sequence[Message]:
    if throw.witness:
        return [why_no_sheet(found), Message("lift.film.shared_point")]
    if not isinstance(found, Solution) or throw.lift.sheet is None:
        return [why_no_sheet(found)] * 2
    sheet = Message("lift.film.soft_sheet" if found.slack.any() else "lift.film.sheet")
    if not throw.cut:
        return [sheet, Message("lift.film.no_cut")]
    return [sheet, Message("lift.film.cut_falls" if throw.lift.straight_up else "lift.film.cut")]


def _xor_under(name: str) -> Example:
    return Example.of(f"lift.use.xor_{name}", XOR_CORNERS, (MAP, name), (MARGIN, "hard"))


THROW = Step(
    "lift.throw",
    lambda moment: draw(moment, "paraboloid"),
    knobs=MARGIN_KNOBS,
    examples=(RINGS,),
    beside=lambda moment: show_stage(film(moment, "paraboloid", visitor.language()), "throw"),
)
MAPS = Step(
    "lift.maps",
    lambda moment: draw(moment, MAP(moment.scene)),
    knobs=(MAP, *MARGIN_KNOBS),
    examples=(_xor_under("paraboloid"), _xor_under("quadratic"), RINGS),
    beside=lambda moment: show_stage(film(moment, MAP(moment.scene), visitor.language()), "maps"),
)
