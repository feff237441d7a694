import numpy as np
import pytest

from svmcore import InputError
from svmcore.tables import column_roles, read_table

N = 40
SHUFFLED = np.random.default_rng(0).permutation(N)


def table_of(columns, header=True):
    columns = {**columns, "size": SHUFFLED / 7, "kind": ["a"] * (N // 2) + ["b"] * (N // 2)}
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    return read_table("\n".join(",".join(map(str, row)) for row in rows).encode())


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("编号", range(1, N + 1), "id"),
        ("CustomerID", SHUFFLED * 17, "id"),
        ("ORDERID", SHUFFLED * 17, "id"),
        ("", SHUFFLED * 3, "id"),
        ("code_id", [f"K{i}" for i in SHUFFLED], "id"),
        ("tel", 13800000000 + SHUFFLED * 977, "id"),
        ("n", range(N), "row_number"),
        ("n", range(1001, 1001 + N), "row_number"),
        ("n", [i for i in range(1, N + 5) if i % 10], "row_number"),
        ("n", range(N, 0, -1), "row_number"),
        ("n", ["", *range(2, N + 1)], "row_number"),
        ("Kunden-Nr.", SHUFFLED * 17, "id"),
        ("hour", np.arange(N) % 24, None),
        ("remark", [f"seen by {i}" for i in SHUFFLED], "free_text"),
        ("when", [f"2024-01-0{1 + i % 3}" for i in range(N)], "dates"),
        ("site", ["north"] * N, "constant"),
        ("note", [""] * N, "empty"),
        ("area", 50000 + SHUFFLED * 1371, None),
        ("income", 200000 + np.arange(N) * 1371, None),
        ("age", range(20, 20 + N), None),
        ("uric_acid", SHUFFLED * 3, None),
        ("body mass index", SHUFFLED + 15, None),
        ("shop_id", SHUFFLED % 3, None),
        ("Kundennr.", SHUFFLED * 17, "id"),
        ("PSNR", SHUFFLED * 17, None),
        ("身份证号", [f"11010119900307{100 + i}{'X123'[i % 4]}" for i in SHUFFLED], "id"),
        ("Ship date", 45300 + SHUFFLED // 2, "dates"),
        ("created_at", 45300.25 + SHUFFLED, "dates"),
        ("days to due date", SHUFFLED * 3, None),
        ("放款日", 20240101 + SHUFFLED % 28 + 100 * (SHUFFLED % 12), "dates"),
        ("turnover", 20240101 + SHUFFLED * 7, None),
        ("start", [f"{i % 24}:{i:02}" for i in range(N)], "dates"),
        ("shift", ["6:00", "14:00"] * (N // 2), None),
        ("member", ["x", "", "", ""] * (N // 4), None),
        ("remark", ["late", *[""] * (N - 1)], "constant"),
    ],
)
def test_what_is_left_out_and_why(name, values, reason):
    roles = column_roles(table_of({name: values}), "kind")
    assert [why.key for why in roles.ignored.values()] == [f"tables.reason.{reason}"] * bool(reason)
    assert len(roles.features) == 2 - bool(reason)
    assert len(roles.receipt) == bool(reason)


def test_an_unnamed_id_is_told_from_a_measurement_by_being_issued_in_turn():
    issued = table_of({"": 1_000_000 + np.arange(N) * 811}, header=False)
    measured = table_of({"": 1_000_000 + SHUFFLED * 811}, header=False)
    assert list(column_roles(issued, "c3").ignored) == ["c1"]
    assert not column_roles(measured, "c3").ignored


def test_numbers_too_crowded_to_be_measurements_are_an_id_under_any_name():
    rng = np.random.default_rng(0)
    issued = np.sort(rng.choice(5_000, 1_000, replace=False)) + 70_000
    measured = np.sort(rng.integers(20_000, 50_000, 1_000))
    for values, ignored in ((issued, ["Beleg"]), (measured, [])):
        rows = (f"{rng.random()},{value},{row // 500}\n" for row, value in enumerate(values))
        table = read_table(f"size,Beleg,kind\n{''.join(rows)}".encode())
        assert list(column_roles(table, "kind").ignored) == ignored


def test_the_user_has_the_last_word():
    roles = column_roles(table_of({"id": range(N)}), "KIND", use=["ID"], ignore=["size"])
    assert (roles.label, roles.features) == ("kind", ("id",))
    assert roles.receipt[0].plain() == "Column size is left out: you chose so."


def test_a_count_is_kept_when_it_is_the_only_column():
    table = read_table(("x,y\n" + "".join(f"{i},{i // 10}\n" for i in range(20))).encode())
    assert column_roles(table, "y").numeric == ("x",)


def test_a_table_without_features_is_refused_with_the_reasons():
    with pytest.raises(InputError, match=r"id \(it looks like an id.*size \(you chose so"):
        column_roles(table_of({"id": range(N)}), "kind", ignore=["size"])
    with pytest.raises(InputError, match="only one column"):
        column_roles(read_table(b"kind\na\nb\na\n"), "kind")


def test_a_shuffled_id_with_some_copied_rows_is_told_by_its_values_alone():
    rng = np.random.default_rng(0)
    issued = 70_000 + rng.choice(15_000, 5_000, replace=False)
    measured = 70_000 + rng.choice(15_000, 5_000) * 9
    for values, ignored in ((np.append(issued, issued[:60]), ["Beleg"]), (measured, [])):
        rows = (f"{value},{rng.random()},{row % 2}\n" for row, value in enumerate(values))
        table = read_table(f"Beleg,size,kind\n{''.join(rows)}".encode())
        assert list(column_roles(table, "kind").ignored) == ignored


def test_numbers_that_may_be_excel_dates_are_kept_and_the_doubt_is_told():
    table = table_of({"contact": 45292 + SHUFFLED * 2})
    roles = column_roles(table, "kind")
    assert "contact" in roles.numeric
    assert "dates from 2024-01-01 to 2024-03-19" in roles.receipt[0].plain()
    assert not column_roles(table, "kind", use=["contact"]).receipt
