"""Small files on which other SVM tools go wrong. The last value of a row is its label."""

from pathlib import Path

import numpy as np
import pytest

from svmcore.tables import read_like, read_table
from svmcore.workbench import explain
from svmcore.workbench.examples import select_examples
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.model_file import load_model
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import train
from tests.workbench_cases import labelled_points, parse_csv

RAW_LINEAR = "--kernel", "linear", "--scale", "none", "--label", "c3"
XOR = [(0, 0, 0), (1, 1, 0), (0, 1, 1), (1, 0, 1)]
EQUAL_ROWS = [(0, 0, 0), (1, 1, 0), (1, 1, 1), (2, 2, 1)]


def plane(found):
    [weights] = found["weights"]
    return [*(term["weight"] for term in weights["terms"]), weights["intercept"]]


def on_a_line(labels, xs=(0, 1.5, 2, 3.5, 4, 5.5, 6)):
    return [("x", "label"), *zip(xs, labels, strict=True)]


def saved_machine():
    return load_model(Path("model.json").read_bytes()).machine


def test_unscaled_columns(svmlab):
    ages = [22, 25, 31, 35, 41, 46, 52, 58]
    incomes = [21000, 83000, 40000, 120000, 30000, 95000, 26000, 140000]
    file = svmlab.write(zip(ages, incomes, [0, 0, 1, 1, 0, 1, 1, 0], strict=True))
    found = svmlab.fit(file, *RAW_LINEAR, "-C", 100)
    assert found["converged"]
    assert plane(found) == pytest.approx([0.065714, 5.714e-6, -2.5657], rel=1e-4)


def test_polynomial_overflow(svmlab):
    file = svmlab.write([(1000, 2000, 0), (2000, 1000, 0), (3000, 4000, 1), (4000, 3000, 1)])
    options = "--kernel", "poly", "--degree", 6, "--gamma", 1, "--coef0", 1, "--test", file
    assert svmlab.fit(file, *options, "--scale", "none")["test_accuracy"] == 1
    assert svmlab.fit(file, *options, "-o", "model.json")["test_accuracy"] == 1
    assert saved_machine().offsets[0] == pytest.approx(0, abs=1e-9)
    cause = svmlab.refusal("fit", file, *options, "--scale", "none", "--degree", 100)
    assert "Scale the columns" in cause
    assert "degree" in cause


def test_hard_margin_with_overlap(svmlab):
    file = svmlab.write(XOR)
    assert "Not separable" in svmlab.refusal("fit", file, *RAW_LINEAR, "-C", "inf")
    squared = "--kernel", "poly", "--degree", 2, "--gamma", 1, "--coef0", 1, "--scale", "none"
    svmlab.fit(file, *squared, "--label", "c3", "-C", "inf", "-o", "model.json")
    machine = saved_machine()
    assert np.abs(machine.coefficients(0)) == pytest.approx([10 / 3, 2, 8 / 3, 8 / 3])
    assert machine.offsets[0] == pytest.approx(-1)


def test_equal_rows_with_opposite_labels(svmlab):
    file = svmlab.write(EQUAL_ROWS)
    assert "rows 2 and 3" in svmlab.refusal("fit", file, "--label", "c3", "-C", "inf")
    assert plane(svmlab.fit(file, *RAW_LINEAR)) == pytest.approx([0.5, 0.5, -1])


def test_equal_rows_are_named_as_the_file_numbers_them(svmlab):
    file = svmlab.write([("x", "y", "label"), (5, 7, ""), *EQUAL_ROWS])
    assert "rows 4 and 5" in svmlab.refusal("fit", file, "-C", "inf")


def test_no_free_support_vector(svmlab):
    file = svmlab.write(on_a_line("aabb", [0, 1, 3, 6]))
    found = svmlab.fit(file, "--kernel", "linear", "--scale", "none", "-C", 0.01)
    assert plane(found) == pytest.approx([0.08, (-1 + 0.52) / 2])
    assert any("midpoint" in note for note in found["notes"])


def test_alpha_not_unique(svmlab):
    file = svmlab.write([(0, 0, 0), (0, 1, 0), (1, 0, 1), (1, 1, 1)])
    found = svmlab.fit(file, *RAW_LINEAR, "-C", "inf")
    assert plane(found) == pytest.approx([2, 0, -1])
    assert any("one of many" in note for note in found["notes"])


def test_one_class(svmlab):
    single = svmlab.write(on_a_line("aaaa", [0, 1.5, 2, 0.5]), "single.csv")
    cause = svmlab.refusal("fit", single, "--label", "label")
    assert {"label", "a"} <= set(cause.replace(",", " ").replace(".", " ").split())
    found = svmlab.fit(svmlab.write(on_a_line("aaaabbb")), "--test", single)
    assert found["test_accuracy"] == 1
    assert found["test"]["roc_area"] is found["test"]["by_class"][1]["recall"] is None


def test_a_tiny_class(svmlab):
    lonely = svmlab.write(on_a_line(["many"] * 6 + ["lonely"], range(7)))
    assert "lonely" in svmlab.refusal("fit", lonely)
    found = svmlab.fit(svmlab.write(on_a_line("aaaabbb", range(7))))
    assert len(found["cv"]["fold_accuracies"]) == 3
    assert any("Class b has only 3 rows" in note for note in found["notes"])


def test_a_measurement_as_label(svmlab):
    file = svmlab.write(on_a_line(range(100, 800, 100), range(7)))
    assert "measurement" in svmlab.refusal("fit", file, "--label", "label")


@pytest.mark.parametrize(("negative", "positive"), [("9", "10"), ("approve", "fail")])
def test_which_class_is_positive(svmlab, negative, positive):
    file = svmlab.write(on_a_line([positive] * 4 + [negative] * 3))
    found = svmlab.fit(file, "--kernel", "linear")
    assert found["positive_class"] == positive
    assert plane(found)[0] < 0
    assert f"Class {positive} is +1" in svmlab("fit", file).out


def test_multiclass_ties_have_one_rule_for_picture_table_and_download(svmlab):
    X = np.random.default_rng(3).normal(size=(30, 2))
    file = svmlab.write(labelled_points(X, "abc" * 10))
    svmlab.fit(file, "--kernel", "linear", "-o", "model.json")
    run = train(select_examples(read_table(Path(file).read_bytes())), Settings("linear"))
    picture = explain.slice_through(run, 0, "x0", "x1", steps=40)
    svmlab.write([("x0", "x1"), *((x, y) for y in picture.y for x in picture.x)], "grid.csv")
    svmlab("predict", "model.json", "grid.csv", "-o", "out.csv")
    download = ["abc".index(row[-1]) for row in parse_csv(Path("out.csv").read_bytes())[1:]]

    model = run.model
    grid = Inputs.of(read_like(Path("grid.csv").read_bytes(), model.schema), model.schema)
    class_scores = model.machine.class_scores(model.preparation.apply(grid))
    assert (class_scores.round() == 1).all(axis=1).any()
    assert download == picture.predicted.ravel().tolist() == class_scores.argmax(axis=1).tolist()
