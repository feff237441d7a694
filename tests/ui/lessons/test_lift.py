import base64
import json
import math
import re

import numpy as np
import plotly.graph_objects as go
import pytest
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from svmcore import RBF, Problem, solve
from svmcore.geometry.frame import Frame
from svmcore.text import Message
from svmcore.ui.lessons.lift import STEPS, bumps, explicit, explosion, gram, trick, views, warmup
from svmcore.ui.lessons.lift.examples import MOONS, RINGS, XOR_CORNERS, on_arrival
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points, Preset
from svmcore.ui.scene import Scene
from tests.ui.app import board_of, open_page, readouts_of, scene_of

RING_POINTS = RINGS.apply(Scene()).points
SOFT = {"model.margin": "soft"}
FILMS = {
    "paraboloid": lambda moment: explicit.film(moment, "paraboloid", "en"),
    "quadratic": lambda moment: explicit.film(moment, "quadratic", "en"),
    "height": lambda moment: views.film(moment, "height", "en"),
    "projection": lambda moment: views.film(moment, "projection", "en"),
    "bumps": lambda moment: bumps.film(moment, "en"),
}


def at(points=RING_POINTS, settings=None):
    return Moment(Scene(points, settings or {}))


def points_of(X, y):
    X = np.array(X, float)
    return Points(X, np.array(y, float), Frame.around(X))


def vertices(film, name, tick=100):
    """Where a trace is at a tick of the clock at which it holds one of its poses."""
    actor = next(actor for actor in film.actors if actor.trace["name"] == name)
    pose = actor.trace | {
        axis: motion.poses[round(motion.progress[tick])] for axis, motion in actor.motions.items()
    }
    points = np.array([pose[axis] for axis in "xyz"], float).T
    return points[~np.isnan(points).any(axis=1)]


def balls(film, tick=100):
    positive, negative = (
        vertices(film, f"{side} balls", tick) for side in ("positive", "negative")
    )
    return np.vstack([positive, negative]), np.repeat([1, -1], [len(positive), len(negative)])


def drawn_lengths(film):
    """How long one unit is drawn along each axis."""
    scene = film.layout["scene"]
    return [scene["aspectratio"][axis] / np.ptp(scene[f"{axis}axis"]["range"]) for axis in "xyz"]


def stage_of(app):
    sent = (json.loads(element.proto.json) for element in app.get("bidi_component"))
    return next(data["film"] for data in sent if "film" in data)


def chart_of(app):
    return json.loads(app.get("plotly_chart")[0].proto.spec)


# Arriving


def test_the_page_opens_on_rings_that_no_stick_parts():
    app = open_page("lift")
    assert scene_of(app).points.preset.name == "rings"
    assert "no stick" in stage_of(app)["chapters"][0]["caption"]


def test_a_visitor_keeps_the_points_they_bring_or_choose():
    moons = MOONS.apply(Scene())
    assert on_arrival(moons).points is moons.points
    back_to_blobs = on_arrival(moons).with_points(Preset().points())
    assert on_arrival(back_to_blobs) is back_to_blobs


def test_a_reader_who_comes_from_the_dual_page_skips_no_step():
    assert on_arrival(Scene()).steps["lift"] == explicit.THROW.name
    assert on_arrival(Scene().at_step("dual", "smo")).steps["lift"] == STEPS[0].name


# The warm-up


@pytest.mark.parametrize("shift", range(-2, 3))
@pytest.mark.parametrize("bend", [0.02, 0.4, 1.0])
def test_the_two_cuts_enclose_exactly_the_circles(bend, shift):
    picture = warmup.draw(at(settings={"lift.bend": bend, "lift.shift": shift}))
    shown, points = readouts_of(picture), picture.fixed_points
    x = points.X[:, 0]
    between = (shown["lift.warmup.left"] < x) & (x < shown["lift.warmup.right"])
    assert between.tolist() == (points.y > 0).tolist()
    assert shown["model.margin"] == pytest.approx(
        solve(Problem(np.c_[x, bend * x**2], points.y)).margin
    )


def test_without_a_lift_there_is_no_line():
    picture = warmup.draw(at(settings={"lift.bend": 0.0}))
    assert (picture.note.key, picture.readouts) == ("lift.warmup.flat", ())


# The films


@pytest.mark.parametrize("name", ["paraboloid", "quadratic", "projection"])
def test_the_drawn_sheets_are_the_widest_for_the_drawn_balls(name):
    film = FILMS[name](at())
    best = solve(Problem(*balls(film)))
    for trace, level in [("sheet", 0), ("margin +1", 1), ("margin -1", -1)]:
        np.testing.assert_allclose(best.decision(vertices(film, trace)), level, atol=1e-4)
    np.testing.assert_allclose(best.decision(vertices(film, "cut")), 0, atol=2e-3)
    np.testing.assert_allclose(abs(best.decision(vertices(film, "support vectors"))), 1, atol=1e-4)
    assert drawn_lengths(film) == pytest.approx([drawn_lengths(film)[0]] * 3)

    picture = views.draw_projection(at()) if name == "projection" else explicit.draw(at(), name)
    assert readouts_of(picture)["model.margin"] == pytest.approx(best.margin, rel=1e-5)


def test_the_balls_start_on_the_table_and_the_cut_lands_as_the_stated_circle():
    film, note = FILMS["paraboloid"](at()), explicit.THROW.draw(at()).note.values
    resting, flown = balls(film, tick=0)[0], balls(film)[0]
    np.testing.assert_allclose(resting, flown * [1, 1, 0], atol=1e-6)
    np.testing.assert_allclose(flown[:, 2], np.square(flown[:, :2]).sum(axis=1), atol=1e-5)
    landed = vertices(film, "boundary")
    np.testing.assert_allclose(
        cdist(landed, [[note["x1"], note["x2"], 0]]), note["radius"], atol=1e-3
    )
    np.testing.assert_array_equal(vertices(film, "boundary", tick=80), vertices(film, "cut"))


def test_the_sheet_slides_in_its_own_plane_and_so_hits_no_ball():
    film = FILMS["paraboloid"](at())
    solution = solve(Problem(*balls(film)))
    np.testing.assert_allclose(solution.decision(vertices(film, "sheet", tick=0)), 0, atol=1e-4)


def test_the_stick_is_not_said_to_fail_where_it_works():
    moment = at(Preset("blobs").points())
    film = FILMS["paraboloid"](moment)
    assert "already separates" in film.chapters[0].caption
    on_stick = solve(Problem(moment.X, moment.y)).decision(vertices(film, "stick")[:, :2])
    np.testing.assert_allclose(on_stick, 0, atol=1e-5)


def test_heights_that_are_not_to_scale_say_so():
    film = FILMS["paraboloid"](at(points_of(100 * RING_POINTS.X, RING_POINTS.y)))
    across, _, up = drawn_lengths(film)
    assert f"× {up / across:.4g}: the gap is not to scale" in film.title


def test_xor_stays_crossed_on_the_paraboloid_and_parts_under_the_quadratic_map():
    fails, works = (Moment(example.apply(Scene())) for example in explicit.MAPS.examples[:2])
    film = FILMS["paraboloid"](fails)
    np.testing.assert_allclose(vertices(film, "shared point"), [[0, 0, 2]], atol=1e-9)
    assert "sheet" not in [actor.trace["name"] for actor in film.actors]
    assert explicit.MAPS.draw(fails).note.key == "lift.maps.paraboloid.fails"

    picture = explicit.MAPS.draw(works)
    assert readouts_of(picture)["model.margin"] == pytest.approx(math.sqrt(2))
    assert picture.formula.values == {"w": pytest.approx([0, math.sqrt(0.5), 0]), "b": 0}


def test_the_height_view_agrees_with_libsvm():
    moment = at(settings=SOFT)
    film, formula = FILMS["height"](moment), views.draw_height(moment).formula.values
    reference = SVC(gamma=0.5, tol=1e-9).fit(moment.X, moment.y)
    drawn, level, rho = balls(film)[0], formula["level"], formula["rho"]
    expected = reference.decision_function(drawn[:, :2])
    np.testing.assert_allclose((drawn[:, 2] - level) / rho, expected, atol=1e-5)
    np.testing.assert_allclose(vertices(film, "sheet")[:, 2], level, atol=1e-6)
    on_table = vertices(film, "boundary")[:, :2]
    np.testing.assert_allclose(reference.decision_function(on_table), 0, atol=2e-3)


def test_the_share_of_variance_is_that_of_the_drawn_balls():
    film, kernel = FILMS["projection"](at()), RBF(0.5)(RING_POINTS.X, RING_POINTS.X)
    share = f"{balls(film)[0].var(axis=0).sum() / (1 - kernel.mean()):.0%}"
    assert readouts_of(views.draw_projection(at()))["lift.projection.variance"] == share
    assert share in film.title


@pytest.mark.parametrize("name", FILMS)
def test_a_film_is_a_valid_figure_that_ends_on_its_traces(name):
    film = FILMS[name](at())
    go.Figure([actor.trace for actor in film.actors], film.layout)
    for actor in film.actors:
        for attribute, motion in actor.motions.items():
            assert 0 <= min(motion.progress) <= max(motion.progress) <= len(motion.poses) - 1
            assert attribute == "opacity" or motion.progress[-1] == len(motion.poses) - 1


# The kernel trick


def test_the_trick_is_written_out_for_the_two_picked_points():
    points = points_of([[1, 2], [3, -1], [-2, -2]], [1, -1, 1])
    x, z = (tuple(unit) for unit in points.frame.to_unit(points.X[:2]))
    moment = at(points, {"lift.x": x, "lift.z": z})
    assert list(readouts_of(trick.draw(moment)).values()) == pytest.approx([4, 4])
    rows = re.findall(r"^\| \$(.+)\$ \|.* (\S+) \|$", trick.worked(moment, "en"), re.MULTILINE)
    assert rows == [
        ("1", "1"),
        (r"\sqrt{2}\,x_1", "6"),
        (r"\sqrt{2}\,x_2", "−4"),
        ("x_1^2", "9"),
        (r"\sqrt{2}\,x_1x_2", "−12"),
        ("x_2^2", "4"),
    ]


def test_a_shortened_table_still_adds_up():
    points = points_of([[1, 0.5], [0.5, 1]], [1, -1])
    x, z = (tuple(unit) for unit in points.frame.to_unit(points.X))
    table = trick.worked(at(points, {"lift.x": x, "lift.z": z, "lift.power": 5}), "en")
    products = re.findall(r" ([\d.]+) \|$", table, re.MULTILINE)
    assert len(products) == 13
    assert "| 9 more |" in table
    assert sum(map(float, products)) == pytest.approx(2**5, rel=1e-3)


def test_the_rings_look_all_alike_at_the_least_gamma():
    assert gram.draw(at(RING_POINTS, {"model.gamma": 0.01})).note.key == "lift.gram.ones"


def test_the_gram_step_shows_the_kernel_of_every_pair():
    points = points_of([[0, 0], [0, 2], [1, 0]], [1, -1, 1])
    scene = Scene(points, {"model.gamma": 0.25})
    within, between = readouts_of(gram.draw(Moment(scene))).values()
    assert [within, between] == pytest.approx([np.exp(-0.25), np.exp([-1, -1.25]).mean()])
    heat = chart_of(open_page("lift", "gram", scene))["data"][0]["z"]
    shown = np.frombuffer(base64.b64decode(heat["bdata"]), heat["dtype"]).reshape(3, 3)
    np.testing.assert_allclose(-4 * np.log(shown), [[0, 1, 4], [1, 0, 5], [4, 5, 0]], atol=1e-5)


@pytest.mark.parametrize(("gamma", "note"), [(0.01, "ones"), (1.0, "reach"), (100.0, "identity")])
def test_a_featureless_gram_matrix_is_explained(gamma, note):
    moment = at(points_of([[0, 0], [1, 0]], [1, -1]), {"model.gamma": gamma})
    assert gram.draw(moment).note.key == f"lift.gram.{note}"


def test_the_explosion_counts_features_and_multiplications():
    scene = explosion.STEP.examples[0].apply(Scene(RING_POINTS))
    assert list(readouts_of(explosion.draw(Moment(scene))).values()) == [15_943_435_565, 787]
    written, by_kernel = chart_of(open_page("lift", "explosion", scene))["data"]
    assert written["y"] == [float(math.comb(784 + p, p)) for p in range(1, 11)]
    assert by_kernel["y"] == list(range(784, 794))


# Bumps


def test_the_errors_are_those_of_libsvm_on_the_same_split():
    moment = Moment(MOONS.apply(Scene()))
    X, y, held_out = moment.X, moment.y, bumps.every_third(moment.y)
    assert held_out[y > 0].sum() == held_out[y < 0].sum() == 20

    def mistakes(gamma):
        wrong = SVC(gamma=gamma, tol=1e-9).fit(X[~held_out], y[~held_out]).predict(X) != y
        return wrong[~held_out].sum(), wrong[held_out].sum()

    training, testing = readouts_of(bumps.draw(moment)).values()
    assert training.startswith(f"{mistakes(0.5)[0]} / 80")
    assert testing.startswith(f"{mistakes(0.5)[1]} / 40")
    curves = bumps.error_curves(moment)
    np.testing.assert_allclose(curves.T * [80, 40], [mistakes(gamma) for gamma in bumps.GAMMAS])
    assert curves[1].min() < min(curves[1, 0], curves[1, -1])  # the lesson's point
    assert curves[0, -1] == 0


def test_the_drawn_bumps_add_up_to_the_drawn_surface():
    film, formula = FILMS["bumps"](at()), bumps.draw(at()).formula.values
    slices = np.vstack([vertices(film, f"{side} bumps") for side in ("positive", "negative")])
    peaks, surface = slices.reshape(formula["count"], 2, -1, 3)[:, 0, 10], vertices(film, "cloth")
    total = RBF(formula["gamma"])(surface[:, :2], peaks[:, :2]) @ peaks[:, 2] + formula["b"]
    np.testing.assert_allclose(surface[:, 2], total, atol=1e-5)


# Awkward data

AWKWARD = {
    "constant": (XOR_CORNERS, SOFT | {"model.kernel": "linear"}),
    "coincident": (points_of([[1, 1], [1, 1]], [1, -1]), {}),
    "coincident, soft": (points_of([[1, 1], [1, 1]], [1, -1]), SOFT),
    "collinear": (points_of([[0, 0], [1, 1], [2, 2], [3, 3]], [1, -1, 1, -1]), {}),
    "overlap": (Preset("overlap", 60).points(), {"model.gamma": 0.01}),
    "narrow bumps": (points_of(1e4 * RING_POINTS.X, RING_POINTS.y), {"model.gamma": 100}),
    "tiny": (points_of(1e-5 * RING_POINTS.X, RING_POINTS.y), SOFT | {"model.C": 1e-3}),
    "degree 10": (RING_POINTS, {"model.kernel": "poly", "model.degree": 10}),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_data_give_a_picture_or_a_reason(case):
    moment = at(*AWKWARD[case])
    for step in STEPS:
        picture = step.draw(moment)
        assert picture.note or picture.readouts
    for make in FILMS.values():
        film = make(moment)
        if isinstance(film, Message):
            assert film.key.split(".")[-1] in ("constant", "not_separable", "too_close")
            continue
        json.dumps(film.as_json(), allow_nan=False)
        low, high = np.transpose([film.layout["scene"][f"{a}axis"]["range"] for a in "xyz"])
        assert ((low <= balls(film)[0]) & (balls(film)[0] <= high)).all()


def test_a_constant_model_is_explained_in_place_of_a_sheet():
    scene = Scene(*AWKWARD["constant"])
    assert "w = 0" in FILMS["paraboloid"](Moment(scene)).chapters[-1].caption
    app = open_page("lift", "height", scene)
    assert "w = 0" in app.info[0].value
    assert "w = 0" in board_of(app)["note"]


@pytest.mark.parametrize("step", [explicit.THROW, views.HEIGHT, views.PROJECTION])
def test_an_example_works_whatever_an_earlier_page_left_behind(step):
    left = Scene(settings={**SOFT, "model.C": 0.001, "model.kernel": "linear", "model.gamma": 100})
    for example in step.examples:
        after_others, alone = (step.draw(Moment(example.apply(s))) for s in (left, Scene()))
        assert readouts_of(after_others) == readouts_of(alone)
