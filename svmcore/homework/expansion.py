"""The decision function of an answer, written out term by term."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from svmcore.homework.answer import Answer
from svmcore.homework.exercise import Exercise, Number
from svmcore.homework.spelling import MOST_TERMS, SIGNED_SUM, monomial, terms
from svmcore.kernels import Polynomial


def decision_function(answer: Answer) -> list[str]:
    """The terms of f(x), multiplied out where that is short."""
    exercise, c = answer.exercise, answer.alpha * answer.exercise.y
    inputs = exercise.X.shape[1]
    support = np.flatnonzero(answer.alpha > 0)
    pairs: Iterable[tuple[Number, str]]
    if answer.w is not None:
        names = [monomial([k]) for k in range(inputs)] + [r"\lVert x\rVert^2"]
        pairs = zip(answer.w, names, strict=False)
    elif is_multiplied_out(answer):
        pairs = _multiplied_out(exercise, c)
    elif len(support) <= MOST_TERMS:
        pairs = [(c[row], rf"\,k(x_{{{row + 1}}}, x)") for row in support]
    else:
        pairs = [(1.0, rf"{SIGNED_SUM}\,k(x_i, x)")]
    return terms([*pairs, (answer.b, "")])


def is_multiplied_out(answer: Answer) -> bool:
    problem = answer.exercise.problem
    return answer.is_exact and problem.kernel.dimension(problem.X.shape[1]) <= MOST_TERMS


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
