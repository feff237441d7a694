"""Taking it away: predictions for a second file, the model, and a script that repeats the run."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath

import pandas as pd
import streamlit as st

from svmcore.errors import InputError
from svmcore.tables import Reading
from svmcore.tables.names import some, unique_names
from svmcore.text import Message
from svmcore.ui.data.desk import Loaded, Source, desk
from svmcore.ui.data.files import file_box, reading_options, show_refusal
from svmcore.ui.data.notes import show_notes, show_warnings
from svmcore.ui.data.picks import pick_switch
from svmcore.ui.data.preview import PREVIEW_COLUMNS, PREVIEW_ROWS, show_frame
from svmcore.ui.data.result import show_scores, warn_of_same_file
from svmcore.ui.data.runs import current_run, score_second_file, with_test
from svmcore.ui.visitor import say
from svmcore.workbench.examples import Examples
from svmcore.workbench.model import Model
from svmcore.workbench.model_file import dump_model
from svmcore.workbench.scoring import Scored
from svmcore.workbench.script import repeat_script
from svmcore.workbench.training import Run

_MOST_COLUMNS_NAMED = 20


def show_predictions(examples: Examples | None) -> None:
    """With a saved model if one was uploaded, and else with the model of these examples."""
    saved, second = desk().saved, desk().second
    left, right = st.columns(2, gap="medium")
    with left:
        file_box("second", second.name if second else None, _set_second, lambda: _set_second(None))
    with right:
        file_box("model", saved.name if saved else None, desk().open_model, _drop_model)
    show_refusal("model")
    if saved:
        st.caption(say("data.predict.saved", name=saved.name, label=saved.model.schema.label))
        _show_scored(saved.model, second, "data_score_saved")
    elif examples and (run := current_run(examples)):
        _show_scored(run.model, second, "data_score")


def _set_second(source: Source | None) -> None:
    desk().second = source


def _drop_model() -> None:
    desk().saved = None


def _show_scored(model: Model, source: Source | None, job: str) -> None:
    if source is None:
        needed = some(list(model.schema.kinds), _MOST_COLUMNS_NAMED)
        st.caption(say("data.predict.about", columns=needed, label=model.schema.label))
        return
    try:
        scored = score_second_file(model, source, job)
    except InputError as error:
        st.error(say("data.refused", name=source.name, reason=error.message))
        _reading(source, None)
        return
    if scored is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        name = f"{_stem(source)}-predictions.csv"
        _download("predictions", lambda: scored.to_csv(margins), name, "text/csv", True)
        margins = pick_switch("with_margins")
        st.markdown(_tally(scored))
    if scored.evaluation:
        show_scores(scored.evaluation)
        warn_of_same_file()
    remarks = show_warnings(scored.notes)
    show_frame(_preview(scored, margins), height=250 if scored.table.rows > 6 else "auto")
    show_notes(remarks)
    _reading(source, scored.table.reading)


def _tally(scored: Scored) -> str:
    commonest = Counter(scored.predicted).most_common()
    counts = [Message("data.predict.count", name=name, count=count) for name, count in commonest]
    return say("data.predict.tally", counts=some(counts, 4))


def _reading(source: Source, reading: Reading | None) -> None:
    if reading is None or reading.format != "libsvm":
        with st.expander(say("data.reading.retry")):
            reading_options("second", source, reading, _set_second)


def _preview(scored: Scored, margins: bool) -> pd.DataFrame:
    """The prediction comes first here, where a wide file would push it out of sight."""
    columns = [*scored.added_columns(margins), *scored.table.cells[:PREVIEW_COLUMNS]]
    names, _ = unique_names([column.heading for column in columns])
    cells = [column.cells[:PREVIEW_ROWS].to_pylist() for column in columns]
    index = scored.table.row_numbers[:PREVIEW_ROWS]
    return pd.DataFrame(dict(zip(names, cells, strict=True)), index=index)


def show_downloads(loaded: Loaded, examples: Examples) -> None:
    if (run := current_run(examples)) is None:
        return
    source = loaded.source
    script = _script(run, source)
    left, right = st.columns(2, gap="medium")
    with left.container(border=True, height="stretch"):
        model_name = f"{_stem(source)}-model.json"
        _download("model", lambda: dump_model(run.model), model_name, "application/json", True)
        st.caption(say("data.download.model.about"))
    with right.container(border=True, height="stretch"):
        with st.container(horizontal=True):
            _download("script", script.encode, f"repeat-{_stem(source)}.py", "text/x-python")
            if source.sample:
                _download("sample", lambda: source.data, source.name, "text/csv")
        st.caption(say("data.download.script.about"))
    st.code(script, "python", wrap_lines=True)


def _script(run: Run, source: Source) -> str:
    if second := desk().second:
        with suppress(InputError):  # shown where the file was uploaded
            run = with_test(run, score_second_file(run.model, second))
            return repeat_script(run, source.name, source.options, second.name, second.options)
    return repeat_script(run, source.name, source.options)


def _download(
    name: str, content: Callable[[], bytes], file_name: str, mime: str, primary: bool = False
) -> None:
    """The content is made on the click, so the server holds nothing that nobody asked for."""
    st.download_button(
        say(f"data.download.{name}"),
        content,
        file_name,
        mime,
        key=f"download_{name}",
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=":material/download:",
    )


def _stem(source: Source) -> str:
    return re.sub(r"[^\w-]+", "_", PurePath(source.name).stem)[:60]
