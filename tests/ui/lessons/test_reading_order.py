"""A reader who takes the steps in order meets no term or symbol before the step that defines it."""

import re
from functools import cache

import pytest

from svmcore.text import Message
from svmcore.ui.board.payload import describe
from svmcore.ui.moment import Moment
from svmcore.ui.scene import Scene
from tests.ui.test_pages import steps_of

# A pattern for each term, in either language, and the step whose prose introduces it.
INTRODUCED = {
    r"\\rho|ρ": "margin.stick",
    r"board|画板": "margin.stick",
    r"\\hat y": "margin.arrivals",
    r"boundary|决策边界": "margin.arrivals",
    r"inner product|内积": "margin.arrivals",
    r"\\Delta x": "margin.lines",
    r"[Pp]erceptron|感知机": "margin.lines",
    r"\\\|w\\\||‖w‖": "margin.distance",
    r"hyperplane|超平面": "margin.distance",
    r"_i\b": "margin.rescale",
    r"[Ss]upport vectors|支持向量(?!机)": "margin.support",
    r"[Cc]onstraint|约束": "primal.qp",
    r"[Ss]oft margin|软间隔": "primal.qp",
    r"\\xi|ξ": "primal.qp",
    r"cvxpy": "primal.qp",
    r"\\top": "primal.matrices",
    r"w\^\*": "primal.space",
    r"hull|凸包|H_\+": "primal.hulls",
    r"\\alpha|α": "primal.path",
    r"multiplier|乘子": "dual.weights",
    r"[Dd]uality gap|对偶间隙": "dual.weights",
    r"KKT": "dual.kkt",
    r"p_\+": "dual.nearest",
    r"[Kk]ernel|核函数": "dual.kernel",
    r"\\phi|RBF|\\gamma": "dual.kernel",
    r"[Pp]araboloid|抛物面": "dual.kernel",
}


@cache
def screens(language):
    """For each step, its prose, and all that is on show with it."""
    shown = {}
    for step in (step for page in ("margin", "primal", "dual") for step in steps_of(page)):
        scene = Scene()
        picture = step.draw(Moment(scene))
        knobs = [knob for knob in (*picture.knobs, *step.knobs) if knob.shown_if(scene)]
        board = describe(picture, scene, knobs, language)
        prose, *rest = (Message(f"{step.key}.{part}") for part in ("body", "title", "try"))
        words = [
            part.plain(language) for part in (prose, *rest, picture.formula, picture.note) if part
        ]
        words += [
            each["label"] for part in ("readouts", "knobs", "columns") for each in board[part]
        ]
        words += [label for knob in board["knobs"] for _, label in knob.get("options", ())]
        shown[step.key] = words[0], " ".join(words)
    return shown


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("term", INTRODUCED)
def test_a_term_first_appears_in_the_prose_that_introduces_it(term, language):
    shown = screens(language)
    first = next(key for key, (_, everything) in shown.items() if re.search(term, everything))
    assert first == INTRODUCED[term]
    assert re.search(term, shown[first][0])
