"""Each limit refuses at its real size within a cap on memory and time, and a host can lower it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

resource = pytest.importorskip("resource", reason="this system cannot cap a process")

ROOT = Path(__file__).resolve().parents[1]
MB = 2**20
CAPS = {resource.RLIMIT_DATA: 690 * MB, resource.RLIMIT_CPU: 20}

ATTEMPT = """
import sys
from svmcore.errors import InputError
try:
    {}
except InputError as error:
    sys.exit(str(error))
"""
PASTE = """from svmcore.typed import parse_points as parse; parse("1, 2, 1\\n" * {})"""
COUNT = "import svmcore; svmcore.count_dichotomies([[k, k * k] for k in range({})], 0.1)"
LINK = "from svmcore.ui.share.link import unpack; unpack('1.' + 'A' * {})"
FRACTIONS = (
    "from svmcore.homework.exercise import Exercise; n = {}; "
    "print(Exercise(tuple((k, 0) for k in range(n)), (1,) + (-1,) * (n - 1)).is_rational)"
)


def capped(*arguments, **lowered):
    """Run Python in the memory of the smallest free host. Past a cap, no limit is named."""

    def cap():
        for kind, most in CAPS.items():
            resource.setrlimit(kind, (most, most))

    variables = {f"SVMLAB_MAX_{name}": str(value) for name, value in lowered.items()}
    # Each thread reserves memory, so with many cores the cap would measure the machine.
    variables |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "LC_ALL": "C.UTF-8"}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | variables,
        preexec_fn=cap,
        capture_output=True,
        text=True,
        timeout=300,
    )


def refusal_to_fit(path, **lowered):
    finished = capped("-m", "svmcore.cli", "fit", path, "--label", "y", **lowered)
    assert finished.returncode == 2, finished.stderr
    return finished.stderr


def table(rows, columns=2, classes=2):
    header = ",".join([*(f"x{k}" for k in range(columns - 1)), "y"])
    lines = ("1.5," * (columns - 1) + f"c{row % classes}" for row in range(rows))
    return "\n".join([header, *lines])


def test_a_file_too_large(tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(200 * MB + 1)
    assert "200 MB" in refusal_to_fit(path)


def test_a_small_workbook_that_unpacks_too_large(tmp_path):
    Workbook().save(path := tmp_path / "packed.xlsx")
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as strings,
    ):
        for _ in range(201):
            strings.write(b" " * MB)
    assert "200 MB" in refusal_to_fit(path)


@pytest.mark.parametrize(
    ("shape", "lowered", "limit"),
    [
        ((2_000_001,), {}, "2,000,000"),
        ((4, 5_001), {}, "5,000"),
        ((1_010, 2, 101), {}, "100"),
        ((200_000,), {"FILE_MB": 1}, "1 MB"),
        ((78,), {"ROWS": 77}, "77"),
        ((4, 18), {"COLUMNS": 17}, "17"),
        ((140, 2, 14), {"CLASSES": 13}, "13"),
    ],
)
def test_a_table_just_past_a_limit(tmp_path, shape, lowered, limit):
    (tmp_path / "table.csv").write_text(table(*shape))
    refusal = refusal_to_fit(tmp_path / "table.csv", **lowered)
    assert limit in refusal.replace(str(tmp_path), "")


@pytest.mark.parametrize(
    ("code", "size", "lowered", "limit"),
    [
        (PASTE, 50_000, {}, "500"),
        (PASTE, 41, {"LESSON_POINTS": 40}, "40"),
        (COUNT, 60, {}, "12"),
        (COUNT, 6, {"DICHOTOMY_POINTS": 5}, "5"),
        (LINK, 10_000_000, {}, "8,000"),
        (LINK, 2_000, {"LINK_CHARACTERS": 2_000}, "2,000"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_lesson_past_a_limit(code, size, lowered, limit):
    [refusal] = capped("-c", ATTEMPT.format(code.format(size)), **lowered).stderr.splitlines()
    assert limit in refusal


@pytest.mark.parametrize(
    ("size", "lowered", "is_exact"),
    [(30, {}, True), (31, {}, False), (5, {"FRACTION_POINTS": 4}, False)],
)
def test_fractions_give_way_to_decimals(size, lowered, is_exact):
    assert capped("-c", FRACTIONS.format(size), **lowered).stdout.strip() == str(is_exact)


@pytest.mark.parametrize("value", ["2000001", "0", "many", ""])
def test_a_limit_cannot_be_raised_or_garbled(value):
    refusal = refusal_to_fit("any.csv", ROWS=value)
    assert "SVMLAB_MAX_ROWS must be a whole number from 1 to 2000000" in refusal
    assert "Traceback" not in refusal
