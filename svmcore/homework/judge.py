"""Judge a student's w, b or α by the optimality conditions, so that any valid α passes.

A condition fails only if it fails for every number that rounds to what was typed. An attempt
passes only if some optimal solution rounds to it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from svmcore.arrays import Mask
from svmcore.homework.answer import Answer, Overlap
from svmcore.homework.attempt import Attempt, Rounded
from svmcore.homework.exercise import Exercise, Number, Numbers
from svmcore.homework.slips import hint_for
from svmcore.homework.spelling import tex
from svmcore.text import Message


@dataclass(frozen=True)
class Verdict:
    """`name` is that of the first condition that fails, and `row` the point where it does."""

    status: Literal["right", "incomplete", "wrong"]
    name: str
    message: Message
    row: int | None = None
    hint: Message | None = None


def judge(answer: Answer | Overlap, attempt: Attempt) -> Verdict:
    if failure := next(_failures(answer, attempt), None):
        return replace(
            failure, hint=hint_for(answer, attempt) if isinstance(answer, Answer) else None
        )
    if attempt.alpha is None and (attempt.w is None or attempt.b is None):
        name = "so_far_b" if attempt.w is None else "so_far_w"
        return Verdict("incomplete", name, Message(f"homework.verdict.{name}"))
    name = "rounded" if attempt.is_rounded else "exact"
    return Verdict("right", name, Message(f"homework.verdict.{name}"))


def judge_no_solution(answer: Answer | Overlap) -> Verdict:
    """The claim that the constraints cannot all hold."""
    if isinstance(answer, Overlap):
        return Verdict("right", "inseparable", Message("homework.verdict.inseparable"))
    return _wrong("solvable")


def margins_of(exercise: Exercise, attempt: Attempt) -> Numbers:
    """Each yᵢf(xᵢ) as the judge sees it, for an attempt that has w or α."""
    return _margins(exercise, attempt, *_duties(exercise, attempt.alpha))[0].values


def _failures(answer: Answer | Overlap, attempt: Attempt) -> Iterator[Verdict]:
    exercise = answer.exercise
    if attempt.alpha is not None:
        yield from _dual_failures(answer, attempt.alpha, attempt.w)
    elif isinstance(answer, Answer):
        yield from _wrong_scale(answer, attempt)
    if attempt.alpha is not None or (attempt.w is not None and exercise.C is None):
        yield from _margin_failures(exercise, attempt)
    if isinstance(answer, Overlap):
        yield _wrong("no_optimum")
    elif not _rounds_from(answer, attempt):
        yield _not_optimal(exercise, attempt)


def _dual_failures(
    answer: Answer | Overlap, alpha: Rounded, w: Rounded | None
) -> Iterator[Verdict]:
    exercise = answer.exercise
    for row in _rows(alpha.high < 0):
        yield _wrong("negative", row, value=alpha.values[row])
    if exercise.C is not None:
        for row in _rows(alpha.low > exercise.C):
            yield _wrong("above_C", row, value=alpha.values[row], C=exercise.C)
    balance = alpha.times(exercise.y[None])
    if not balance.holds(np.zeros(1)):
        slip = _only_slip(answer, alpha) if isinstance(answer, Answer) else None
        yield _wrong("balance" if slip is None else "balance_at", slip, value=balance.values[0])
    if w is not None and exercise.features is not None:
        rebuilt = alpha.times(exercise.features.T * exercise.y)
        for k in _rows((rebuilt.high < w.low) | (rebuilt.low > w.high)):
            yield _wrong("stationarity", k=k + 1, value=w.values[k], rebuilt=rebuilt.values[k])


def _only_slip(answer: Answer, alpha: Rounded) -> int | None:
    """The row whose α alone keeps these from being optimal, if there is one."""
    differing = _rows((answer.alpha < alpha.low) | (answer.alpha > alpha.high))
    if len(differing) == 1:
        return differing[0]
    if answer.alpha_is_unique:
        return None
    for row in range(len(alpha.values)):
        radii = alpha.radii.astype(np.float64)
        radii[row] = np.inf
        if _some_optimal_alpha_within(answer, Rounded(alpha.values, radii)):
            return row
    return None


def _margin_failures(exercise: Exercise, attempt: Attempt) -> Iterator[Verdict]:
    """Primal feasibility, then complementary slackness."""
    may_violate, must_touch = _duties(exercise, attempt.alpha)
    margins, source = _margins(exercise, attempt, may_violate, must_touch)
    name = "feasibility" if exercise.C is None else "slack_needs_C"
    for row in _rows((margins.high < 1) & ~may_violate):
        yield _wrong(name, row, value=margins.values[row], source=source)
    for row in _rows((margins.low > 1) & must_touch):
        yield _wrong("slackness", row, value=margins.values[row], source=source)


def _duties(exercise: Exercise, alpha: Rounded | None) -> tuple[Mask, Mask]:
    """Which points may have α = C, and which surely have α > 0."""
    nowhere = np.zeros(len(exercise), dtype=bool)
    if alpha is None:
        return nowhere, nowhere
    return nowhere if exercise.C is None else alpha.high >= exercise.C, alpha.low > 0


def _margins(
    exercise: Exercise, attempt: Attempt, may_violate: Mask, must_touch: Mask
) -> tuple[Rounded, Message]:
    """Each yᵢf(xᵢ), and a remark on where b came from."""
    y = exercise.y
    if attempt.w is not None and exercise.features is not None:
        unknowns, matrix, varying = attempt.w, exercise.features, exercise.features
    else:
        assert attempt.alpha is not None
        unknowns, matrix, varying = attempt.alpha, exercise.gram * y, exercise.varying_gram * y
    if (b := attempt.b) is not None:
        scores = unknowns.times(matrix)
        margins = Rounded(y * (scores.values + b.values), scores.radii + b.radii)
        return margins, Message("homework.verdict.own_b")

    # Take b from a point that must lie on its margin, or else take the least b that is allowed.
    wanted = y - matrix @ unknowns.values
    floors = np.where(y > 0, ~may_violate, must_touch)
    ceilings = np.where(y > 0, must_touch, ~may_violate)
    on_margin = _rows(floors & ceilings)
    anchor = on_margin[0] if on_margin else max(_rows(floors) or [0], key=lambda row: wanted[row])
    relative = unknowns.times(varying - varying[anchor])
    radii = relative.radii if on_margin else relative.radii + relative.radii[floors].max(initial=0)
    source = Message("homework.verdict.derived_b", point=anchor + 1, b=tex(wanted[anchor]))
    return Rounded(y * (relative.values + y[anchor]), radii), source


def _wrong_scale(answer: Answer, attempt: Attempt) -> Iterator[Verdict]:
    """The commonest slip: the right boundary, but (w, b) multiplied through."""
    w, b = attempt.w, attempt.b
    if w is None or b is None or answer.w is None or not answer.squared_norm or w.holds(answer.w):
        return
    factor = w.factor_of(answer.w)
    if factor and factor > 0 and b.holds(np.array([factor * answer.b])):
        nearest = int(np.abs(answer.margins - 1).argmin())
        yield _wrong("scale", nearest, value=factor * answer.margins[nearest])


def _not_optimal(exercise: Exercise, attempt: Attempt) -> Verdict:
    """Why an attempt that breaks no single condition is still no optimum."""
    if attempt.alpha is not None:
        return _wrong("too_rough")
    if attempt.w is None or attempt.b is None:
        return _wrong("b_alone" if attempt.w is None else "w_alone")
    margins, _ = _margins(exercise, attempt, *_duties(exercise, None))
    if not (holding := _rows(margins.low <= 1)):
        nearest = int(margins.values.argmin())
        return _wrong("untouched", nearest, value=margins.values[nearest])
    name = "no_alpha" if exercise.C is None else "no_alpha_soft"
    return _wrong(name, points=[row + 1 for row in holding])


def _rounds_from(answer: Answer, attempt: Attempt) -> bool:
    """Whether some optimal solution lies within the rounding of all that was typed."""
    low, high = answer.b_interval
    if attempt.b is not None and (attempt.b.high[0] < low or attempt.b.low[0] > high):
        return False
    if attempt.w is not None and answer.w is not None and not attempt.w.holds(answer.w):
        return False
    alpha = attempt.alpha
    if alpha is None or alpha.holds(answer.alpha):
        return True
    if answer.is_exact and not attempt.is_rounded:
        return True  # the conditions were checked exactly, and they are the whole proof
    return _some_optimal_alpha_within(answer, alpha)


def _some_optimal_alpha_within(answer: Answer, alpha: Rounded) -> bool:
    """Points on the margin may trade α, provided that w and Σαy stay as they are."""
    from scipy.optimize import linprog  # slow to import

    problem, known = answer.exercise.problem, answer.alpha.astype(np.float64)
    trading = answer.margins == 1
    low = np.maximum(alpha.low.astype(np.float64), np.where(trading, 0, known))
    high = np.minimum(alpha.high.astype(np.float64), np.where(trading, problem.C, known))
    if (low > high).any():
        return False
    invariants = np.vstack([problem.embedding.points.T, np.ones(len(problem))]) * problem.y
    bounds = np.column_stack([low - known, high - known]) / known.max()
    zeros = np.zeros(len(invariants))
    return bool(linprog(np.zeros(len(problem)), A_eq=invariants, b_eq=zeros, bounds=bounds).success)


def _rows(mask: Numbers) -> list[int]:
    return [int(row) for row in np.flatnonzero(mask)]


def _wrong(name: str, row: int | None = None, **values: Number | Message | list[int]) -> Verdict:
    spelled = {
        key: value if isinstance(value, Message | list | int) else tex(value)
        for key, value in values.items()
    }
    point = {} if row is None else {"point": row + 1}
    return Verdict("wrong", name, Message(f"homework.verdict.{name}", **point, **spelled), row)
