import shutil
import subprocess
from fractions import Fraction as F

import numpy as np
import pytest

from svmcore.homework.answer import answer_to
from svmcore.homework.document import Formula, as_latex, as_markdown
from svmcore.homework.spelling import root
from svmcore.homework.textbook import TEXTBOOK
from svmcore.homework.worked import worked_solution
from tests.homework.exercises import CROSS, LOPSIDED, lines, random_exercise, textbook, typed
from tests.homework.reading import sides_of, value_of


def markdown(answer):
    return as_markdown(worked_solution(answer), "en")


def test_the_four_points_are_worked_as_in_the_book():
    text = markdown(textbook("four_points"))
    for line in [
        r"- 2w_{1} - 2w_{2} - b &\ge 1",
        r"- 8\alpha_{2} + 4\alpha_{3} + b &= -1",
        r"\alpha_{1} = \tfrac{1}{2}",
        r"= \left(1, -1\right)",
        "f(x) = x_{1} - x_{2} - 1",
        r"\tfrac{\sqrt{2}}{2} \approx 0.7071",
        r"2\rho &= \sqrt{2} \approx 1.414",
        "| $4$ | $0$ | $2$ | outside the street |",
        "verified in exact fractions",
    ]:
        assert line in text


def test_the_printed_system_holds_when_some_points_are_at_C():
    answer = typed(LOPSIDED, C="2")
    assert answer.exercise.y[answer.at_C].sum() != 0
    section = next(each for each in worked_solution(answer) if each.name == "alpha")
    system = next(block.tex for block in section.blocks if isinstance(block, Formula))
    for left, right in sides_of(system, "="):
        assert value_of(left, alpha=answer.alpha, b=answer.b) == value_of(right)


def test_a_point_on_the_wrong_side_is_called_so():
    assert markdown(typed(LOPSIDED, C="1/4")).count("not classified correctly") == 1


def test_special_cases_are_said():
    assert "one of many" in markdown(textbook("seven_points"))
    assert r"from $-1$ to $\tfrac{37}{100}$" in markdown(textbook("free_b"))
    assert "rounded decimals" in markdown(textbook("xor_rbf"))
    assert "the model is a constant" in markdown(typed(CROSS, C="1"))
    assert r"= \left(\tfrac{1}{2}, \tfrac{1}{2}\right)" in markdown(typed(CROSS))


@pytest.mark.parametrize(
    ("square", "text"),
    [(F(9, 4), r"\tfrac{3}{2}"), (F(1), "1"), (F(8), r"2\sqrt{2} \approx 2.828"), (2.0, "1.414")],
)
def test_roots_are_simplified(square, text):
    assert root(square) == text


def test_every_exercise_can_be_written_out():
    chance = np.random.default_rng(2)
    for _ in range(40):
        text = as_latex(worked_solution(answer_to(random_exercise(chance, most=12))), "zh")
        assert text.count("{") == text.count("}")
        assert text.count("$") % 2 == 0


@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs xelatex, with ctex for Chinese")
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_latex_compiles(language, tmp_path):
    X, y = np.random.default_rng(0).normal(size=(60, 2)).round(2), np.resize([1, -1], 60)
    answers = [*map(textbook, TEXTBOOK), typed(CROSS), typed(lines(X, y), kernel="rbf", C="3")]
    sections = [section for answer in answers for section in worked_solution(answer)]
    (tmp_path / "all.tex").write_text(as_latex(sections, language), encoding="utf-8")
    run = ["xelatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    assert subprocess.run(run, cwd=tmp_path, capture_output=True, check=False).returncode == 0
    assert "Missing character" not in (tmp_path / "all.log").read_text(errors="replace")
