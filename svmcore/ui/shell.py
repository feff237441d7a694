"""What stands round every page: navigation, the heading, sharing and the language switch."""

from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from svmcore.text import LANGUAGES
from svmcore.ui import process, visitor
from svmcore.ui.assets import mount_module
from svmcore.ui.share import arrival, data_page
from svmcore.ui.share.menu import share_menu
from svmcore.ui.visitor import say, say_plain

PAGES = ("margin", "primal", "dual", "lift", "vc", "homework", "data")

_FOLDER = Path(__file__).parent
_LANGUAGE_NAMES = {"en": "EN", "zh": "中文"}
_inside: ContextVar[bool] = ContextVar("inside_shell", default=False)


def run() -> None:
    process.prepare()
    st.set_page_config(page_icon=_FOLDER / "icon.svg", layout="wide")
    page = st.navigation(_pages(), position="top")
    st.set_page_config(page_title=f"{page.title} · SVM Lab")
    st.logo(_FOLDER / "icon.svg")
    st.html(_FOLDER / "shell.css")
    with st.container(key="unseen_shell"):
        words = {"language": visitor.language(), "upload": say_plain("shell.upload")}
        mount_module("shell.js", "shell", words)
    arrival.keep_scene(page.url_path)
    token = _inside.set(True)
    try:
        page.run()
    finally:
        _inside.reset(token)


def enter() -> None:
    """Each page calls this first: a cold server runs a page by its address without `app.py`."""
    if not _inside.get():
        run()
        st.stop()


def page_file(name: str) -> str:
    return f"pages/{name}.py"


def heading(page: str, tools: Callable[[], None] | None = None, step: str | None = None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(say(f"shell.{page}.title"), anchor=False)
        if tools:
            tools()
        share_menu(page, step, {name: page_file(name) for name in PAGES})
        _language_switch()
    arrival.show_notice(None if page == "data" else page_file("data"))
    if page == "data":
        data_page.apply_waiting()


def go_to(page: str) -> None:
    st.switch_page(page_file(page))


def page_after(page: str) -> str:
    return PAGES[PAGES.index(page) + 1]


def _pages() -> list[st.Page]:
    """The first page answers at both / and its name, though Streamlit gives a page one address."""
    home = PAGES[0]
    came_by_name = visitor.own("came_by_name", lambda: (st.context.url or "").endswith(f"/{home}"))
    at_root = None if came_by_name else home
    pages = [
        st.Page(page_file(name), title=say_plain(f"shell.{name}"), default=name == at_root)
        for name in PAGES
    ]
    if came_by_name:
        pages.append(st.Page(_go_home, default=True, visibility="hidden"))
    return pages


def _go_home() -> None:
    go_to(PAGES[0])


def _language_switch() -> None:
    st.session_state["language_switch"] = visitor.language()
    st.segmented_control(
        "Language / 语言",
        LANGUAGES,
        format_func=_LANGUAGE_NAMES.__getitem__,
        key="language_switch",
        required=True,
        label_visibility="collapsed",
        on_change=lambda: visitor.set_language(st.session_state["language_switch"]),
    )
