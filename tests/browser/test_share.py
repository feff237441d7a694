import re
from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from svmcore.text import Message
from svmcore.ui.points import Points, Preset, Upload
from svmcore.ui.scene import COST, MARGIN, Scene
from svmcore.ui.share import document, link
from svmcore.ui.share.document import Shared
from tests.browser.driving import drag, point, serving, settle
from tests.browser.sharing import expect_points, link_of, open_menu, open_scene_file, points_on

SOFT = Scene(Preset("overlap").points()).with_setting(MARGIN, "soft").with_setting(COST, 12.5)


def in_address(page):
    page.wait_for_url(re.compile(r"\?s="))
    return link.unpack(page.url.partition("?s=")[2])


def numbers_on(page):
    return page.locator("[data-readout] dd").all_inner_texts()


def test_a_link_from_one_server_opens_the_same_scene_on_a_cold_one(server, visit):
    page = visit(
        f"{server.url}/primal?s={link.pack(Shared(SOFT))}",
        permissions=["clipboard-read", "clipboard-write"],
    )
    settle(page)
    page.get_by_role("radio", name=Message("primal.soft.tab").plain()).click()
    expect(page.locator("h2")).to_have_text(Message("primal.soft.title").plain())
    settle(page)
    drag(page, point(page, 3), 37, -21)
    rows, numbers = points_on(page), numbers_on(page)
    assert rows != SOFT.points.X.tolist()
    address = link_of(page)
    page.get_by_role("button", name="Copy link").click()
    assert page.evaluate("navigator.clipboard.readText()") == address
    assert address.startswith(f"{server.url}/primal?s=1.")

    with serving() as cold:
        reader = visit(address.replace(server.url, cold.url), locale="zh-CN")
        expect(reader.locator("h2")).to_have_text(Message("primal.soft.title").plain("zh"))
        assert points_on(reader) == rows
        assert numbers_on(reader) == numbers
        assert in_address(reader).scene.C == 12.5
        reader.close()


def test_the_address_follows_the_scene_without_filling_the_history(server, visit):
    page = visit(server.url)
    before = points_on(page)
    assert page.url == f"{server.url}/"
    entries = page.evaluate("history.length")
    for _ in range(3):
        drag(page, point(page, 0), 9, -9)
    rows = points_on(page)
    assert rows != before
    assert page.evaluate("history.length") == entries
    assert link_of(page).startswith(f"{server.url}/margin?s=")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Primal", exact=True).click()
    page.wait_for_url(re.compile(r"/primal\?s="))
    assert in_address(page).scene.points.X.tolist() == rows
    page.get_by_role("radio", name="中文").click()
    expect(page.locator("h1")).to_have_text("原问题")
    settle(page)
    page.reload()
    expect(page.locator("h1")).to_have_text("原问题")
    expect_points(page, rows)

    page.go_back()
    page.wait_for_url(re.compile(r"\d/\?s="))
    expect_points(page, rows)


def test_following_a_link_again_gives_the_original_scene(server, visit):
    address = f"{server.url}/primal?s={link.pack(Shared(SOFT.at_step('primal', 'soft')))}"
    page = visit(address)
    settle(page)
    drag(page, point(page, 0), 30, 30)
    page.wait_for_url(lambda now: now != address)
    page.goto(address)
    assert points_on(page) == SOFT.points.X.tolist()


def test_a_large_scene_travels_as_a_file_and_survives_a_reload(server, visit):
    X = np.random.default_rng(0).uniform(-3, 3, (500, 2))
    scene = SOFT.with_points(Points(X, np.sign(X[:, 0]))).at_step("primal", "soft")
    page = visit(server.url)
    settle(page)
    open_scene_file(page, document.write(Shared(scene, "primal")))
    page.wait_for_url(re.compile(r"/primal\?s="))
    expect_points(page, X.tolist())
    assert in_address(page).withheld == "size"

    page.reload()
    expect_points(page, X.tolist())
    expect(page.locator(".st-key-link_notice")).to_have_count(0)
    open_menu(page)
    expect(page.get_by_test_id("share-link")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a scene file").click()
    assert document.read(download.value.path().read_bytes()).scene.points.X.tolist() == X.tolist()


def test_own_data_stay_out_of_the_address_and_their_names_stay_text(server, visit):
    names = ("<img src=http://example.invalid/a>", "![](http://example.invalid/b) $x$")
    points = replace(SOFT.points, axes=names, classes=names, upload=Upload(24, 24, False))
    token = link.pack(Shared(SOFT.with_points(points).at_step("primal", "soft")))
    page = visit(f"{server.url}/primal?s={token}")
    settle(page)
    drag(page, point(page, 0), 12, 12)
    rows = points_on(page)
    expect(page.get_by_test_id("board")).to_contain_text(names[0])
    assert in_address(page).withheld == "upload"
    page.reload()
    expect_points(page, rows)

    private = link_of(page)
    page.get_by_text("Include my data").click()
    expect(page.get_by_test_id("share-link")).not_to_have_value(private)
    whole = page.get_by_test_id("share-link").input_value()
    assert link.unpack(whole.partition("?s=")[2]).scene.points.X.tolist() == rows
    assert in_address(page).withheld == "upload"

    reader = visit(private)
    assert points_on(reader) == Scene().points.X.tolist()
    reader.get_by_role("link", name="Upload the file").click()
    reader.wait_for_url(re.compile(r"/data\?s="))
