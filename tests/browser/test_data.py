"""From an upload to the lessons, and from an upload to a downloaded prediction."""

import csv
import io

from playwright.sync_api import expect

from svmcore.tables import read_like, sample_csv
from svmcore.workbench.model_file import load_model
from svmcore.workbench.scoring import score_table
from tests.browser.driving import coordinates, drag, point, serving, settle
from tests.ui.data.driver import flowers


def upload(page, box, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator(f".st-key-data_upload_{box} input").set_input_files(file)


def open_view(page, name):
    page.locator("[class*=st-key-data_view] button").filter(has_text=name).click()


def go_to(page, name):
    page.locator(f"[data-testid=stTopNavLink][href$='/{name}']").click()
    page.wait_for_url(f"**/{name}*")


def download(page, name):
    with page.expect_download() as started:
        page.locator(f".st-key-download_{name} button").click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_on_a_cold_server_an_upload_is_dragged_through_every_lesson_and_is_still_there(visit):
    without_header = sample_csv("iris").partition(b"\n")[2] + b"\n"
    with serving() as cold:
        page = visit(f"{cold.url}/data")
        upload(page, "file", "iris.data", without_header)
        expect(page.get_by_text("Majority baseline")).to_be_visible()
        open_view(page, "To the lessons")
        page.get_by_role("button", name="Open in the lessons").click()
        settle(page)
        expect(page.locator("[data-point]")).to_have_count(100)
        expect(page.get_by_test_id("board")).to_contain_text("c3")

        before = coordinates(page, 98)
        drag(page, point(page, 98), 25, 25)
        moved = coordinates(page, 98)
        assert moved != before

        for lesson in ("dual", "lift", "vc", "primal"):
            heading = page.locator("h1").inner_text()
            go_to(page, lesson)
            expect(page.locator("h1")).not_to_have_text(heading)
            settle(page)
            expect(page.get_by_text("Your data, with each column standardised.")).to_be_visible()
            assert coordinates(page, 98) == moved

        go_to(page, "data")
        expect(page.get_by_text("In use: iris.data")).to_be_visible()
        assert "Traceback" not in cold.log.read_text()
        assert "setosa" not in cold.log.read_text()


def test_from_upload_through_tuning_to_a_downloaded_prediction_file(server, visit):
    page = visit(f"{server.url}/data")
    upload(page, "file", "flowers.csv", flowers(150))
    expect(page.get_by_text("Majority baseline")).to_be_visible()
    upload(page, "file", "photo.png", bytes(range(256)))
    expect(page.get_by_text("could not be used")).to_be_visible()
    expect(page.get_by_text("In use: flowers.csv")).to_be_visible()

    open_view(page, "Tune")
    page.get_by_role("button", name="Start tuning").click()
    expect(page.get_by_text("Nested 5-fold cross-validation")).to_be_visible()

    open_view(page, "Predict")
    new = "备注,WIDTH,length,depth\n=1+1,10.0,2,5\n早,29,7.5,5\n".encode()
    upload(page, "second", "new.csv", new)
    name, predictions = download(page, "predictions")
    assert name == "new-predictions.csv"
    header, first, second = csv.reader(io.StringIO(predictions.decode("utf-8-sig")))
    assert header == ["备注", "WIDTH", "length", "depth", "prediction"]
    assert first == ["'=1+1", "10.0", "2", "5", "alba"]
    assert second == ["早", "29", "7.5", "5", "rubra"]

    open_view(page, "Save")
    model = load_model(download(page, "model")[1])
    assert score_table(model, read_like(new, model.schema)).to_csv() == predictions


def test_tuning_draws_as_it_goes_and_can_be_cancelled(server, visit):
    page = visit(f"{server.url}/data")
    upload(page, "file", "many.csv", flowers(30_000))
    open_view(page, "Tune")
    page.get_by_role("button", name="Start tuning").click()
    page.get_by_role("button", name="Go ahead anyway").click()
    expect(page.locator(".textpoint").filter(has_text=".").first).to_be_visible()
    page.locator(".st-key-cancel_data_tune button").click()
    expect(page.locator(".st-key-again_data_tune button")).to_be_visible()
