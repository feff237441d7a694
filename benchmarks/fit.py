"""`svmcore.SVC` against the fastest SVMs for the CPU: `python -m benchmarks.fit [SECTION ...]`.

Sections are kernel, untuned, predict, linear and memory. Every fit goes through the public
estimator, on float64 input, with tol = 1e-3. The peer is the faster of scikit-learn and
scikit-learn-intelex (the `bench` extra), each at the better of two cache sizes. Objectives are
worked out here, in float64, from each model's own coefficients. Needs Linux or macOS.
"""

import importlib.util
import multiprocessing
import os
import platform
import re
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import svm
from sklearn.datasets import make_classification, make_friedman1, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_info

from svmcore import SVC
from svmcore.arrays import Floats
from svmcore.threads import core_count

CACHES_MB = (200, 2000)
SAME_OBJECTIVE = 1e-4  # relative
Data = tuple[Floats, Any]


@dataclass(frozen=True)
class Case:
    rows: int
    columns: int
    C: float
    kernel: str = "rbf"
    classes: int = 2

    def __str__(self) -> str:
        kind = self.kernel if self.classes == 2 else f"{self.kernel}, {self.classes} classes"
        return f"{kind}, {self.rows:,} x {self.columns}, C = {self.C:g}"

    @property
    def settings(self) -> dict[str, Any]:
        return {"C": self.C, "kernel": self.kernel, "gamma": 1 / self.columns, "coef0": 1.0}

    def data(self, extra_rows: int = 0) -> Data:
        """Overlapping classes with standardised columns."""
        rows, columns = self.rows + extra_rows, self.columns
        if columns == 2:
            X, y = make_moons(rows, noise=0.3, random_state=0)
        else:
            X, y = make_classification(
                rows,
                columns,
                n_informative=min(columns // 2, 20),
                n_redundant=columns // 10,
                n_classes=self.classes,
                flip_y=0.02,
                random_state=0,
            )
        return np.ascontiguousarray(scale(X)), y


class FriedmanCase(Case):
    """Keep these out of any tuning of the solver: they tell how it does on other data."""

    def data(self, extra_rows: int = 0) -> Data:
        X, response = make_friedman1(self.rows + extra_rows, self.columns, noise=1, random_state=0)
        return scale(X), (response > np.quantile(response, 0.7)).astype(int)


RBF_FITS = [
    *(Case(rows, d, C) for rows in (2_000, 10_000) for d in (2, 20, 100) for C in (1, 100)),
    Case(20_000, 20, 100),
    Case(20_000, 100, 100),
    Case(50_000, 2, 1),
    Case(50_000, 20, 1),
    Case(50_000, 100, 1),
]
OTHER_FITS = [
    Case(5_000, 2, 1, "poly"),
    Case(10_000, 20, 1, "poly"),
    Case(10_000, 100, 1, "poly"),
    Case(2_000, 64, 10, classes=10),
    Case(10_000, 20, 10, classes=10),
]
UNTUNED_FITS = [
    FriedmanCase(rows, columns, C)
    for rows, columns in [(3_000, 5), (6_000, 70), (15_000, 12), (30_000, 30)]
    for C in (1, 30)
]
PREDICTIONS = [
    *(Case(10_000, columns, 1) for columns in (2, 20, 100)),
    Case(10_000, 20, 1, "poly"),
    Case(5_000, 20, 10, classes=10),
]
PREDICTED_ROWS = 20_000


def seconds(work: Callable[[], object], budget: float = 1.0) -> float:
    """The best of up to seven runs, or of as many as begin within the budget."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def seconds_within(work: Callable[[], object], limit: float) -> float:
    """Infinite if the work outlasts the limit. It runs in a process of its own, to be stopped."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(seconds(work, budget=0.2)))
    child.start()
    taken = receiver.recv() if receiver.poll(limit + 0.5) else np.inf
    child.kill()
    child.join()
    return float(taken)


def peer_class() -> Any:
    if importlib.util.find_spec("sklearnex") is None:
        return svm.SVC
    return importlib.import_module("sklearnex.svm").SVC


def fastest_peer(case: Case, X: Floats, y: Any) -> tuple[float, str, Any]:
    """Its time, its name, and a fitted peer. One that has already lost is not waited for."""
    times, first = {}, peer_class()
    for cache in CACHES_MB:
        model = first(**case.settings, cache_size=cache)
        name = "scikit-learn" if first is svm.SVC else "intelex"
        times[f"{name}, {cache} MB"] = seconds(partial(model.fit, X, y), budget=0.4)
    for cache in CACHES_MB if first is not svm.SVC else ():
        fit = partial(svm.SVC(**case.settings, cache_size=cache).fit, X, y)
        times[f"scikit-learn, {cache} MB"] = seconds_within(fit, min(times.values()))
    winner = min(times, key=times.__getitem__)
    return times[winner], winner, model


def dual_objective(model: Any, case: Case, X: Floats, y: Any) -> float:
    """Summed over the pairs of classes, from `dual_coef_` in scikit-learn's layout."""
    vectors, classes, total = X[model.support_], y[model.support_], 0.0
    kernel = partial(pairwise_kernels, metric=case.kernel, filter_params=True, **case.settings)
    for b in range(case.classes):
        for a in range(b):
            c = np.where(classes == a, model.dual_coef_[b - 1], model.dual_coef_[a])
            own = ((classes == a) | (classes == b)) & (c != 0)
            c, centres = c[own], vectors[own]
            tiles = (kernel(centres[at : at + 200], centres) @ c for at in range(0, len(c), 200))
            total += np.abs(c).sum() - c @ np.concatenate(list(tiles)) / 2
    return float(total)


def kernel_fits(rbf_cases: Sequence[Case], others: Sequence[Case] = ()) -> Iterator[str]:
    yield "| Fit | svmcore | Fastest peer | Ratio | Objective against the peer's |"
    yield "|---|--:|---|--:|--:|"
    ratios = {}
    for case in (*rbf_cases, *others):
        X, y = case.data()
        model = SVC(**case.settings)
        time.sleep(0.2)  # the last case's BLAS threads spin for a while
        ours = seconds(partial(model.fit, X, y))
        theirs, name, peer = fastest_peer(case, X, y)
        difference = dual_objective(model, case, X, y) / dual_objective(peer, case, X, y) - 1
        note = "" if model.converged_ and abs(difference) < SAME_OBJECTIVE else " DIFFERS"
        ratios[case] = theirs / ours
        yield (
            f"| {case} | {ours:.3g} s | {theirs:.3g} s ({name}) | {ratios[case]:.1f}x "
            f"| {difference:+.0e}{note} |"
        )
    rbf = [ratios[case] for case in rbf_cases]
    yield f"\nRBF: least {min(rbf):.1f}x, geometric mean {statistics.geometric_mean(rbf):.1f}x."


def predictions() -> Iterator[str]:
    yield f"| Predict {PREDICTED_ROWS:,} rows | svmcore | Fastest peer | Ratio | Same, bar ties |"
    yield "|---|--:|--:|--:|--:|"
    for case in PREDICTIONS:
        X, y = case.data(PREDICTED_ROWS)
        training, new = (X[: case.rows], y[: case.rows]), X[case.rows :]
        model = SVC(**case.settings).fit(*training)
        ours = seconds(partial(model.predict, new))
        peer = peer_class()(**case.settings).fit(*training)
        theirs = seconds(partial(peer.predict, new))
        plain = svm.SVC(**case.settings).fit(*training)
        theirs = min(theirs, seconds_within(partial(plain.predict, new), theirs))
        votes = np.sort(model.machine_.votes(model.machine_.pair_scores(new)))
        untied = votes[:, -1] > votes[:, -2]  # the peers give a tie to the first class
        same = np.mean((model.predict(new) == peer.predict(new))[untied])
        yield f"| {case} | {ours:.3g} s | {theirs:.3g} s | {theirs / ours:.1f}x | {same:.2%} |"


def linear_fits() -> Iterator[str]:
    yield "| Linear fit | svmcore | cvxpy | LinearSVC | Objectives against svmcore's |"
    yield "|---|--:|--:|--:|--:|"
    for rows, columns, rivals in (20_000, 20, 2), (20_000, 50, 2), (100_000, 50, 1), (10**6, 50, 0):
        case = Case(rows, columns, 1, "linear")
        X, y = case.data()
        model = SVC(kernel="linear")
        ours = seconds(partial(model.fit, X, y), budget=2)
        objective = partial(primal_objective, X, 2.0 * y - 1)
        best = objective(model.coef_[0], model.intercept_[0])
        cells, excesses = ["not run", "not run"], []
        for column, rival in [(1, by_liblinear), (0, by_cvxpy)][:rivals]:
            start = time.perf_counter()
            found = rival(X, 2.0 * y - 1)
            theirs = time.perf_counter() - start
            cells[column] = f"{theirs:.3g} s ({theirs / ours:.0f}x)"
            excesses.insert(0, f"{objective(*found) / best - 1:+.0e}")
        yield f"| {case} | {ours:.3g} s | {' | '.join(cells)} | {', '.join(excesses)} |"


def primal_objective(X: Floats, y: Floats, w: Floats, b: float) -> float:
    return float(w @ w / 2 + np.maximum(0, 1 - y * (X @ w + b)).sum())


def by_cvxpy(X: Floats, y: Floats) -> tuple[Floats, float]:
    from svmcore.solvers.programs import primal_qp

    return primal_qp(X, y, np.ones(len(y)))[:2]


def by_liblinear(X: Floats, y: Floats) -> tuple[Floats, float]:
    """With its own cap on passes. Where its objective is the higher, equality would cost more."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = svm.LinearSVC(loss="hinge", random_state=0).fit(X, y)
    return model.coef_[0], model.intercept_[0]


def memory() -> Iterator[str]:
    yield "| Fit, in a new process | Time | Peak memory of the process |"
    yield "|---|--:|--:|"
    script = "from benchmarks.fit import fit_for_memory; fit_for_memory()"
    yield subprocess.check_output([sys.executable, "-c", script], text=True).strip()


def fit_for_memory() -> None:
    import resource

    case = Case(100_000, 20, 1)
    taken = seconds(partial(SVC(**case.settings).fit, *case.data()))
    if (status := Path("/proc/self/status")).exists():  # there, ru_maxrss counts the parent's too
        peak = 1024 * int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0])
    else:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"| {case} | {taken:.3g} s | {peak / 1e6:.0f} MB |")


def machine() -> str:
    described = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", described.read_text()) if described.exists() else []
    blas = {
        f"{library['internal_api']} ({library.get('architecture')} kernel)"
        for library in threadpool_info()
        if library["user_api"] == "blas"
    }
    forced = ", set by OPENBLAS_CORETYPE" if "OPENBLAS_CORETYPE" in os.environ else ""
    processor = names[0] if names else platform.processor()
    return f"{processor}, {core_count()} cores. BLAS: {', '.join(sorted(blas))}{forced}."


SECTIONS = {
    "kernel": partial(kernel_fits, RBF_FITS, OTHER_FITS),
    "untuned": partial(kernel_fits, UNTUNED_FITS),
    "predict": predictions,
    "linear": linear_fits,
    "memory": memory,
}


def main() -> None:
    print(machine())
    SVC(C=100).fit(*Case(3_000, 20, 100).data())  # compile before any clock starts
    for name in sys.argv[1:] or SECTIONS:
        print()
        for line in SECTIONS[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
