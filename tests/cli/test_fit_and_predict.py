import os
import runpy
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from svmcore.workbench import cost
from tests.workbench_cases import mixed_rows, parse_csv


@pytest.fixture
def data(svmlab):
    return svmlab.write(mixed_rows())


@pytest.fixture
def model(svmlab, data):
    svmlab("fit", data, "-o", "model.json")
    return "model.json"


@pytest.mark.parametrize("options", [(), ("--tune",), ("--tune", "--kernel", "linear")])
def test_two_runs_print_the_same_json(svmlab, data, options):
    found = svmlab.fit(data, *options)
    assert found == svmlab.fit(data, *options)
    assert found != svmlab.fit(data, *options, "--seed", 1)
    assert (found["rows"], found["label"], found["classes"]) == (150, "label", {"a": 75, "b": 75})
    assert (found["numeric"], found["categorical"]) == (["height", "income", "noise"], ["colour"])
    assert found["cv_accuracy"] > 0.85


@pytest.mark.parametrize(
    ("locale", "word"), [("en_GB", "Majority baseline"), ("zh_CN", "多数类基线")]
)
def test_the_report_is_in_the_language_of_the_locale(svmlab, data, monkeypatch, locale, word):
    accuracy = svmlab.fit(data, "--tune")["cv_accuracy"]
    monkeypatch.setenv("LC_ALL", f"{locale}.UTF-8")
    report = svmlab("fit", data, "--tune", "--test", data).out
    assert report.count(word) == 2
    assert f"{accuracy:.3%}" in report


def test_options_choose_columns_and_rows(svmlab):
    rows = [[*row, n % 3 if n else "grade"] for n, row in enumerate(mixed_rows())]
    choices = "--label", " LABEL", "--ignore", "Noise", "--categorical", "grade", "--sample", 60
    found = svmlab.fit(svmlab.write(rows), *choices, "--script", "repeat.py")
    assert (found["rows"], found["ignored"]) == (60, ["noise"])
    assert found["categorical"] == ["colour", "grade"]
    assert runpy.run_path("repeat.py")["run"].validation.accuracy == found["cv_accuracy"]


def test_predict_agrees_with_the_test_score(svmlab, data):
    test = svmlab.write(mixed_rows(80, seed=1), "test.csv")
    found = svmlab.fit(data, "--test", test, "-o", "model.json")
    printed = svmlab("predict", "model.json", test).out
    svmlab("predict", "model.json", test, "-o", "out.csv")
    rows = parse_csv(Path("out.csv").read_bytes())
    assert printed.startswith("height,")
    assert rows == parse_csv(printed.encode())
    assert sum(row[-2] == row[-1] for row in rows[1:]) / 80 == found["test_accuracy"]


def test_predict_names_a_missing_column_and_a_damaged_model(svmlab, data, model):
    other = svmlab.write([row[1:] for row in mixed_rows(9)], "other.csv")
    assert "height" in svmlab.refusal("predict", model, other, "-o", "out.csv")
    assert "data.csv: This is not an SVM Lab model" in svmlab.refusal("predict", data, model)
    assert not Path("out.csv").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--label weight", "weight"),
        ("--test absent.csv", "absent.csv: The file cannot be read"),
        ("--test .", "cannot be read"),
        ("-C 0", "C must"),
        ("-C nan", "C must"),
        ("-C many", "-C"),
        ("--gamma 0", "gamma"),
        ("--degree 0", "degree"),
        ("--kernel sigmoid", "sigmoid"),
        ("--folds 1", "folds"),
        ("--seed -1", "seed"),
        ("--sample 0", "sample"),
        ("--encoding morse", "morse"),
        ("--budget 5", "only together with --tune"),
        ("--tune --budget 0", "budget"),
        ("-o absent/model.json", "folder that exists"),
        ("-o .", "must name a file"),
        ("-o same --script same", "another output"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(svmlab, data, options, cause):
    assert cause in svmlab.refusal("fit", data, *options.split())


@pytest.mark.parametrize("alias", ["data.csv", "./data.csv", "soft.csv", "hard.csv"])
def test_no_output_overwrites_an_input(svmlab, data, model, alias):
    before = Path(data).read_bytes()
    Path("soft.csv").symlink_to(data)
    Path("hard.csv").hardlink_to(data)
    other = svmlab.write(mixed_rows(seed=1), "other.csv")
    for command in (["fit", data], ["fit", other, "--test", data], ["predict", model, data]):
        assert "would overwrite" in svmlab.refusal(*command, "-o", alias)
    assert "would overwrite" in svmlab.refusal("predict", model, data, "-o", model)
    assert Path(data).read_bytes() == before


def test_a_failed_write_leaves_the_old_file_whole(svmlab, data, model, monkeypatch):
    def disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    before = Path(model).read_bytes()
    monkeypatch.setattr(os, "fsync", disk_full)
    assert "No space left" in svmlab.refusal("fit", data, "-C", 5, "-o", model)
    assert Path(model).read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == [data, model]


def test_a_replaced_file_keeps_its_links_and_its_privacy(svmlab, data, model):
    Path(model).chmod(0o600)
    Path("link.json").symlink_to(model)
    svmlab("fit", data, "-C", 5, "-o", "link.json")
    assert b'"C":5.0' in Path(model).read_bytes()
    assert stat.S_IMODE(Path(model).stat().st_mode) == 0o600


def test_a_files_text_cannot_command_the_terminal(svmlab):
    rows = mixed_rows()
    rows[0][0] = "height\x1b[2J"
    assert "height\\x1b[2J" in svmlab("fit", svmlab.write(rows)).out


def test_a_long_job_says_so_first(svmlab, monkeypatch):
    monkeypatch.setattr(cost, "LONG_SECONDS", 1e-6)
    warning = svmlab("fit", svmlab.write(mixed_rows(600)), "--json").err
    assert "This may take" in warning
    assert "--sample 500" in warning


def test_a_process_of_its_own_loads_no_heavy_library_that_it_does_not_use(data, environment):
    for arguments in (["fit", data, "-o", "model.json"], ["predict", "model.json", data]):
        command = [sys.executable, "-X", "importtime", "-m", "svmcore.cli", *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert "numpy" in loaded
        assert not loaded & {
            "sklearn",
            "streamlit",
            "cvxpy",
            "plotly",
            "distributed",
            "pandas.core",
        }
