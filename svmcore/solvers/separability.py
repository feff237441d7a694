"""Proofs that no hard margin exists."""

import numpy as np

from svmcore.arrays import EPSILON, Indices
from svmcore.errors import NotSeparable, TooCloseToDecide, Witness
from svmcore.problem import Problem


def refuse_equal_rows(problem: Problem) -> None:
    """No kernel separates a point from itself, so no hard margin does."""
    if not problem.is_hard:
        return
    X, y = problem.X, problem.y
    order = np.lexsort((y, *X.T))
    clashes = (X[order[1:]] == X[order[:-1]]).all(axis=1) & (y[order[1:]] != y[order[:-1]])
    if clashes.any():
        rows = np.sort(order[clashes.argmax() :][:2])
        witness = Witness(rows, np.ones(2), X[rows[0]])
        raise NotSeparable(witness, "core.equal_rows", first=rows[0] + 1, second=rows[1] + 1)


def verdict_on_overlap(problem: Problem, rows: Indices) -> NotSeparable | TooCloseToDecide:
    """Check a solver's claim that the two classes' hulls over `rows` share a point."""
    kernel, rows = problem.kernel, np.sort(rows)
    if kernel.separates_any(len(rows)) or not kernel.has_features(problem.X.shape[1]):
        return TooCloseToDecide("core.too_close")
    features, y = kernel.features(problem.X[rows]), problem.y[rows]

    # Each column is judged on its own scale, so that a narrow gap is not mistaken for none.
    offsets = features - features[0]
    sizes = np.abs(offsets).max(axis=0)
    equations = np.column_stack([offsets[:, sizes > 0] / sizes[sizes > 0], np.ones(len(rows))])
    signed = np.linalg.svd(equations)[0][:, -1]
    weights = (2 * signed * y / (signed @ y)).clip(min=0)
    if np.abs((weights * y) @ equations).max() > 2 * len(rows) * EPSILON:
        return TooCloseToDecide("core.too_close")
    witness = Witness(rows, weights, features[0] + weights @ offsets / 2)
    return NotSeparable(witness, "core.hulls_meet", rows=(rows + 1).tolist())
