"""Dragging over a slow network, a dropped connection and a server that restarts."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from svmcore import Problem, solve
from svmcore.text.formats import number
from svmcore.ui.scene import Scene
from tests.browser.driving import centre_of, drag, free_port, point, readout, serving, settle
from tests.browser.relay import relayed
from tests.browser.sharing import expect_points, points_on

START = Scene().points


def margin_of(rows):
    return number(solve(Problem(rows, START.y)).margin)


SUPPORT = int(next(row for row in solve(Problem(START.X, START.y)).support if START.y[row] > 0))


def expect_the_right_answer(page):
    rows = points_on(page)
    assert margin_of(rows) != margin_of(START.X)
    expect(readout(page, "model.margin")).to_have_text(margin_of(rows))
    return rows


def expect_connection(page, is_up):
    connected = page.locator("[data-testid=stApp][data-test-connection-state=CONNECTED]")
    expect(connected).to_have_count(int(is_up), timeout=90_000)


@pytest.fixture
def relay(server):
    with relayed(urlsplit(server.url).port) as network:
        yield network


def test_with_150_ms_of_delay_the_point_keeps_up_and_the_answer_is_right(relay, visit):
    page = visit(f"{relay.url}/primal")
    settle(page)
    relay.delay = 0.15
    x, y = centre_of(point(page, SUPPORT))
    drag(page, point(page, SUPPORT), 0, 0, release=False)
    for step in range(1, 16):
        page.mouse.move(x - 2 * step, y + step)
        if step > 3:  # past the few pixels that tell a drag from a click
            expected = x - 2 * step, y + step
            assert centre_of(point(page, SUPPORT)) == pytest.approx(expected, abs=1.5)
    expect(readout(page, "model.margin")).not_to_have_text(margin_of(START.X))
    page.mouse.up()
    expect_the_right_answer(page)


def test_a_drag_that_ends_while_the_connection_is_down_is_not_lost(relay, visit):
    page = visit(f"{relay.url}/primal")
    settle(page)
    relay.delay = 0.15
    x, y = centre_of(point(page, SUPPORT))
    drag(page, point(page, SUPPORT), -10, 5, release=False)
    relay.drop()
    expect_connection(page, is_up=False)
    page.mouse.move(x - 30, y + 20, steps=4)
    page.mouse.up()
    assert centre_of(point(page, SUPPORT)) == pytest.approx((x - 30, y + 20), abs=1.5)
    relay.is_up = True
    expect_connection(page, is_up=True)
    expect_the_right_answer(page)
    assert centre_of(point(page, SUPPORT)) == pytest.approx((x - 30, y + 20), abs=1.5)


def test_an_open_page_goes_on_with_its_scene_after_the_server_restarts(visit):
    port = free_port()
    with serving(port=port) as first:
        page = visit(f"{first.url}/primal")
        settle(page)
        drag(page, point(page, SUPPORT), -20, 10)
        rows = expect_the_right_answer(page)
        page.wait_for_url("**/primal?s=*")
    expect_connection(page, is_up=False)
    with serving(port=port):
        expect_connection(page, is_up=True)
        expect_points(page, rows)
        drag(page, point(page, SUPPORT), -10, 5)
        assert expect_the_right_answer(page) != rows
        expect(page.locator("[data-tool=undo]")).to_have_attribute("aria-disabled", "false")
        page.locator("[data-tool=undo]").click()
        expect_points(page, rows)
        page.close()
