import re

import numpy as np
import pytest

from svmcore.tables import read_table
from svmcore.workbench import cost
from svmcore.workbench.examples import select_examples
from svmcore.workbench.explain import explain_row
from svmcore.workbench.model_file import dump_model
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import train
from tests.ui.data.driver import DataPage, flowers

VIEWS = ("table", "tune", "predict", "save", "lessons", "result")
QUESTIONS = ("boundary", "columns", "margins", "row", "suspects", "capacity")


def run_on(data, **settings):
    return train(select_examples(read_table(data)), Settings(**settings))


def percent(share):
    return f"{share:.1%}"


def test_the_first_result_needs_no_click_and_follows_the_controls():
    page = DataPage(flowers())
    assert page.metrics["Accuracy"] == percent(run_on(flowers()).validation.accuracy)
    assert page.metrics["Majority baseline"] == "33.3%"
    assert list(page.app.dataframe[-1].value.columns) == ["length", "width", "depth", "species"]

    before = page.metrics["Accuracy"]
    page.choose("gamma", 500.0).choose("scale", "none")
    expected = run_on(flowers(), gamma=500.0, scale="none").validation
    assert page.metrics["Accuracy"] == percent(expected.accuracy) != before
    assert page.charts[0]["data"][0]["text"] == expected.confusion.tolist()
    assert page.choose("C", None).choose("gamma", None).desk.settings == Settings(scale="none")


def test_a_sample_opens_with_one_click():
    page = DataPage().click("sample_iris")
    assert float(page.metrics["Accuracy"].rstrip("%")) > 94


def test_an_upload_survives_a_change_of_page_and_is_its_visitors_alone():
    page = DataPage(flowers()).choose("kernel", "linear")
    before = page.metrics
    page.go("margin").go("data")
    assert page.metrics == before
    assert "In use: ` flowers.csv `" in page.text
    assert DataPage().desk.loaded is None

    page.click("drop_file")
    assert page.desk.loaded is None
    assert not page.app.session_state["jobs"]


def test_a_refused_file_leaves_the_earlier_one_loaded():
    page = DataPage(flowers())
    before = page.metrics
    page.upload(b"\x00\x01\x02" * 50, name="photo.png")
    assert re.search(r"photo\.png.*binary", page.app.error[0].value)
    assert page.metrics == before
    page.upload(None)
    assert not page.app.error
    assert page.metrics == before


def test_a_refused_file_can_be_read_another_way():
    page = DataPage(b"x,y\n" + b"1,2,a\n1,3,b\n" * 5)
    assert "Row 2 has 3 cells" in page.app.error[0].value
    page.choose("refused_file_header", False)
    assert not page.app.error
    assert page.desk.loaded.table.names == ("c1", "c2", "c3")


def test_each_assumption_is_shown_and_can_be_changed():
    page = DataPage(flowers(header=None).replace(b",", b";")).choose("view", "table")
    shown = [page.widget(f"reading_{name}").value for name in ("encoding", "separator", "header")]
    assert shown == ["utf-8", ";", False]
    page.choose("ignored", ["c3"])
    assert page.desk.loaded.examples.roles.features == ("c1", "c2")
    page.choose("texts", ["c1", "c4"])
    assert page.widget("ignored").value == ["c1", "c3"]
    page.choose("ignored", [])
    assert page.desk.loaded.examples.roles.categorical == ("c1",)
    assert page.choose("reading_header", True).desk.loaded.table.rows == 59


def test_a_bad_label_is_explained_beside_the_table_and_can_be_changed_back():
    page = DataPage(flowers()).choose("label", "width")
    assert "looks like a measurement" in page.app.warning[0].value
    assert len(page.app.dataframe[0].value) == 60
    assert "Accuracy" in page.choose("label", "species").metrics


def test_the_page_says_that_an_id_is_left_out():
    rows = flowers().decode().splitlines()
    data = "\n".join(f"{index or 'id'},{row}" for index, row in enumerate(rows)).encode()
    assert "` id ` is left out: it looks like an id" in DataPage(data).text


def test_tuning_fills_the_grid_and_its_honest_score_holds_until_a_control_moves():
    page = DataPage().click("sample_iris").choose("view", "tune").click("tune")
    tuned = page.desk.tuned
    assert sum(map(bool, page.charts[0]["data"][2]["text"])) == 49
    assert page.widget("C").value == tuned.tuning.best.C
    page.choose("view", "result")
    assert "Nested" in page.text
    assert page.metrics["Accuracy"] == percent(tuned.validation.accuracy)
    assert "may flatter" in page.choose("seed", 1).text
    assert "may flatter" not in page.choose("C", 0.123).text


def test_a_long_job_asks_first_and_offers_a_sample(monkeypatch):
    monkeypatch.setattr(cost, "LONG_SECONDS", 0.0)
    page = DataPage(flowers(900))
    assert not page.metrics
    assert "This may take" in page.app.info[0].value
    page.click("long_sample").click("long_anyway")
    assert "500 of the 900 rows" in page.text
    assert sum(map(sum, page.charts[0]["data"][0]["text"])) == 500
    assert len(page.click("all_rows").desk.loaded.examples) == 900


def test_a_second_file_is_scored_and_with_labels_is_a_test_file():
    page = DataPage(flowers()).choose("view", "predict")
    page.upload(b"width,depth\n1,2\n", "second")
    assert "needs: ` length `" in page.app.error[0].value
    page.upload(b"Width,note,depth,length\n10,x,5,2\n", "second")
    assert page.app.dataframe[0].value.iloc[0].tolist() == ["alba", "10", "x", "5", "2"]
    assert "Predicted: 1 ` alba `" in page.text
    assert page.choose("with_margins", True).app.dataframe[0].value.columns[1] == "margin"
    assert "training file itself" in page.upload(flowers(), "second").text

    page.upload(b"length,width,depth,species\n2,10,5,alba\n2,10,5,nigra\n", "second", "test.csv")
    assert page.choose("view", "result").choose("judged", "test").metrics["Accuracy"] == "50.0%"
    assert "Path('test.csv')" in page.choose("view", "save").app.code[0].value


def test_a_saved_model_predicts_without_its_training_file():
    page = DataPage().upload(b"{}", "model")
    assert page.app.error
    page.upload(dump_model(run_on(flowers()).model), "model").upload(b"2,10,5\n", "second")
    assert not page.app.error
    assert page.app.dataframe[0].value["prediction"].tolist() == ["alba"]
    assert "saved model ` " not in page.upload(flowers()).choose("view", "predict").text


def test_the_row_box_steps_over_rows_that_were_left_out():
    rows = flowers().splitlines()
    page = DataPage(b"\n".join([*rows[:4], b"", *rows[4:]])).choose("view", "why")
    page.choose("why", "row").choose("row", 4)
    assert page.choose("row", 5).widget("row").value == 6
    assert page.choose("row", 5).widget("row").value == 4


@pytest.mark.parametrize(
    ("language", "kernel", "classes"), [("en", "linear", 3), ("zh", "rbf", 2), ("zh", "poly", 3)]
)
def test_users_text_stays_literal_in_every_view(language, kernel, classes):
    marked = [f"<b>%{{x}}*{index}*![](x)</b>" for index in range(7)]
    data = flowers(header=",".join(marked[:4]), classes=marked[4 : 4 + classes])
    page = DataPage(language=language).upload(data, name="*0*.csv").choose("kernel", kernel)
    steps = [*(("view", view) for view in (*VIEWS, "why")), *(("why", q) for q in QUESTIONS)]
    for step in steps:
        page.choose(*step)
        assert not page.app.warning, step
        assert "<b>" not in re.sub(r"` .*? `", "", page.text), step
        assert "<b>" not in str(page.charts), step
        assert "%{x}*" not in str(page.charts), step


def test_a_table_of_categories_alone_has_every_view_that_needs_no_numbers():
    page = DataPage(b"colour,size,ripe\n" + b"red,big,y\ngreen,big,n\nred,small,y\n" * 4)
    page.choose("view", "why")
    for question in QUESTIONS[1:]:
        assert not page.choose("why", question).app.warning
    assert "needs two numeric columns" in page.choose("view", "lessons").app.warning[0].value


def test_a_column_that_gives_the_answer_away_is_left_out_with_one_click():
    header, *rows = flowers().decode().splitlines()
    data = "\n".join([f"code,{header}", *(f"{row[-3:]},{row}" for row in rows)]).encode()
    page = DataPage(data)
    assert "gives the answer away" in page.app.warning[0].value
    assert not page.click("leave_out_0").app.warning
    assert page.metrics["Accuracy"] == percent(run_on(flowers()).validation.accuracy)


def test_a_row_is_explained_by_its_columns_or_by_the_support_vectors():
    page = DataPage(flowers()).choose("view", "why").choose("why", "row").choose("row", 2)
    by_column = page.charts[0]
    assert any(name.startswith("width = ") for name in by_column["layout"]["yaxis"]["ticktext"])
    by_vector = page.choose("terms", "vectors").charts[0]
    assert by_vector != by_column
    assert sum(by_column["data"][0]["x"]) == pytest.approx(sum(by_vector["data"][0]["x"]), abs=1e-5)


def test_a_row_that_is_wrong_only_when_unseen_is_explained_by_that_mistake():
    page = DataPage(flowers(classes=("alba", "rubra")) + b"\n5,24,9,alba").choose("C", 1000.0)
    page.choose("view", "why").choose("why", "row").choose("row", 62)
    assert "One that had not seen this row says ` rubra `, for the reasons below" in page.text
    assert sum(page.charts[0]["data"][0]["x"]) > 0


def test_a_tied_vote_says_how_it_was_broken():
    rng = np.random.default_rng(1)
    lines = [f"{x:.3f},{z:.3f},{'abc'[row % 3]}" for row, (x, z) in enumerate(rng.random((300, 2)))]
    data = "\n".join(["x,z,kind", *lines]).encode()
    run = run_on(data)
    wrong = [why for row in range(300) if (why := explain_row(run, row)).predicted != why.label]
    by_lead = {max(why.votes.values()): why.row for why in wrong}
    page = DataPage(data).choose("view", "why").choose("why", "row")
    assert "The votes tie" in page.choose("row", by_lead[1] + 2).text
    assert "The votes tie" not in page.choose("row", by_lead[2] + 2).text


def test_a_saved_model_put_in_the_main_box_is_opened_and_names_its_columns():
    saved = dump_model(run_on(flowers()).model)
    for page in (DataPage(), DataPage(flowers())):
        page.upload(saved[:500], name="model.json")
        assert "damaged" in page.app.error[0].value
        page.upload(saved, name="model.json")
        assert not page.app.error
        assert "needs the columns ` length `, ` width `, ` depth `" in page.text
