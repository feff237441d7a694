"""Charts of why a model answers as it does."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmcore.arrays import Indices
from svmcore.text import Language
from svmcore.text.formats import number
from svmcore.ui import palette
from svmcore.ui.figures.data_classes import colour_of, named_ticks, short
from svmcore.ui.figures.style import chart, wording
from svmcore.workbench.explain import Histogram, Importance, RowExplanation, Shares, Term, Weights

MOST_BARS = 15
_MOST_SHARES = 8


def margins_chart(histogram: Histogram, language: Language) -> go.Figure:
    edges = histogram.edges
    bars = [
        go.Bar(
            x=(edges[:-1] + edges[1:]) / 2,
            y=counts,
            width=np.diff(edges) * 0.92,
            name=short(name),
            marker_color=colour_of(code),
        )
        for code, (name, counts) in enumerate(zip(histogram.classes, histogram.counts, strict=True))
    ]
    x, y = map(wording("data", language), ("margins.axis", "by_class.rows"))
    figure = chart(bars, x, y, 380, barmode="stack", legend_traceorder="normal")
    for start, end, colour in ((edges[0], 0, palette.SLACK), (0, 1, palette.STREET)):
        figure.add_vrect(start, end, fillcolor=colour, opacity=0.1, line_width=0, layer="below")
    return figure


def importance_chart(importances: Sequence[Importance], language: Language) -> go.Figure:
    shown = importances[:MOST_BARS]
    return _bars(
        [short(each.column) for each in shown],
        [100 * each.drop for each in shown],
        wording("data.importance", language)("axis"),
        marker_color=palette.tint(palette.STREET, 0.75),
        error_x={"array": [100 * each.spread for each in shown], "color": palette.FAINT},
    )


def weights_chart(weights: Weights, language: Language) -> go.Figure:
    """Bars compare the columns on the model's scale; their labels are in the file's own units."""

    def name_of(term: Term) -> str:
        return short(term.column) + ("" if term.category is None else f" = {short(term.category)}")

    shown = sorted(weights.terms, key=lambda term: -abs(term.scaled_weight))[:MOST_BARS]
    return _signed_bars(
        [name_of(term) for term in shown],
        [term.scaled_weight for term in shown],
        [term.weight for term in shown],
        wording("data.weights", language)("axis"),
    )


def shares_chart(shares: Shares, language: Language) -> go.Figure:
    """What each column adds to the average f(x). The bars add up to the row's own."""
    say = wording("data.row", language)
    shown, rest = shares.columns[:_MOST_SHARES], shares.columns[_MOST_SHARES:]
    if len(rest) == 1:  # it takes no more room by name
        shown, rest = shares.columns, ()
    bars = [
        (f"{short(each.column)} = {short(each.value) or say('blank')}", each.amount)
        for each in shown
    ]
    if rest:
        bars.append((say("other_columns"), sum(each.amount for each in rest)))
    return _terms([*bars, (say("average"), shares.average)], say("axis"))


def pulls_chart(why: RowExplanation, row_numbers: Indices, language: Language) -> go.Figure:
    """The terms of f(x), which add up to the score of the deciding contest."""
    say = wording("data.row", language)
    bars = [
        (say("pull", row=row_numbers[pull.row], label=short(pull.label)), pull.amount)
        for pull in why.pulls
    ]
    bars += [(say("others"), why.others), (say("intercept"), why.intercept)]
    return _terms(bars, say("axis"))


def _terms(bars: list[tuple[str, float]], axis: str) -> go.Figure:
    amounts = [amount for _, amount in bars]
    return _signed_bars([name for name, _ in bars], amounts, amounts, axis)


def _signed_bars(
    names: list[str], lengths: list[float], values: list[float], axis: str
) -> go.Figure:
    figure = _bars(
        names,
        lengths,
        axis,
        marker_color=[palette.POSITIVE if length > 0 else palette.NEGATIVE for length in lengths],
        text=[number(value, 3) for value in values],
        textposition="outside",
        cliponaxis=False,
    )
    low, high = min(*lengths, 0), max(*lengths, 0)
    room = 0.5 * (high - low) or 1.0  # for the labels
    return figure.update_xaxes(range=[low - room, high + room])


def _bars(names: list[str], lengths: list[float], axis: str, **style: Any) -> go.Figure:
    bars = go.Bar(x=lengths, y=list(range(len(names))), orientation="h", hoverinfo="x", **style)
    rows = {**named_ticks(names), "autorange": "reversed"}
    height = max(200, 60 + 26 * len(names))
    return chart([bars], axis, "", height, yaxis=rows, xaxis={"zeroline": True, "showgrid": True})
