"""The worked solution, to read and to download."""

import streamlit as st

from svmcore.homework import document
from svmcore.homework.programs import statement
from svmcore.homework.worked import worked_solution
from svmcore.ui import visitor, widgets
from svmcore.ui.lessons.homework import sheet
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step
from svmcore.ui.visitor import say

_FORMATS = [
    ("tex", document.as_latex, "application/x-tex"),
    ("md", document.as_markdown, "text/markdown"),
]


def _sections(moment: Moment) -> list[document.Section]:
    if sheet.HIDDEN(moment.scene):
        return [statement(sheet.exercise_of(moment))]
    return worked_solution(sheet.answer_of(moment))


def _show(moment: Moment) -> None:
    language = visitor.language()
    with st.container(height=610, border=False, key="worked"):
        for position, section in enumerate(_sections(moment), start=1):
            st.subheader(f"{position}. {section.title.plain(language)}", anchor=False)
            st.markdown(document.body(section, language))
        if sheet.HIDDEN(moment.scene):
            st.info(say("homework.solution.is_hidden"))


def _offer(moment: Moment) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="before_board"):
        widgets.for_knob(st.toggle, sheet.HIDDEN)
        sections = _sections(moment)
        for suffix, write, mime in _FORMATS:
            st.download_button(
                say(f"homework.solution.{suffix}"),
                write(sections, visitor.language()),
                f"svm-homework.{suffix}",
                mime,
                key=f"download_{suffix}",
                on_click="ignore",
                icon=":material/download:",
            )


STEP = Step("homework.solution", sheet.draw, inputs=_offer, beside=_show)
