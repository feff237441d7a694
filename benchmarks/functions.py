"""Every public function on small and large input, beside a peer: `python -m benchmarks.functions`.

The data have heavy tails and curved boundaries, unlike those of `benchmarks.fit`.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import cvxpy as cp
import numpy as np
from sklearn import svm
from sklearn.preprocessing import scale

import svmcore
from benchmarks.fit import Data, seconds
from svmcore import RBF, SVC, Linear, Problem, solve
from svmcore.arrays import Floats

Work = Callable[[], object]
Race = tuple[str, Work, Work | None]

C = 3.0
SHAPES = [
    (150, 4, 3),
    (700, 12, 5),
    (300, 5, 30),
    (8_000, 16, 26),
    (2_000, 30, 100),
    (300, 3_000, 2),
]


def data(rows: int, columns: int, classes: int = 2) -> Data:
    random = np.random.default_rng(rows + columns)
    labels = np.arange(rows) % classes
    centres = random.normal(size=(classes, columns)) * min(1.5, 3 / math.sqrt(columns))
    X = centres[labels] + random.standard_t(6, size=(rows, columns))
    return scale(X + np.sin(2 * np.roll(X, 1, axis=1))), labels


def solving() -> Iterator[Race]:
    for (rows, columns), name in product([(20, 2), (480, 3), (5_000, 12)], ["linear", "rbf"]):
        X, labels = data(rows, columns)
        kernel = Linear() if name == "linear" else RBF(1 / columns)
        problem = partial(Problem, X, 2 * labels - 1, kernel, C)
        peer, case = svm.SVC(C=C, kernel=name, gamma=1 / columns), f"{name}, {rows:,} x {columns}"
        yield f"`solve`, {case}", lambda p=problem: solve(p()), partial(peer.fit, X, labels)
        new, _ = data(20_000, columns)
        ours, theirs = solve(problem()).decision, peer.fit(X, labels).decision_function
        yield f"`decision` of 20,000 rows, {case}", partial(ours, new), partial(theirs, new)


def through_cvxpy() -> Iterator[Race]:
    for rows, method in product([20, 480], ["primal", "dual"]):
        X, labels = data(rows, 3)
        y = 2.0 * labels - 1
        yield (
            f'`solve(method="{method}")`, linear, {rows} x 3',
            lambda X=X, y=y, method=method: solve(Problem(X, y, C=C), method),
            partial(plain_primal if method == "primal" else plain_dual, X, y),
        )


def capacity() -> Iterator[Race]:
    for rows, columns in (20, 2), (5_000, 12):
        X, _ = data(rows, columns)
        ours = partial(svmcore.enclosing_ball, X)
        yield f"`enclosing_ball`, {rows:,} x {columns}", ours, partial(plain_ball, X)
    for rows in 5, 12:
        X, _ = data(rows, 2)
        ours = partial(svmcore.count_dichotomies, X, 0.1)
        yield f"`count_dichotomies`, {rows} points", ours, partial(fit_each_labelling, X)
    yield "`vc_bound`", partial(svmcore.vc_bound, 7.3, 1e-4, math.inf), None
    yield "`vc_dimension`", partial(svmcore.vc_dimension, 7.3, 1e-4, math.inf), None


def plain_primal(X: Floats, y: Floats) -> None:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    hinge = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * hinge)).solve(cp.CLARABEL)


def plain_dual(X: Floats, y: Floats) -> None:
    alpha, Q = cp.Variable(len(y), bounds=[0, C]), cp.psd_wrap(np.outer(y, y) * (X @ X.T))
    gain = cp.sum(alpha) - cp.quad_form(alpha, Q) / 2
    cp.Problem(cp.Maximize(gain), [alpha @ y == 0]).solve(cp.CLARABEL)


def plain_ball(X: Floats) -> None:
    weights = cp.Variable(len(X), nonneg=True)
    spread = weights @ np.square(X).sum(axis=1) - cp.sum_squares(weights @ X)
    cp.Problem(cp.Maximize(spread), [cp.sum(weights) == 1]).solve(cp.CLARABEL)


def fit_each_labelling(X: Floats) -> None:
    for rest in list(product([0, 1], repeat=len(X) - 1))[1:]:
        svm.SVC(kernel="linear", C=1e3).fit(X, [0, *rest])


def result(ours: Work, peer: Work | None) -> str:
    ours()  # imports and compiling are not the work
    taken = seconds(ours)
    time = f"{1000 * taken:.3g} ms"
    return f"{time}, {float(f'{seconds(peer) / taken:.2g}'):,g}x" if peer else time


def main() -> None:
    print("| Call | Time, and speed-up on the peer |\n|---|--:|")
    for race in (*solving(), *through_cvxpy(), *capacity()):
        print(f"| {race[0]} | {result(*race[1:])} |", flush=True)
    print("\n| `SVC` | Fit | Predict 2,000 rows | Predict one row |\n|---|--:|--:|--:|")
    for (rows, columns, classes), kernel in product(SHAPES, ["rbf", "linear"]):
        X, labels = data(rows + 2_000, columns, classes)
        models = SVC(kernel=kernel), svm.SVC(kernel=kernel)
        cells = [result(*(partial(model.fit, X[:rows], labels[:rows]) for model in models))]
        for new in X[rows:], X[-1:]:
            cells.append(result(*(partial(model.predict, new) for model in models)))
        print(f"| {kernel}, {rows:,} x {columns:,}, {classes} classes | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
