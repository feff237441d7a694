import json
import os
from pathlib import Path

import pytest

from svmcore.cli import main
from tests.workbench_cases import as_csv


class Command:
    """Runs `svmlab` in this process, in an empty folder."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments, status=0):
        try:
            found = main(list(map(str, arguments)))
        except SystemExit as refusal:
            found = refusal.code
        output = self._capsys.readouterr()
        assert found == status, output.err
        return output

    def fit(self, *arguments):
        return json.loads(self("fit", *arguments, "--json").out, parse_constant=pytest.fail)

    def refusal(self, *arguments):
        output = self(*arguments, status=2)
        assert not output.out
        return output.err

    def write(self, rows, name="data.csv"):
        Path(name).write_bytes(as_csv(rows))
        return name


@pytest.fixture
def svmlab(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return Command(capsys)


@pytest.fixture
def environment():
    """For a new process that must find this checkout from any folder."""
    return {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2]), "LC_ALL": "C.UTF-8"}
