from playwright.sync_api import expect

from tests.browser.driving import PHONE, settle


def test_on_a_phone_the_next_step_opens_at_its_words_with_the_board_below(server, visit):
    page = visit(f"{server.url}/primal", viewport=PHONE, has_touch=True, is_mobile=True)
    settle(page)
    page.get_by_role("radio", name="Hinge loss").tap()
    expect(page.locator("h2")).to_have_text("Slack is a loss function")
    page.get_by_role("button", name="Next: Path over C").tap()
    expect(page.get_by_role("heading", name="From soft to hard")).to_be_in_viewport()
    expect(page.get_by_role("radio", name="Path over C")).to_be_in_viewport(ratio=0.9)
    settle(page)
    parts = [
        "h2",
        ".st-key-body",
        ".st-key-try",
        "[data-testid=board]",
        ".katex-display",
        ".st-key-next_step",
    ]
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)


def test_choosing_a_page_closes_the_drawer(server, visit):
    page = visit(server.url, viewport=PHONE, has_touch=True, is_mobile=True)
    settle(page)
    page.get_by_test_id("stExpandSidebarButton").tap()
    link = page.get_by_role("link", name="Homework")
    link.tap()
    expect(page.locator("h1")).to_have_text("Work an exercise")
    expect(link).not_to_be_in_viewport()


def test_a_chart_follows_its_words_and_its_slider_stands_between_it_and_the_board(server, visit):
    page = visit(f"{server.url}/vc", viewport=PHONE, has_touch=True, is_mobile=True)
    settle(page)
    page.get_by_role("radio", name="Staircase").tap()
    parts = [".st-key-try", ".stPlotlyChart", "[data-knob='vc.d']", ".picture", ".readouts"]
    for part in parts:
        expect(page.locator(part)).to_be_visible()
    settle(page)
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
