"""The Share menu and the arrival by a link, in the real app without a browser."""

from dataclasses import replace

import numpy as np
import pytest

from svmcore.text import Message
from svmcore.ui.lessons.homework.sheet import HIDDEN
from svmcore.ui.points import Points, Preset, Upload
from svmcore.ui.scene import MARGIN, Scene
from svmcore.ui.share import document, link
from svmcore.ui.share.document import Shared
from tests.ui.app import board_of, open_page, scene_of
from tests.ui.share.visits import follow, linked, sent, with_menu_open
from tests.ui.strangers import facts_of

SOFT = Scene(Preset("overlap").points()).with_setting(MARGIN, "soft")
NAMES = ("![](http://example.invalid/a.png)", "$x$ **salary**")
PRIVATE = SOFT.with_points(replace(SOFT.points, axes=NAMES, upload=Upload(24, 24, False)))


def test_the_link_names_the_page_and_the_step_on_show():
    app = with_menu_open(open_page("margin", scene=SOFT))
    assert sent(app, "path").startswith("margin?s=1.")
    assert linked(app).scene.steps == {"margin": app.session_state["step_en"]}
    assert facts_of(linked(app).scene)[:2] == facts_of(SOFT)[:2]


def test_an_untouched_scene_leaves_the_address_bare():
    assert sent(open_page("primal"), "token") is None


def test_an_upload_enters_the_link_by_choice_and_the_address_never():
    app = with_menu_open(open_page("primal", scene=PRIVATE))
    assert linked(app).withheld == "upload"
    assert any(all(f"` {name} `" in caption.value for name in NAMES) for caption in app.caption)

    app.checkbox("share_upload_en").check()
    with_menu_open(app)
    assert linked(app).scene.points.axes == NAMES
    assert link.unpack(sent(app, "token")).withheld == "upload"

    another = replace(PRIVATE.points, upload=Upload(24, 24, False))
    app.session_state["history"].show(PRIVATE.with_points(another))
    assert linked(with_menu_open(app)).withheld == "upload"


def test_a_link_without_its_data_brings_the_settings_and_asks_for_the_file():
    app = follow(link.pack(Shared.of(PRIVATE)))
    assert scene_of(app).settings == PRIVATE.settings
    assert app.info[0].value == Message("share.withheld.upload").markdown()
    assert not app.button("dismiss").click().run().info


@pytest.mark.parametrize(
    ("token", "reason"),
    [("", "damaged"), (link.pack(Shared(SOFT))[:-20], "damaged"), ("7.abc", "newer")],
    ids=["empty", "cut", "newer"],
)
def test_a_bad_link_gets_a_message_and_a_working_page(token, reason):
    app = follow(token, "zh")
    assert Message(f"share.{reason}").plain("zh") in app.warning[0].value
    assert len(board_of(app)["points"]) == len(Scene().points)


def test_a_large_scene_is_offered_as_a_file():
    many = Points(np.random.default_rng(0).uniform(-3, 3, (500, 2)), np.ones(500))
    app = with_menu_open(open_page("primal", scene=Scene(many)))
    assert sent(app, "path") is None
    assert "8,000" in app.info[0].value


def test_a_bad_file_leaves_the_scene_alone():
    app = with_menu_open(open_page("primal", scene=SOFT))
    cut = document.write(Shared(Scene()))[:-9]
    app.file_uploader("scene_file_0").set_value(("scene.json", cut, "application/json"))
    with_menu_open(app)
    assert app.warning[0].value == Message("share.not_a_scene").markdown()
    assert scene_of(app) is SOFT


def test_a_homework_link_keeps_its_solution_hidden():
    exercise = Scene(settings={"homework.points": "0, 0, -1\n7, 0, +1"}).at_step(
        "homework", "solution"
    )

    def maths_for(scene):
        sender = with_menu_open(open_page("homework", scene=scene))
        reader = follow(sent(sender, "path").partition("?s=")[2], page="homework")
        return "".join(text.value for text in [*reader.markdown, *reader.latex])

    assert "{2}{7}" in maths_for(exercise)  # w = (2/7, 0)
    assert "{2}{7}" not in maths_for(exercise.with_setting(HIDDEN, True))
