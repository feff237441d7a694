"""The lecture in the manual, from its own links, on a 1366 x 768 projector."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, ROOT, readout, settle

MANUAL = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
LINKS = dict(re.findall(r"^\[(\w+)\]: http://localhost:8501(\S+)", MANUAL, re.MULTILINE))
NEEDED = ".controls, .readouts, .note, .st-key-try, .st-key-onward"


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


def test_next_keeps_its_place_and_covers_no_step(visit, server):
    page = visit(server.url + LINKS["program"])
    settle(page)
    onward = page.locator(".st-key-next_step button:visible")
    top = onward.bounding_box()["y"]
    onward.click()
    expect(onward).to_contain_text("Matrices")
    assert onward.bounding_box()["y"] == top
    page.get_by_role("radio", name="Path over C").click()
    expect(page.locator(".st-key-onward").get_by_role("link")).to_be_visible()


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
