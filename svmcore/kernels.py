"""The kernels k(x, z) = <phi(x), phi(z)>, each with its map phi where that can be written out."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement
from numbers import Integral, Real

import numpy as np

from svmcore.arrays import Floats
from svmcore.errors import InputError

MAX_WRITTEN_FEATURES = 1_000
MAX_DEGREE = 100


class Kernel(ABC):
    @abstractmethod
    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """The matrix of k(x, z) for each row x of X and each row z of Z."""

    @abstractmethod
    def dimension(self, inputs: int) -> float:
        """How many coordinates of phi vary, for points with `inputs` coordinates."""

    def has_features(self, inputs: int) -> bool:
        """Whether phi is short enough to write out."""
        return self.dimension(inputs) <= MAX_WRITTEN_FEATURES

    def features(self, X: Floats) -> Floats:
        """phi(x) for each row, less any constant coordinate, whose job b already does."""
        raise InputError("core.no_features", kernel=repr(self))

    def varying_part(self, X: Floats, Z: Floats) -> Floats:
        """The kernel less a constant, which cancels in any sum whose weights add up to zero."""
        return self(X, Z)

    def separates_any(self, count: int) -> bool:
        """Whether any `count` distinct points can be split in every way."""
        return count <= 2


@dataclass(frozen=True)
class Linear(Kernel):
    """x·z"""

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return X @ Z.T

    def dimension(self, inputs: int) -> float:
        return inputs

    def has_features(self, inputs: int) -> bool:
        return True

    def features(self, X: Floats) -> Floats:
        return X


@dataclass(frozen=True)
class Paraboloid(Kernel):
    """x·z + ‖x‖²‖z‖²: each point goes straight up, to the height ‖x‖²."""

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return self.features(X) @ self.features(Z).T

    def dimension(self, inputs: int) -> float:
        return inputs + 1

    def has_features(self, inputs: int) -> bool:
        return True

    def features(self, X: Floats) -> Floats:
        return np.column_stack([X, np.square(X).sum(axis=1)])


@dataclass(frozen=True)
class Polynomial(Kernel):
    """(gamma x·z + coef0) ** degree"""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    def __post_init__(self) -> None:
        if not isinstance(self.degree, Integral) or not 1 <= self.degree <= MAX_DEGREE:
            raise InputError("core.bad_degree", value=repr(self.degree), most=MAX_DEGREE)
        _check_gamma(self.gamma)
        if not isinstance(self.coef0, Real) or not 0 <= self.coef0 < math.inf:
            raise InputError("core.bad_coef0", value=repr(self.coef0))

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return (self.gamma * (X @ Z.T) + self.coef0) ** self.degree

    def dimension(self, inputs: int) -> float:
        if self.coef0 == 0:
            return math.comb(inputs + self.degree - 1, self.degree)
        return math.comb(inputs + self.degree, self.degree) - 1

    def monomials(self, inputs: int) -> list[tuple[float, tuple[int, ...]]]:
        """Each feature as a factor and the inputs it multiplies: (√2, (0, 1)) is √2 x₁x₂."""
        orders = range(1 if self.coef0 else self.degree, self.degree + 1)
        return [
            (self._factor(product), product)
            for order in orders
            for product in combinations_with_replacement(range(inputs), order)
        ]

    def features(self, X: Floats) -> Floats:
        monomials = self.monomials(X.shape[1])
        return np.column_stack([factor * X[:, used].prod(axis=1) for factor, used in monomials])

    def separates_any(self, count: int) -> bool:
        return self.coef0 > 0 and count <= self.degree + 1

    def _factor(self, product: tuple[int, ...]) -> float:
        """The square root of this term's coefficient in the multinomial expansion."""
        spare = self.degree - len(product)
        powers = [spare, *Counter(product).values()]
        orderings = math.factorial(self.degree) / math.prod(map(math.factorial, powers))
        gamma, coef0 = np.sqrt([self.gamma, self.coef0])
        return float(math.sqrt(orderings) * gamma ** len(product) * coef0**spare)


@dataclass(frozen=True)
class RBF(Kernel):
    """exp(-gamma ‖x - z‖²)"""

    gamma: float = 1.0

    def __post_init__(self) -> None:
        _check_gamma(self.gamma)

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return np.exp(self._exponent(X, Z))

    def dimension(self, inputs: int) -> float:
        return math.inf

    def varying_part(self, X: Floats, Z: Floats) -> Floats:
        # With a small gamma every k is nearly 1, and only k - 1 keeps the digits that matter.
        return np.expm1(self._exponent(X, Z))

    def separates_any(self, count: int) -> bool:
        return True

    def _exponent(self, X: Floats, Z: Floats) -> Floats:
        from scipy.spatial.distance import cdist  # slow to import, and large fits do without it

        exponent: Floats = cdist(X, Z, "sqeuclidean")
        exponent *= -self.gamma
        return exponent


def kernel_named(name: str, gamma: float = 1.0, degree: int = 2, coef0: float = 1.0) -> Kernel:
    """The kernel that a command line, an estimator or a link asks for by name."""
    match name:
        case "linear":
            return Linear()
        case "poly":
            return Polynomial(degree, gamma, coef0)
        case "rbf":
            return RBF(gamma)
        case "paraboloid":
            return Paraboloid()
    raise refusal_of_kernel(name)


def check_kernel(kernel: object) -> None:
    if not isinstance(kernel, Kernel):
        raise refusal_of_kernel(kernel)


def refusal_of_kernel(kernel: object) -> InputError:
    if isinstance(kernel, str) and kernel == "sigmoid":
        return InputError("core.sigmoid")
    return InputError("core.unknown_kernel", kernel=repr(kernel))


def _check_gamma(gamma: object) -> None:
    if not isinstance(gamma, Real) or not 0 < float(gamma) < math.inf:
        raise InputError("core.bad_gamma", value=repr(gamma))
