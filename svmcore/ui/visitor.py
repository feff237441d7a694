"""What belongs to one visitor alone: their language, their scene and their own stores."""

from collections.abc import Callable
from typing import TypeVar, cast

import streamlit as st

from svmcore.text import Language, Message
from svmcore.ui.history import History
from svmcore.ui.scene import Scene

T = TypeVar("T")


def own(name: str, create: Callable[[], T]) -> T:
    """This visitor's object of that name, made on first use. It survives a change of page."""
    if name not in st.session_state:
        st.session_state[name] = create()
    return cast("T", st.session_state[name])


def language() -> Language:
    return own("language", _browser_language)


def set_language(chosen: Language) -> None:
    st.session_state["language"] = chosen


def say(key: str, /, **values: object) -> str:
    """Markdown in the visitor's language, for anything that Streamlit renders as Markdown."""
    return Message(key, **values).markdown(language())


def say_plain(key: str, /, **values: object) -> str:
    """Plain text, for select boxes, tables and placeholders."""
    return Message(key, **values).plain(language())


def history() -> History:
    return own("history", lambda: History(Scene()))


def scene() -> Scene:
    return history().scene


def set_scene(new: Scene) -> None:
    history().show(new)


def _browser_language() -> Language:
    return "zh" if (st.context.locale or "").lower().startswith("zh") else "en"
