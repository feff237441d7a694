"""Which columns a model should learn from, and why not the others."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmcore.errors import InputError
from svmcore.tables.columns import MOST_CATEGORIES
from svmcore.tables.names import positional_name, some, words
from svmcore.tables.table import Column, NumberColumn, Table, TextColumn
from svmcore.text import Message

_ID_WORDS = {"id", "uuid", "guid", "idx", "rowid", "rownames", "unnamed"}
_ID_NAME = re.compile(
    r"#|index|key|serial|nr|(s |sl |sr )?no|row( no| num| number)?"
    r"|.+ (nr|no)|(serial|sample|sample code|case|record|account|phone|student) (no|number)"
    r"|(account|client|customer|employee|item|member|order|patient|product|student|user)id"
    r"|.*(编号|序号|学号|工号|编码|編號|序號|[\u4e00-\u9fff]id)"
)
_RUN_ON_ID = re.compile(r"\w{3,}(?<!ac)(?<!lip)(?<!flu)(?<!liqu)id", re.IGNORECASE)  # ORDERID
_DATE = re.compile(
    r"(\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}日?|\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}"
    r"|\d{1,2}[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9}\.? \d{1,2}, \d{4})([T ].*)?"
)
_FEWEST_ROWS_TO_COUNT = 10  # 1, 2, 3, 4 may as well be the x of a textbook example


@dataclass(frozen=True, eq=False)
class Roles:
    """Every column but the label is a feature, or is `ignored` for a stated reason."""

    label: str
    features: tuple[str, ...]
    numeric: tuple[str, ...]
    categorical: tuple[str, ...]
    ignored: Mapping[str, Message]

    @property
    def receipt(self) -> tuple[Message, ...]:
        return tuple(
            Message("tables.receipt.ignored", column=name, reason=reason)
            for name, reason in self.ignored.items()
        )


def column_roles(
    table: Table, label: str, use: Collection[str] = (), ignore: Collection[str] = ()
) -> Roles:
    """Sort the columns into roles. `use` and `ignore` overrule the defaults, by name."""
    label = table.column(label).name
    wanted = {table.column(name).name for name in use}
    unwanted = {table.column(name).name for name in ignore}
    reasons: dict[str, str | None] = {}
    for place, column in enumerate(table.columns):
        if column.name in unwanted - {label}:
            reasons[column.name] = "chosen"
        elif column.name != label:
            reason = _reason_to_ignore(table, place)
            overruled = column.name in wanted and reason not in ("empty", "many_categories")
            reasons[column.name] = None if overruled else reason
    if None not in reasons.values():
        # With nothing else to learn from, 0, 1, 2, ... is the measurement.
        reasons = {name: None if why == "row_number" else why for name, why in reasons.items()}

    ignored = {
        name: Message(f"tables.reason.{why}", limit=MOST_CATEGORIES)
        for name, why in reasons.items()
        if why
    }
    features = [column for column in table.columns if reasons.get(column.name, "label") is None]
    if not features and not ignored:
        raise InputError("tables.one_column", column=label)
    if not features:
        listed = [Message("tables.because", column=n, reason=why) for n, why in ignored.items()]
        raise InputError("tables.no_features", columns=some(listed))
    return Roles(
        label,
        tuple(column.name for column in features),
        tuple(column.name for column in features if column.kind == "number"),
        tuple(column.name for column in features if column.kind == "text"),
        ignored,
    )


def _reason_to_ignore(table: Table, place: int) -> str | None:
    column = table.columns[place]
    present = int((~column.missing).sum())
    distinct = count_distinct(column)
    if distinct == 0:
        return "empty"
    if distinct == 1:
        return "constant"
    if isinstance(column, TextColumn):
        return _reason_against_text(column, present)
    if not np.array_equal(column.distinct, np.round(column.distinct)):
        return None
    return _reason_against_whole_numbers(table, column, place, present)


def _reason_against_whole_numbers(
    table: Table, column: NumberColumn, place: int, present: int
) -> str | None:
    distinct = len(column.distinct)
    if _is_named_id(column.name) and distinct > present / 2:
        return "id"
    unnamed_first = place == 0 and column.name == positional_name(0)
    if distinct == table.rows and unnamed_first and table.reading.header:
        return "id"  # the index that pandas and R write
    if distinct == table.rows and place == 0 and _RUN_ON_ID.fullmatch(column.name):
        return "id"
    if table.reading.format == "libsvm" or present < _FEWEST_ROWS_TO_COUNT:
        return None
    if distinct <= 0.9 * present:
        return None
    if _counts_rows(column, place, int(table.row_numbers[0])):
        return "row_number"
    return "id" if _looks_issued(column, place, unnamed_first) else None


def count_distinct(column: Column) -> int:
    if isinstance(column, NumberColumn):
        return len(column.distinct)
    return int(np.count_nonzero(np.bincount(column.codes + 1)[1:]))


def _is_named_id(name: str) -> bool:
    parts = words(name)
    at_an_end = {*parts[:1], *parts[-1:]}
    return bool(at_an_end & _ID_WORDS or _ID_NAME.fullmatch(" ".join(parts)))


def _counts_rows(column: NumberColumn, place: int, first_row: int) -> bool:
    """Whether the values go up or down in ones. Rows may since have been removed or shuffled."""

    def in_ones(values: NDArray[np.float64]) -> bool:
        return bool((np.abs(np.diff(values)) == 1).mean() > 0.7)

    low, in_order = column.distinct[0], in_ones(column.values[~column.missing])
    # Ages 20 to 59, one of each, are not row numbers; 1001 to 1040 in the first column are.
    if 0 <= low <= first_row:
        return in_order or (place == 0 and in_ones(column.distinct))
    return bool(low > 100 and in_order and place == 0)


def _looks_issued(column: NumberColumn, place: int, unnamed_first: bool) -> bool:
    """Whether whole numbers were handed out in turn, and not measured."""
    low, high = float(column.distinct[0]), float(column.distinct[-1])
    if low >= 1e9 and len(f"{low:.0f}") == len(f"{high:.0f}") and high < 2 * low:
        return True
    values = column.values[~column.missing]
    count, rising = len(values), (np.diff(values) > 0).mean()
    # So many measurements in so narrow a range would often have been equal.
    ties_expected = count**2 / (2 * (high - low))
    crowded = count > 100 and ties_expected > 20 * (1 + count - len(column.distinct))
    if crowded and (rising > 0.9 or rising < 0.1 or (place == 0 and 2 * count > high - low)):
        return True
    return bool(unnamed_first and low >= 0 and np.median(values) >= 1e5 and rising > 0.7)


def _reason_against_text(column: TextColumn, present: int) -> str | None:
    distinct = count_distinct(column)
    if distinct > MOST_CATEGORIES:
        return "many_categories"
    if is_dates(column):
        return "dates"
    if distinct > max(10, present / 2) or distinct == present >= 5:
        return "id" if _is_named_id(column.name) else "free_text"
    return None


def is_dates(column: TextColumn) -> bool:
    sample = column.levels[:50]
    return sum(bool(_DATE.fullmatch(level)) for level in sample) > 0.8 * len(sample)
