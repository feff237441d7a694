import numpy as np
import pytest

from svmcore.homework.textbook import TEXTBOOK, Statement
from svmcore.ui.lessons.homework import sheet
from svmcore.ui.moment import Moment
from svmcore.ui.scene import Scene
from tests.homework.exercises import CROSS
from tests.ui.app import board_of, open_page, readouts_of, scene_of


def scene_for(statement):
    return sheet.with_statement(Scene(), statement)


def shown(app):
    return {readout["key"]: readout["value"] for readout in board_of(app)["readouts"]}


def prose(app):
    return "\n".join(element.value for element in app.markdown)


def test_picking_an_exercise_solves_it_in_fractions():
    app = open_page("homework")
    app.selectbox(key="exercise_en").select("three_points").run()
    assert shown(app) == {
        "homework.w": "(1/2, 1/2)",
        "homework.b": "−2",
        "model.margin": "1.414",
        "homework.objective": "1/4",
    }
    assert board_of(app)["columns"][0]["cells"] == ["1/4", "0", "1/4"]


def test_typed_points_are_not_scaled_and_a_bad_line_is_named():
    app = open_page("homework")
    app.text_area[0].input("0, 0, -1\n0.3, 0, +1").run()
    assert shown(app)["homework.w"] == "(20/3, 0)"
    assert app.selectbox(key="exercise_en").value == "typed"
    app.text_area[0].input("0, 0, -1\n1+1, 0, +1").run()
    assert "Line 2" in app.warning[0].value
    assert board_of(app)["points"] == []
    assert "1+1" in app.text_area[0].value


@pytest.mark.parametrize("name", TEXTBOOK)
def test_the_drawn_margins_pass_through_the_points_on_them(name):
    moment = Moment(scene_for(TEXTBOOK[name]))
    picture, answer = sheet.draw(moment), sheet.answer_of(moment)
    assert readouts_of(picture)["model.margin"] == answer.margin
    for x in picture.fixed_points.X[answer.free]:
        edges = [np.linspace(line[:-1], line[1:], 200) for line in picture.shapes[3].lines]
        assert min(np.linalg.norm(edge - x, axis=-1).min() for edge in edges) < 0.03


@pytest.mark.parametrize("step", ["exercise", "check", "solution"])
@pytest.mark.parametrize("statement", [TEXTBOOK["seven_points"], Statement(CROSS)])
def test_a_hidden_solution_is_given_away_nowhere(step, statement):
    app = open_page("homework", step, scene_for(statement).with_setting(sheet.HIDDEN, True))
    board = board_of(app)
    assert board["points"]
    assert not any(board[part] for part in ("shapes", "readouts", "columns", "note"))
    assert not any(board["marks"][part] for part in ("ringed", "lit", "sizes"))
    assert "tfrac" not in prose(app)


def test_one_wrong_alpha_is_traced_to_its_point():
    app = open_page("homework", "check")
    assert "x_{3} = " in prose(app)
    app.text_input(key="answer_alpha_en").input("１／２，0.5，2，0").run()
    assert "point 3" in app.error[0].value
    assert board_of(app)["marks"]["lit"] == [2]


def test_your_own_exercise_inherits_nothing_from_the_last_one():
    app = open_page("homework", scene=scene_for(TEXTBOOK["free_b"]))
    app.selectbox(key="exercise_en").select("typed").run()
    assert sheet.statement_of(scene_of(app)) == Statement(points="")


def test_two_boxes_that_change_in_one_rerun_are_both_kept():
    app = open_page("homework", "check")
    app.text_input(key="answer_w_en").input("1, -1")
    app.text_input(key="answer_b_en").input("-1").run()
    assert "Every optimality condition holds" in app.success[0].value


def test_a_common_slip_is_named_under_the_condition_that_fails():
    app = open_page("homework", "check")
    app.text_input(key="answer_alpha_en").input("1, 1, 2, 0").run()
    condition, hint = app.error[0].value.split("\n\n")
    assert "Complementary slackness fails" in condition
    assert "right proportions" in hint


def test_an_answer_is_judged_and_stays_out_of_the_scene():
    app = open_page("homework", "check")
    assert not board_of(app)["shapes"]
    app.text_input(key="answer_w_en").input("1, 0").run()
    app.text_input(key="answer_b_en").input("-1").run()
    assert "Primal feasibility fails at point 2" in app.error[0].value
    assert board_of(app)["marks"]["lit"] == [1]
    assert board_of(app)["columns"][0]["cells"] == ["1", "−1", "1", "2"]
    app.text_input(key="answer_w_en").input("1, -1").run()
    assert "Right" in app.success[0].value
    assert not scene_of(app).settings
    app.text_input(key="answer_alpha_en").input("1, 2").run()
    assert "should have 4" in app.warning[0].value


@pytest.mark.parametrize(
    ("statement", "is_right"), [(Statement(CROSS), True), (TEXTBOOK["xor"], False)]
)
def test_the_claim_that_there_is_no_solution(statement, is_right):
    app = open_page("homework", "check", scene_for(statement))
    app.checkbox(key="answer_none_en").check().run()
    assert (len(app.success), len(app.error)) == (is_right, not is_right)


def test_the_worked_solution_is_shown_and_offered():
    app = open_page("homework", "solution", scene_for(TEXTBOOK["seven_points"]))
    assert r"primal objective is $\tfrac{38}{27}$" in prose(app)
    assert len(app.get("download_button")) == 2


def test_the_other_pages_points_are_used_without_being_copied():
    app = open_page("homework")
    app.selectbox(key="exercise_en").select("board").run()
    assert shown(app)["model.margin"] == f"{Moment(Scene()).solve().margin:.4g}"
    assert scene_of(app).settings == {sheet.FROM_BOARD.name: True}
