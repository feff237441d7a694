"""phi(x)·phi(z) written out beside K(x, z): the same number."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from svmcore.geometry.expansion import Expansion, Term, written_out
from svmcore.kernels import Polynomial
from svmcore.text import Language, Message
from svmcore.text.formats import number
from svmcore.ui import visitor
from svmcore.ui.board.picture import Curves, Marks, Picture, Readout
from svmcore.ui.knobs import Count, Handle
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step

FIRST = Handle("lift.x", (0.75, 0.75))
SECOND = Handle("lift.z", (0.15, 0.6))
POWER = Count("lift.power", 2, 1, 5)

_MOST_ROWS = 13


def draw(moment: Moment) -> Picture:
    expansion, rows = _expansion(moment), _picked(moment)
    grips = moment.scene.points.frame.from_unit(
        np.array([FIRST(moment.scene), SECOND(moment.scene)])
    )
    return Picture(
        [Curves(list(np.stack([grips, moment.X[rows]], axis=1)), "yours", "dashed")],
        [
            Readout("lift.trick.long_way", float(expansion.by_features)),
            Readout("lift.trick.short_way", float(expansion.by_kernel), "street"),
        ],
        Marks(lit=rows, tags={rows[0]: "x", rows[1]: "z" if rows[0] != rows[1] else "x = z"}),
        formula=Message("lift.trick.formula", p=POWER(moment.scene), terms=len(expansion.terms)),
    )


def worked(moment: Moment, language: Language) -> str:
    """Both computations, as Markdown."""
    expansion, (x, z) = _expansion(moment), moment.X[_picked(moment)]
    total = float(expansion.by_features)
    paragraphs = [
        Message("lift.trick.points", x=x.tolist(), z=z.tolist(), dot=x @ z),
        Message("lift.trick.by_kernel", p=POWER(moment.scene), value=float(expansion.by_kernel)),
        Message("lift.trick.by_features", total=total),
    ]
    table = [
        Message("lift.trick.header").markdown(language),
        "|:--|--:|--:|--:|",
        *_rows(expansion.terms, language),
        Message("lift.trick.total", total=total).markdown(language),
    ]
    return "\n\n".join([*(text.markdown(language) for text in paragraphs), "\n".join(table)])


def _picked(moment: Moment) -> list[int]:
    points = moment.scene.points
    grips = (points.frame.from_unit(handle.unit(moment.scene)) for handle in (FIRST, SECOND))
    return [points.nearest(grip) for grip in grips]


def _expansion(moment: Moment) -> Expansion:
    degree = POWER(moment.scene)
    _ = moment.problem(Polynomial(degree)).embedding  # refuses no points, and overflowing ones
    x, z = moment.X[_picked(moment)]
    return written_out(x, z, degree)


def _rows(terms: Sequence[Term], language: Language) -> list[str]:
    """A table that would leave the screen ends with the rest added up, so the sum still checks."""
    if len(terms) <= _MOST_ROWS:
        return [_row(term) for term in terms]
    shown, rest = terms[: _MOST_ROWS - 1], terms[_MOST_ROWS - 1 :]
    total = float(sum(term.product for term in rest))
    last = Message("lift.trick.rest", count=len(rest), total=total)
    return [*map(_row, shown), last.markdown(language)]


def _row(term: Term) -> str:
    root = "" if term.weight == 1 else rf"\sqrt{{{term.weight}}}\,"
    powers = (f"x_{i}" + f"^{p}" * (p > 1) for i, p in enumerate(term.powers, start=1) if p)
    name = root + "".join(powers) or "1"
    return (
        f"| ${name}$ | {number(term.at_x)} | {number(term.at_z)} | {number(float(term.product))} |"
    )


def _show(moment: Moment) -> None:
    st.markdown(worked(moment, visitor.language()))


STEP = Step("lift.trick", draw, knobs=(FIRST, SECOND, POWER), beside=_show)
