import math

import numpy as np
from pytest import approx

from svmcore.capacity.repeated_draws import repeated_draws
from svmcore.solvers.perceptron import perceptron_lines
from svmcore.ui.board.picture import Curves, Discs, Dots
from svmcore.ui.lessons.margin import measuring, no_free_lunch, stick, why_wide
from svmcore.ui.moment import Moment
from svmcore.ui.scene import Scene
from tests.ui.app import readouts_of
from tests.ui.lessons.scenes import TEXTBOOK, picture_of, shapes_of, with_stick

RHO = 1 / math.sqrt(2)


def test_your_stick_is_measured_against_the_widest():
    picture = picture_of(stick.PLACE, with_stick(TEXTBOOK, (0.5, 0), (2.5, 2)))
    assert readouts_of(picture) == approx({"margin.yours": RHO / 2, "margin.widest": RHO})
    assert picture.note.plain() == "You have 50% of the widest margin."


def test_a_stick_through_a_class_has_no_margin():
    picture = picture_of(stick.PLACE, with_stick(TEXTBOOK, (1, -1), (1, 1)))
    assert "1 on the wrong side" in picture.note.plain()


def test_the_first_picture_has_a_stick_that_parts_the_balls_poorly():
    readouts = readouts_of(picture_of(stick.PLACE, Scene()))
    assert 0 < readouts["margin.yours"] < readouts["margin.widest"] / 2


def test_arrivals_are_scored_as_drawn():
    picture = picture_of(stick.MORE_BALLS, with_stick(TEXTBOOK, (1, -1), (1, 1)))
    (positive,), (negative,) = (shapes_of(picture, Dots, name) for name in ("positive", "negative"))
    widest = (positive.at @ [1, -1] <= 1).sum() + (negative.at @ [1, -1] >= 1).sum()
    yours = (positive.at[:, 0] <= 1).sum() + (negative.at[:, 0] >= 1).sum()
    assert list(readouts_of(picture).values()) == [f"{yours} / 150", f"{widest} / 150"]


def test_perceptrons_differ_and_none_beats_the_widest():
    problem = Moment(TEXTBOOK).problem()
    margins = [line.margin(problem.X, problem.y) for line in perceptron_lines(problem, 12)]
    assert len(set(margins)) == 12
    assert 0 < min(margins) <= max(margins) < RHO
    picture = picture_of(why_wide.MANY_LINES, margin__run=3)
    assert readouts_of(picture)["margin.lines.chosen"] == approx(margins[2])
    assert shapes_of(picture, Discs, "yours")[0].radius == approx(margins[2])


def test_the_widest_line_errs_less_on_average_but_not_always():
    errors = np.array([(draw.perceptron_error, draw.widest_error) for draw in repeated_draws()])
    assert errors[:, 1].mean() < errors[:, 0].mean()
    assert (errors[:, 1] > errors[:, 0]).any()
    shown = readouts_of(picture_of(why_wide.TEST_ERROR, margin__draw=5)).values()
    assert list(shown) == [f"{error:.1%}" for error in (*errors[4], *errors.mean(axis=0))]


def test_distance_is_the_length_of_the_drop():
    picture = picture_of(measuring.DISTANCE, board__selected=3)
    assert list(readouts_of(picture).values()) == approx([2, math.sqrt(2), math.sqrt(2)])
    assert shapes_of(picture, Curves, "yours")[0].lines[0] == approx(np.array([[3, 0], [2, 1]]))


def test_rescaling_moves_only_the_functional_margin():
    picture = picture_of(measuring.RESCALING, margin__rescale=3.0)
    assert list(readouts_of(picture).values()) == approx([3, 3 * math.sqrt(2), RHO])


def test_moving_another_point_changes_nothing():
    points = TEXTBOOK.points
    moved = points.edited(np.vstack([points.X[:3], [2.5, -2]]), points.y)
    before, after = picture_of(measuring.SUPPORT), picture_of(measuring.SUPPORT, Scene(moved))
    assert list(before.marks.ringed) == list(after.marks.ringed) == [0, 1, 2]
    assert before.formula.markdown() == after.formula.markdown()
    assert readouts_of(after)["model.width"] == approx(2 * RHO)


def test_every_rule_gets_half_over_all_labellings():
    assert readouts_of(picture_of(no_free_lunch.STEP))["margin.lunch.widest"] == "3 / 3"
    assert set(readouts_of(picture_of(no_free_lunch.STEP, margin__world=8)).values()) == {"12 / 24"}
