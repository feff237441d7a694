"""A student who reads Chinese on a phone."""

import pytest
from playwright.sync_api import expect

from svmcore.homework.textbook import TEXTBOOK
from svmcore.ui.lessons.homework import sheet
from svmcore.ui.scene import KERNEL, MARGIN, Scene
from svmcore.ui.share import link
from svmcore.ui.share.document import Shared
from tests.browser.driving import PHONE, readout, settle


@pytest.fixture
def open_step(server, visit):
    def open_it(key, scene=None):
        name, step = key.split(".")
        token = link.pack(Shared((scene or Scene()).at_step(name, step)))
        url = f"{server.url}/{name}?{link.PARAMETER}={token}"
        page = visit(url, viewport=PHONE, has_touch=True, is_mobile=True, locale="zh-CN")
        settle(page)
        return page

    return open_it


def test_a_wrong_alpha_is_judged_in_view(open_step):
    page = open_step("homework.check", sheet.with_statement(Scene(), TEXTBOOK["three_points"]))
    page.get_by_label("你的 α").fill("α1＝1/4，α3＝1/2")
    page.get_by_role("button", name="检查", exact=True).tap()
    expect(page.get_by_text("请检查点 3")).to_be_in_viewport(ratio=1)


def test_a_link_to_a_late_step_shows_which_step_it_is(open_step):
    page = open_step("lift.trick")
    expect(page.get_by_role("radio", name="核技巧")).to_be_in_viewport(ratio=0.9)


def test_the_circle_grows_by_touch_and_by_key(open_step):
    page = open_step("primal.space")
    radius = page.locator("[data-knob='primal.radius']")
    radius.get_by_role("button", name="前进一步").tap()
    expect(radius).to_contain_text("7 / 10")
    radius.get_by_role("slider").press("End")
    expect(readout(page, "primal.space.broken")).to_have_text("0")


@pytest.mark.parametrize(
    ("key", "scene", "part"),
    [
        ("primal.code", None, "pre"),
        ("dual.kkt", Scene(settings={MARGIN.name: "soft", KERNEL.name: "rbf"}), ".scroller"),
        ("homework.solution", sheet.with_statement(Scene(), TEXTBOOK["xor_rbf"]), ".katex-display"),
    ],
    ids=["code", "table", "formulas"],
)
def test_nothing_scrolls_sideways(open_step, key, scene, part):
    parts = open_step(key, scene).locator(part)
    expect(parts.first).to_be_visible()
    hidden = parts.evaluate_all("(all) => all.map((node) => node.scrollWidth - node.clientWidth)")
    assert max(hidden) <= 2
