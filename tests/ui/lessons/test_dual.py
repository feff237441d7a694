import math

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from svmcore import Problem, solve
from svmcore.datasets import sample
from svmcore.ui.board.picture import Arrow, Curves
from svmcore.ui.lessons.dual import duality, multipliers, recovery, smo
from svmcore.ui.points import Preset
from svmcore.ui.scene import KERNEL, Scene
from tests.ui.app import readouts_of
from tests.ui.lessons.scenes import TEXTBOOK, picture_of, shapes_of, with_stick


def odd_case(name):
    example = next(each for each in multipliers.CONDITIONS.examples if each.key.endswith(name))
    return example.apply(Scene())


def test_alpha_is_on_the_points_and_the_objectives_meet():
    picture = picture_of(multipliers.WEIGHTS)
    readouts = readouts_of(picture)
    assert picture.marks.tags == {0: "0.5", 1: "0.5", 2: "1"}
    assert (readouts["model.primal"], readouts["model.dual"]) == approx((1, 1))
    assert picture.columns["model.column.margin"] == approx([1, 1, 1, 2])


def test_fines_grow_only_while_a_point_is_inside():
    scene = with_stick(TEXTBOOK, (1, 0), (2, 1))
    wide = picture_of(duality.LAGRANGIAN, scene, dual__half_width=math.sqrt(2), dual__price=4.0)
    assert list(readouts_of(wide).values()) == approx([0.25, 0.25 + 4 * 1.5, math.inf])
    narrow = picture_of(duality.LAGRANGIAN, scene, dual__half_width=0.5, dual__price=4.0)
    assert list(readouts_of(narrow).values()) == approx([2, 2, 2])


def test_the_optimum_lies_between_your_alpha_and_your_line():
    scene = with_stick(TEXTBOOK, (0.5, 0), (2.5, 2))
    alpha = {"dual__alpha_a": 0.25, "dual__alpha_b": 0.25, "dual__alpha_c": 1.4, "dual__alpha_d": 0}
    picture = picture_of(duality.SQUEEZE, scene, **alpha)
    assert picture.columns["model.column.alpha"] == approx([0.25, 0.25, 0.5, 0])
    assert list(readouts_of(picture).values()) == approx([4, 1, 0.75, 3.25])


@pytest.mark.parametrize("scene", [TEXTBOOK, Scene()])
def test_the_gap_can_be_closed(scene):
    picture = picture_of(duality.SQUEEZE, duality.SQUEEZE.examples[0].apply(scene))
    assert readouts_of(picture)["model.gap"] == 0


def test_touching_is_told_apart_from_supporting():
    picture = picture_of(multipliers.CONDITIONS, odd_case("touch"))
    assert [role.plain() for role in picture.columns["model.column.role"]][1] == "touching, α = 0"
    assert (list(picture.marks.ringed), picture.marks.lit) == ([0, 2], [1])


def test_a_second_alpha_is_shown_and_passes_the_same_check():
    first = picture_of(multipliers.CONDITIONS, odd_case("square"))
    second = picture_of(multipliers.CONDITIONS, odd_case("square"), dual__other_alpha=True)
    assert first.note.key == "dual.kkt.one_of_many"
    assert not np.allclose(first.marks.weights, second.marks.weights)
    assert float(readouts_of(second)["dual.kkt.worst"].replace("−", "-")) < 1e-12


def test_the_interval_of_b_is_named_and_drawn():
    picture = picture_of(multipliers.CONDITIONS, odd_case("interval"))
    assert picture.note.values == approx({"low": -0.4, "high": 0.25})  # w = (0.3, 0)
    ends = [curves.lines[0][0, 0] for curves in shapes_of(picture, Curves, "yours")]
    assert ends == approx([0.4 / 0.3, -0.25 / 0.3])


def test_w_and_b_are_rebuilt_term_by_term():
    assert list(readouts_of(picture_of(recovery.REBUILD, dual__terms=2)).values()) == approx(
        [-1, -1]
    )
    whole = picture_of(recovery.REBUILD)
    (total,) = shapes_of(whole, Arrow, "ink")
    assert (total.end - total.start) @ [1, 1] == approx(0)
    assert r"= -1 - (0) = -1" in whole.formula.markdown()
    offset = picture_of(recovery.REBUILD, Scene()).formula.values["offset"].values
    assert offset["label"] - offset["product"] == approx(offset["b"])


def test_the_bridge_is_as_long_as_the_street_is_wide():
    assert list(readouts_of(picture_of(recovery.NEAREST)).values()) == approx([math.sqrt(2)] * 2)


def test_a_kernel_can_be_swapped_in():
    xor = Scene(Preset("xor", 4, noise=0).points())
    picture = picture_of(multipliers.KERNELS, xor, model__kernel="rbf", model__gamma=0.1)
    assert readouts_of(picture)["model.margin"] == approx((1 - math.exp(-0.1 * 2.8**2)) / 2)
    assert r"\exp\bigl(-0.1" in picture.formula.markdown()


@pytest.mark.parametrize("settings", [{}, {"model__margin": "soft", "model__kernel": "rbf"}])
def test_smo_climbs_to_the_cvxpy_answer(settings):
    first = picture_of(smo.STEP, Scene(), **settings)
    last = picture_of(smo.STEP, Scene(), dual__smo_step=first.knobs[0].high, **settings)
    assert np.count_nonzero(first.marks.weights) == 2
    assert readouts_of(first)["model.dual"] < readouts_of(last)["model.dual"]
    assert readouts_of(last)["model.dual"] == approx(readouts_of(last)["dual.smo.optimum"])
    assert last.note.key == "dual.smo.done"


def test_an_example_does_not_inherit_the_small_C_of_an_earlier_one():
    left_behind = odd_case("interval")
    rings = picture_of(multipliers.KERNELS, multipliers.KERNELS.examples[0].apply(left_behind))
    assert len(rings.marks.ringed) < 30
    overlap = recovery.NEAREST.examples[1].apply(left_behind)
    caps = [
        readouts_of(picture_of(recovery.NEAREST, overlap, **settings))["dual.nearest.cap"]
        for settings in ({}, {"model__C": 0.05})
    ]
    assert caps[1] < 0.8 * caps[0]


def test_early_steps_offer_kernels_only_once_one_has_been_chosen():
    def offers_kernels(scene):
        return any(
            knob.name == KERNEL.name and knob.shown_if(scene)
            for knob in multipliers.CONDITIONS.knobs
        )

    assert not offers_kernels(odd_case("square"))
    lifted = Scene().with_setting(KERNEL, "rbf")
    square = multipliers.CONDITIONS.examples[1].apply(lifted)
    assert offers_kernels(square)
    assert KERNEL(square) == "linear"


def test_the_libraries_really_report_these_numbers():
    X, y = sample("blobs")
    shown = {}
    exec(recovery.library_names(solve(Problem(X, y, C=10))), shown)
    peer = SVC(C=10, kernel="linear", tol=1e-9).fit(X, y)
    for name in ("support_", "dual_coef_", "coef_", "intercept_"):
        assert np.array(shown[name]) == approx(getattr(peer, name), rel=1e-3)
    assert shown["rho"] == approx(-peer.intercept_[0], rel=1e-3)
    assert list(readouts_of(picture_of(recovery.LIBRARIES)).values()) == approx([-1, 1])
