"""Browser code as plain ES modules, served by the app itself and cached by the browser."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component

# Streamlit sends a component's inline code again with every frame, so only this much is inline.
_LOADER = """
export default function (component) {
  const loading = import(new URL(component.data.module, document.baseURI));
  loading.then((module) => module.render(component));
  return () => loading.then((module) => module.dispose?.(component));
}
"""


def mount_module(script: Path, key: str, data: Mapping[str, object], **callbacks: object) -> None:
    """Show a component whose `script` exports `render(component)`, and perhaps `dispose`."""
    component = st.components.v2.component("svmlab_module", js=_LOADER)
    component(key=key, data={**data, "module": file_url(script)}, **callbacks)  # type: ignore[arg-type]


def file_url(file: Path) -> str:
    """An address relative to the page, so that it holds under any base path."""
    served = st.session_state.setdefault("served_folders", {})
    if file.parent not in served:
        # The v1 registry is the one way to serve a folder from a checkout as well as from a wheel.
        name = f"files_{_fingerprint(file.parent)}"
        served[file.parent] = declare_component(name, path=file.parent).name
    return f"component/{served[file.parent]}/{file.name}"


@cache
def _fingerprint(folder: Path) -> str:
    """Changes with any file, so that no browser runs last release's script."""
    stamps = [(path.name, path.stat().st_mtime_ns) for path in sorted(folder.iterdir())]
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:10]
