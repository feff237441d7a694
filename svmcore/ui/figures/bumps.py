"""An RBF model as a film: a bump on each support vector, their sum, and its zero line."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.spatial import Delaunay

from svmcore.arrays import Floats
from svmcore.geometry.frame import Frame
from svmcore.geometry.polylines import closed, strokes
from svmcore.geometry.room import Room, room_over
from svmcore.kernels import RBF
from svmcore.solution import Solution
from svmcore.text import Language
from svmcore.ui.figures import props
from svmcore.ui.figures.film import Actor, Chapter, Film, during
from svmcore.ui.figures.style import wording

_CHAPTERS = {"one": 0.25, "each": 0.5, "sum": 0.78, "zero": 1.0}
_FIRST = during(0.02, 0.2)
_GROWING = during(0.27, 0.45)
_ADDING = during(0.53, 0.75)
_CUTTING = during(0.8, 0.92)

# Across a bump, in units of its width 1/√γ. At the ends it is down to 0.2% of its height.
_ACROSS = np.linspace(-2.5, 2.5, 21)


def bumps_film(
    solution: Solution, frame: Frame, cut: Sequence[Floats], axes: Sequence[str], language: Language
) -> Film:
    X, y = solution.problem.X, solution.problem.y
    top = 1.15 * max(1.0, float(np.abs(solution.decision(X)).max()), min(solution.alpha.max(), 4))
    room = room_over(frame, -top, top)
    level = _at(frame.corners, 0)
    actors = [
        props.pane("sheet", level, props.MUTED, 0.14),
        props.wire("rim", closed(level), props.INK, 2),
        _first_bump(solution),
        *_bumps(solution),
        *_sum(solution, room),
        props.wire("cut", strokes(_at(line, 0) for line in cut), props.INK, 5).fading(_CUTTING),
    ]
    size = 0.8 * props.ball_size(len(y))
    for label in props.CLASSES:
        own = X[y == label]
        balls = props.balls("balls", _at(own, solution.decision(own)), label, size)
        actors.append(balls.moving([_at(own, 0)], _ADDING))
    say, count = wording("lift.bumps", language), len(solution.support)
    chapters = [Chapter(end, say(f"film.{key}", count=count)) for key, end in _CHAPTERS.items()]
    layout, angles = props.layout(room), props.angles(None, language)
    return Film(say("film"), actors, layout, [*axes, "f(x)"], chapters, angles, seconds=11)


def _first_bump(solution: Solution) -> Actor:
    """The tallest bump of class +1, solid, to show what the others' outlines stand for."""
    problem = solution.problem
    assert isinstance(problem.kernel, RBF)
    row = (solution.alpha * problem.y).argmax()
    peak = problem.X[[row]]
    spokes = np.outer(np.linspace(0.15, 1.8, 12), np.exp(2j * np.pi * np.arange(32) / 32)).ravel()
    disc = np.vstack([(0, 0), np.column_stack([spokes.real, spokes.imag])])
    vertices, triangles = peak + disc / np.sqrt(problem.kernel.gamma), Delaunay(disc).simplices
    heights = solution.alpha[row] * problem.kernel(vertices, peak)[:, 0]
    bump = props.solid("bump", _at(vertices, heights), triangles, props.POSITIVE, opacity=0.45)
    return bump.moving([_at(vertices, 0)], _FIRST).fading(_FIRST - _ADDING)


def _bumps(solution: Solution) -> Iterator[Actor]:
    """Each term αᵢyᵢk(xᵢ, x), as two slices through its peak."""
    problem = solution.problem
    assert isinstance(problem.kernel, RBF)
    slices = [np.outer(_ACROSS / np.sqrt(problem.kernel.gamma), axis) for axis in np.eye(2)]
    profile = problem.kernel(slices[0], np.zeros((1, 2)))[:, 0]
    for label, (side, colour) in props.CLASSES.items():
        grown = strokes(
            _at(problem.X[row] + offsets, label * solution.alpha[row] * profile)
            for row in solution.support[problem.y[solution.support] == label]
            for offsets in slices
        )
        bumps = props.wire(f"{side} bumps", grown, colour, 2, opacity=0.5)
        yield bumps.moving([grown * [1, 1, 0]], _GROWING).fading(_GROWING - 0.7 * _ADDING)


def _sum(solution: Solution, room: Room) -> Iterator[Actor]:
    vertices, triangles = props.weave(room.frame, solution.problem.X)
    heights = solution.decision(vertices)
    cloth = props.cloth(_at(vertices, heights), triangles, heights, opacity=0.35)
    yield cloth.moving([_at(vertices, 0)], _ADDING).fading(_ADDING)


def _at(X: Floats, heights: Floats | float) -> Floats:
    return np.column_stack([X, np.broadcast_to(heights, len(X))])
