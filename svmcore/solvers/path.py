"""One training set solved for each of several C, by the fastest solver that meets `tol`.

`solve` owes a lesson an exact answer. Training and tuning do not, so here SMO takes small problems
too, and shares its kernel matrix and its multipliers between the values of C.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from svmcore.arrays import Floats
from svmcore.errors import TooCloseToDecide
from svmcore.kernels import Kernel
from svmcore.problem import Problem
from svmcore.solution import NotConverged, Solution
from svmcore.solvers.decomposition import Decomposition, Outcome
from svmcore.solvers.exact import solve_exactly
from svmcore.solvers.large import solution_of, suits_screening
from svmcore.solvers.screening import solve_by_screening
from svmcore.solvers.separability import refuse_equal_rows
from svmcore.threads import Progress

EXACT_ROWS = 40  # the active set is quick on these, and needs no compiler


class _Borrowed(Problem):
    """A problem over arrays that are already checked, and are too large to copy for no reason."""

    def __init__(self, X: Floats, y: Floats, kernel: Kernel, C: float, weights: Floats) -> None:
        vars(self).update(X=X, y=y, kernel=kernel, C=float(C), costs=float(C) * weights)


def solve_path(
    X: Floats,
    y: Floats,
    kernel: Kernel,
    Cs: Sequence[float],
    weights: Floats,
    tol: float,
    progress: Progress,
) -> Iterator[tuple[Solution, float]]:
    """Each solution with its KKT gap, which only for a soft margin may be `tol` or more."""
    path = _Path(tol, len(Cs))
    for step, C in enumerate(Cs):

        def report(fraction: float, step: int = step) -> None:
            progress((step + fraction) / len(Cs))

        yield path.solve(_Borrowed(X, y, kernel, C, weights), report)
    progress(1.0)


@dataclass
class _Path:
    tol: float
    fits: int
    smo: Decomposition | None = None
    smo_was_slow: bool = False

    def solve(self, problem: Problem, progress: Progress) -> tuple[Solution, float]:
        try:
            if found := self._without_crawling(problem, progress):
                return found
        except TooCloseToDecide:
            if problem.is_hard:  # a soft margin that cannot be certified may yet meet `tol`
                raise
        refuse_equal_rows(problem)
        outcome = self._by_smo(problem, progress)
        solution = solution_of(problem, outcome)
        if problem.is_hard and not outcome.gap < self.tol:
            raise NotConverged(solution, outcome.gap, self.tol)
        return solution, outcome.gap

    def _without_crawling(
        self, problem: Problem, progress: Progress
    ) -> tuple[Solution, float] | None:
        """In written-out features SMO is either quick or very slow, so it gets only a short try."""
        if len(problem) <= EXACT_ROWS:
            refuse_equal_rows(problem)
            return solve_exactly(problem, on_step=lambda: progress(0.0)), 0.0
        if not suits_screening(problem):
            return None
        features = problem.kernel.dimension(problem.X.shape[1])
        half_a_screening = 1e8 + 30 * len(problem) * features**2  # multiply-adds
        is_worth_a_try = 2 * len(problem) ** 2 * (features + 10) < half_a_screening
        if is_worth_a_try and not (self.smo_was_slow or problem.is_hard):
            outcome = self._by_smo(problem, lambda _: progress(0.0), half_a_screening)
            if outcome.gap < self.tol:
                return solution_of(problem, outcome), outcome.gap
            self.smo_was_slow = True
        return solve_by_screening(problem, progress), 0.0

    def _by_smo(self, problem: Problem, progress: Progress, most_work: float = 0) -> Outcome:
        self.smo = self.smo or Decomposition(problem, self.tol, self.fits)
        return self.smo.solve(problem, progress, most_work=most_work)
