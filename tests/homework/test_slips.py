import pytest

from svmcore.homework.attempt import read_attempt
from svmcore.homework.judge import judge
from tests.homework.exercises import textbook


@pytest.mark.parametrize(
    ("boxes", "slip"),
    [
        ({"alpha": "1/8 0 1/8"}, "alpha_scaled"),
        ({"alpha": "0.5 0 0.5", "w": "1 1"}, "alpha_scaled"),
        ({"w": "-1/2 -1/2", "b": "2"}, "w_reversed"),
        ({"w": "1/2 1/2", "b": "2"}, "b_reversed"),
        ({"alpha": "1/4 0 1/4", "b": "-3"}, "only_b"),
        ({"alpha": "0 2/13 2/13"}, None),
        ({"alpha": "0 0 0"}, None),
        ({"alpha": "1/4 0 1/4", "w": "1 0", "b": "2"}, None),
        ({"b": "2"}, None),
    ],
)
def test_a_slip_is_named_only_when_it_is_the_one_made(boxes, slip):
    answer = textbook("three_points")  # α = (1/4, 0, 1/4), w = (1/2, 1/2), b = -2
    verdict = judge(answer, read_attempt(answer.exercise, **boxes))
    assert verdict.status == "wrong"
    assert (verdict.hint and verdict.hint.key) == (slip and f"homework.hint.{slip}")
