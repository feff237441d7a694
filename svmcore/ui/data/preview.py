"""The table as it was read, with every assumption open to change."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from svmcore.tables import Column, Kind, NumberColumn, Table
from svmcore.text import Message
from svmcore.ui.data.desk import Loaded, desk
from svmcore.ui.data.files import reading_options
from svmcore.ui.data.notes import show_notes
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import controlled
from svmcore.workbench.examples import Examples

PREVIEW_ROWS = 200
PREVIEW_COLUMNS = 100
_MOST_CHIPS_WRAPPED = 12  # more would push the rows out of sight


def show_table(loaded: Loaded) -> None:
    table, examples = loaded.table, loaded.examples
    reading_options("reading", loaded.source, table.reading, desk().open)
    left, right = st.columns(2)
    with left:
        _choose_text_columns(loaded)
    with right:
        _choose_ignored_columns(loaded)
    show_rows(table, PREVIEW_ROWS, height=290)
    receipt = examples.receipt if isinstance(examples, Examples) else table.receipt
    show_notes(receipt or (Message("data.receipt.clean"),), most=500)


def show_rows(table: Table, most: int, height: int | None = None) -> None:
    shown = table.take(np.arange(min(most, table.rows)))
    show_frame(frame_of(shown), height=height if height and shown.rows > 7 else "auto")
    st.caption(
        say("data.preview.size", rows=table.rows, columns=len(table.columns), shown=shown.rows)
    )


def show_frame(frame: pd.DataFrame, **arguments: Any) -> None:
    """Rows of a file, under their numbers in it."""
    numbered = {"_index": say_plain("data.pick.row")}
    st.dataframe(frame, column_config=numbered, placeholder="", **arguments)


def frame_of(table: Table) -> pd.DataFrame:
    """The values that a model would get, under the rows' numbers in the file."""
    columns = {column.name: _values(column) for column in table.columns[:PREVIEW_COLUMNS]}
    return pd.DataFrame(columns, index=table.row_numbers)


def _values(column: Column) -> list[float] | list[str | None]:
    if isinstance(column, NumberColumn):
        return list(column.values)
    return [None if code < 0 else column.levels[code] for code in column.codes]


def _choose_text_columns(loaded: Loaded) -> None:
    source = loaded.source
    texts = [column.name for column in loaded.table.columns if column.kind == "text"]

    def retype(chosen: list[str]) -> None:
        kinds: dict[str, Kind] = dict(source.options.kinds)
        for name in sorted(set(chosen) ^ set(texts)):
            kinds[name] = "text" if name in chosen else "number"
        desk().open(replace(source, options=replace(source.options, kinds=kinds)))

    controlled(
        st.multiselect,
        "data_texts",
        texts,
        retype,
        label=say("data.preview.texts"),
        options=loaded.table.names,
        placeholder=say_plain("data.preview.none"),
        wrap=len(texts) <= _MOST_CHIPS_WRAPPED,
    )


def _choose_ignored_columns(loaded: Loaded) -> None:
    selection, examples = loaded.selection, loaded.examples
    ignored = list(examples.roles.ignored if isinstance(examples, Examples) else selection.ignore)

    def choose(chosen: list[str]) -> None:
        added, removed = set(chosen) - set(ignored), set(ignored) - set(chosen)
        use, ignore = (
            (set(selection.use) | removed) - added,
            (set(selection.ignore) | added) - removed,
        )
        desk().select(use=tuple(sorted(use)), ignore=tuple(sorted(ignore)))

    controlled(
        st.multiselect,
        "data_ignored",
        ignored,
        choose,
        label=say("data.preview.ignored"),
        options=[name for name in loaded.table.names if name != selection.label],
        placeholder=say_plain("data.preview.none"),
        wrap=len(ignored) <= _MOST_CHIPS_WRAPPED,
    )
