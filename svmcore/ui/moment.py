"""One frame of a lesson: the scene as it stands, and the means to solve it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from svmcore.arrays import Floats
from svmcore.errors import InputError
from svmcore.kernels import Kernel
from svmcore.problem import Problem
from svmcore.solution import Solution
from svmcore.solvers import Method, solve
from svmcore.ui.points import Points
from svmcore.ui.scene import Scene

T = TypeVar("T")

_MOST_KEPT = 8


@dataclass
class Memory:
    """A visitor's latest results: a few, so that memory stays flat."""

    last_solution: Solution | None = None
    kept: dict[Hashable, tuple[Points, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Moment:
    scene: Scene
    held: bool = False  # the pointer is still down, so only what follows the hand is worth doing
    memory: Memory = field(default_factory=Memory)

    @property
    def X(self) -> Floats:
        return self.scene.points.X

    @property
    def y(self) -> Floats:
        return self.scene.points.y

    def problem(self, kernel: Kernel | None = None, C: float | None = None) -> Problem:
        """The scene's problem, unless a step fixes the kernel or C."""
        points = self.scene.points
        if not points.has_both_classes:
            raise InputError("lesson.one_class" if len(points) else "lesson.no_points")
        return Problem(points.X, points.y, kernel or self.scene.kernel, C or self.scene.C)

    def solve(
        self, kernel: Kernel | None = None, C: float | None = None, method: Method = "auto"
    ) -> Solution:
        """Solve by `method`. Mid-drag, continue from the last frame instead: it is as exact."""
        problem = self.problem(kernel, C)
        if self.held:
            solution = solve(problem, near=self.memory.last_solution)
        else:
            solution = self.keep(
                (problem.kernel, problem.C, method), lambda: solve(problem, method)
            )
        self.memory.last_solution = solution
        return solution

    def keep(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute once for these points. `key` names the result and all else that it depends on."""
        kept = self.memory.kept
        points, value = kept.pop(key, (None, None))
        if points is not self.scene.points:
            value = compute()
        kept[key] = self.scene.points, value
        if len(kept) > _MOST_KEPT:
            del kept[next(iter(kept))]
        return cast("T", value)
