"""Exercises from well-known courses, and a few that show what those leave out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Statement:
    """An exercise in the words it would be typed in. An empty `C` is the hard margin."""

    points: str
    kernel: str = "linear"
    C: str = ""
    gamma: str = "1"
    coef0: str = "1"
    degree: int = 2


def _lines(points: str) -> str:
    return points.replace("; ", "\n")


_FIVE_POINTS = _lines("1, 2, +1; 2, 3, +1; 3, 3, +1; 2, 1, -1; 3, 2, -1")
_XOR = _lines("1, 1, +1; -1, -1, +1; 1, -1, -1; -1, 1, -1")

TEXTBOOK = {
    "four_points": Statement(_lines("0, 0, -1; 2, 2, -1; 2, 0, +1; 3, 0, +1")),
    "three_points": Statement(_lines("3, 3, +1; 4, 3, +1; 1, 1, -1")),
    "five_points": Statement(_FIVE_POINTS),
    "seven_points": Statement(
        _lines("1, 0, -1; 0, 1, -1; 0, -1, -1; -1, 0, +1; 0, 2, +1; 0, -2, +1; -2, 0, +1"), "poly"
    ),
    "five_points_soft": Statement(_FIVE_POINTS, C="1"),
    "xor": Statement(_XOR, "poly"),
    "xor_rbf": Statement(_XOR, "rbf", gamma="1/2"),
    "line_lifted": Statement(_lines("-2, +1; -1, -1; 1, -1; 3, +1"), "paraboloid"),
    "free_b": Statement(_lines("0, -1; 1, -1; 3, +1; 7, +1"), C="1/100"),
}
