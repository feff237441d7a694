import inspect
import math
import runpy
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from svmcore import Problem, solve
from svmcore.datasets import sample
from svmcore.solvers.programs import primal_qp
from svmcore.ui.board.picture import Curves
from svmcore.ui.figures.primal import hinge_loss
from svmcore.ui.lessons.primal import derivation, parameter_space, program, violations
from svmcore.ui.lessons.primal.script import primal_script
from svmcore.ui.points import Preset
from svmcore.ui.scene import MARGIN, Scene
from tests.exact_cases import problem_named
from tests.ui.app import board_of, open_page, readouts_of, scene_of
from tests.ui.lessons.scenes import TEXTBOOK, picture_of, shapes_of

OVERLAP = Scene(Preset("overlap").points())


def test_the_program_carries_the_numbers():
    app = open_page("primal", scene=TEXTBOOK)
    assert any(r"w = (1,\ -1), \quad b = -1" in block.value for block in app.markdown)
    assert [readout["value"] for readout in board_of(app)["readouts"]] == ["0.7071", "1", "3 / 4"]
    assert "primal QP in cvxpy" in app.caption[0].value


def test_the_derivation_ends_at_the_objective():
    assert "= 0.7071" in picture_of(derivation.STEP, primal__stage=2).formula.markdown()
    relaxed = picture_of(derivation.STEP, primal__stage=4)
    assert relaxed.marks.tags == {0: "1.0", 1: "1.0", 2: "1.0", 3: "2.0"}
    assert r"\|w\|^2 = 1 " in picture_of(derivation.STEP, primal__stage=5).formula.markdown()


def test_a_row_changes_sign_even_when_the_switch_leaves_no_solution():
    points = Preset().points()
    y = points.y.copy()
    y[1] *= -1
    before, after = (
        picture_of(program.MATRICES, Scene(each)) for each in (points, replace(points, y=y))
    )
    assert after.note.key == "model.hulls_meet"
    assert "0.99 & 2.63 & -1" in before.formula.markdown()
    assert "-0.99 & -2.63 & 1" in after.formula.markdown()


def test_the_point_last_touched_is_marked_on_the_board_and_on_the_hinge():
    assert picture_of(violations.HINGE, board__selected=3).marks.lit == [3]
    solution = solve(Problem(TEXTBOOK.points.X, TEXTBOOK.points.y, C=10))
    halo = hinge_loss(solution, 3, "en").data[-1]
    assert (*halo.x, *halo.y) == approx((2, 0))


def test_each_point_is_a_row_and_a_constraint():
    picture = picture_of(program.MATRICES)
    assert r"0 & 0 & -1 \\ -2 & -2 & -1 \\ 2 & 0 & 1" in picture.formula.markdown()
    assert picture.columns["primal.matrices.constraint"][1] == "−2w₁ −2w₂ −b ≥ 1"


def test_the_code_on_show_is_the_code_that_ran():
    app = open_page("primal", "code", TEXTBOOK)
    assert app.code[0].value == inspect.getsource(primal_qp).strip()
    assert readouts_of(picture_of(program.CODE))["model.primal"] == approx(1)


@pytest.mark.parametrize(
    "problem",
    [
        Problem(*sample("blobs")),
        Problem(*sample("overlap"), C=3.0),
        Problem([[0, 1], [1, 0], [3, 2], [7, 1]], [-1, -1, 1, 1], C=0.01),
        problem_named("scale_1e9"),
    ],
    ids=["hard", "soft", "b is an interval", "huge numbers"],
)
def test_the_script_runs_alone_and_prints_the_same_answer(problem, tmp_path, capsys):
    script = primal_script(problem, inspect.getsource(primal_qp))
    assert "svmcore" not in script
    (tmp_path / "script.py").write_text(script)
    runpy.run_path(str(tmp_path / "script.py"))
    solution = solve(problem)
    assert capsys.readouterr().out.splitlines() == [
        f"w = ({solution.w[0]:.4g}, {solution.w[1]:.4g})",
        f"b = {solution.b:.4g}",
        f"objective = {solution.objective:.4g}",
    ]


@pytest.mark.parametrize(("tenths", "broken"), [(3, 2), (9, 1), (10, 0)])
def test_only_the_full_circle_breaks_no_constraint(tenths, broken):
    """At w = (t, -t) and b = -1, y f(x) is 1, 1, 2t - 1 and 3t - 1."""
    picture = picture_of(parameter_space.STEP, primal__radius=tenths)
    assert list(readouts_of(picture).values()) == approx([math.sqrt(2) * tenths / 10, broken])


def test_parameter_space_is_labelled_with_its_b():
    chart = open_page("primal", "space", TEXTBOOK).get("plotly_chart")[0].proto.spec
    assert "Feasible at the optimal b = " in chart


def test_overlap_shows_both_hulls_and_offers_the_soft_margin():
    assert readouts_of(picture_of(violations.HULLS))["model.width"] == approx(math.sqrt(2))
    app = open_page("primal", "qp", OVERLAP)
    assert [shape["style"] for shape in board_of(app)["shapes"]] == ["outlined", "outlined", "star"]
    app.button("go_soft").click().run()
    assert MARGIN(scene_of(app)) == "soft"
    assert board_of(app)["marks"]["ringed"]


def test_slack_segments_and_the_two_terms():
    picture = picture_of(violations.SOFT, OVERLAP, model__C=0.5)
    solution = solve(Problem(OVERLAP.points.X, OVERLAP.points.y, C=0.5))
    (segments,) = shapes_of(picture, Curves, "slack")
    slack = sum(np.linalg.norm(end - start) for start, end in segments.lines) / solution.margin
    readouts = readouts_of(picture)
    assert readouts["primal.soft.penalty"] == approx(0.5 * slack)
    assert readouts["primal.soft.narrowness"] + 0.5 * slack == approx(solution.dual_objective)
    hinge = picture_of(violations.HINGE, OVERLAP, model__C=0.5)
    assert hinge.formula.values["slack"] == approx(slack)


def test_the_path_turns_hard_at_the_largest_alpha():
    below, above = (picture_of(violations.PATH, model__C=C) for C in (0.9, 1.1))
    assert above.formula.values["C"] == approx(1)
    assert readouts_of(above)["model.margin"] == approx(1 / math.sqrt(2))
    assert readouts_of(below)["model.margin"] > 0.72
    assert picture_of(violations.PATH, OVERLAP).note.key == "primal.path.never"
