"""The Share button: a link to the scene on show, and the scene as a file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import streamlit as st

from svmcore import limits
from svmcore.errors import InputError
from svmcore.ui import visitor, widgets
from svmcore.ui.assets import mount_module
from svmcore.ui.points import Points, Upload
from svmcore.ui.share import arrival, data_page, document, link
from svmcore.ui.share.document import Shared
from svmcore.ui.visitor import say, say_plain


@dataclass
class _Menu:
    agreed_to: Upload | None = None  # consent is for one upload, and does not pass to the next
    files_opened: int = 0  # in the widgets' keys: a new key closes the menu and empties it


def share_menu(page: str, step: str | None, page_files: Mapping[str, str]) -> None:
    menu = visitor.own("share_menu", _Menu)
    popover = st.popover(
        say("share.button"),
        icon=":material/share:",
        key=f"share_{menu.files_opened}",
        size="small",
        on_change="rerun",
    )
    if not popover.open:
        return
    scene = visitor.scene().at_step(page, step) if step else visitor.scene()
    if page == "data":
        scene = data_page.joined_to(scene)
    with popover, st.container(width=400):
        with_upload = _ask_about_upload(menu, scene.points)
        shared = Shared.of(scene, page, with_upload=with_upload)
        has_link = _offer_link(shared)
        st.download_button(
            say("share.download"),
            document.write(shared),
            "svm-lab-scene.json",
            "application/json",
            key="scene_download",
            icon=":material/download:",
            type="secondary" if has_link else "primary",
            on_click="ignore",
        )
        if opened := _take_file(menu):
            st.switch_page(page_files.get(opened.page or page, page_files[page]))


def _ask_about_upload(menu: _Menu, points: Points) -> bool:
    if points.upload is None:
        return False

    def choose(agrees: bool) -> None:
        menu.agreed_to = points.upload if agrees else None

    agrees = menu.agreed_to is points.upload
    widgets.controlled(st.checkbox, "share_upload", agrees, choose, label=say("share.include"))
    contents = say("share.contents", count=len(points), axes=points.axes, classes=points.classes)
    st.caption(contents if agrees else f"{contents}\n\n{say('share.excluded')}")
    return agrees


def _offer_link(shared: Shared) -> bool:
    token = link.pack(replace(shared, page=None))
    if len(token) > arrival.room_for_token():
        st.info(say("share.as_file", most=limits.LINK_CHARACTERS))
        return False
    if shared.page == "data":
        st.caption(say("share.about_data"))
    elif not shared.scene.points.upload:
        st.caption(say("share.about"))
    words = {word: say_plain(f"share.{word}") for word in ("link", "copy", "copied", "local")}
    path = f"{shared.page}?{link.PARAMETER}={token}"
    mount_module("share/copy.js", "share_link", {"path": path, "words": words})
    return True


def _take_file(menu: _Menu) -> Shared | None:
    key = f"scene_file_{menu.files_opened}"
    file = st.file_uploader(say("share.open"), type="json", key=key, max_upload_size=1)
    if file is None:
        return None
    try:
        opened = arrival.open_file(file.getvalue())
    except InputError as error:
        widgets.show_error(error)
        return None
    menu.files_opened += 1
    return opened
