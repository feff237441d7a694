import codecs

import pytest

from svmcore.tables import read_like
from svmcore.workbench.model_file import dump_model, load_model
from svmcore.workbench.scoring import score_table
from svmcore.workbench.spreadsheet import spreadsheet_csv
from svmcore.workbench.training import train
from tests.workbench_cases import as_csv, examples_of, mixed_rows, parse_csv


@pytest.fixture(scope="module")
def model():
    return train(examples_of(mixed_rows())).model


def score(model, rows, separator=","):
    return score_table(model, read_like(as_csv(rows, separator), model.schema))


def test_the_files_own_columns_come_back_as_they_were_written(model):
    rows = [
        ["编号", "NOISE", " income", "Colour", "height", "Prediction"],
        ["007", "-0.50", "5e4", "red", "195.0", 'a "b", c\nd'],
        ["008", "NA", "", "blue", "145", ""],
    ]
    data = score(model, rows).to_csv()
    assert data.startswith(codecs.BOM_UTF8)
    added = ["prediction_2", "b", "a"]
    assert parse_csv(data) == [[*row, cell] for row, cell in zip(rows, added, strict=True)]


def test_semicolons_and_decimal_commas_stay(model):
    rows = [["height", "colour", "income", "noise"], ["195,5", "red", "50000,5", "-0,5"]]
    assert parse_csv(score(model, rows, ";").to_csv(), ";")[1] == [*rows[1], "b"]


def test_unseen_categories_and_filled_cells_are_reported(model):
    rows = mixed_rows(20, gaps=0)
    for row in range(1, 9):
        rows[row][1] = f"shade {min(row, 7)}"
    rows[9][0] = ""
    filled, unseen = map(str, score(model, rows).notes)
    assert "height" in filled
    assert "shade 1, shade 2, shade 3, shade 4, shade 5, and 2 more" in unseen
    assert "Rows affected: 8" in unseen


def test_an_empty_label_column_is_not_scored(model):
    header, *body = mixed_rows(10)
    scored = score(model, [header, *([*row[:-1], ""] for row in body)])
    assert scored.evaluation is None
    assert len(scored.predicted) == 10


@pytest.mark.parametrize(
    "cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1", "-1\n=2", "-A1"]
)
def test_no_heading_or_cell_runs_as_a_formula(cell):
    assert parse_csv(spreadsheet_csv([cell], [[cell]], ",")) == [[f"'{cell}"]] * 2


@pytest.mark.parametrize("cell", ["-1", "+1", "-1.5e-3", "-0,5", "-.5", "-5%", "+", "-", "a=b"])
def test_signed_numbers_and_plain_text_are_left_alone(cell):
    assert parse_csv(spreadsheet_csv(["x"], [[cell]], ","))[1] == [cell]


def test_categories_and_classes_spelled_otherwise_in_a_second_file_are_the_same():
    header, *body = mixed_rows(60, gaps=0)
    rows = [header, *([*row[:-1], {"a": "Yes", "b": "No"}[row[-1]]] for row in body)]
    model = train(examples_of(rows)).model
    shouted = [header, *([str(cell).upper() for cell in row] for row in rows[1:])]
    usual, other = score(model, rows), score(model, shouted)
    assert other.evaluation.margins.tolist() == usual.evaluation.margins.tolist()
    assert [note.key for note in other.notes] == ["workbench.respelled"] * 2
    assert "YES counts as Yes" in str(other.notes[1])


def test_a_column_in_another_scale_is_pointed_out(model):
    header, *body = mixed_rows(20, gaps=0)
    assert not score(model, [header, *body]).notes
    in_metres = [header, *([float(row[0]) / 100, *row[1:]] for row in body)]
    [note] = score(model, in_metres).notes
    assert "height lies far from the training rows" in str(note)


def test_a_column_that_is_empty_now_is_a_warning_and_unused_columns_get_no_notes(model):
    header, *body = mixed_rows(20, gaps=0)
    [note] = score(model, [["price", *header], *(["$5", "", *row[1:]] for row in body)]).notes
    assert "height is empty in this file" in str(note)


def test_margins_are_those_of_the_predicted_class_in_the_files_own_decimal_mark(model):
    header, *body = mixed_rows(30, seed=1, gaps=0)
    scored = score(model, [header, *([c.replace(".", ",") for c in row] for row in body)], ";")
    heading, *rows = parse_csv(scored.to_csv(margins=True), ";")
    assert heading[-2:] == ["prediction", "margin"]
    assert not any("." in row[-1] for row in rows)
    margins = [float(row[-1].replace(",", ".")) for row in rows]
    assert margins == pytest.approx(abs(scored.evaluation.scores), abs=1e-4)


def test_a_box_that_is_mostly_left_blank_is_learnt_from_and_saved():
    rows = [["ticked", "noise", "label"]]
    rows += [["x" * (row % 4 == 0), row % 7, "ab"[row % 4 == 0]] for row in range(60)]
    run = train(examples_of(rows))
    assert run.validation.accuracy == 1
    scored = score(load_model(dump_model(run.model)), [rows[0][:2], ["", 3], ["x", 3]])
    assert scored.predicted == ("a", "b")
    assert "a category of their own" in str(scored.notes[0])


def test_a_class_without_rows_in_the_test_file_is_named_beside_the_scores(model):
    header, *body = mixed_rows(20)
    assert not score(model, [header, *body]).evaluation.caveats
    [caveat] = score(model, [header, *(row for row in body if row[-1] == "a")]).evaluation.caveats
    assert "has the class b, so balanced accuracy leaves that out" in str(caveat)
