"""Receipts in small print, and the notes that cast doubt on a result as warnings."""

import streamlit as st

from svmcore.text import Message
from svmcore.ui import visitor
from svmcore.ui.data.desk import desk
from svmcore.ui.visitor import say

_LEAKS = {"workbench.label_twin", "workbench.filled_for_one_class", "workbench.blank_for_one_class"}
_WARNINGS = _LEAKS | {
    *("solvers.not_converged", "workbench.folds_not_converged", "workbench.fewer_folds"),
    *("workbench.repeated_rows", "workbench.never_predicted"),
    *("workbench.shifted", "workbench.empty_column", "workbench.unseen_categories"),
    *("tables.other_unit", "tables.bare_percentages"),
}
_MOST_WARNINGS = 4


def show_notes(notes: tuple[Message, ...], most: int = 40) -> None:
    lines = [f"- {note.markdown(visitor.language())}" for note in notes[:most]]
    if notes[most:]:
        lines.append(f"- {say('tables.more', count=len(notes) - most)}")
    if lines:
        st.caption("\n".join(lines))


def show_warnings(notes: tuple[Message, ...]) -> tuple[Message, ...]:
    """Returns the notes that were not shown."""
    warnings = [note for note in notes if note.key in _WARNINGS][:_MOST_WARNINGS]
    for place, note in enumerate(warnings):
        if note.key in _LEAKS:
            _show_leak(note, f"leave_out_{place}")
        else:
            st.warning(note.markdown(visitor.language()))
    return tuple(note for note in notes if note not in warnings)


def _show_leak(note: Message, key: str) -> None:
    warning, remedy = st.columns([6, 1], vertical_alignment="center")
    warning.warning(note.markdown(visitor.language()))
    label, column = say("data.result.leave_out"), note.values["column"]
    remedy.button(label, key, on_click=desk().leave_out, args=(column,), width="stretch")
