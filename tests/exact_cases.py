"""Small problems whose answers were settled in rational arithmetic."""

import json
import math
from pathlib import Path

import pytest

from svmcore import Problem
from svmcore.kernels import kernel_named

CASES = json.loads((Path(__file__).parent / "cases/exact.json").read_text())["cases"]


def cases_with(*statuses):
    chosen = [case for case in CASES if case["expected"]["status"] in statuses]
    return pytest.mark.parametrize("case", chosen, ids=[case["name"] for case in chosen])


def problem_of(case):
    parameters = dict(case["kernel"])
    kernel = kernel_named(parameters.pop("type"), **parameters)
    return Problem(case["X"], case["y"], kernel, case["C"] or math.inf)


def problem_named(name):
    return problem_of(next(case for case in CASES if case["name"] == name))
