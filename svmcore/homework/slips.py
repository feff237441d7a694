"""Common slips that turn the optimum into a wrong answer, recognised so that they can be named."""

import numpy as np

from svmcore.homework.answer import Answer
from svmcore.homework.attempt import Attempt
from svmcore.text import Message


def hint_for(answer: Answer, attempt: Attempt) -> Message | None:
    """Where to look in a wrong attempt."""
    name = _slip(answer, attempt) if answer.squared_norm else None
    return Message(f"homework.hint.{name}") if name else None


def _slip(answer: Answer, attempt: Attempt) -> str | None:
    w, b, alpha = attempt.w, attempt.b, attempt.alpha
    if alpha is not None and not alpha.holds(answer.alpha):
        factor = alpha.factor_of(answer.alpha)
        return "alpha_scaled" if factor and factor > 0 else None
    if w is not None and answer.w is not None and not w.holds(answer.w):
        return "w_reversed" if w.holds(-answer.w) else None
    if b is None or (w is None and alpha is None):
        return None
    return "b_reversed" if b.holds(np.array([-answer.b])) else "only_b"
