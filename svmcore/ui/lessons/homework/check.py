"""The student's own answer, drawn and judged. The solution itself never appears here."""

from dataclasses import replace
from functools import partial

import streamlit as st

from svmcore.errors import InputError
from svmcore.homework import judge
from svmcore.homework.attempt import Attempt, read_attempt
from svmcore.homework.exercise import Exercise
from svmcore.homework.judge import Verdict
from svmcore.homework.programs import task
from svmcore.homework.spelling import plain, vector
from svmcore.homework.textbook import Statement
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board.picture import Picture, Readout
from svmcore.ui.lessons.homework import sheet
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step
from svmcore.ui.visitor import say, say_plain

# Answers stay out of the scene: a teacher who tries an exercise must not share the answer with it.
Answers = dict[Statement, dict[str, str]]

NO_SOLUTION = "none"
_MOST_LISTED = 12
_ALERTS = {"right": st.success, "incomplete": st.info, "wrong": st.error}


def step(answers: Answers) -> Step:
    return Step(
        "homework.check", sheet.or_blank(partial(_draw, answers)), inputs=partial(_ask, answers)
    )


def _boxes(answers: Answers, moment: Moment) -> dict[str, str]:
    """What has been typed for the exercise on show."""
    return answers.get(sheet.statement_of(moment.scene), {})


def _attempt(boxes: dict[str, str], moment: Moment) -> Attempt:
    answer = sheet.answer_of(moment)
    w, b, alpha = (boxes.get(name, "") for name in ("w", "b", "alpha"))
    return read_attempt(answer.exercise, w, b, alpha, is_exact=answer.is_exact)


def _verdict(boxes: dict[str, str], moment: Moment) -> Verdict | None:
    if boxes.get(NO_SOLUTION):
        return judge.judge_no_solution(sheet.answer_of(moment))
    attempt = _attempt(boxes, moment)
    if attempt.w or attempt.b or attempt.alpha:
        return judge.judge(sheet.answer_of(moment), attempt)
    return None


def _draw(answers: Answers, moment: Moment) -> Picture:
    exercise, boxes = sheet.exercise_of(moment), _boxes(answers, moment)
    bare = sheet.question(exercise)
    try:
        attempt, verdict = _attempt(boxes, moment), _verdict(boxes, moment)
    except InputError:
        return bare  # the panel says what is wrong with the text
    if verdict is None or boxes.get(NO_SOLUTION) or not (attempt.w or attempt.alpha):
        return bare
    margins = judge.margins_of(exercise, attempt)
    w, alpha = (part.values if part else None for part in (attempt.w, attempt.alpha))
    ringed = [] if alpha is None else [row for row, value in enumerate(alpha) if value > 0]
    spell = (lambda value: plain(float(value))) if attempt.is_rounded else plain
    return replace(
        bare,
        shapes=sheet.street(exercise, w, alpha, float(margins[0])),
        readouts=[Readout("homework.nearest", spell(margins.min()))],
        marks=replace(bare.marks, ringed=ringed, lit=[] if verdict.row is None else [verdict.row]),
        columns={"homework.margins": [*map(spell, margins)]},
    )


def _classes(exercise: Exercise) -> dict[str, list[Message]]:
    classes: dict[str, list[Message]] = {"positive": [], "negative": []}
    for row, (x, label) in enumerate(zip(exercise.rows, exercise.labels, strict=True)):
        point = Message("homework.check.point", point=row + 1, x=vector(x))
        classes["positive" if label > 0 else "negative"].append(point)
    return classes


def _ask(answers: Answers, moment: Moment) -> None:
    """On a phone all of this stands above the board, which changes height as it is answered."""
    with st.container(key="before_board"):
        _show_question(sheet.exercise_of(moment))
        _show_boxes(answers, moment)
        try:
            verdict = _verdict(_boxes(answers, moment), moment)
        except InputError as error:
            widgets.show_error(error)
            return
        if verdict:
            said = (
                part.markdown(visitor.language())
                for part in (verdict.message, verdict.hint)
                if part
            )
            _ALERTS[verdict.status]("\n\n".join(said))


def _show_question(exercise: Exercise) -> None:
    question = task(exercise)
    if len(exercise) <= _MOST_LISTED:
        question = Message("homework.check.points", task=question, **_classes(exercise))
    st.markdown(question.markdown(visitor.language()))


def _show_boxes(answers: Answers, moment: Moment) -> None:
    exercise, boxes = sheet.exercise_of(moment), _boxes(answers, moment)
    statement = sheet.statement_of(moment.scene)

    def store(name: str, text: str) -> None:
        typed = answers.get(statement, {})  # not `boxes`: one rerun may bring several changes
        answers.clear()
        answers[statement] = typed | {name: text}

    def box(name: str, count: int) -> None:
        widgets.controlled(
            st.text_input,
            f"answer_{name}",
            boxes.get(name, ""),
            partial(store, name),
            label=say(f"homework.check.{name}"),
            placeholder=say_plain("homework.check.many", count=count) if count > 1 else None,
            disabled=bool(boxes.get(NO_SOLUTION)),
        )

    if exercise.C is None:
        widgets.controlled(
            st.checkbox,
            "answer_none",
            bool(boxes.get(NO_SOLUTION)),
            lambda ticked: store(NO_SOLUTION, "ticked" if ticked else ""),
            label=say("homework.check.none"),
        )
    with st.container(horizontal=True):
        if exercise.features is not None:
            box("w", exercise.features.shape[1])
        box("b", 1)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        box("alpha", len(exercise))
        # A box is read when it is left, which on a phone takes something else to tap.
        st.button(say("homework.check.now"), key="check_now")
