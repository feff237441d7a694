"""The exercise as the scene holds it, so that a link can carry it, and as the board draws it."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import wraps

import numpy as np

from svmcore.arrays import Floats
from svmcore.decision import KernelSum
from svmcore.errors import SvmError
from svmcore.geometry.contours import LINEAR_GRID
from svmcore.geometry.frame import Frame
from svmcore.homework.answer import Answer, Overlap, answer_to
from svmcore.homework.exercise import KERNELS, MAX_DEGREE, Exercise, Numbers, read_exercise
from svmcore.homework.spelling import plain
from svmcore.homework.textbook import TEXTBOOK, Statement
from svmcore.text import Message
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Dots, Marks, Picture, Readout, Shape
from svmcore.ui.knobs import AnyKnob, Choice, Count, Text, Toggle
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points
from svmcore.ui.scene import Scene

POINTS = Text("homework.points", TEXTBOOK["four_points"].points)
KERNEL = Choice("homework.kernel", "linear", KERNELS)
COST = Text("homework.C")
GAMMA = Text("homework.gamma", "1")
COEF0 = Text("homework.coef0", "1")
DEGREE = Count("homework.degree", 2, 1, MAX_DEGREE)
HIDDEN = Toggle("homework.hidden")
# The scene's points may be an upload, so they are referred to and never copied into a setting.
FROM_BOARD = Toggle("homework.from_board")

_KNOBS: dict[str, AnyKnob] = {
    "points": POINTS,
    "kernel": KERNEL,
    "C": COST,
    "gamma": GAMMA,
    "coef0": COEF0,
    "degree": DEGREE,
}
_MOST_NUMBERED = 30
_GRID = 141


def statement_of(scene: Scene) -> Statement:
    statement = Statement(**{field: knob(scene) for field, knob in _KNOBS.items()})
    if not FROM_BOARD(scene):
        return statement
    rows = zip(scene.points.X.tolist(), scene.points.y, strict=True)
    return replace(statement, points="\n".join(f"{a!r}, {b!r}, {y:+.0f}" for (a, b), y in rows))


def with_statement(scene: Scene, statement: Statement) -> Scene:
    for field, knob in _KNOBS.items():
        scene = scene.with_setting(knob, getattr(statement, field))
    return scene.with_setting(FROM_BOARD, False)


def exercise_of(moment: Moment) -> Exercise:
    statement = statement_of(moment.scene)
    return moment.keep(("exercise", statement), lambda: read_exercise(**asdict(statement)))


def answer_of(moment: Moment) -> Answer | Overlap:
    exercise = exercise_of(moment)
    return moment.keep(("answer", exercise), lambda: answer_to(exercise))


def or_blank(draw: Callable[[Moment], Picture]) -> Callable[[Moment], Picture]:
    """An exercise that cannot be read gets an empty board, not the other pages' points."""

    @wraps(draw)
    def guarded(moment: Moment) -> Picture:
        try:
            return draw(moment)
        except SvmError as error:
            return Picture(note=error.message, fixed_points=Points(np.zeros((0, 2)), np.zeros(0)))

    return guarded


def _flattened(exercise: Exercise) -> Points:
    """The first two coordinates. Points that have only one lie along the first axis."""
    flat = np.column_stack([exercise.problem.X, np.zeros(len(exercise))])[:, :2]
    return Points(flat, exercise.problem.y, Frame.around(flat, padding=0.25))


def question(exercise: Exercise) -> Picture:
    """The numbered points and nothing else."""
    X = exercise.problem.X
    tags = {row: row + 1 for row in range(len(X))} if len(X) <= _MOST_NUMBERED else {}
    return Picture(
        marks=Marks(tags=tags),
        note=Message("homework.first_two", count=X.shape[1]) if X.shape[1] > 2 else None,
        fixed_points=_flattened(exercise),
    )


def street(
    exercise: Exercise, w: Numbers | None, alpha: Numbers | None, first_margin: float
) -> list[Shape]:
    """The model with this w, or else this α, whose b gives the first point that value of yf."""
    problem = exercise.problem
    inputs = problem.X.shape[1]
    if inputs > 2:
        return []

    def score(X: Floats) -> Floats:
        if w is not None:
            return problem.kernel.features(X[:, :inputs]) @ w.astype(np.float64)
        assert alpha is not None
        return KernelSum(problem.kernel, problem.X, alpha.astype(np.float64) * problem.y)(
            X[:, :inputs]
        )

    offset = problem.y[0] * first_margin - score(problem.X[:1])[0]
    grid = LINEAR_GRID if exercise.kernel == "linear" else _GRID
    return drawing.street_of(lambda X: score(X) + offset, _flattened(exercise).frame, grid)


@or_blank
def draw(moment: Moment) -> Picture:
    """The solution, unless it is hidden."""
    exercise = exercise_of(moment)
    bare = question(exercise)
    if HIDDEN(moment.scene):
        return bare
    answer = answer_of(moment)
    if isinstance(answer, Overlap):
        return _overlap(bare, answer)
    normal = (
        [] if answer.w is None else [Readout("homework.w", f"({', '.join(map(plain, answer.w))})")]
    )
    has_margin = answer.squared_norm > 0
    return replace(
        bare,
        shapes=street(exercise, answer.w, answer.alpha, float(answer.margins[0]))
        if has_margin
        else [],
        readouts=[
            *normal,
            Readout("homework.b", plain(answer.b)),
            Readout(
                "model.margin",
                answer.margin if has_margin else Message("model.no_margin"),
                "street",
            ),
            Readout("homework.objective", plain(answer.objective)),
        ],
        marks=replace(bare.marks, ringed=np.flatnonzero(answer.alpha > 0)),
        note=bare.note or _remark_on(answer),
        columns={
            "homework.alpha": [*map(plain, answer.alpha)],
            "homework.margins": [*map(plain, answer.margins)],
        },
    )


def _remark_on(answer: Answer) -> Message | None:
    low, high = answer.b_interval
    if not answer.squared_norm:
        return Message("model.constant")
    if low < high:
        return Message("model.b_interval", low=plain(low), high=plain(high))
    return None if answer.alpha_is_unique else Message("homework.many_alpha")


def _overlap(bare: Picture, overlap: Overlap) -> Picture:
    exercise, weights = overlap.exercise, overlap.weights.astype(np.float64)
    lit = replace(bare.marks, lit=np.flatnonzero(weights))
    picture = replace(bare, marks=lit, note=Message("homework.inseparable"))
    if exercise.kernel != "linear" or exercise.X.shape[1] > 2:
        return picture
    points = _flattened(exercise)
    shapes = [*drawing.hulls(points), Dots(weights @ points.X / 2, "slack", "star")]
    return replace(picture, shapes=shapes, note=Message("model.hulls_meet"))
