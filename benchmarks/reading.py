"""Reading 100 MB beside pandas.read_csv, and how reading grows with the rows.

    python -m benchmarks.reading

pandas is told the separator, the decimal mark and the missing-value mark; we work them out.
Times are by the clock, the best of three runs. Memory is what the finished table holds.
"""

import io
import time

import numpy as np
import pandas as pd
import pyarrow as pa

from svmcore.tables import column_roles, read_table, suggest_label

MB = 2**20


def block(text_columns, gaps):
    """A header, and a few megabytes of rows with fifteen columns and a label."""
    rng = np.random.default_rng(0)
    rows, numeric = 40_000, 15 - text_columns
    numbers = np.round(rng.normal(size=(rows, numeric)) * 10.0 ** (np.arange(numeric) % 4), 4)
    words = rng.choice(["north", "east", "south", "west"], size=(rows, text_columns + 1))
    cells = np.column_stack([numbers.astype(str), words])
    cells[:, :-1][rng.random((rows, 15)) < gaps] = "?"
    header = ",".join([*(f"x{index}" for index in range(15)), "label"])
    return f"{header}\n".encode(), "".join(",".join(row) + "\n" for row in cells).encode()


def file_of(size, header, body):
    rows = (body * (size // len(body) + 1))[:size]
    return header + rows[: rows.rindex(b"\n") + 1]


def seconds(work):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def read_and_sort_out(data):
    table = read_table(data)
    column_roles(table, suggest_label(table))
    return table


def main():
    mixed = block(4, gaps=0.02)
    data = file_of(100 * MB, *mixed)
    files = {
        "Numbers": (lambda: file_of(100 * MB, *block(0, gaps=0)), {}),
        "Numbers, text and gaps": (lambda: data, {}),
        "The same, with semicolons and decimal commas": (
            lambda: data.replace(b",", b";").replace(b".", b","),
            {"sep": ";", "decimal": ","},
        ),
        "The same, with spaces": (lambda: data.replace(b",", b" "), {"sep": r"\s+"}),
    }
    print("| 100 MB file | SVM Lab | pandas.read_csv | Ratio |\n|---|---|---|---|")
    for name, (make, told) in files.items():
        content = make()
        ours = seconds(lambda c=content: read_table(c))
        theirs = seconds(lambda c=content, t=told: pd.read_csv(io.BytesIO(c), na_values="?", **t))
        print(f"| {name} | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.2f} |")

    print("\n| File | Rows | Reading and column roles | Memory |\n|---|---|---|---|")
    for size in (10, 100):
        content = file_of(size * MB, *mixed)
        elapsed = seconds(lambda c=content: read_and_sort_out(c))
        before = pa.total_allocated_bytes()
        table = read_table(content)
        held = pa.total_allocated_bytes() - before
        print(f"| {size} MB | {table.rows:,} | {elapsed:.2f} s | {held / MB:.0f} MB |")
        del table


if __name__ == "__main__":
    main()
