"""An exercise set out on paper: the question, and its primal and dual with the numbers put in."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from svmcore.homework import spelling
from svmcore.homework.document import Block, Formula, Section, Table, sentence
from svmcore.homework.exercise import Exercise
from svmcore.homework.spelling import (
    MOST_WRITTEN_OUT,
    SIGNED_SUM,
    aligned,
    alpha_of,
    monomial,
    terms,
    tex,
    total,
    vector,
    wrapped,
)
from svmcore.text import Message

_MOST_MULTIPLIED_OUT = 5  # points, whose dual objective has 20 terms


def task(exercise: Exercise) -> Message:
    if exercise.C is None:
        return sentence("hard", kernel=_kernel(exercise))
    return sentence("soft", kernel=_kernel(exercise), C=tex(exercise.C))


def statement(exercise: Exercise) -> Section:
    """The question alone."""
    rows = [
        [str(row + 1), vector(x), f"{label:+d}"]
        for row, (x, label) in enumerate(zip(exercise.rows, exercise.labels, strict=True))
    ]
    return Section("problem", [task(exercise), Table(["i", "x_i", "y_i"], rows)])


def primal(exercise: Exercise) -> Iterator[Block]:
    is_hard = exercise.C is None
    image = "x_i" if exercise.kernel == "linear" else r"\phi(x_i)"
    cost = "" if exercise.C is None else "+ " + total([(exercise.C, r"\sum_i \xi_i")])
    floor = "1" if is_hard else r"1 - \xi_i, \quad \xi_i \ge 0"
    yield sentence("primal_hard" if is_hard else "primal_soft")
    yield Formula(
        aligned(
            [
                rf"\min \quad & \tfrac12 \lVert w\rVert^2 {cost}",
                rf"\text{{s.t.}} \quad & y_i (w \cdot {image} + b) \ge {floor}",
            ]
        )
    )
    if exercise.kernel == "paraboloid":
        yield sentence("paraboloid")
    elif exercise.kernel != "linear":
        yield sentence("feature_map")
    if exercise.features is None or len(exercise) > MOST_WRITTEN_OUT:
        return
    names = [*(monomial([k], "w") for k in range(exercise.features.shape[1])), "b"]
    yield sentence("constraints")
    yield Formula(
        aligned(
            total(zip([*(label * x), label], names, strict=True))
            + r" &\ge 1"
            + ("" if is_hard else rf" - \xi_{{{row + 1}}}")
            for row, (x, label) in enumerate(zip(exercise.features, exercise.y, strict=True))
        )
    )


def dual(exercise: Exercise) -> Iterator[Block]:
    n, y = len(exercise), exercise.y
    box = r"\alpha_i \ge 0" if exercise.C is None else rf"0 \le \alpha_i \le {tex(exercise.C)}"
    objective = r"\sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j K_{ij}"
    yield sentence("dual")
    yield Formula(
        aligned(
            [rf"\max \quad & {objective}", rf"\text{{s.t.}} \quad & {SIGNED_SUM} = 0, \quad {box}"]
        )
    )
    if n > MOST_WRITTEN_OUT:
        return
    yield sentence("gram")
    yield Formula(f"K = {spelling.matrix(exercise.gram)}")
    if n <= _MOST_MULTIPLIED_OUT:
        linear = [(y[i] ** 2, alpha_of(i)) for i in range(n)]
        quadratic = [
            (-y[i] * y[j] * exercise.gram[i, j] / (1 + (i == j)), monomial([i, j], r"\alpha"))
            for i, j in combinations_with_replacement(range(n), 2)
        ]
        yield sentence("written_out")
        yield Formula(wrapped(r"D(\alpha) =", terms([*linear, *quadratic])))


def _kernel(exercise: Exercise) -> str:
    inner = r"x \cdot z"
    match exercise.kernel:
        case "poly":
            base = total([(exercise.gamma, rf"\,{inner}"), (exercise.coef0, "")])
            return rf"\left({base}\right)^{{{exercise.degree}}}"
        case "paraboloid":
            return rf"{inner} + \lVert x\rVert^2 \lVert z\rVert^2"
        case "rbf":
            exponent = total([(-exercise.gamma, r"\lVert x - z\rVert^2")])
            return rf"\exp\left({exponent}\right)"
    return inner
