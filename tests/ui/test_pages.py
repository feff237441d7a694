"""Every step of every lesson, in both languages and on awkward points."""

import json
import re
import runpy
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import numpy as np
import pytest

from svmcore.errors import SvmError
from svmcore.geometry.frame import Frame
from svmcore.ui import shell
from svmcore.ui.board import drawing
from svmcore.ui.board.payload import describe
from svmcore.ui.lessons.common import listed_points
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points, Preset, Upload
from svmcore.ui.scene import KERNEL, MARGIN, Scene
from tests.ui.app import ROOT, board_of, open_page, scene_of

LESSONS = shell.PAGES[:-1]
INCOMES = np.array([[22, 21e3], [25, 83e3], [31, 40e3], [35, 120e3], [41, 30e3], [46, 95e3]])
AWKWARD = {
    "empty": Points(np.zeros((0, 2)), np.zeros(0)),
    "one class": listed_points([(0, 0, 1), (1, 1, 1)]),
    "two points": listed_points([(0, 0, 1), (1, 1, -1)]),
    "coincident": listed_points([(1, 1, 1), (1, 1, -1)]),
    "collinear": listed_points([(x, x, 1 if x % 2 else -1) for x in (-2, -1, 0, 1)]),
    "xor": Preset("xor", 4, noise=0).points(),
    "unscaled": Points(INCOMES, np.array([-1.0, -1, 1, 1, -1, 1]), Frame.around(INCOMES)),
}
MODELS = [
    {},
    {"model.margin": "soft"},
    {"model.margin": "soft", "model.kernel": "poly", "model.degree": 10, "model.C": 1e4},
    {"model.kernel": "rbf", "model.gamma": 100},
    {"model.margin": "soft", "model.kernel": "rbf", "model.gamma": 0.01, "model.C": 1e-3},
]


@cache
def steps_of(page):
    with patch("svmcore.ui.shell.enter"), patch("svmcore.ui.lesson.show_lesson") as shown:
        runpy.run_path(str(ROOT / "pages" / f"{page}.py"))
    return shown.call_args.args


def walk(app, page, language):
    for step in steps_of(page):
        if len(steps_of(page)) > 1:
            app.pills(f"step_{language}").set_value(step.name).run()
        assert not app.exception, (step.key, app.exception[0].value, app.exception[0].stack_trace)
        yield step


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("page", LESSONS)
def test_every_step_renders_in_its_language(page, language):
    app = open_page(page, language=language)
    for step in walk(app, page, language):
        prose = " ".join(block.value for block in (*app.header, *app.markdown))
        assert bool(re.search("[一-鿿]", prose)) == (language == "zh"), step.key
        assert "<<" not in prose
        assert board_of(app)["language"] == language
        assert not app.warning, step.key


@pytest.mark.parametrize("points", ["empty", "coincident", "xor", "unscaled"])
@pytest.mark.parametrize("page", LESSONS)
def test_every_page_stands_on_awkward_points(page, points):
    app = open_page(page, scene=Scene(AWKWARD[points], MODELS[1]))
    for step in walk(app, page, "en"):
        board = board_of(app)
        shows_other_points = board["fixed"]
        assert board["shapes"] or board["note"] or board["readouts"] or shows_other_points, step.key


@pytest.mark.parametrize("points", AWKWARD)
@pytest.mark.parametrize("page", LESSONS)
def test_every_picture_is_finite_or_explained(page, points):
    for settings in MODELS:
        scene = Scene(AWKWARD[points], settings)
        for step in steps_of(page):
            try:
                picture = step.draw(Moment(scene, held=True))
            except SvmError as error:
                picture = drawing.failure(error, scene.points)
            sent = json.dumps(describe(picture, scene, picture.knobs, "zh"), allow_nan=False)
            assert not re.search(r"\bnan\b", sent), (step.key, settings)


def test_one_class_is_told_what_to_do_next():
    note = board_of(open_page("margin", scene=Scene(AWKWARD["one class"])))["note"]
    assert "Pick the other class" in note


@pytest.mark.parametrize(
    ("locale", "title"), [("zh-CN", "最宽的间隔带"), ("de", "The widest street")]
)
def test_the_language_follows_the_browser(locale, title):
    app = open_page("margin")
    del app.session_state["language"]
    app.context = {"locale": locale}
    assert app.run().title[0].value == title


def test_the_scene_follows_from_page_to_page():
    app = open_page("dual", scene=Scene().with_setting(KERNEL, "rbf").with_setting(MARGIN, "soft"))
    app.pills("preset_en").set_value("moons").run()
    app.slider("size_en").set_value(40).run()
    app.switch_page("pages/primal.py").run()
    assert len(board_of(app)["points"]) == 40
    assert (scene_of(app).points.preset.name, KERNEL(scene_of(app)), scene_of(app).C) == (
        "moons",
        "rbf",
        1,
    )


def test_the_rings_of_the_lift_page_open_the_next_page_with_a_kernel():
    app = open_page("lift").switch_page("pages/vc.py").run()
    assert app.pills("step_en").value == "kernel"
    assert board_of(app)["marks"]["ringed"]


def test_uploaded_classes_are_named_only_where_they_are_drawn():
    points = replace(Scene().points, classes=("ripe", "raw"), upload=Upload(24, 24, True))

    def captions(page):
        return " ".join(caption.value for caption in open_page(page, scene=Scene(points)).caption)

    assert "` ripe ` (+1)" in captions("margin")
    assert "Your data" not in captions("homework")
