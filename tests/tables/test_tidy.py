"""Seeded fuzzing: any mix of mess reads rightly, and any damage is read or refused."""

import csv
import io
import random

import numpy as np

from svmcore import InputError
from svmcore.tables import check_labels, column_roles, read_labels, read_table, suggest_label

ROUNDS = 300
WORDS = ["red", "dark blue", "a,b", "x;y", 'say "hi"', "是", "été"]


def random_table(rng):
    rows = rng.randint(12, 40)
    columns = [[round(rng.gauss(0, 50), 2) for _ in range(rows)] for _ in range(rng.randint(2, 4))]
    for _ in range(rng.randint(1, 2)):
        levels = rng.sample(WORDS, 2)
        columns.append([levels[row % 2] for row in range(rows)])
    rng.shuffle(columns)
    for _ in range(rng.randint(0, 3)):
        rng.choice(columns)[rng.randrange(rows)] = None
    return columns


def saved_messily(columns, names, rng):
    separator = rng.choice(",;\t| ")
    decimal = rng.choice(".,")
    missing = rng.choice(["?", "NA"] if separator == " " else ["?", "NA", ""])

    def spell(cell):
        if isinstance(cell, float):
            return str(cell).replace(".", decimal)
        return missing if cell is None else cell

    rows = [[spell(cell) for cell in row] for row in zip(*columns, strict=True)]
    rows = [names, *rows] if names else rows
    if separator != " " and rng.random() < 0.3:
        rows = [[*row, ""] for row in rows]
    for _ in range(rng.randint(0, 2)):
        rows.insert(rng.randrange(len(rows)), [])
    above = rng.choice([[], [], [["Measurements"]], [["Report"], [], ["# draft"]]])
    below = rng.choice([[], [], [[], []], [["Source: us"]]])
    out = io.StringIO()
    csv.writer(
        out,
        delimiter=separator,
        lineterminator=rng.choice(["\n", "\r\n", "\r"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows([*above, *rows, *below])
    return out.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def test_any_mix_of_mess_gives_back_the_table_that_was_saved():
    for seed in [*range(ROUNDS), 2118, 3160]:
        rng = random.Random(seed)
        columns = random_table(rng)
        names = [f"field {index}" for index in range(len(columns))] if seed % 2 else None
        table = read_table(saved_messily(columns, names, rng))
        assert list(table.names) == (names or [f"c{i + 1}" for i in range(len(columns))]), seed
        for column, expected in zip(table.columns, columns, strict=True):
            if column.kind == "number":
                found = [None if np.isnan(value) else value for value in column.values]
            else:
                found = [None if code < 0 else column.levels[code] for code in column.codes]
            assert found == expected, seed


def damaged(data, rng):
    pieces = [b'"', b",", b";", b"\n", b"\r", b" ", b"\t", b"#", b"\0", b"\xff", b"1:", b"---", b""]
    data = bytearray(data[: rng.choice([5, 20, 60, 200, len(data)])])
    for _ in range(rng.randint(1, 8)):
        start = rng.randrange(len(data) + 1)
        data[start : start + rng.choice([0, 1, 9])] = rng.choice(pieces)
    return bytes(data)


def test_a_damaged_file_is_read_or_refused_in_both_languages_and_never_crashes():
    outcomes = set()
    for seed in range(2 * ROUNDS):
        rng = random.Random(seed)
        whole = (
            saved_messily(random_table(rng), None, rng) if seed % 9 else b"1 1:2 3:4\n0 2:1\n" * 4
        )
        try:
            table = read_table(damaged(whole, rng))
            assert {len(column.missing) for column in table.columns} == {table.rows}, seed
            labels = read_labels(table, suggest_label(table))
            check_labels(labels)
            said = [*table.receipt, *labels.receipt, *column_roles(table, labels.column).receipt]
            outcomes.add("read")
        except InputError as error:
            said = [error.message]
            outcomes.add("refused")
        assert all(note.plain("en") != note.plain("zh") for note in said), seed
    assert outcomes == {"read", "refused"}
