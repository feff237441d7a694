import math
from itertools import product

import numpy as np
import pytest

from svmcore import InputError, NotSeparable, Problem, count_dichotomies, solve
from svmcore.capacity.dichotomies import cover_count, dichotomies


def polygon(corners):
    angles = np.arange(corners) * 2 * math.pi / corners
    return np.column_stack([np.cos(angles), np.sin(angles)])


@pytest.mark.parametrize(
    ("n", "d", "count"), [(1, 2, 2), (4, 2, 14), (8, 2, 58), (12, 2, 134), (7, 3, 84), (5, 1, 10)]
)
def test_thin_hyperplanes_match_covers_formula(n, d, count):
    X = np.random.default_rng(n).normal(size=(n, d))
    assert count_dichotomies(X, 0) == cover_count(n, d) == count


@pytest.mark.parametrize(
    ("corners", "margin", "at", "past"),
    [
        (4, 0.5, 14, 6),
        (4, 0.5**0.5, 6, 2),
        (6, 0.25, 32, 20),
        (6, 3**0.5 / 4, 20, 8),
        (6, 0.5, 8, 2),
    ],
)
def test_polygons_lose_labellings_at_the_known_margins(corners, margin, at, past):
    assert count_dichotomies(polygon(corners), margin) == at
    assert count_dichotomies(polygon(corners), margin + 1e-6) == past


@pytest.mark.parametrize("seed", range(4))
def test_each_street_is_the_svms(seed):
    X = np.random.default_rng(seed).integers(-2, 3, size=(6, 2)) + 10.0  # ties are common
    found = dichotomies(X)
    streets = {tuple(labels): k for k, labels in enumerate(found.labels)}
    for rest in list(product([1, -1], repeat=5))[1:]:
        try:
            solution = solve(Problem(X, (1, *rest)))
        except NotSeparable:
            assert (1, *rest) not in streets
        else:
            k = streets[1, *rest]
            assert found.margins[k] == pytest.approx(solution.margin)
            assert found.normals[k] == pytest.approx(solution.w * solution.margin, abs=1e-9)
            assert found.offsets[k] == pytest.approx(solution.b * solution.margin, abs=1e-8)


def test_degenerate_layouts_fall_short_of_covers_count():
    assert count_dichotomies([[0, 0], [1, 1], [2, 2], [3, 3]], 0) == 8
    assert count_dichotomies([[1, 1]] * 3, 0) == 2
    assert dichotomies([[0, 0], [1, 1], [2, 2]]).shattering_margin == 0


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e6)])
def test_size_and_place_do_not_matter(scale, shift):
    assert count_dichotomies(polygon(6) * scale + shift, 0.3 * scale) == 20


@pytest.mark.parametrize(
    ("X", "margin", "cause"),
    [(polygon(13), 0.1, "at most 12"), (polygon(3), -1, "margin"), ([[math.inf]], 1, "infinity")],
)
def test_bad_input_is_named(X, margin, cause):
    with pytest.raises(InputError, match=cause):
        count_dichotomies(X, margin)
