"""Which columns a model should learn from, and why not the others."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from svmcore.errors import InputError
from svmcore.tables import hints
from svmcore.tables.columns import MOST_CATEGORIES
from svmcore.tables.dates import holds_dates, possible_dates
from svmcore.tables.ids import numbering_in
from svmcore.tables.names import some
from svmcore.tables.table import Column, NumberColumn, Table, is_mostly_blank
from svmcore.text import Message

_FEWEST_TICKS = 5  # in a column that is otherwise blank


@dataclass(frozen=True, eq=False)
class Roles:
    """Every column but the label is a feature, or is `ignored` for a stated reason."""

    label: str
    features: tuple[str, ...]
    numeric: tuple[str, ...]
    categorical: tuple[str, ...]
    ignored: Mapping[str, Message]
    doubts: tuple[Message, ...]

    @property
    def receipt(self) -> tuple[Message, ...]:
        return self.doubts + tuple(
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
    for column in table.columns:
        if column.name in unwanted - {label}:
            reasons[column.name] = "chosen"
        elif column.name != label:
            overruled = column.name in wanted and _can_be_used(column)
            reasons[column.name] = None if overruled else _reason_to_ignore(table, column)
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
        tuple(_doubts([column for column in features if column.name not in wanted])),
    )


def _can_be_used(column: Column) -> bool:
    most = MOST_CATEGORIES if column.kind == "text" else column.distinct_count
    return 0 < column.distinct_count <= most


def _reason_to_ignore(table: Table, column: Column) -> str | None:
    if column.distinct_count == 0:
        return "empty"
    if column.distinct_count == 1:
        return None if _is_tick_box(column) else "constant"
    if holds_dates(column):
        return "dates"
    if isinstance(column, NumberColumn):
        return numbering_in(table, column)
    distinct, present = column.distinct_count, int((~column.missing).sum())
    mostly_distinct = distinct > max(10, present / 2) or distinct == present >= 5
    if mostly_distinct and hints.names_an_id(column.name):
        return "id"
    if distinct > MOST_CATEGORIES:
        return "many_categories"
    return "free_text" if mostly_distinct else None


def _is_tick_box(column: Column) -> bool:
    ticks = int((~column.missing).sum())
    return column.kind == "text" and is_mostly_blank(column.missing) and ticks >= _FEWEST_TICKS


def _doubts(features: Sequence[Column]) -> Iterator[Message]:
    for column in features:
        if isinstance(column, NumberColumn) and (days := possible_dates(column)):
            first, last = map(str, days)
            yield Message("tables.receipt.maybe_dates", column=column.name, first=first, last=last)
