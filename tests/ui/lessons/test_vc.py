import json
import math

import numpy as np
import pytest

from svmcore.geometry.frame import Frame
from svmcore.ui.board.picture import Curves, Discs
from svmcore.ui.lessons.vc import ball, experiment, guarantees, labellings, shatter, staircase
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points, Preset, Upload
from svmcore.ui.scene import Scene
from tests.ui.app import board_of, open_page, readouts_of

FOUR = [[0, 0], [2, 2], [2, 0], [3, 0]], [-1, -1, 1, 1]
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
STEPS = ["ball", "kernel", "gallery", "count", "experiment", "bounds"]


def scene_with(X, y, settings=None, **about):
    X = np.array(X, dtype=float).reshape(-1, 2)
    frame = Frame.around(X) if len(X) else Frame(0, 0, 1)
    return Scene(Points(X, np.array(y, dtype=float), frame, **about), settings or {})


def after(step, example, scene=None):
    return next(e for e in step.examples if e.key.endswith(example)).apply(scene or Scene())


def traces_of(app):
    data = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    return {trace.get("name"): trace for trace in data}


def test_ball_and_street_in_the_plane():
    picture = ball.IN_THE_PLANE.draw(Moment(scene_with(*FOUR)))
    assert readouts_of(picture) == pytest.approx(
        {"vc.radius": 2.5**0.5, "model.margin": 0.5**0.5, "vc.ratio": 5, "vc.bound": 3}
    )
    (disc,) = (shape for shape in picture.shapes if isinstance(shape, Discs))
    assert [*disc.centres[0], disc.radius] == pytest.approx([1.5, 0.5, 2.5**0.5])
    assert r"\min\left(5,\ \boxed{2}\right) + 1 = 3" in picture.formula.plain()


def test_a_soft_margin_is_shown_with_its_violations():
    scene = scene_with(*FOUR, {"model.margin": "soft", "model.C": 0.01})
    picture = ball.IN_THE_PLANE.draw(Moment(scene))
    assert readouts_of(picture)["vc.ratio"] == pytest.approx(2.5 * (0.03**2 + 0.02**2))
    assert "margin violations (here 4, with loss L = 0.97)" in picture.note.plain()


def test_a_constant_model_has_a_ball_and_no_ratio():
    picture = ball.IN_THE_PLANE.draw(Moment(scene_with(*XOR, {"model.margin": "soft"})))
    assert readouts_of(picture)["vc.radius"] == pytest.approx(2**0.5)
    assert "vc.ratio" not in readouts_of(picture)
    assert picture.note.key == "model.constant"


@pytest.mark.parametrize(
    ("settings", "ratio", "bound", "d"),
    [({"model.kernel": "poly"}, 3, 4, 5), ({}, 3.62607057, 5, math.inf)],
)
def test_in_feature_space_the_margin_sets_the_bound(settings, ratio, bound, d):
    picture = ball.IN_FEATURE_SPACE.draw(Moment(scene_with(*XOR, settings)))
    assert readouts_of(picture)["vc.ratio"] == pytest.approx(ratio)
    assert readouts_of(picture)["vc.bound"] == bound
    assert (picture.note.key, picture.note.values["d"]) == ("vc.binds.margin", d)


def test_the_balls_surface_passes_through_the_points_that_hold_it():
    moment = Moment(Scene())
    picture = ball.IN_FEATURE_SPACE.draw(moment)
    curve = np.vstack(picture.shapes[-1].lines)
    for x in moment.X[picture.marks.lit]:
        assert np.linalg.norm(curve - x, axis=1).min() < 0.05


@pytest.mark.parametrize(("margin", "count"), [(0.0, 14), (1.0, 14), (1.01, 6), (1.42, 2)])
def test_labellings_of_a_square_drop_out(margin, count):
    scene = after(labellings.GALLERY, "square").with_setting(
        labellings.margin_knob(Scene()), margin
    )
    picture = labellings.COUNT.draw(Moment(scene))
    assert readouts_of(picture) == {"vc.surviving": f"{count} / 16", "vc.cover": 14}
    assert sum(isinstance(shape, Curves) for shape in picture.shapes) == count // 2 - 1


def test_the_gallery_gives_each_tile_its_margin():
    app = open_page("vc", "gallery", after(labellings.GALLERY, "square"))
    assert traces_of(app)[None]["text"] == ["one class", *["ρ ≤ 1.41"] * 2, *["ρ ≤ 1"] * 4]


def test_the_count_falls_from_covers_number():
    traces = traces_of(open_page("vc", "count", after(labellings.COUNT, "clock")))
    assert {"All: 4096", "Cover: 134"} < set(traces)
    counts = traces["With margin ρ"]["y"]
    assert (counts[0], counts[-1]) == (134, 2)
    assert counts == sorted(counts, reverse=True)


def test_a_subset_is_said_to_be_one():
    picture = labellings.draw(Moment(Scene()))
    assert len(set(picture.marks.lit)) == 6
    assert picture.note.plain() == "Only the 6 lit points of the 24 are used."


def test_the_challenge_can_be_won_up_to_three_quarters():
    assert shatter.draw(Moment(Scene())).note.key == "vc.shatter.lost"
    best = after(shatter.STEP, "best")
    won = shatter.draw(Moment(best))
    assert readouts_of(won) == {"vc.surviving": "8 / 8", "vc.narrowest": pytest.approx(0.75)}
    past = shatter.draw(Moment(best.with_setting(shatter.TARGET, 0.755)))
    assert readouts_of(past)["vc.surviving"] == "2 / 8"
    assert past.note.key == "vc.shatter.impossible"


def test_the_challenge_cannot_be_won_from_outside_the_circle():
    corners = dict(zip([c.name for c in shatter.CORNERS], [(0, 0), (1, 0), (0.5, 1)], strict=True))
    assert readouts_of(shatter.draw(Moment(Scene(settings=corners))))["vc.narrowest"] < 0.75


def test_the_triangle_breaks_the_printed_bound():
    scene = after(staircase.STEP, "triangle")
    picture = staircase.draw(Moment(scene))
    assert readouts_of(picture) == {"vc.exact": 3, "vc.bound": 3}
    assert picture.formula.key == "vc.staircase.broken"
    assert "= 2.778" in picture.formula.plain()
    exact = traces_of(open_page("vc", "staircase", scene))["Exact"]
    assert (exact["x"][:3], exact["y"][:3]) == (pytest.approx([0, 1, 16 / 9]), [1, 2, 3])


@pytest.mark.parametrize("count", range(2, 9))
def test_the_simplex_on_the_board_just_clears_its_street(count):
    margin = 1 / math.sqrt((count - 1) * (1 - count % 2 / count**2))
    points = staircase.draw(Moment(Scene(settings={"vc.fatness": margin, "vc.d": 9}))).fixed_points
    assert len(points) == count
    assert np.ptp(points.X[:, 1]) == pytest.approx(2 * margin)
    assert np.linalg.norm(points.X, axis=1).max() <= 1 + 1e-12


def test_the_experiment_shows_what_its_prose_says():
    traces = traces_of(open_page("vc", "experiment"))
    test_error, support = traces["Test error"]["y"], traces["Support vectors"]["y"]
    best, ratio = int(np.argmin(test_error)), traces["R² / ρ²"]["y"]
    assert test_error[best] < 0.05 < 0.1 < min(test_error[0], test_error[-1])
    assert ratio[0] < ratio[best] < ratio[-1]
    assert traces["Violations"]["y"][0] > 0.3 > 0.05 > traces["Violations"]["y"][best]
    assert (np.array(traces["Leave-one-out"]["y"]) <= support).all()


def test_the_experiment_splits_an_upload():
    points = Preset("blobs", 30).points()
    scene = scene_with(points.X, points.y, {"vc.sweep": "n"}, upload=Upload(30, 30, True))
    shown = experiment.draw(Moment(scene)).fixed_points
    assert len(shown) == 20
    assert all(x in points.X.tolist() for x in shown.X.tolist())
    assert traces_of(open_page("vc", "experiment", scene))["Test error"]["x"][-1] == 20


def test_bounds_say_nothing_until_n_is_large():
    def rows(scene):
        return "\n".join(row.label for row in open_page("vc", "bounds", scene).expander)

    few = rows(Scene())
    assert "**VC** · 2.009, which says nothing at this n" in few
    assert f"at most {math.log(math.comb(24, 3) * 24 / 0.05) / 21:.1%}" in few
    assert "no ball is known in advance" in few
    assert "**VC** · :green[**at most 54.0%**]" in rows(after(guarantees.STEP, "many"))
    soft = rows(Scene(Preset("overlap").points(), {"model.margin": "soft"}))
    assert soft.count("some points violate the margin") == 2


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    "scene",
    [
        scene_with([], []),
        scene_with([[1, 1]], [1]),
        scene_with([[1, 1]] * 8, [1, -1] * 4, {"model.margin": "soft", "vc.data": "own"}),
        scene_with([[k, 2 * k] for k in range(8)], [1, -1] * 4, {"model.gamma": 0.01}),
        scene_with(
            1e6 + Preset().points().X * [1e5, 1],
            Preset().points().y,
            {"model.kernel": "poly", "model.degree": 10, "vc.data": "own", "vc.sweep": "degree"},
        ),
    ],
    ids=["empty", "one point", "coincident", "collinear", "unscaled"],
)
def test_awkward_points_get_a_picture_or_a_reason(step, scene):
    board = board_of(open_page("vc", step, scene))
    assert board["shapes"] or board["note"]
