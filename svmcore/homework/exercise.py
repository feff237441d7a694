"""An exercise as it was typed: fractions throughout, and nothing scaled."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmcore import limits
from svmcore.errors import InputError
from svmcore.kernels import kernel_named
from svmcore.problem import Problem
from svmcore.typed import Row, parse_number, parse_points

Number = Fraction | float
Numbers = NDArray[Any]  # of fractions or of floats, so that one formula serves both

KERNELS = ("linear", "poly", "paraboloid", "rbf")
MAX_DEGREE = 6


@dataclass(frozen=True)
class Exercise:
    """`C` is None for the hard margin."""

    rows: tuple[Row, ...]
    labels: tuple[int, ...]
    kernel: str = "linear"
    C: Fraction | None = None
    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(1)
    degree: int = 2

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def problem(self) -> Problem:
        """The same exercise in floats."""
        kernel = kernel_named(self.kernel, float(self.gamma), self.degree, float(self.coef0))
        X = np.array(self.rows, dtype=np.float64)
        return Problem(X, self.labels, kernel, math.inf if self.C is None else float(self.C))

    @property
    def is_rational(self) -> bool:
        """Whether the work is done in fractions."""
        return self.kernel != "rbf" and len(self) <= limits.FRACTION_POINTS

    @cached_property
    def X(self) -> Numbers:
        return self.numbers(self.rows)

    @cached_property
    def y(self) -> Numbers:
        return self.numbers(self.labels)

    @cached_property
    def features(self) -> Numbers | None:
        """phi(x) for each point, where w is something a student can write down."""
        if self.kernel not in ("linear", "paraboloid"):
            return None
        return self.problem.kernel.features(self.X)

    @cached_property
    def gram(self) -> Numbers:
        if self.is_rational and self.kernel == "poly":
            inner: Numbers = self.X @ self.X.T
            return np.asarray((inner * self.gamma + self.coef0) ** self.degree)
        return self.problem.kernel(self.X, self.X)

    @cached_property
    def varying_gram(self) -> Numbers:
        """The Gram matrix less a constant. With a tiny gamma, only this keeps RBF's digits."""
        return (
            self.problem.kernel.varying_part(self.X, self.X) if self.kernel == "rbf" else self.gram
        )

    def numbers(self, values: object) -> Numbers:
        """An array in the arithmetic of this exercise."""
        if self.is_rational:
            return np.asarray(np.frompyfunc(Fraction, 1, 1)(np.array(values, dtype=object)))
        return np.array(values, dtype=np.float64)


def read_exercise(
    points: str,
    kernel: str = "linear",
    C: str = "",
    gamma: str = "1",
    coef0: str = "1",
    degree: int = 2,
) -> Exercise:
    """Parse and check an exercise. An empty `C` is the hard margin."""
    rows, labels = parse_points(points)
    if len(set(labels)) < 2:
        raise InputError("homework.error.two_classes")
    if kernel == "poly" and degree not in range(1, MAX_DEGREE + 1):
        raise InputError("core.bad_degree", value=repr(degree), most=MAX_DEGREE)
    exercise = Exercise(
        tuple(rows),
        tuple(labels),
        kernel,
        C=read_named("C", C) if C.strip() else None,
        gamma=read_named("γ", gamma if kernel in ("poly", "rbf") else "1"),
        coef0=read_named("coef0", coef0 if kernel == "poly" else "1"),
        degree=degree,
    )
    exercise.problem.embedding  # noqa: B018 (refuses bad settings and overflow now, not later)
    return exercise


def read_named(name: str, text: str) -> Fraction:
    try:
        return parse_number(text)
    except InputError as error:
        raise InputError("homework.error.in_field", name=name, cause=error.message) from error
