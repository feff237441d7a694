"""The kernel (1 + x·z)ᵖ written out term by term, and what that costs."""

import math
from dataclasses import dataclass
from fractions import Fraction

from svmcore.arrays import Floats
from svmcore.kernels import Polynomial


@dataclass(frozen=True)
class Term:
    """One coordinate of phi, √weight · x₁^powers[0] · x₂^powers[1] ..., at two points x and z."""

    weight: int
    powers: tuple[int, ...]
    at_x: float
    at_z: float
    product: Fraction


@dataclass(frozen=True)
class Expansion:
    """One inner product, both ways. In fractions: the terms can cancel past float64's digits."""

    terms: list[Term]
    by_kernel: Fraction

    @property
    def by_features(self) -> Fraction:
        return sum((term.product for term in self.terms), Fraction())


@dataclass(frozen=True)
class Cost:
    """Multiplications for one inner product."""

    features: int  # one product each, even if both feature vectors came free
    by_kernel: int


def written_out(x: Floats, z: Floats, degree: int) -> Expansion:
    """Every coordinate of phi, the constant included, for the points' decimal coordinates."""
    products = [Fraction(str(a)) * Fraction(str(b)) for a, b in zip(x, z, strict=True)]
    terms = []
    for factor, used in [(1.0, ()), *Polynomial(degree).monomials(len(x))]:
        weight = round(factor**2)
        at_x, at_z = (factor * float(point[list(used)].prod()) for point in (x, z))
        product = math.prod((products[column] for column in used), start=Fraction(weight))
        terms.append(Term(weight, tuple(map(used.count, range(len(x)))), at_x, at_z, product))
    return Expansion(terms, by_kernel=sum(products, Fraction(1)) ** degree)


def cost_of_inner_product(inputs: int, degree: int) -> Cost:
    features = int(Polynomial(degree).dimension(inputs)) + 1
    return Cost(features, by_kernel=inputs + degree - 1)
