"""The perceptron, which stops at the first separating line that it comes to."""

import numpy as np

from svmcore.geometry.lines import Line
from svmcore.problem import Problem

MOST_UPDATES = 1_500
_RATE = 0.25


def perceptron_lines(problem: Problem, runs: int, seed: int = 0) -> list[Line]:
    """One line for each run that ends in time. Runs differ in their start and order of points."""
    embedding = problem.embedding
    assert embedding.origin is not None
    rng = np.random.default_rng(seed)
    signed = problem.y[:, None] * np.column_stack([embedding.points, np.ones(len(problem))])
    weights = rng.normal(0, _RATE, (runs, signed.shape[1]))
    urgency = 1 + rng.random((len(problem), runs)).T
    for _ in range(MOST_UPDATES):
        is_wrong = weights @ signed.T <= 0
        unfinished = is_wrong.any(axis=1)
        if not unfinished.any():
            break
        weights += _RATE * unfinished[:, None] * signed[(is_wrong * urgency).argmax(axis=1)]
    normals = weights[~unfinished, :-1] / embedding.scale
    offsets = weights[~unfinished, -1] - normals @ embedding.origin
    return [Line(w, float(b)) for w, b in zip(normals, offsets, strict=True)]
