from dataclasses import replace

import pytest
from playwright.sync_api import expect

from svmcore.ui.points import Preset
from svmcore.ui.scene import Scene
from svmcore.ui.share import link
from svmcore.ui.share.document import Shared
from tests.browser.driving import DESKTOP, coordinates, drag, point, settle

HEIGHTS = "(plot) => plot.data.find((trace) => trace.name === 'negative balls').z"


def open_stage(visit, server, query="", **options):
    page = visit(f"{server.url}/lift{query}", **options)
    page.locator("[data-testid=stage][data-frames]").wait_for()
    settle(page)
    return page, page.get_by_test_id("stage")


def redrawn(stage, action):
    before = stage.get_attribute("data-frames")
    action()
    expect(stage).not_to_have_attribute("data-frames", before)


def eye(stage):
    """Where the WebGL camera really is, whatever the layout asked for."""
    script = """async (plot) => {
      for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
      return plot._fullLayout.scene._scene.getCamera().eye;
    }"""
    return stage.locator(".plot").evaluate(script)


def heights(stage):
    return stage.locator(".plot").evaluate(HEIGHTS)


def test_the_camera_survives_playback_edits_and_reruns(visit, server):
    page, stage = open_stage(visit, server)
    for whole in (stage, page.get_by_test_id("board").locator(".plot")):
        box = whole.bounding_box()
        assert box["y"] + box["height"] <= DESKTOP["height"]

    home, flown = eye(stage), heights(stage)
    stage.locator(".view").hover()
    page.mouse.down()
    page.mouse.move(600, 480, steps=3)
    page.mouse.up()
    redrawn(stage, lambda: stage.locator(".view").press("ArrowLeft"))
    placed = pytest.approx(eye(stage))
    assert home != placed

    redrawn(stage, lambda: stage.get_by_role("slider").press("Home"))
    assert heights(stage) == [0] * len(flown)
    redrawn(stage, lambda: stage.get_by_role("slider").fill("0.3"))
    assert all(0 < now < end for now, end in zip(heights(stage), flown, strict=True))
    stage.get_by_role("button", name="Play").press("Enter")
    expect(stage.locator(".caption")).to_contain_text("slides between")
    assert eye(stage) == placed
    expect(stage).to_have_attribute("data-time", "1")
    assert eye(stage) == placed

    drag(page, point(page, 1), 12, -12)
    x1, x2 = coordinates(page, 1)
    assert x1**2 + x2**2 != pytest.approx(flown[0])
    page.wait_for_function(
        f"([plot, height]) => Math.abs(({HEIGHTS})(plot)[0] - height) < 1e-5",
        arg=[stage.locator(".plot").element_handle(), x1**2 + x2**2],
    )
    assert eye(stage) == placed

    page.get_by_text("中文").click()
    expect(stage.get_by_role("button", name="播放")).to_be_visible()
    assert eye(stage) == placed

    page.get_by_text("Gram 矩阵").click()
    page.locator(".stPlotlyChart .hm").wait_for()  # Streamlit's own plotly still works beside ours
    page.get_by_text("抛球", exact=True).click()
    page.locator("[data-testid=stage][data-frames]").wait_for()
    assert eye(stage) == placed


def test_reduced_motion_plays_stills_and_pause_holds_one(visit, server):
    page, stage = open_stage(visit, server, reduced_motion="reduce")
    stage.get_by_role("button", name="Play").click()
    expect(stage).to_have_attribute("data-time", "0.2")
    expect(stage).to_have_attribute("data-time", "0.45")
    stage.get_by_role("button", name="Pause").click()
    expect(stage.get_by_role("button", name="Play")).to_be_visible()
    frames = stage.get_attribute("data-frames")
    page.wait_for_timeout(500)
    assert stage.get_attribute("data-frames") == frames
    assert stage.get_attribute("data-time") in ("0.45", "0.72", "1")


def test_column_names_stand_as_text_by_their_own_axes(visit, server):
    names = ("<a href='x'>mass</a>", "%{y}")
    scene = Scene(replace(Preset("rings", 8).points(), axes=names))
    _, stage = open_stage(visit, server, f"?s={link.pack(Shared(scene))}")
    redrawn(stage, stage.get_by_role("button", name="Above").click)
    expect(stage.locator(".name")).to_have_text([*names, ""])
    view, across, along = (stage.locator(s).bounding_box() for s in (".view", ".x", ".y"))
    assert across["y"] > view["y"] + 0.9 * view["height"]
    assert along["x"] < view["x"] + 0.1 * view["width"]
