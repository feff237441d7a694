from pathlib import Path

from playwright.sync_api import expect

from svmcore.homework.textbook import TEXTBOOK
from svmcore.ui.lessons.homework import sheet
from svmcore.ui.scene import Scene
from svmcore.ui.share import link
from svmcore.ui.share.document import Shared
from tests.browser.driving import drag, point, readout, settle


def test_the_ratio_follows_a_point_while_it_is_held(server, visit):
    page = visit(f"{server.url}/vc")
    settle(page)
    before = readout(page, "vc.ratio").inner_text()
    drag(page, point(page, 0), 110, 25, release=False)
    expect(readout(page, "vc.ratio")).not_to_have_text(before)
    page.mouse.up()
    settle(page)


def test_a_link_carries_an_exercise_with_its_solution_hidden(server, visit):
    scene = sheet.with_statement(Scene(), TEXTBOOK["three_points"]).with_setting(sheet.HIDDEN, True)
    token = link.pack(Shared(scene.at_step("homework", "solution")))
    page = visit(f"{server.url}/homework?{link.PARAMETER}={token}")
    settle(page)

    def downloaded():
        with page.expect_download() as download:
            page.get_by_role("button", name="LaTeX").click()
        return Path(download.value.path()).read_text(encoding="utf-8")

    expect(page.locator("[data-point]")).to_have_count(3)
    expect(readout(page, "homework.w")).to_have_count(0)
    assert r"\alpha" not in downloaded()
    page.get_by_text("Hide the solution").click()
    expect(readout(page, "homework.w")).to_have_text("(1/2, 1/2)")
    settle(page)
    assert r"\alpha = \left(\tfrac{1}{4}, 0, \tfrac{1}{4}\right)" in downloaded()
    expect(page.locator(".katex-error")).to_have_count(0)
