"""The board's gestures, by mouse, touch and keyboard."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from svmcore import Problem, solve
from svmcore.text.formats import number
from tests.browser.driving import (
    PHONE,
    centre_of,
    coordinates,
    drag,
    point,
    readout,
    serving,
    settle,
)


@pytest.fixture
def page(visit, server):
    opened = visit(f"{server.url}/primal")
    settle(opened)
    return opened


def points_on(page):
    return page.locator("[data-point]")


def true_margin(page):
    rows = points_on(page).evaluate_all(
        "(nodes) => nodes.map(({ dataset }) => [+dataset.x, +dataset.y, +dataset.label])"
    )
    return number(solve(Problem([row[:2] for row in rows], [row[2] for row in rows])).margin)


def test_a_cold_server_opens_any_page_by_its_address(visit):
    with serving() as cold:
        page = visit(f"{cold.url}/dual")
        settle(page)
        expect(page.get_by_role("link", name="Your data")).to_be_visible()
        expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)
        for address in ("/margin", "/"):
            page.goto(cold.url + address)
            expect(page.get_by_role("heading", level=1)).to_have_text("The widest street")
            expect(page.get_by_text("Page not found")).to_have_count(0)


def test_the_answer_follows_the_hand_and_a_drag_is_undone_whole(page):
    start, before = coordinates(page, 0), true_margin(page)
    drag(page, point(page, 0), -50, 20, release=False)
    held = true_margin(page)
    assert held != before
    expect(readout(page, "model.margin")).to_have_text(held)
    expect(page.locator(".katex-display")).to_have_css("opacity", "0.3")
    page.mouse.up()
    settle(page)
    expect(page.locator(".katex-display")).to_have_css("opacity", "1")
    page.locator("[data-tool=undo]").click()
    expect(readout(page, "model.margin")).to_have_text(before)
    assert coordinates(page, 0) == start
    page.keyboard.press("Control+Shift+z")
    expect(readout(page, "model.margin")).to_have_text(held)


def test_add_relabel_and_delete_by_mouse(page):
    frame = page.locator(".axes rect").bounding_box()
    page.locator("[data-tool=negative]").click()
    page.mouse.click(frame["x"] + frame["width"] / 12, frame["y"] + frame["height"] * 11 / 12)
    expect(point(page, 24)).to_have_attribute("data-label", "-1")
    assert coordinates(page, 24) == pytest.approx((-2.5, -2.5), abs=0.03)
    page.mouse.dblclick(*centre_of(point(page, 24)))
    expect(page.locator(".note")).to_contain_text("Not separable")
    page.mouse.click(*centre_of(point(page, 24)), button="right")
    expect(points_on(page)).to_have_count(24)
    expect(readout(page, "model.margin")).to_have_text(true_margin(page))


def test_keyboard_alone(page):
    x, y = coordinates(page, 0)
    point(page, 0).focus()
    page.keyboard.press("Shift+ArrowLeft")
    assert coordinates(page, 0) == pytest.approx((x - 0.3, y))
    expect(readout(page, "model.margin")).to_have_text(true_margin(page))
    page.keyboard.press("n")
    expect(point(page, 1)).to_be_focused()
    page.keyboard.press("f")
    expect(point(page, 1)).to_have_attribute("data-label", "1")
    page.keyboard.press("Delete")
    page.keyboard.press("a")
    settle(page)
    assert coordinates(page, 23) == (0, 0)


def test_a_finger_drags_a_point_without_scrolling(visit, server):
    page = visit(f"{server.url}/primal", viewport=PHONE, has_touch=True, is_mobile=True)
    settle(page)
    (x, y), (_, height) = centre_of(point(page, 0)), coordinates(page, 0)
    screen = page.context.new_cdp_session(page)
    for kind, lift in [("Start", 0), ("Move", 20), ("Move", 40)]:
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y - lift}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)
    assert coordinates(page, 0)[1] > height + 0.5
    assert centre_of(point(page, 0)) == pytest.approx((x, y - 40), abs=2)
    expect(readout(page, "model.margin")).to_have_text(true_margin(page))


def test_a_slider_redraws_while_it_is_held(page):
    page.locator("[data-option=soft]").click()
    slider = page.locator("[data-knob='model.C'] input")
    box = slider.bounding_box()
    settle(page)
    before = readout(page, "model.margin").inner_text()
    page.mouse.move(box["x"] + 0.43 * box["width"], box["y"] + 12)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 12, steps=4)
    expect(readout(page, "model.margin")).not_to_have_text(before)
    expect(page.get_by_test_id("board")).to_have_attribute("data-settled", "false")


def test_the_table_takes_typed_and_pasted_points_and_is_linked(page):
    table = page.get_by_test_id("points-table")
    table.get_by_text("Table of points").click()
    page.mouse.move(*centre_of(point(page, 2)))
    expect(table.locator("tr.hovered")).to_have_attribute("data-row", "2")
    table.locator("[data-row='3'] th").hover()
    expect(point(page, 3)).to_have_class(re.compile("hovered"))

    table.locator("[data-row='0'] input").first.fill("1.23456789")
    page.keyboard.press("Enter")
    settle(page)
    assert coordinates(page, 0)[0] == 1.23456789

    table.get_by_text("Paste points").click()
    table.locator("textarea").fill("0, 0, -1\n2, oops, 1")
    table.get_by_role("button", name="Replace the points").click()
    expect(page.locator(".note.refused")).to_contain_text("oops")
    expect(points_on(page)).to_have_count(24)
    table.locator("textarea").fill("0\t0\t-1\n2\t2\t-1\n2\t0\t1\n3\t0\t1")
    table.get_by_role("button", name="Replace the points").click()
    expect(readout(page, "model.margin")).to_have_text("0.7071")


def test_the_stick_has_handles_and_a_player_plays(visit, server):
    page = visit(server.url)
    settle(page)
    before = float(readout(page, "margin.yours").inner_text())
    drag(page, page.locator("[data-handle='margin.stick_end']"), 90, 0)
    assert float(readout(page, "margin.yours").inner_text()) > before
    page.get_by_text("No free lunch").click()
    page.locator("[data-tool=play]").click()
    expect(readout(page, "margin.lunch.widest")).to_have_text("12 / 24")


def test_the_svg_download_stands_alone(page):
    with page.expect_download() as download:
        page.locator("[data-tool=download]").click()
    drawing = ElementTree.parse(download.value.path())
    bodies = drawing.findall(".//*[@data-point]/{*}path")
    assert len(bodies) == 24
    assert len({body.get("fill") for body in bodies}) == 2
