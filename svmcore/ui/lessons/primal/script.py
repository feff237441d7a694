"""The primal QP on the scene's points, as a script that runs alone."""

from svmcore.problem import Problem

_TEMPLATE = '''\
"""The primal SVM problem. Needs: pip install cvxpy"""

import cvxpy as cp
import numpy as np

Floats = np.ndarray


{program}

points = np.array([  # x1, x2, label
{rows}
])
X, y = points[:, :2], points[:, 2]
C = {C}

# Solvers are reliable on data of size 1. Shifting and one common scale leave the model as it is.
centre = X.mean(axis=0)
scale = np.linalg.norm(X - centre, axis=1).max() or 1.0
w = primal_qp((X - centre) / scale, y, np.full(len(y), C * scale**2))[0] / scale

# Given w, the best b lies between these two values. They differ only if b is not unique.
positives = int((y > 0).sum())
b = np.sort(y - X @ w)[positives - 1 : positives + 1].mean()
slack = np.maximum(0, 1 - y * (X @ w + b))
objective = w @ w / 2 + (C * slack.sum() if np.isfinite(C) else 0)

print(f"w = ({{w[0]:.4g}}, {{w[1]:.4g}})")
print(f"b = {{b:.4g}}")
print(f"objective = {{objective:.4g}}")
'''


def primal_script(problem: Problem, program: str) -> str:
    """`program` is the source of `primal_qp`."""
    rows = zip(problem.X.tolist(), problem.y, strict=True)
    return _TEMPLATE.format(
        program=program,
        rows="\n".join(f"    [{x1!r}, {x2!r}, {label:+.0f}]," for (x1, x2), label in rows),
        C="np.inf" if problem.is_hard else repr(problem.C),
    )
