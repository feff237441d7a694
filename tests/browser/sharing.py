"""Reading a scene off the screen, and the Share menu."""

from playwright.sync_api import expect

from tests.browser.driving import settle


def points_on(page):
    settle(page)
    read = "all => all.map((node) => [Number(node.dataset.x), Number(node.dataset.y)])"
    return page.locator("[data-point]").evaluate_all(read)


def expect_points(page, rows):
    expect(page.locator("[data-point]")).to_have_count(len(rows))
    page.wait_for_function(
        """([nodes, rows]) => nodes.every(({ dataset: { x, y } }, k) =>
            Number(x) === rows[k][0] && Number(y) === rows[k][1])""",
        arg=[page.locator("[data-point]").element_handles(), rows],
    )
    settle(page)


def open_menu(page):
    page.locator("[class*=st-key-share_] [data-testid=stPopoverButton]:visible").click()
    page.locator("[data-testid=stPopoverBody] input[type=file]").wait_for(state="attached")


def link_of(page):
    open_menu(page)
    return page.get_by_test_id("share-link").input_value()


def open_scene_file(page, content):
    open_menu(page)
    file = {"name": "scene.json", "mimeType": "application/json", "buffer": content}
    page.locator("[data-testid=stPopoverBody] input[type=file]").set_input_files(file)
