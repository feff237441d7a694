import math

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from svmcore import RBF, Linear, Paraboloid, Polynomial, Problem, solve
from svmcore.datasets import sample
from svmcore.geometry.contours import iso_lines
from svmcore.geometry.frame import Frame
from svmcore.geometry.lifts import (
    QUADRATIC,
    explicit_lift,
    height_lift,
    paraboloid_circle,
    projection_lift,
)

FRAME = Frame(-3, -3, 6)
XOR = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1, 1, -1, -1])
MODELS = [
    ("rings", RBF(0.5), math.inf),
    ("spirals", RBF(2.0), math.inf),
    ("overlap", RBF(1.0), 1.0),
    ("moons", Polynomial(3), 10.0),
    ("xor", Polynomial(2), math.inf),
    ("rings", Paraboloid(), math.inf),
    ("blobs", Linear(), math.inf),
]
EXPLICIT = [
    ("rings", Paraboloid(), math.inf),
    ("moons", Paraboloid(), 1.0),
    ("xor", QUADRATIC, math.inf),
    ("rings", QUADRATIC, 0.1),
]


def fitted(name, kernel, C):
    return solve(Problem(*sample(name, 40), kernel, C))


def own_lift(solution):
    return explicit_lift(solution.problem.kernel, solution)


def squared_distances(X, kernel):
    gram = kernel(X, X)
    return (gram.diagonal()[:, None] + gram.diagonal() - 2 * gram)[np.triu_indices(len(X), 1)]


VIEWS = [(view, model) for view in (height_lift, projection_lift) for model in MODELS]
VIEWS += [(own_lift, model) for model in EXPLICIT]


@pytest.mark.parametrize(("view", "model"), VIEWS)
def test_the_sheet_cuts_the_lifted_table_on_the_boundary(view, model):
    solution = fitted(*model)
    lift = view(solution)

    def above_sheet(X):
        return lift.sheet.distance(lift.place(X))

    cut, boundary = (
        np.vstack(iso_lines(f, FRAME, count=60)) for f in (above_sheet, solution.decision)
    )
    assert len(boundary) > 20
    np.testing.assert_allclose(cut, boundary, atol=1e-8)
    table = FRAME.grid(9).reshape(-1, 2)
    np.testing.assert_allclose(above_sheet(table), solution.decision(table) * solution.margin)


@pytest.mark.parametrize(("view", "model"), [case for case in VIEWS if case[0] is not height_lift])
def test_refitting_on_the_drawn_points_returns_the_same_sheet(view, model):
    solution = fitted(*model)
    lift, problem = view(solution), solution.problem
    again = solve(Problem(lift.place(problem.X), problem.y, C=problem.C))
    assert lift.to_scale
    assert again.margin == pytest.approx(solution.margin, rel=1e-7)
    np.testing.assert_allclose(again.w * again.margin, lift.sheet.normal, atol=1e-6)
    assert again.b * again.margin == pytest.approx(lift.sheet.offset, abs=1e-6)


def test_the_height_view_does_not_claim_the_widest_sheet():
    solution = fitted("blobs", RBF(0.5), math.inf)
    lift = height_lift(solution)
    tilted = solve(Problem(lift.place(solution.problem.X), solution.problem.y))
    assert tilted.margin > 1.5 * solution.margin
    assert not lift.to_scale


@pytest.mark.parametrize("model", MODELS)
def test_the_projection_stretches_nothing_and_reports_the_variance_it_keeps(model):
    solution = fitted(*model)
    view, X = projection_lift(solution), solution.problem.X
    drawn, true = pdist(view.place(X), "sqeuclidean"), squared_distances(X, model[1])
    assert (drawn <= true + 1e-9 * true.max()).all()
    assert view.variance_drawn == pytest.approx(drawn.sum() / true.sum())


def test_the_projection_does_not_flip_while_a_point_moves():
    X, y = sample("rings", 40)
    frames = []
    for nudge in np.linspace(0, 0.2, 9):
        moved = X + np.outer(np.arange(40) == 3, [nudge, 0])
        frames.append(projection_lift(solve(Problem(moved, y, RBF(0.5)))).place(X))
    assert np.abs(np.diff(frames, axis=0)).max() < 0.05


@pytest.mark.parametrize("offset", [0, 1e8])
def test_collinear_points_project_on_to_the_vertical_axis(offset):
    X = np.outer([0.0, 1, 3, 4], [3, 4]) + offset
    view = projection_lift(solve(Problem(X, [-1, -1, 1, 1])))
    np.testing.assert_allclose(view.place(X), np.outer([-10, -5, 5, 10], [0, 0, 1]), atol=1e-6)
    assert view.variance_drawn == pytest.approx(1)


def test_a_huge_gamma_draws_three_equal_directions_of_a_simplex():
    X, y = sample("rings", 40)
    view = projection_lift(solve(Problem(X, y, RBF(1e6))))
    assert view.variance_drawn == pytest.approx(3 / 39)


def test_rings_of_radius_one_and_two_are_cut_at_the_root_of_their_mean_height():
    ring = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
    solution = solve(Problem(np.vstack([ring, 2 * ring]), [1] * 4 + [-1] * 4, Paraboloid()))
    sheet, (centre, radius) = own_lift(solution).sheet, paraboloid_circle(solution)
    assert [*sheet.normal, sheet.offset, sheet.margin] == pytest.approx([0, 0, -1, 2.5, 1.5])
    assert [*centre, radius] == pytest.approx([0, 0, math.sqrt(2.5)])


def test_the_circle_of_shifted_rings_is_their_boundary():
    X, y = sample("rings", 40)
    solution = solve(Problem(X + np.array([2, -1]), y, Paraboloid()))
    centre, radius = paraboloid_circle(solution)
    on_circle = centre + radius * np.array([[1, 0], [0, 1], [-0.6, 0.8]])
    np.testing.assert_allclose(solution.decision(on_circle), 0, atol=1e-9)


def test_an_upright_sheet_has_no_circle():
    assert paraboloid_circle(solve(Problem([[-1, 0], [1, 0]], [1, -1], Paraboloid()))) is None


def test_the_quadratic_map_parts_xor_with_a_level_sheet():
    sheet = own_lift(solve(Problem(*XOR, QUADRATIC))).sheet
    assert [*sheet.normal, sheet.offset, sheet.margin] == pytest.approx([0, 0, 1, 0, math.sqrt(2)])


def test_a_constant_model_has_no_sheet():
    solution = solve(Problem(*XOR, Paraboloid(), C=1))
    assert own_lift(solution).sheet is None
    assert height_lift(solution) is None
    assert projection_lift(solution) is None
