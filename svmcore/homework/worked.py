"""The worked solution: the route one would take by hand, with the exercise's own numbers."""

from collections.abc import Iterable, Iterator

import numpy as np

from svmcore import limits
from svmcore.homework import programs, spelling
from svmcore.homework.answer import Answer, Overlap
from svmcore.homework.document import Block, Formula, Section, Table, sentence
from svmcore.homework.exercise import Number
from svmcore.homework.expansion import decision_function, is_multiplied_out
from svmcore.homework.spelling import (
    MOST_TERMS,
    MOST_WRITTEN_OUT,
    SIGNED_SUM,
    aligned,
    alpha_of,
    bracketed,
    terms,
    tex,
    total,
    vector,
    wrapped,
)
from svmcore.text import Message


def worked_solution(answer: Answer | Overlap) -> list[Section]:
    exercise = answer.exercise
    primal = Section("primal", list(programs.primal(exercise)))
    if isinstance(answer, Overlap):
        return [programs.statement(exercise), primal, Section("overlap", list(_overlap(answer)))]
    return [
        programs.statement(exercise),
        Section("answer", list(_summary(answer))),
        primal,
        Section("dual", list(programs.dual(exercise))),
        Section("alpha", list(_alpha(answer))),
        Section("model", list(_model(answer))),
        Section("check", list(_check(answer))),
    ]


def _summary(answer: Answer) -> Iterator[Block]:
    yield Formula(wrapped("f(x) =", decision_function(answer)))
    if answer.w is not None or is_multiplied_out(answer):
        yield sentence("coordinates")
    if len(answer.alpha) <= MOST_WRITTEN_OUT:
        yield Formula(rf"\alpha = {vector(answer.alpha)}")
    yield _arithmetic(answer)


def _arithmetic(answer: Answer) -> Message:
    """How far the numbers shown can be trusted."""
    exercise = answer.exercise
    if answer.is_exact:
        shown = [*answer.alpha, *answer.margins, answer.b, answer.squared_norm, answer.objective]
        return sentence("exact" if all(map(spelling.is_short, shown)) else "exact_but_long")
    if exercise.kernel == "rbf":
        return sentence("decimal_rbf")
    return sentence(
        "decimal_long" if exercise.is_rational else "decimal_many", most=limits.FRACTION_POINTS
    )


def _alpha(answer: Answer) -> Iterator[Block]:
    free, at_C = answer.free, np.flatnonzero(answer.at_C)
    yield sentence("guess")
    if free.size:
        yield sentence("free" if answer.exercise.C is None else "free_soft", points=_named(free))
    if at_C.size:
        yield sentence("at_C", points=_named(at_C))
    if not free.size:
        yield sentence("none_free")
    else:
        yield sentence("equations")
        yield Formula(_equations(answer))
        if free.size <= MOST_TERMS:
            yield sentence("solved")
            values = [rf"{alpha_of(row)} = {tex(answer.alpha[row])},\;\;" for row in free]
            yield Formula(wrapped("", [*values, f"b = {tex(answer.b)}"]))
    if not answer.alpha_is_unique:
        yield sentence("many_alpha", points=_named(np.flatnonzero(answer.margins == 1)))


def _equations(answer: Answer) -> str:
    """f(xᵢ) = yᵢ at each free support vector, and Σαy = 0. Known terms go to the right."""
    exercise, free = answer.exercise, answer.free
    if free.size > MOST_WRITTEN_OUT:
        return rf"\sum_j \alpha_j y_j K_{{ij}} + b = y_i, \qquad {SIGNED_SUM} = 0"
    y, names = exercise.y, [alpha_of(row) for row in free]
    known = np.where(answer.at_C, answer.alpha * y, y * 0)
    lines = [
        total([*zip(exercise.gram[row, free] * y[free], names, strict=True), (1.0, "b")])
        + f" &= {tex(y[row] - exercise.gram[row] @ known)}"
        for row in free
    ]
    return aligned([*lines, f"{total(zip(y[free], names, strict=True))} &= {tex(-known.sum())}"])


def _model(answer: Answer) -> Iterator[Block]:
    exercise, (low, high) = answer.exercise, answer.b_interval
    support, c = np.flatnonzero(answer.alpha > 0), answer.alpha * exercise.y
    if answer.w is not None and exercise.features is not None:
        images = [(c[row], bracketed(exercise.features[row])) for row in support]
        pieces = terms(images) if len(images) <= MOST_WRITTEN_OUT else [SIGNED_SUM + r"\phi(x_i)"]
        yield sentence("w")
        yield Formula(wrapped("w =", [*pieces, f"= {vector(answer.w)}"]))
    if low < high:
        yield sentence("b_interval", low=tex(low), high=tex(high), b=tex(answer.b))
    yield sentence("f")
    yield Formula(wrapped("f(x) =", decision_function(answer)))
    if not answer.squared_norm:
        yield sentence("no_margin")
        return
    yield sentence("margin")
    yield Formula(
        aligned(
            [
                rf"\lVert w\rVert^2 &= {tex(answer.squared_norm)}",
                rf"\rho = 1/\lVert w\rVert &= {spelling.root(1 / answer.squared_norm)}",
                rf"2\rho &= {spelling.root(4 / answer.squared_norm)}",
            ]
        )
    )


def _check(answer: Answer) -> Iterator[Block]:
    is_hard = answer.exercise.C is None
    columns = {r"\alpha_i": answer.alpha, "y_i f(x_i)": answer.margins}
    if not is_hard:
        columns[r"\xi_i"] = answer.slack
    yield sentence("kkt_hard" if is_hard else "kkt_soft")
    yield Table(
        ["i", *columns, sentence("role")],
        [
            [str(row + 1), *map(tex, values), _role(*values[:2])]
            for row, values in enumerate(zip(*columns.values(), strict=True))
        ],
    )
    yield sentence("objectives", primal=tex(answer.objective), dual=tex(answer.dual_objective))


def _role(alpha: Number, margin: Number) -> Message:
    if margin == 1:
        return sentence("roles.on_margin" if alpha else "roles.touching")
    return sentence(
        "roles.outside" if margin > 1 else "roles.inside" if margin > 0 else "roles.wrong"
    )


def _overlap(overlap: Overlap) -> Iterator[Block]:
    exercise, weights = overlap.exercise, overlap.weights
    image = "x_{%d}" if exercise.kernel == "linear" else r"\phi(x_{%d})"
    positive, negative = (np.flatnonzero((weights > 0) & (exercise.y == y)) for y in (1, -1))
    left, right = (
        terms((weights[row], image % (row + 1)) for row in rows) for rows in (positive, negative)
    )
    pieces = [*left, "=", *right]
    if exercise.features is not None:
        pieces.append(f"= {vector(weights[positive] @ exercise.features[positive])}")
    yield sentence("overlap")
    yield Formula(wrapped("", pieces))
    yield sentence("contradiction")


def _named(rows: Iterable[int]) -> list[int]:
    return [row + 1 for row in rows]
