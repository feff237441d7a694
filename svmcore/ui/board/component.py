"""The board as a Streamlit component: send a picture, take in the edits that come back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from svmcore.errors import InputError
from svmcore.text import Message
from svmcore.ui import visitor
from svmcore.ui.assets import mount_module
from svmcore.ui.board.edits import Edit
from svmcore.ui.board.payload import describe
from svmcore.ui.board.picture import Picture
from svmcore.ui.knobs import AnyKnob


@dataclass
class Exchange:
    """Where the conversation with one visitor's board stands."""

    answered: str = ""  # the id of the last edit taken in
    held: bool = False
    refusal: Message | None = None
    knobs: Sequence[AnyKnob] = ()


def exchange() -> Exchange:
    return visitor.own("exchange", Exchange)


def show_board(picture: Picture, knobs: Sequence[AnyKnob]) -> None:
    state, history = exchange(), visitor.history()
    state.knobs = [knob for knob in (*picture.knobs, *knobs) if knob.shown_if(history.scene)]
    if state.refusal:
        picture = replace(picture, note=state.refusal)
    data = describe(picture, history.scene, state.knobs, visitor.language()) | {
        "answers": state.answered,
        "refused": state.refusal is not None,
        "canUndo": history.can_undo,
        "canRedo": history.can_redo,
    }
    mount_module("board/board.js", "board", data, on_edit_change=_take_edit)


def show_table(*, is_open: bool = False, is_tall: bool = False) -> None:
    """The table of points. It takes its rows from the board, in the browser."""
    mount_module("board/table.js", "table", {"open": is_open, "tall": is_tall})


def _take_edit() -> None:
    state = exchange()
    try:
        edit = Edit.read(st.session_state["board"].get("edit"))
        if edit.id != state.answered:
            state.answered, state.held, state.refusal = edit.id, edit.held, None
            edit.apply(visitor.history(), state.knobs)
    except InputError as error:
        state.refusal = error.message
