"""The lecture in the manual, from its own links, on a 1366 x 768 projector."""

import re
from dataclasses import replace
from itertools import product

import pytest
from playwright.sync_api import expect

from svmcore.ui.scene import Scene
from svmcore.ui.share import link
from svmcore.ui.share.document import Shared
from tests.browser.driving import DESKTOP, ROOT, readout, settle

MANUAL = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
LINKS = dict(re.findall(r"^\[(\w+)\]: http://localhost:8501(\S+)", MANUAL, re.MULTILINE))
NEEDED = ".controls, .readouts, .note, .st-key-try, .st-key-next_step"


@pytest.mark.parametrize("name", ["squeeze", "kkt", "smo", "throw"])
def test_the_fullest_screens_need_no_scrolling(visit, server, name):
    page = visit(server.url + LINKS[name])
    settle(page)
    expect(page.locator(".katex-display:visible")).to_be_in_viewport(ratio=0.99)
    bottoms = page.locator(NEEDED).evaluate_all(
        "(all) => all.map((node) => node.getBoundingClientRect().bottom)"
    )
    assert len(bottoms) == len(NEEDED.split(","))
    assert max(bottoms) <= DESKTOP["height"]


def test_enter_on_next_walks_through_every_layout_and_on_to_the_next_page(visit, server):
    page = visit(server.url + LINKS["program"])
    settle(page)
    onward = page.locator(".st-key-next_step button:visible")
    top = onward.bounding_box()["y"]
    onward.focus()
    for step in page.locator("[class*=st-key-step_] button").all()[1:]:
        page.keyboard.press("Enter")
        expect(step).to_be_checked()
        settle(page)
        assert onward.bounding_box()["y"] == top
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("The dual problem")


def test_buttons_stay_under_the_pointer_when_the_formula_above_them_shrinks(visit, server):
    page = visit(server.url + LINKS["throw"])
    settle(page)
    page.get_by_role("radio", name="Two throws").click()
    button = page.get_by_role("button", name="XOR, paraboloid")
    expect(button).to_be_visible()
    settle(page)
    before = button.bounding_box()
    button.click()
    expect(page.locator(".note")).to_contain_text("Not separable")
    settle(page)
    assert button.bounding_box() == before


def test_controls_hold_still_when_the_readouts_go(visit, server):
    page = visit(f"{server.url}/lift")
    settle(page)
    page.get_by_role("radio", name="Height view").click()
    linear = page.locator("[data-option=linear]")
    expect(linear).to_be_visible()
    settle(page)
    expect(readout(page, "model.margin")).to_be_visible()
    before = linear.bounding_box()
    linear.click()  # no line parts the rings
    expect(readout(page, "model.margin")).to_have_count(0)
    assert linear.bounding_box() == before


def test_the_tools_show_long_class_names_whole_and_say_what_a_tap_does(visit, server):
    names = ("Iris versicolor (northern form)", "Iris virginica")
    scene = Scene(replace(Scene().points, classes=names))
    page = visit(f"{server.url}/primal?s={link.pack(Shared(scene))}")
    settle(page)
    is_whole = "(s) => s.scrollWidth <= s.clientWidth && s.scrollHeight <= s.clientHeight + 1"
    assert [name.evaluate(is_whole) for name in page.locator(".modes span").all()] == [True, True]
    page.get_by_role("button", name="Delete points").click()
    expect(page.locator(".hint")).to_have_text("Tap a point to delete it.")


TRICK_ON_BLOBS = f"/lift?s={link.pack(Shared(Scene().at_step('lift', 'trick')))}"


@pytest.mark.parametrize(
    ("address", "count"),
    [(LINKS["squeeze"], 4), (LINKS["kkt"], 3), (TRICK_ON_BLOBS, 2)],
    ids=["squeeze", "kkt", "trick"],
)
def test_no_tag_is_written_over_a_point_or_a_handle(visit, server, address, count):
    page = visit(server.url + address)
    settle(page)
    boxes = "(all) => all.map((node) => node.getBoundingClientRect())"
    tags = page.locator(".tag:not(:empty)").evaluate_all(boxes)
    points = page.locator(".points path, .handles rect").evaluate_all(boxes)
    assert len(tags) == count
    for tag, point in product(tags, points):
        x, y = point["x"] + point["width"] / 2, point["y"] + point["height"] / 2
        assert not (tag["left"] < x < tag["right"] and tag["top"] < y < tag["bottom"])
