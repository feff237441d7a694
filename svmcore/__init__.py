"""Support vector machines whose every answer is checked."""

from typing import TYPE_CHECKING

from svmcore.capacity.ball import enclosing_ball
from svmcore.capacity.dichotomies import count_dichotomies
from svmcore.capacity.dimension import vc_bound, vc_dimension
from svmcore.errors import InputError, NotSeparable, TooCloseToDecide
from svmcore.kernels import RBF, Linear, Paraboloid, Polynomial
from svmcore.problem import Problem
from svmcore.solution import NotConverged, Solution
from svmcore.solvers import solve

if TYPE_CHECKING:
    from svmcore.workbench.estimator import SVC

__all__ = [
    "RBF",
    "SVC",
    "InputError",
    "Linear",
    "NotConverged",
    "NotSeparable",
    "Paraboloid",
    "Polynomial",
    "Problem",
    "Solution",
    "TooCloseToDecide",
    "count_dichotomies",
    "enclosing_ball",
    "solve",
    "vc_bound",
    "vc_dimension",
]


def __getattr__(name: str) -> object:
    if name == "SVC":  # scikit-learn is slow to import
        from svmcore.workbench.estimator import SVC

        return SVC
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
