"""A short Python script that repeats a run. Users' text enters it only as string literals."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from svmcore.tables import ReadOptions
from svmcore.workbench.grid import Tuning
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import Run


def repeat_script(
    run: Run,
    file_name: str,
    options: ReadOptions | None = None,
    test_name: str | None = None,
    test_options: ReadOptions | None = None,
) -> str:
    """`options` and `test_options` are those that the two files were read with."""
    examples = run.examples
    reading, test_reading = _as_argument(options), _as_argument(test_options)
    needed = {"ReadOptions": reading or test_reading, "read_like": test_name, "read_table": True}
    overrides = {"use": list(examples.use), "ignore": list(examples.ignore)}
    choices = "".join(f", {name}={names!r}" for name, names in overrides.items() if names)

    imports = [
        f"from svmcore.tables import {', '.join(name for name in needed if needed[name])}",
        "from svmcore.workbench.examples import select_examples",
        "from svmcore.workbench.settings import Settings",
    ]
    steps = [
        f"table = read_table(Path({file_name!r}).read_bytes(){reading})",
        f"examples = select_examples(table, {examples.roles.label!r}{choices})",
        *(f"examples = examples.sample({size}, seed={seed})" for size, seed in examples.samples),
    ]
    report = [
        'print("chosen:", run.settings)',
        'print("cv_accuracy:", run.validation.accuracy)',
    ]
    arguments = "examples, settings"
    if test_name and run.test is not None:
        data = f"Path({test_name!r}).read_bytes()"
        steps.append(f"test = read_like({data}, examples.schema{test_reading})")
        report.append('print("test_accuracy:", run.test.accuracy)')
        arguments += ", test"
    steps.append(f"settings = {_call(run.settings, Settings())}")
    if run.tuning is None:
        imports.append("from svmcore.workbench.training import train")
        steps.append(f"run = train({arguments})")
    else:
        imports.append("from svmcore.workbench.grid import Grid")
        imports.append("from svmcore.workbench.tuning import tune")
        steps += [_grid_line(run.tuning), f"run = tune({arguments}, grid=grid)"]

    paragraphs = [
        ['"""Repeats a run of SVM Lab. Install svmlab, and run this where the data are."""'],
        ["from pathlib import Path"],
        sorted(imports),
        steps,
        report,
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"


def _as_argument(options: ReadOptions | None) -> str:
    return "" if options in (None, ReadOptions()) else f", {_call(options, ReadOptions())}"


def _grid_line(tuning: Tuning) -> str:
    grid = tuning.grid
    tried = {(cell.C, cell.value) for cell in tuning.cells}
    untried = tuple(point for point in grid.points if point not in tried)
    repeated = replace(grid, skipped=grid.skipped + untried)
    line = f"grid = {_call(repeated, None)}"  # none of it is the user's text
    return textwrap.fill(line, 96, subsequent_indent="    ", break_on_hyphens=False)


def _call(record: Any, usual: Any) -> str:
    """The call that builds a dataclass, less the fields that it shares with `usual`."""
    arguments = [
        f"{field.name}={_literal(value)}"
        for field in fields(record)
        if (value := getattr(record, field.name)) != getattr(usual, field.name, field.default)
    ]
    return f"{type(record).__name__}({', '.join(arguments)})"


def _literal(value: object) -> str:
    if isinstance(value, Mapping):
        return repr(dict(value))
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if value == math.inf:
        return 'float("inf")'
    return repr(value.item() if isinstance(value, np.generic) else value)
