"""Support vector machines whose every answer is checked."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmcore.capacity.ball import enclosing_ball as enclosing_ball
    from svmcore.capacity.dichotomies import count_dichotomies as count_dichotomies
    from svmcore.capacity.dimension import vc_bound as vc_bound
    from svmcore.capacity.dimension import vc_dimension as vc_dimension
    from svmcore.errors import InputError as InputError
    from svmcore.errors import NotSeparable as NotSeparable
    from svmcore.errors import TooCloseToDecide as TooCloseToDecide
    from svmcore.kernels import RBF as RBF
    from svmcore.kernels import Linear as Linear
    from svmcore.kernels import Paraboloid as Paraboloid
    from svmcore.kernels import Polynomial as Polynomial
    from svmcore.problem import Problem as Problem
    from svmcore.solution import NotConverged as NotConverged
    from svmcore.solution import Solution as Solution
    from svmcore.solvers import solve as solve
    from svmcore.workbench.estimator import SVC as SVC

# Each name loads on first use, so that the command and the pages pay only for what they need.
_NAMES_BY_MODULE = {
    "capacity.ball": ["enclosing_ball"],
    "capacity.dichotomies": ["count_dichotomies"],
    "capacity.dimension": ["vc_bound", "vc_dimension"],
    "errors": ["InputError", "NotSeparable", "TooCloseToDecide"],
    "kernels": ["Linear", "Paraboloid", "Polynomial", "RBF"],
    "problem": ["Problem"],
    "solution": ["NotConverged", "Solution"],
    "solvers": ["solve"],
    "workbench.estimator": ["SVC"],
}

__all__ = [name for names in _NAMES_BY_MODULE.values() for name in names]


def __getattr__(name: str) -> object:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
