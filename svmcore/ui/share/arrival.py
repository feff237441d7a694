"""Opening a link, and keeping the scene in the browser so that a reload or a restart spares it."""

import secrets
from dataclasses import dataclass, field
from functools import cache

import streamlit as st

from svmcore import limits
from svmcore.errors import InputError
from svmcore.text import LANGUAGES, Message
from svmcore.ui import visitor
from svmcore.ui.assets import mount_module
from svmcore.ui.history import History
from svmcore.ui.scene import Scene
from svmcore.ui.share import data_page, document, link
from svmcore.ui.share.document import Shared, Withheld
from svmcore.ui.visitor import say


@dataclass
class _Arrival:
    """How this visitor's session began."""

    token: str | None = None
    refusal: Message | None = None
    withheld: Withheld | None = None
    restored: bool = False
    session: str = field(default_factory=lambda: secrets.token_hex(4))


def keep_scene(page: str) -> None:
    """Open the link that the visitor came by, once. From then on the address follows the scene."""
    arrival, scene = _arrival(), data_page.joined_to(visitor.scene())
    token = link.pack_within(Shared.of(scene), room_for_token())
    data: dict[str, object] = {
        "page": page,  # Streamlit clears the address on a change of page
        "token": None if token == _untouched() else token,
        "kept": {"scene": document.write(Shared(scene)).decode(), "language": visitor.language()},
        "cameWith": arrival.token,
        "session": arrival.session,
        "restored": arrival.restored,
    }
    with st.container(key="unseen"):
        mount_module("share/keeper.js", "keeper", data, on_kept_change=_restore)


def room_for_token() -> int:
    return limits.LINK_CHARACTERS - len(f"{st.context.url or ''}/margin?{link.PARAMETER}=")


def show_notice(upload_page: str | None) -> None:
    """Say what a link could not bring. `upload_page` is where to send the reader for the file."""
    arrival = _arrival()
    place = st.empty()  # always there, so that the page below keeps its place in Streamlit's tree
    if arrival.withheld == "upload" and visitor.scene().points.upload:
        arrival.withheld = None
    if not arrival.refusal and not arrival.withheld:
        return
    with place.container(horizontal=True, vertical_alignment="center", key="link_notice"):
        if arrival.refusal:
            st.warning(say("share.not_opened", reason=arrival.refusal))
        else:
            st.info(say(f"share.withheld.{arrival.withheld}"))
        if arrival.withheld == "upload" and upload_page:
            st.page_link(upload_page, label=say("share.to_data"), icon=":material/upload_file:")
        st.button(say("share.dismiss"), key="dismiss", size="small", on_click=_note, args=(None,))


def open_file(data: bytes) -> Shared:
    """Show the scene in a file. Undo brings back the one before."""
    shared = document.read(data)
    visitor.set_scene(data_page.taken_from(shared.scene))
    _note(shared.withheld)
    return shared


def _arrival() -> _Arrival:
    return visitor.own("arrival", _open_link)


def _open_link() -> _Arrival:
    token = st.query_params.get(link.PARAMETER)
    if token is None:
        return _Arrival()
    try:
        shared = link.unpack(token)
    except InputError as error:
        return _Arrival(refusal=error.message)
    _begin_with(shared.scene)
    return _Arrival(token, withheld=shared.withheld)


def _restore() -> None:
    """Take back what the browser kept. It is checked like any file."""
    arrival, kept = _arrival(), st.session_state["keeper"].get("kept")
    if arrival.restored or not isinstance(kept, dict):
        return
    arrival.restored = True
    if kept.get("language") in LANGUAGES:
        visitor.set_language(kept["language"])
    try:
        _begin_with(document.read(str(kept.get("scene")).encode(errors="replace")).scene)
        _note(None)
    except InputError as error:
        arrival.refusal = error.message


def _begin_with(scene: Scene) -> None:
    st.session_state["history"] = History(data_page.taken_from(scene))


def _note(withheld: Withheld | None) -> None:
    arrival = _arrival()
    arrival.refusal, arrival.withheld = None, withheld


@cache
def _untouched() -> str:
    return link.pack(Shared(Scene()))
