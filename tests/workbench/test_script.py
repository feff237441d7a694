import math
import runpy
from types import SimpleNamespace

import pytest

from svmcore.tables import ReadOptions, read_like, read_table
from svmcore.workbench import search
from svmcore.workbench.examples import select_examples
from svmcore.workbench.model_file import dump_model
from svmcore.workbench.script import repeat_script
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import train
from svmcore.workbench.tuning import tune
from tests.workbench_cases import as_csv, examples_of, mixed_rows


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_repeats(script, run, tmp_path):
    (tmp_path / "repeat.py").write_text(script, encoding="utf-8")
    again = runpy.run_path("repeat.py")["run"]
    assert dump_model(again.model) == dump_model(run.model)
    assert again.validation.margins.tolist() == run.validation.margins.tolist()
    return again


def test_the_script_repeats_every_choice_and_keeps_names_as_text(tmp_path, capsys):
    name, label, ignored = "数据 '); 1 + ('.csv", '"""; 1 / 0 #', "{1 / 0}\\"
    rows = mixed_rows()
    rows[0][3:] = ignored, label
    (tmp_path / name).write_bytes(data := as_csv(rows, ";"))
    (tmp_path / "test.csv").write_bytes(test_data := as_csv(rows[:30]))
    options = ReadOptions(separator=";", kinds={"colour": "text"})
    examples = select_examples(read_table(data, options), label, ignore=[ignored]).sample(80, 3)
    settings = Settings(C=math.inf, gamma=5.0, scale="minmax", balanced=True, folds=4, seed=7)
    run = train(examples, settings, read_like(test_data, examples.schema))
    assert_repeats(repeat_script(run, name, options, "test.csv"), run, tmp_path)
    assert f"test_accuracy: {run.test.accuracy}" in capsys.readouterr().out


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_the_script_repeats_a_search_that_its_budget_cut_short(tmp_path, monkeypatch, kernel):
    (tmp_path / "data.csv").write_bytes(as_csv(rows := mixed_rows()))
    heard = []
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=lambda: len(heard)))
    run = tune(examples_of(rows), Settings(kernel), budget=10, on_cell=heard.append)
    again = assert_repeats(repeat_script(run, "data.csv"), run, tmp_path)
    assert len(heard) == 14
    assert again.tuning.cells == run.tuning.cells
