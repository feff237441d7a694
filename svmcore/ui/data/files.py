"""Taking files in: the uploaders, the samples, and the choices of how to read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from svmcore import limits
from svmcore.tables import DECIMALS, ENCODINGS, SAMPLES, SEPARATORS, Reading, sample_csv
from svmcore.ui.data.desk import Source, desk
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import controlled

_RARER_ENCODINGS = ("cp1250", "cp1251", "shift_jis", "euc-kr")
_SEPARATOR_NAMES = dict(
    zip(SEPARATORS, ("comma", "semicolon", "tab", "bar", "wide_comma", "spaces"), strict=True)
)


def file_box(
    name: str, held: str | None, take: Callable[[Source], None], drop: Callable[[], None]
) -> None:
    """An uploader, and the name of the file that is `held`.

    The widget is only a way in: a change of page empties it, and so does choosing another file,
    which may yet be refused. So `take` keeps the bytes, and only the Remove button calls `drop`.
    """
    key = f"data_upload_{name}"

    def changed() -> None:
        desk().refusals.pop(name, None)
        if (upload := st.session_state[key]) is not None:
            with st.spinner(say("data.job.read")):
                take(Source(upload.name, upload.getvalue()))

    upload = st.file_uploader(
        say(f"data.upload.{name}"), key=key, on_change=changed, max_upload_size=limits.FILE_MB
    )
    if held and (upload is None or upload.name != held or name in desk().refusals):
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.caption(say("data.upload.held", name=held), width="stretch")
            st.button(say("data.upload.drop"), key=f"drop_{name}", on_click=drop, type="tertiary")


def training_file_box() -> None:
    loaded = desk().loaded
    file_box("file", loaded.source.name if loaded else None, desk().take, desk().close)


def open_sample(name: str) -> None:
    desk().open(Source(f"{name}.csv", sample_csv(name), sample=name))


def sample_cards() -> None:
    for name, column in zip(SAMPLES, st.columns(len(SAMPLES)), strict=True):
        with column.container(border=True, height="stretch"):
            label = say(f"data.sample.{name}")
            st.button(label, f"sample_{name}", on_click=open_sample, args=(name,), width="stretch")
            st.caption(say(f"data.sample.{name}.about"))


def sample_menu() -> None:
    labels = {name: say_plain(f"data.sample.{name}") for name in SAMPLES}
    controlled(
        st.selectbox,
        "data_sample",
        None,
        lambda name: open_sample(name) if name else None,
        label=say("data.sample"),
        options=SAMPLES,
        format_func=labels.get,
        placeholder=say_plain("data.sample"),
        label_visibility="collapsed",
    )


def show_refusal(name: str, retry: Callable[[Source], None] | None = None) -> None:
    if refusal := desk().refusals.get(name):
        st.error(say("data.refused", name=refusal.source.name, reason=refusal.reason))
        if retry:
            with st.expander(say("data.reading.retry")):
                reading_options(f"refused_{name}", refusal.source, None, retry)


def reading_options(
    key: str, source: Source, reading: Reading | None, reopen: Callable[[Source], None]
) -> None:
    """What was assumed, each in a box that overrules it. Without a `reading`, nothing was."""

    def overrule(option: str, value: object) -> None:
        # Types were chosen for columns that another way of reading may not have.
        options = replace(source.options, kinds={}, **{option: value})  # type: ignore[arg-type]
        reopen(replace(source, options=options))

    offered = _choices(reading)
    for (option, labels), column in zip(offered.items(), st.columns(4), strict=False):
        value = getattr(reading or source.options, option)
        with column:
            controlled(
                st.selectbox,
                f"data_{key}_{option}",
                value if value in labels else None,
                partial(overrule, option),
                label=say(f"data.reading.{option}"),
                options=list(labels),
                format_func=labels.get,
                placeholder=say_plain("data.automatic"),
            )


def _choices(reading: Reading | None) -> dict[str, Mapping[object, str]]:
    def named(option: str, names: Mapping[str, str] | Mapping[bool, str]) -> dict[object, str]:
        return {value: say_plain(f"data.reading.{option}.{name}") for value, name in names.items()}

    shared: dict[str, Mapping[object, str]] = {
        "header": named("header", {True: "yes", False: "no"}),
        "decimal": named("decimal", dict(zip(DECIMALS, ("point", "comma"), strict=True))),
    }
    if reading and reading.format == "libsvm":
        return {}
    if reading and reading.format == "xlsx":
        return {"sheet": {sheet: sheet for sheet in reading.sheets}, **shared}
    encodings: dict[object, str] = {name: name.upper() for name in (*ENCODINGS, *_RARER_ENCODINGS)}
    return {"encoding": encodings, "separator": named("separator", _SEPARATOR_NAMES), **shared}
