from dataclasses import asdict

from svmcore.homework.answer import answer_to
from svmcore.homework.exercise import read_exercise
from svmcore.homework.textbook import TEXTBOOK

SQUARE = "0 0 -1\n0 1 -1\n1 0 1\n1 1 1"
CROSS = "0 0 -1\n1 1 -1\n0 1 1\n1 0 1"


def textbook(name):
    return answer_to(read_exercise(**asdict(TEXTBOOK[name])))


# The last point lies among the other class, so at C = 2 it alone has α = C.
LOPSIDED = "0 0 -1\n1 2 -1\n3 1 1\n4 3 1\n0 1 1"


def typed(points, **settings):
    return answer_to(read_exercise(points, **settings))


def lines(X, y):
    return "\n".join(" ".join(map(str, [*x, label])) for x, label in zip(X, y, strict=True))


def random_exercise(chance, most=9):
    """Small whole numbers, so that ties, twins and points in a row are common."""
    n = chance.integers(2, most + 1)
    X = chance.integers(-2, 3, size=(n, chance.integers(1, 4)))
    y = [1, -1, *chance.choice([1, -1], n - 2)]
    return read_exercise(
        lines(X, y),
        kernel=str(chance.choice(["linear", "poly", "paraboloid"])),
        C=str(chance.choice(["", "", "1/20", "1", "7"])),
        gamma="1/2",
        coef0=str(chance.integers(2)),
        degree=int(chance.integers(1, 4)),
    )
