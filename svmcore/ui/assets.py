"""Browser code as plain ES modules, served by the app itself and cached by the browser."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component

_STATIC = Path(__file__).parent / "static"

# Streamlit sends a component's inline code again with every frame, so only this much is inline.
_LOADER = """
export default function (component) {
  const loading = import(new URL(component.data.module, document.baseURI));
  loading.then((module) => module.render(component));
  return () => loading.then((module) => module.dispose?.(component));
}
"""


def mount_module(script: str, key: str, data: Mapping[str, object], **callbacks: object) -> None:
    """Show a component. `script`, under static/, exports `render` and perhaps `dispose`."""
    component = st.components.v2.component("svmlab_module", js=_LOADER)
    module = f"{folder_url(_STATIC)}/{script}"
    component(key=key, data={**data, "module": module}, **callbacks)  # type: ignore[arg-type]


def folder_url(folder: Path) -> str:
    """An address relative to the page, so that it holds under any base path."""
    served = st.session_state.setdefault("served_folders", {})
    if folder not in served:
        # The v1 registry is the one way to serve a folder from a checkout as well as from a wheel.
        name = f"files_{_fingerprint(folder)}"
        served[folder] = declare_component(name, path=folder).name
    return f"component/{served[folder]}"


@cache
def _fingerprint(folder: Path) -> str:
    """Changes with any file, so that no browser runs last release's script."""
    stamps = [(path.name, path.stat().st_mtime_ns) for path in sorted(folder.rglob("*"))]
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:10]
