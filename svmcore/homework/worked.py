"""The worked solution: the route one would take by hand, with the exercise's own numbers."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

import numpy as np

from svmcore import limits
from svmcore.homework import spelling
from svmcore.homework.answer import Answer, Overlap
from svmcore.homework.document import Block, Formula, Section, Table
from svmcore.homework.exercise import Exercise, Number
from svmcore.homework.spelling import aligned, monomial, terms, tex, total, vector, wrapped
from svmcore.kernels import Polynomial
from svmcore.text import Message

_MOST_WRITTEN_OUT = 8  # rows of a matrix or a system, past which the general form says more
_MOST_TERMS = 30
_SUM = r"\sum_i \alpha_i y_i"


def worked_solution(answer: Answer | Overlap) -> list[Section]:
    exercise = answer.exercise
    primal = Section("primal", list(_primal(exercise)))
    if isinstance(answer, Overlap):
        return [statement(exercise), primal, Section("overlap", list(_overlap(answer)))]
    return [
        statement(exercise),
        Section("answer", list(_summary(answer))),
        primal,
        Section("dual", list(_dual(exercise))),
        Section("alpha", list(_alpha(answer))),
        Section("model", list(_model(answer))),
        Section("check", list(_check(answer))),
    ]


def task(exercise: Exercise) -> Message:
    if exercise.C is None:
        return _say("hard", kernel=_kernel(exercise))
    return _say("soft", kernel=_kernel(exercise), C=tex(exercise.C))


def statement(exercise: Exercise) -> Section:
    """The question alone."""
    rows = [
        [str(row + 1), vector(x), f"{label:+d}"]
        for row, (x, label) in enumerate(zip(exercise.rows, exercise.labels, strict=True))
    ]
    return Section("problem", [task(exercise), Table(["i", "x_i", "y_i"], rows)])


def decision_function(answer: Answer) -> list[str]:
    """The terms of f(x), multiplied out where that is short."""
    exercise, c = answer.exercise, answer.alpha * answer.exercise.y
    inputs = exercise.X.shape[1]
    support = np.flatnonzero(answer.alpha > 0)
    pairs: Iterable[tuple[Number, str]]
    if answer.w is not None:
        names = [monomial([k]) for k in range(inputs)] + [r"\lVert x\rVert^2"]
        pairs = zip(answer.w, names, strict=False)
    elif _is_multiplied_out(answer):
        pairs = _multiplied_out(exercise, c)
    elif len(support) <= _MOST_TERMS:
        pairs = [(c[row], rf"\,k(x_{{{row + 1}}}, x)") for row in support]
    else:
        pairs = [(1.0, rf"{_SUM}\,k(x_i, x)")]
    return terms([*pairs, (answer.b, "")])


def _is_multiplied_out(answer: Answer) -> bool:
    problem = answer.exercise.problem
    return answer.is_exact and problem.kernel.dimension(problem.X.shape[1]) <= _MOST_TERMS


def _summary(answer: Answer) -> Iterator[Block]:
    yield Formula(wrapped("f(x) =", decision_function(answer)))
    if answer.w is not None or _is_multiplied_out(answer):
        yield _say("coordinates")
    if len(answer.alpha) <= _MOST_WRITTEN_OUT:
        yield Formula(rf"\alpha = {vector(answer.alpha)}")
    yield _arithmetic(answer)


def _primal(exercise: Exercise) -> Iterator[Block]:
    is_hard = exercise.C is None
    image = "x_i" if exercise.kernel == "linear" else r"\varphi(x_i)"
    cost = "" if exercise.C is None else "+ " + total([(exercise.C, r"\sum_i \xi_i")])
    floor = "1" if is_hard else r"1 - \xi_i, \quad \xi_i \ge 0"
    yield _say("primal_hard" if is_hard else "primal_soft")
    yield Formula(
        aligned(
            [
                rf"\min \quad & \tfrac12 \lVert w\rVert^2 {cost}",
                rf"\text{{s.t.}} \quad & y_i (w \cdot {image} + b) \ge {floor}",
            ]
        )
    )
    if exercise.kernel == "paraboloid":
        yield _say("paraboloid")
    if exercise.features is None or len(exercise) > _MOST_WRITTEN_OUT:
        return
    names = [*(monomial([k], "w") for k in range(exercise.features.shape[1])), "b"]
    yield _say("constraints")
    yield Formula(
        aligned(
            total(zip([*(label * x), label], names, strict=True))
            + r" &\ge 1"
            + ("" if is_hard else rf" - \xi_{{{row + 1}}}")
            for row, (x, label) in enumerate(zip(exercise.features, exercise.y, strict=True))
        )
    )


def _dual(exercise: Exercise) -> Iterator[Block]:
    n, y = len(exercise), exercise.y
    box = r"\alpha_i \ge 0" if exercise.C is None else rf"0 \le \alpha_i \le {tex(exercise.C)}"
    objective = r"\sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j K_{ij}"
    yield _say("dual")
    yield Formula(
        aligned([rf"\max \quad & {objective}", rf"\text{{s.t.}} \quad & {_SUM} = 0, \quad {box}"])
    )
    if n > _MOST_WRITTEN_OUT:
        return
    yield _say("gram")
    yield Formula(f"K = {spelling.matrix(exercise.gram)}")
    if n <= 5:
        linear = [(y[i] ** 2, _alpha_of(i)) for i in range(n)]
        quadratic = [
            (-y[i] * y[j] * exercise.gram[i, j] / (1 + (i == j)), monomial([i, j], r"\alpha"))
            for i, j in combinations_with_replacement(range(n), 2)
        ]
        yield _say("written_out")
        yield Formula(wrapped(r"D(\alpha) =", terms([*linear, *quadratic])))


def _alpha(answer: Answer) -> Iterator[Block]:
    free, at_C = answer.free, np.flatnonzero(answer.at_C)
    yield _say("guess")
    if free.size:
        yield _say("free" if answer.exercise.C is None else "free_soft", points=_named(free))
    if at_C.size:
        yield _say("at_C", points=_named(at_C))
    if not free.size:
        yield _say("none_free")
    else:
        yield _say("equations")
        yield Formula(_equations(answer))
        if free.size <= _MOST_TERMS:
            yield _say("solved")
            values = [rf"{_alpha_of(row)} = {tex(answer.alpha[row])},\;\;" for row in free]
            yield Formula(wrapped("", [*values, f"b = {tex(answer.b)}"]))
    if not answer.alpha_is_unique:
        yield _say("many_alpha", points=_named(np.flatnonzero(answer.margins == 1)))


def _equations(answer: Answer) -> str:
    """f(xᵢ) = yᵢ at each free support vector, and Σαy = 0. Known terms go to the right."""
    exercise, free = answer.exercise, answer.free
    if free.size > _MOST_WRITTEN_OUT:
        return rf"\sum_j \alpha_j y_j K_{{ij}} + b = y_i, \qquad {_SUM} = 0"
    y, names = exercise.y, [_alpha_of(row) for row in free]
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
        images = [(c[row], _bracketed(exercise.features[row])) for row in support]
        pieces = terms(images) if len(images) <= _MOST_WRITTEN_OUT else [_SUM + r"\varphi(x_i)"]
        yield _say("w")
        yield Formula(wrapped("w =", [*pieces, f"= {vector(answer.w)}"]))
    if low < high:
        yield _say("b_interval", low=tex(low), high=tex(high), b=tex(answer.b))
    yield _say("f")
    yield Formula(wrapped("f(x) =", decision_function(answer)))
    if not answer.squared_norm:
        yield _say("no_margin")
        return
    yield _say("margin")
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
    yield _say("kkt_hard" if is_hard else "kkt_soft")
    yield Table(
        ["i", *columns, _say("role")],
        [
            [str(row + 1), *map(tex, values), _role(*values[:2])]
            for row, values in enumerate(zip(*columns.values(), strict=True))
        ],
    )
    yield _say("objectives", primal=tex(answer.objective), dual=tex(answer.dual_objective))


def _arithmetic(answer: Answer) -> Message:
    """How far the numbers shown can be trusted."""
    exercise = answer.exercise
    if answer.is_exact:
        shown = [*answer.alpha, *answer.margins, answer.b, answer.squared_norm, answer.objective]
        return _say("exact" if all(map(spelling.is_short, shown)) else "exact_but_long")
    if exercise.kernel == "rbf":
        return _say("decimal_rbf")
    return _say(
        "decimal_long" if exercise.is_rational else "decimal_many", most=limits.FRACTION_POINTS
    )


def _overlap(overlap: Overlap) -> Iterator[Block]:
    exercise, weights = overlap.exercise, overlap.weights
    image = "x_{%d}" if exercise.kernel == "linear" else r"\varphi(x_{%d})"
    positive, negative = (np.flatnonzero((weights > 0) & (exercise.y == y)) for y in (1, -1))
    left, right = (
        terms((weights[row], image % (row + 1)) for row in rows) for rows in (positive, negative)
    )
    pieces = [*left, "=", *right]
    if exercise.features is not None:
        pieces.append(f"= {vector(weights[positive] @ exercise.features[positive])}")
    yield _say("overlap")
    yield Formula(wrapped("", pieces))
    yield _say("contradiction")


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


def _multiplied_out(exercise: Exercise, c: Iterable[Number]) -> Iterator[tuple[Number, str]]:
    """Σ cᵢ(γ xᵢ·x + coef0)^degree, by the multinomial theorem. Σc = 0 cancels the constant."""
    kernel = exercise.problem.kernel
    assert isinstance(kernel, Polynomial)
    for _, used in sorted(kernel.monomials(exercise.X.shape[1]), key=lambda term: -len(term[1])):
        spare = exercise.degree - len(used)
        repeats = math.prod(map(math.factorial, [spare, *Counter(used).values()]))
        factor = exercise.gamma ** len(used) * exercise.coef0**spare / repeats
        moment = sum(
            ci * math.prod(x[k] for k in used) for ci, x in zip(c, exercise.rows, strict=True)
        )
        yield math.factorial(exercise.degree) * factor * moment, monomial(used)


def _role(alpha: Number, margin: Number) -> Message:
    if margin == 1:
        return _say("roles.on_margin" if alpha else "roles.touching")
    return _say("roles.outside" if margin > 1 else "roles.inside" if margin > 0 else "roles.wrong")


def _bracketed(x: Iterable[Number]) -> str:
    return rf"\left({', '.join(map(tex, x))}\right)"


def _alpha_of(row: int) -> str:
    return monomial([row], r"\alpha")


def _named(rows: Iterable[int]) -> list[int]:
    return [row + 1 for row in rows]


def _say(name: str, /, **values: object) -> Message:
    return Message(f"homework.worked.{name}", **values)
