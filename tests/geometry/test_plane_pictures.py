import numpy as np
import pytest
from pytest import approx

from svmcore import Problem, solve
from svmcore.datasets import sample
from svmcore.geometry.contours import LINEAR_GRID, Contours, iso_lines
from svmcore.geometry.feasible import feasible_normals
from svmcore.geometry.frame import Frame
from svmcore.geometry.lines import Line

FRAME = Frame(-3, -3, 6)


@pytest.mark.parametrize(
    "X",
    [[[0, 0], [1, 500]], [[5, 5]], [[1e9, 0], [1e9 + 1, 1]], [[0, 0], [1e-12, 0]], [[1e15, 1e15]]],
)
def test_a_frame_holds_its_points_and_has_a_few_ticks(X):
    frame = Frame.around(np.array(X, dtype=float))
    assert frame.holds(np.array(X))
    assert all(3 <= len(frame.ticks(axis)) <= 9 for axis in (0, 1))


def test_a_straight_contour_is_exact_from_four_corners():
    line = Line(np.array([3.0, -4.0]), 1.0)
    (ends,) = Contours(line, FRAME, LINEAR_GRID).lines(2.0)
    assert line(ends) == approx(2.0)


def test_a_curved_contour_is_within_a_pixel():
    (circle,) = iso_lines(lambda X: np.square(X).sum(axis=1), FRAME, level=4.0)
    assert np.linalg.norm(circle, axis=1) == approx(2.0, abs=0.005)


def test_a_band_keeps_its_hole():
    outlines = Contours(lambda X: np.linalg.norm(X, axis=1), FRAME, 81).band(1, 2)
    assert sorted(np.linalg.norm(o, axis=1).mean() for o in outlines) == approx([1, 2], abs=0.01)


def test_distance_and_foot():
    line, x = Line(np.array([3.0, 4.0]), -5.0), np.array([[3.0, 4.0]])
    assert line.distances(x) == approx([4])
    assert line.feet(x)[0] == approx([0.6, 0.8])


def test_the_optimum_is_the_feasible_corner_nearest_the_origin():
    X, y = sample("blobs")
    solution = solve(Problem(X, y))
    region = feasible_normals(solution).region
    assert (y[:, None] * (X @ region.T + solution.b)).min() == approx(1)
    assert region[np.linalg.norm(region, axis=1).argmin()] == approx(solution.w)


def test_a_line_through_two_points_and_its_margin():
    line = Line.through(np.array([0.0, 1]), np.array([4.0, 4]))
    assert [*line.w, line.b] == approx([-0.6, 0.8, -0.8])
    X = np.array([[0.0, 6], [0, -1.5]])
    assert line.scaled(7).margin(X, np.array([1, -1])) == approx(2)
    assert line.margin(X, np.array([-1, -1])) == approx(-4)
