import numpy as np
import pytest

from svmcore import InputError
from svmcore.homework.answer import Answer, answer_to
from svmcore.homework.attempt import read_attempt
from svmcore.homework.judge import judge
from tests.homework.exercises import CROSS, SQUARE, random_exercise, textbook, typed


def verdict(answer, **boxes):
    found = judge(answer, read_attempt(answer.exercise, **boxes, is_exact=answer.is_exact))
    assert "<<" not in found.message.markdown("en") + found.message.markdown("zh")
    return found


@pytest.mark.parametrize(
    ("exercise", "boxes", "name"),
    [
        ("four_points", {"w": "(1, -1)", "b": "−1"}, "exact"),
        ("four_points", {"alpha": "1/2 1/2 1 0"}, "exact"),
        ("four_points", {"w": "1, -1", "b": "-1", "alpha": "0.5, 0.5, 1, 0"}, "rounded"),
        ("three_points", {"alpha": "α*＝（1/4，0，1/4）^T", "b": "b = -2"}, "exact"),
        ("three_points", {"w": "w=(0.5, 0.5)ᵀ", "b": "－2"}, "rounded"),
        ("three_points", {"alpha": "α₃＝α₁＝1/4，α₂＝0", "b": "——2"}, "exact"),
        ("three_points", {"alpha": "λ=（1÷4，0，1÷4）", "w": "w1 = w2 = 1/2"}, "exact"),
        ("five_points", {"alpha": "a5=2。5；a1=0。5；a3=2。", "b": "- 2"}, "rounded"),
        ("five_points", {"alpha": "0.5、0、2、0、2.5。"}, "rounded"),
        ("four_points", {"w": "1, -1"}, "so_far_w"),
        ("four_points", {"b": "-1"}, "so_far_b"),
        ("seven_points", {"alpha": "0, 5/27, 33/27, 24/27, 0, 14/27, 0", "b": "-5/3"}, "exact"),
        ("seven_points", {"alpha": "0, 19/27, 19/27, 8/9, 7/27, 7/27, 0"}, "exact"),
        ("seven_points", {"alpha": "0 0.597 0.811 0.889 0.206 0.313 0", "b": "-1.67"}, "rounded"),
        ("xor_rbf", {"alpha": "1.34 1.34 1.34 1.34", "b": "0"}, "rounded"),
        ("free_b", {"w": "9/100", "b": "-1"}, "exact"),
        ("free_b", {"alpha": "0.01 0.01 0.01 0.01", "b": "0.37"}, "rounded"),
    ],
)
def test_right_answers_pass(exercise, boxes, name):
    assert verdict(textbook(exercise), **boxes).name == name


@pytest.mark.parametrize(
    ("exercise", "boxes", "name", "row"),
    [
        ("four_points", {"alpha": "1 -1/2 1/2 0"}, "negative", 1),
        ("five_points_soft", {"alpha": "1/2 0 2 0 5/2"}, "above_C", 2),
        ("four_points", {"alpha": "1 1 1 0"}, "balance", None),
        ("four_points", {"alpha": "１／２，１／２，２，０"}, "balance_at", 2),
        ("three_points", {"alpha": "α1=1/4，α3=1/2"}, "balance_at", 2),
        ("four_points", {"alpha": "0.5, 0.5, 1, 0.25"}, "balance_at", 3),
        ("seven_points", {"alpha": "0, 19/27, 19/27, 8/9, 7/27, 8/27, 0"}, "balance_at", 5),
        ("seven_points", {"alpha": "0 0.597 0.811 0.689 0.206 0.313 0"}, "balance_at", 3),
        ("xor_rbf", {"alpha": "1.34 1.43 1.34 1.34"}, "balance_at", 1),
        ("four_points", {"alpha": "1/2 1/2 1 0", "w": "1 1"}, "stationarity", None),
        ("four_points", {"alpha": "1/2 1/2 1 0", "b": "-2"}, "feasibility", 2),
        ("four_points", {"alpha": "1 1 2 0"}, "slackness", 2),
        ("four_points", {"alpha": "0 0 0 0"}, "feasibility", 0),
        ("four_points", {"w": "1 0", "b": "-1"}, "feasibility", 1),
        ("four_points", {"w": "-1 1", "b": "1"}, "feasibility", 0),
        ("four_points", {"w": "2 -2", "b": "-2"}, "scale", 0),
        ("four_points", {"w": "3 -4", "b": "-2"}, "untouched", 0),
        ("four_points", {"w": "1 -2", "b": "-1"}, "no_alpha", None),
        ("four_points", {"w": "1 -2"}, "w_alone", None),
        ("four_points", {"b": "1"}, "b_alone", None),
        ("five_points_soft", {"w": "-1 2", "b": "-2"}, "no_alpha_soft", None),
        ("five_points_soft", {"alpha": "1/2 0 0 0 1/2"}, "slack_needs_C", 1),
        ("free_b", {"alpha": "1/100 1/100 1/100 1/100", "b": "1/2"}, "slackness", 3),
        ("xor_rbf", {"alpha": "1.3 1.3 1.4 1.3"}, "too_rough", None),
        ("xor", {"alpha": "0.1 0.1 0.1 0.1"}, "feasibility", 2),
    ],
)
def test_the_first_failing_condition_is_named_with_its_point(exercise, boxes, name, row):
    found = verdict(textbook(exercise), **boxes)
    assert (found.status, found.name, found.row) == ("wrong", name, row)


@pytest.mark.parametrize("alpha", ["2 0 2 0", "0 2 0 2", "1 1 1 1", "0.67 1.33 0.67 1.33"])
def test_any_valid_alpha_passes(alpha):
    assert verdict(typed(SQUARE), alpha=alpha).status == "right"
    assert verdict(typed(SQUARE), alpha="2 0 0 2").status == "wrong"


def test_nothing_passes_where_there_is_no_solution():
    for boxes in ({"alpha": "1 1 1 1"}, {"w": "1 1", "b": "0"}, {"b": "0"}):
        assert verdict(typed(CROSS), **boxes).status == "wrong"


def test_the_optimum_passes_exact_or_rounded_and_fails_when_nudged():
    chance, judged = np.random.default_rng(1), 0
    for _ in range(80):
        answer = answer_to(random_exercise(chance))
        if not isinstance(answer, Answer):
            continue
        judged += 1
        for spell in (str, lambda value: f"{float(value):.2e}"):
            alpha = " ".join(map(spell, answer.alpha))
            assert verdict(answer, alpha=alpha).status == "right"
            assert verdict(answer, alpha=alpha, b=spell(answer.b)).status == "right"
            assert (
                verdict(answer, alpha=" ".join(map(spell, answer.alpha * 11 / 10))).status
                == "wrong"
            )
            if answer.w is not None:
                w = " ".join(map(spell, answer.w))
                assert verdict(answer, w=w, b=spell(answer.b)).status == "right"
                assert verdict(answer, w=w, b=spell(answer.b_interval[1] + 1)).status == "wrong"
    assert judged > 40


@pytest.mark.parametrize(
    ("boxes", "cause"),
    [
        ({"w": "1"}, "should have 2"),
        ({"alpha": "1 2 3 x"}, "not a number"),
        ({"b": "1/0"}, "zero"),
        ({"alpha": "a0=1"}, "number 0"),
        ({"alpha": "a5=1"}, "number 5"),
        ({"alpha": "a1=1, a1=2"}, "number 1"),
        ({"alpha": "a1=, a2=1"}, "missing"),
    ],
)
def test_unreadable_answers_are_named(boxes, cause):
    with pytest.raises(InputError, match=cause):
        verdict(textbook("four_points"), **boxes)


def test_extreme_numbers_get_a_verdict():
    answer = typed("1e18 1\n-1e-30 -1\n3 -1", kernel="poly", degree=6)
    assert verdict(answer, alpha="9e30 4.5e30 4.5e30", b="1e-30").status == "wrong"


@pytest.mark.parametrize("gamma", ["1e-12", "1e-18", "1e-26"])
@pytest.mark.parametrize("b", ["", "0"])
def test_a_tiny_gamma_does_not_hide_a_right_alpha(gamma, b):
    answer = typed("0 0 -1\n1 0 1", kernel="rbf", gamma=gamma)
    alpha = -1 / np.expm1(-float(gamma))
    assert verdict(answer, alpha=f"{alpha:.5e}, {alpha:.5e}", b=b).status == "right"
    assert verdict(answer, alpha=f"{2 * alpha:.5e}, {2 * alpha:.5e}", b=b).status == "wrong"
