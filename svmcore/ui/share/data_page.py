"""The Data page's part of a scene: the model's settings, and never a name or a cell of the file.

They join the scene only on its way out, so that undo on a lesson page leaves the Data page alone.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import streamlit as st

from svmcore import limits
from svmcore.ui import visitor
from svmcore.ui.knobs import AnyKnob, Choice, Count, Setting, Slider, Text, Toggle
from svmcore.ui.scene import Scene
from svmcore.ui.visitor import say
from svmcore.workbench.settings import KERNELS, SCALES, Settings

if TYPE_CHECKING:
    from svmcore.ui.data.desk import Desk

_PREFIX = "data."
_MODEL: tuple[AnyKnob, ...] = (
    Choice("data.kernel", Settings.kernel, KERNELS),
    Slider("data.C", Settings.C, 1e-30, 1e30),
    Slider("data.gamma", 0.0, 1e-30, 1e30),  # absent when it is automatic
    Count("data.degree", Settings.degree, 1, 10),
    Slider("data.coef0", Settings.coef0, 0.0, 1e6),
    Choice("data.scale", Settings.scale, SCALES),
    Toggle("data.balanced"),
    Count("data.folds", Settings.folds, 2, 20),
    Count("data.seed", Settings.seed, 0, 2**32 - 1),
)
_LABEL = Count("data.label", -1, 0, limits.COLUMNS - 1)  # the column's position
_SAMPLE = Text("data.sample")
_VIEW = Text("data.view")


def joined_to(scene: Scene) -> Scene:
    desk: Desk | None = st.session_state.get("desk")
    own = _waiting() or (_settings_of(desk) if desk else {})
    return replace(scene, settings={**scene.settings, **own}) if own else scene


def taken_from(scene: Scene) -> Scene:
    """The scene without the Data page's settings, which wait until that page has a file."""
    own = {name: value for name, value in scene.settings.items() if name.startswith(_PREFIX)}
    st.session_state["waiting_settings"] = own
    rest = {name: value for name, value in scene.settings.items() if name not in own}
    return replace(scene, settings=rest)


def apply_waiting() -> None:
    """Set the Data page up as the sender had it, or ask for the file."""
    place, waiting = st.empty(), Scene(settings=_waiting())
    if not waiting.settings:
        return
    from svmcore.tables import SAMPLES  # these are slow to import, and lessons do without them
    from svmcore.ui.data.desk import desk
    from svmcore.ui.data.files import open_sample

    if _SAMPLE(waiting) in SAMPLES:
        open_sample(_SAMPLE(waiting))
    if not (loaded := desk().loaded):
        place.info(say("share.needs_file"))
        return
    given = {_field(knob): knob.accept(waiting.settings.get(knob.name)) for knob in _MODEL}
    desk().settings = Settings()
    desk().adjust(**{name: value for name, value in given.items() if value is not None})
    if 0 <= _LABEL(waiting) < len(loaded.table.names):
        desk().select(label=loaded.table.names[_LABEL(waiting)])
    desk().picks["view"] = _VIEW(waiting)
    _waiting().clear()


def _waiting() -> dict[str, Setting]:
    return visitor.own("waiting_settings", dict)


def _settings_of(desk: "Desk") -> dict[str, Setting]:
    if not (loaded := desk.loaded):
        return {}
    chosen: dict[str, Any] = {
        **{knob.name: getattr(desk.settings, _field(knob)) for knob in _MODEL},
        _LABEL.name: loaded.table.names.index(loaded.selection.label),
        _SAMPLE.name: loaded.source.sample,
        _VIEW.name: desk.picks.get("view"),
    }
    return {name: value for name, value in chosen.items() if value is not None}


def _field(knob: AnyKnob) -> str:
    return knob.name.removeprefix(_PREFIX)
