"""Ball and street: R, rho and the bound, in the plane and then in a kernel's feature space."""

import math
from dataclasses import replace

import numpy as np

from svmcore.capacity.ball import Ball, enclosing_ball
from svmcore.capacity.bounds import ramp_loss
from svmcore.capacity.dimension import squared_ratio, vc_bound
from svmcore.errors import NotSeparable, SvmError
from svmcore.geometry.contours import Contours
from svmcore.geometry.lines import Line
from svmcore.kernels import Linear
from svmcore.solution import Solution
from svmcore.text import Message
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import (
    Arrow,
    Curves,
    Discs,
    Dots,
    Label,
    Marks,
    Picture,
    Readout,
    Shape,
)
from svmcore.ui.knobs import Choice
from svmcore.ui.lessons.common import HARD_RBF
from svmcore.ui.moment import Moment
from svmcore.ui.points import Preset
from svmcore.ui.scene import DEGREE, GAMMA, KERNEL, MARGIN_KNOBS, Scene
from svmcore.ui.step import Example, Step

# The scene's own kernel, except that "linear", which the step before shows, reads as RBF.
LIFTING_KERNEL = Choice(KERNEL.name, "rbf", ("rbf", "poly", "paraboloid"))
_LABEL_GAP = 0.03


def draw_in_the_plane(moment: Moment) -> Picture:
    solution, ball = moment.solve(Linear()), enclosing_ball(moment.X)
    assert ball.centre is not None
    gap = _LABEL_GAP * moment.scene.points.frame.side
    shapes: list[Shape] = [Discs(ball.centre[None], ball.radius, "yours", filled=False)]
    if math.isfinite(solution.margin):
        # Both lengths are laid along the street's normal, so that the eye can compare them.
        line = Line.of(solution)
        across = line.w / line.norm
        along = np.array([-across[1], across[0]])
        foot = line.feet(ball.centre[None])[0] + along * ball.radius / 2
        rim = ball.centre + across * ball.radius
        shapes += [
            Arrow(ball.centre, rim, "yours"),
            Label("R", (ball.centre + rim) / 2 - along * gap, "yours"),
            Arrow(foot, foot + across * solution.margin, "street"),
            Label("ρ", foot + across * solution.margin / 2 + along * gap, "street"),
        ]
    return _with_capacity(moment, solution, ball, [*shapes, Dots(ball.centre, "yours")])


def draw_in_feature_space(moment: Moment) -> Picture:
    kernel = moment.scene.with_setting(KERNEL, LIFTING_KERNEL(moment.scene)).kernel
    solution = moment.solve(kernel)
    ball = moment.keep(("vc.ball", kernel), lambda: enclosing_ball(moment.X, kernel))
    surface = Contours(ball.distances, moment.scene.points.frame, 61 if moment.held else 141)
    return _with_capacity(moment, solution, ball, [Curves(surface.lines(ball.radius), "yours")])


def _with_capacity(moment: Moment, solution: Solution, ball: Ball, shapes: list[Shape]) -> Picture:
    """The street under `shapes`, and what R and rho imply."""
    radius = Readout("vc.radius", ball.radius, "yours")
    picture = Picture(
        [*drawing.street(solution, moment.scene.points.frame, held=moment.held), *shapes],
        [radius, drawing.margin_readout(solution)],
        Marks(ringed=solution.support, lit=ball.support),
    )
    if math.isinf(solution.margin):
        return replace(picture, note=drawing.remark_on(solution))
    dimension = solution.problem.kernel.dimension(2)
    ratio = squared_ratio(ball.radius, solution.margin)
    bound, ceiling = vc_bound(ball.radius, solution.margin, dimension), math.ceil(ratio)
    binding = "margin" if ceiling < dimension else "tie" if ceiling == dimension else "dimension"
    readouts = [*picture.readouts, Readout("vc.ratio", float(ratio)), Readout("vc.bound", bound)]
    note = Message(f"vc.binds.{binding}", ceiling=float(ceiling), d=float(dimension))
    if violations := int(np.count_nonzero(solution.slack)):
        note = Message("vc.soft", count=violations, loss=ramp_loss(solution))
    formula = Message(
        f"vc.formula.{binding}",
        R=ball.radius,
        rho=solution.margin,
        ceiling=float(ceiling),
        d=float(dimension),
        bound=bound,
    )
    return replace(picture, readouts=readouts, note=note, formula=formula)


IN_THE_PLANE = Step("vc.ball", draw_in_the_plane, knobs=MARGIN_KNOBS)
IN_FEATURE_SPACE = Step(
    "vc.kernel",
    draw_in_feature_space,
    knobs=(
        LIFTING_KERNEL,
        replace(GAMMA, shown_if=lambda scene: LIFTING_KERNEL(scene) == "rbf"),
        DEGREE,
        *MARGIN_KNOBS,
    ),
    examples=[
        Example.of("vc.kernel.rings", Preset("rings", 40).points(), *HARD_RBF),
        Example.of("vc.kernel.spirals", Preset("spirals", 80).points(), *HARD_RBF),
    ],
)


def opening_step(scene: Scene) -> Step:
    """Points that no line can part, such as the Lift page's rings, open with a kernel."""
    try:
        Moment(scene).solve(Linear())
    except NotSeparable:
        return IN_FEATURE_SPACE
    except SvmError:
        pass  # the first step explains it
    return IN_THE_PLANE
