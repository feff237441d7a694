"""The labelled rows of a table, and the columns to learn from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmcore.arrays import Indices
from svmcore.errors import InputError
from svmcore.tables import (
    Roles,
    Schema,
    Table,
    check_labels,
    column_roles,
    read_labels,
    suggest_label,
    without_strays,
)
from svmcore.tables.table import is_mostly_blank
from svmcore.text import Message
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.splits import stratified_sample


@dataclass(frozen=True, eq=False)
class Examples:
    """`y` holds a code into `classes` for each row of `table`.

    `use`, `ignore` and `samples` (each a size and a seed) record how to arrive here again.
    """

    table: Table
    roles: Roles
    classes: tuple[str, ...]
    y: Indices
    receipt: tuple[Message, ...]
    use: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    samples: tuple[tuple[int, int], ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def schema(self) -> Schema:
        return Schema.of(self.table, self.roles)

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs.of(self.table, self.schema)

    @property
    def counts(self) -> dict[str, int]:
        return dict(zip(self.classes, np.bincount(self.y).tolist(), strict=True))

    def sample(self, size: int, seed: int = 0) -> "Examples":
        """About `size` rows, with every class in its own proportion."""
        if size < 1:
            raise InputError("workbench.bad_sample", value=size)
        if size >= len(self):
            return self
        rows = stratified_sample(self.y, size, seed)
        note = Message("workbench.sampled", rows=len(rows), total=len(self))
        return replace(
            self,
            table=self.table.take(rows),
            y=self.y[rows],
            receipt=(*self.receipt, note),
            samples=(*self.samples, (size, seed)),
        )


def select_examples(
    table: Table, label: str | None = None, use: Sequence[str] = (), ignore: Sequence[str] = ()
) -> Examples:
    """`use` and `ignore` overrule the automatic choice of columns."""
    labels = read_labels(table, suggest_label(table) if label is None else label)
    labels = without_strays(labels, table)
    check_labels(labels)
    labelled = np.flatnonzero(labels.codes >= 0)
    kept = table if len(labelled) == table.rows else table.take(labelled)
    roles = column_roles(kept, labels.column, use, ignore)
    left_blank = [c.name for c in kept.columns if c.kind == "text" and is_mostly_blank(c.missing)]
    filled = filled_cells(kept, roles.features, left_blank)
    receipt = (*table.receipt, *labels.receipt, *roles.receipt, *filled)
    y = labels.codes[labelled].astype(np.intp)
    return Examples(kept, roles, labels.classes, y, receipt, tuple(use), tuple(ignore))


def filled_cells(
    table: Table, features: Sequence[str], left_blank: Collection[str]
) -> list[Message]:
    """One line of the receipt for each column with gaps."""
    return [
        Message(f"workbench.gaps.{treatment}", column=column.name, count=count)
        for column in map(table.column, features)
        if (count := int(column.missing.sum()))
        for treatment in ["left_blank" if column.name in left_blank else column.kind]
    ]
