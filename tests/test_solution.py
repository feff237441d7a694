from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from svmcore import Problem, solve
from svmcore.solution import Role
from tests.exact_cases import problem_named


def test_each_role():
    X = [[2], [1], [0.5], [-0.5], [-1], [-2], [0.25]]
    solution = solve(Problem(X, [1, 1, 1, -1, -1, -1, -1], C=1.5))
    margins = solution.functional_margins
    for role, margin, alpha in zip(solution.roles, margins, solution.alpha, strict=True):
        assert {
            Role.OUTSIDE: margin > 1 and alpha == 0,
            Role.ON_MARGIN: margin == approx(1) and alpha > 0,
            Role.INSIDE: 0 < margin < 1 and alpha == 1.5,
            Role.WRONG: margin <= 0 and alpha == 1.5,
        }[role]
    assert set(solution.roles) == set(Role) - {Role.TOUCHING}


def test_touching_the_margin_is_not_supporting_it():
    solution = solve(problem_named("on_margin_zero_alpha"))
    assert solution.roles == [Role.ON_MARGIN, Role.TOUCHING, Role.ON_MARGIN]


@pytest.mark.parametrize("name", ["collinear_support", "rings_paraboloid", "xor_quadratic_map"])
def test_the_other_alpha_is_different_and_as_optimal(name):
    solution = solve(problem_named(name))
    other = replace(solution, alpha=solution.other_alpha)
    assert np.abs(other.alpha - solution.alpha).max() > 0.01
    assert other.kkt.worst < 1e-9
    assert other.dual_objective == approx(solution.objective)


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        ({"offset": 0.3}, "feasibility"),
        ({"alpha": np.array([0.5, 0.5, 0.5, 0.5])}, "margin_slackness"),
        ({"alpha": np.array([1, 0.5, 1, 0])}, "balance"),
        ({"alpha": np.array([1, 1, 2, 0])}, "stationarity"),
        ({"alpha": np.array([0.5, 0.5, 1.5, -0.5])}, "box"),
    ],
)
def test_the_certificate_notices_a_wrong_answer(change, broken):
    wrong = replace(solve(problem_named("textbook_four")), **change)
    assert np.max(getattr(wrong.kkt, broken)) > 0.05


def test_slack_without_a_full_multiplier_is_noticed():
    solution = solve(problem_named("no_free_support_vector"))
    wrong = replace(solution, alpha=solution.alpha / 2)
    assert wrong.kkt.cost_slackness.min() > 0.5
    assert wrong.duality_gap > 0.01


def test_a_residual_of_the_box_is_a_share_of_the_largest_alpha():
    wrong = replace(solve(problem_named("textbook_four")), alpha=np.array([0, 2, 8, -2.0]))
    assert wrong.kkt.box == approx([0, 0, 0, 0.25])
