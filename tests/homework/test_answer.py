import json
from fractions import Fraction as F

import numpy as np
import pytest

from svmcore import InputError, NotSeparable, TooCloseToDecide, solve
from svmcore.homework import answer as answer_module
from svmcore.homework.answer import Overlap, answer_to
from tests.homework.exercises import CROSS, lines, random_exercise, textbook, typed


@pytest.mark.parametrize(
    ("name", "w", "b", "alpha"),
    [
        ("four_points", [1, -1], -1, [F(1, 2), F(1, 2), 1, 0]),
        ("three_points", [F(1, 2), F(1, 2)], -2, [F(1, 4), 0, F(1, 4)]),
        ("five_points", [-1, 2], -2, [F(1, 2), 0, 2, 0, F(5, 2)]),
        ("free_b", [F(9, 100)], F(-63, 200), [F(1, 100)] * 4),
    ],
)
def test_textbook_answers(name, w, b, alpha):
    answer = textbook(name)
    assert (answer.w.tolist(), answer.b, answer.alpha.tolist()) == (w, b, alpha)
    assert answer.is_exact
    assert answer.alpha_is_unique


def test_the_seven_points_have_many_alphas():
    answer = textbook("seven_points")
    assert (answer.b, answer.objective) == (F(-5, 3), F(38, 27))
    assert (answer.margins == 1).sum() == 5
    assert not answer.alpha_is_unique


def test_the_exercises_are_the_published_ones(shared):
    cases = json.loads((shared / "cases/published.json").read_text())
    small = [case["input"] for case in cases if "X" in case["input"]]
    names = ["four_points", "three_points", "five_points", "seven_points"]
    for case, name in zip(small, names, strict=True):
        exercise = textbook(name).exercise
        assert (exercise.X.tolist(), exercise.y.tolist()) == (case["X"], case["y"])


def test_fractions_agree_with_the_float_solver():
    chance, overlaps = np.random.default_rng(0), 0
    for _ in range(150):
        exercise = random_exercise(chance)
        answer = answer_to(exercise)
        assert answer.is_exact
        if isinstance(answer, Overlap):
            overlaps += 1
            with pytest.raises(NotSeparable):
                solve(exercise.problem)
        else:
            solution = solve(exercise.problem)
            assert float(answer.objective) == pytest.approx(solution.objective)
            assert answer.margins.astype(float) == pytest.approx(
                solution.functional_margins, abs=1e-7
            )
    assert 10 < overlaps < 100


def test_a_gap_that_floats_cannot_see():
    answer = typed("1 -1\n1.00000000000000000001 1")
    assert answer.w.tolist() == [2 * 10**20]


def test_overlap_has_an_exact_witness():
    assert typed(CROSS).weights.tolist() == [F(1, 2)] * 4
    assert typed(CROSS, kernel="poly").alpha.tolist() == [F(10, 3), 2, F(8, 3), F(8, 3)]


def test_rbf_many_points_and_endless_fractions_go_to_decimals():
    assert textbook("xor_rbf").alpha == pytest.approx([1 / (1 - np.exp(-2)) ** 2] * 4)
    X, y = np.random.default_rng(0).normal(size=(31, 2)), np.resize([1, -1], 31)
    assert not typed(lines(X.round(1), y), C="1").is_exact
    assert typed(lines(X[:30].round(1), y[:30]), C="1").is_exact
    assert not typed(lines(X[:30], y[:30]), C="1", kernel="poly", degree=6).is_exact


def test_a_wrong_alpha_would_not_get_past_the_verification(monkeypatch):
    wrong = np.array([F(1, 2), F(1, 2), F(1, 2), F(1, 2)])
    monkeypatch.setattr(answer_module, "optimal_alpha", lambda *_: wrong)
    with pytest.raises(TooCloseToDecide):
        textbook("four_points")


@pytest.mark.parametrize(
    ("points", "settings", "cause"),
    [
        ("", {}, "both classes"),
        ("1 1 1\n2 2 1", {}, "both classes"),
        (CROSS, {"C": "0"}, "C must be"),
        (CROSS, {"C": "lots"}, "In C"),
        (CROSS, {"kernel": "rbf", "gamma": "-1"}, "gamma"),
        (CROSS, {"kernel": "poly", "degree": 99}, "degree"),
        (CROSS, {"kernel": "sigmoid"}, "sigmoid"),
        ("1e30 1\n0 -1", {"kernel": "poly", "degree": 6}, "large"),
    ],
)
def test_bad_exercises_are_named(points, settings, cause):
    with pytest.raises(InputError, match=cause):
        typed(points, **settings)
