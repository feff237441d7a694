"""Charts of capacity: labellings against the margin, the VC staircase, and the experiment."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmcore.capacity.dichotomies import Dichotomies, cover_count
from svmcore.capacity.dimension import shatter_threshold, squared_ratio, vc_dimension
from svmcore.capacity.experiment import Sweep, Trial
from svmcore.text import Language
from svmcore.text.formats import number
from svmcore.ui import palette
from svmcore.ui.figures.style import axis, chart, log_scale, marked_at, wording

_HEIGHT = 520
_MOST_TICKS = 7  # more would run together on a phone


def count_chart(found: Dichotomies, margin: float, widest: float, language: Language) -> go.Figure:
    say = wording("vc.chart", language)
    n = len(found.points)
    drops = [0.0, *np.sort(found.margins[found.margins < widest]), widest]
    counts = [found.count(drop) for drop in drops]
    traces = [
        _line([0, widest], [2**n] * 2, say("every", count=2**n), palette.FAINT, dash="dot"),
        _line(
            [0, widest],
            [cover_count(n, 2)] * 2,
            say("cover", count=cover_count(n, 2)),
            palette.FAINT,
            dash="dash",
        ),
        _line(drops, counts, say("fat"), palette.STREET, shape="vh", width=3),
        _here(margin, found.count(margin), "bottom left"),
    ]
    figure = chart(traces, say("margin"), say("labellings"), _HEIGHT)
    ticks = 2 ** np.arange(1, n + 1)
    return figure.update_yaxes(type="log", tickvals=ticks, range=np.log10([1.7, 1.3 * 2**n]))


def staircase_chart(radius: float, margin: float, dimension: int, language: Language) -> go.Figure:
    say = wording("vc.chart", language)
    ratio = float(squared_ratio(radius, margin))
    end = 8 * math.ceil(ratio / 7.5)  # the axis holds still under small changes
    top = min(dimension, end) + 1
    steps = range(1, top + 1)
    exact = [float(shatter_threshold(n)) for n in steps]
    bound = _line(
        [*range(top - 1), end],
        [*steps[1:], top],
        say("bound"),
        palette.FAINT,
        shape="hv",
    )
    traces = [
        _line(
            [*exact, end],
            [*steps, top],
            say("exact"),
            palette.STREET,
            shape="hv",
            width=4,
        ).update(fill="tozeroy", fillcolor=palette.tint(palette.STREET, 0.12)),
        bound,
        _line([0, top - 1, end], [1, top, top], say("printed"), palette.SLACK, dash="dash"),
        _here(ratio, vc_dimension(radius, margin, dimension), "bottom right"),
    ]
    figure = chart(traces, "R² / ρ²", say("shattered"), _HEIGHT)
    if dimension >= 2:
        words = {"text": say("triangle"), "font": {"color": palette.SLACK, "size": 16}}
        arrow = {"arrowcolor": palette.SLACK, "arrowhead": 2, "ax": 0, "ay": -80, "standoff": 4}
        figure.add_annotation(x=float(shatter_threshold(3)), y=3, **words, **arrow)
    figure.update_xaxes(range=[0, end], dtick=end // 8)
    return figure.update_yaxes(range=[0, max(top, 4) + 0.6], dtick=math.ceil(top / 12))


def experiment_chart(
    trials: Sequence[Trial], sweep: Sweep, at: float, language: Language
) -> go.Figure:
    """R²/rho² above the shares, on one horizontal axis."""
    say = wording("vc", language)
    x = [trial.value for trial in trials]

    def series(name: str, colour: str, symbol: str, **line: Any) -> go.Scatter:
        y = [trial.measures and getattr(trial.measures, name) for trial in trials]
        trace = _line(x, y, say(f"chart.{name}"), colour, **line)
        marker = {"symbol": symbol, "size": 7}
        return trace.update(mode="lines+markers", marker=marker, hoverinfo="all")

    traces = [
        series("ratio", palette.YOURS, "circle", width=3).update(yaxis="y2", showlegend=False),
        series("test_error", palette.SLACK, "circle", width=3),
        series("leave_one_out", palette.SLACK, "circle-open", dash="dot"),
        series("support", palette.STREET, "square"),
        series("violations", palette.FAINT, "diamond", dash="dash"),
    ]
    figure = chart(traces, say(f"knobs.{sweep}"), say("chart.share"), _HEIGHT)
    ticks = [number(t.value) + f"<br>d = {t.dimension:g}" * (sweep == "degree") for t in trials]
    if len(ticks) > _MOST_TICKS:
        ticks[1::2] = [""] * (len(ticks) // 2)
    ratios = [trial.measures.ratio for trial in trials if trial.measures]
    figure.update_layout(
        hovermode="x unified",
        xaxis={"type": "linear" if sweep == "degree" else "log", "tickvals": x, "ticktext": ticks},
        yaxis2=axis("R² / ρ²") | log_scale(ratios) | {"domain": [0.68, 1], "hoverformat": ".4~g"},
    )
    figure.layout.yaxis.update(
        domain=[0, 0.62], range=[-0.03, 1.03], tickformat=".0%", hoverformat=".1%"
    )
    return marked_at(figure, at)


def _line(x: Sequence[Any], y: Sequence[Any], name: str, colour: str, **line: Any) -> go.Scatter:
    return go.Scatter(
        x=x, y=y, name=name, mode="lines", line={"color": colour, **line}, hoverinfo="skip"
    )


def _here(x: float, y: int, clear_side: str) -> go.Scatter:
    return go.Scatter(
        x=[x],
        y=[y],
        text=[str(y)],
        mode="markers+text",
        textposition=clear_side,
        textfont={"color": palette.YOURS, "size": 20},
        marker={"color": palette.YOURS, "size": 14},
        showlegend=False,
        hoverinfo="skip",
        cliponaxis=False,
    )
