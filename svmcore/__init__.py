"""Support vector machines whose every answer is checked."""

from svmcore.capacity.ball import enclosing_ball
from svmcore.errors import InputError, NotSeparable, TooCloseToDecide
from svmcore.kernels import RBF, Linear, Paraboloid, Polynomial
from svmcore.problem import Problem
from svmcore.solution import Solution
from svmcore.solvers import solve

__all__ = [
    "RBF",
    "InputError",
    "Linear",
    "NotSeparable",
    "Paraboloid",
    "Polynomial",
    "Problem",
    "Solution",
    "TooCloseToDecide",
    "enclosing_ball",
    "solve",
]
