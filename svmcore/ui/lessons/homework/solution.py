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
    language, sections = visitor.language(), _sections(moment)
    with st.container(height=610, border=False, key="worked"):
        _offer_downloads(sections)  # inside, so that the keyboard can reach and scroll this box
        for position, section in enumerate(sections, start=1):
            st.header(f"{position}. {section.title.plain(language)}", anchor=False)
            st.markdown(document.body(section, language))
        if sheet.HIDDEN(moment.scene):
            st.info(say("homework.solution.is_hidden"))


def _offer_downloads(sections: list[document.Section]) -> None:
    with st.container(horizontal=True):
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


def _offer_hiding(_: Moment) -> None:
    with st.container(key="before_board"):
        widgets.for_knob(st.toggle, sheet.HIDDEN)


STEP = Step("homework.solution", sheet.draw, inputs=_offer_hiding, beside=_show)
