"""Charts of the primal page."""

import math
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from svmcore.geometry.feasible import FeasibleNormals
from svmcore.geometry.lines import Line
from svmcore.geometry.polylines import closed, strokes
from svmcore.solution import Solution
from svmcore.text import Language
from svmcore.ui import palette
from svmcore.ui.figures.style import axis, chart, curve, log_scale, wording

_CLASSES = ((1, palette.POSITIVE, "circle"), (-1, palette.NEGATIVE, "triangle-up"))
_TURN = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def parameter_space(space: FeasibleNormals, now: Line, language: Language) -> go.Figure:
    """The constraints in the plane of w, and the circle through the w of `now`."""
    say = wording("primal.space", language)
    best, frame = space.best, space.frame
    traces = [
        curve(now.norm * _CIRCLE, palette.YOURS, name=say("circle")),
        curve(
            closed(space.region),
            palette.STREET,
            width=4,
            fill="toself",
            fillcolor=palette.tint(palette.STREET, 0.25),
            name=say("feasible", b=best.b),
        ),
    ]
    for label, colour, _ in _CLASSES:
        for is_support, shade, width in ((False, palette.tint(colour, 0.4), 1), (True, colour, 2)):
            rows = np.flatnonzero((space.y == label) & (space.is_support == is_support))
            edges = strokes((line for row in rows for line in space.edges[row]), dimension=2)
            traces.insert(1, curve(edges, shade, width=width))
    for w, name, marker in (
        (best.w, "w*", {"symbol": "star", "size": 18, "color": palette.STREET}),
        (now.w, "w", {"size": 11, "color": palette.YOURS}),
    ):
        traces.append(go.Scatter(x=w[:1], y=w[1:], mode="markers", marker=marker, name=name))
    return chart(
        traces,
        "w₁",
        "w₂",
        480,
        xaxis={"range": [frame.left, frame.left + frame.side], "constrain": "domain"},
        yaxis={
            "range": [frame.bottom, frame.bottom + frame.side],
            "scaleanchor": "x",
            "constrain": "domain",
        },
    )


def hinge_loss(solution: Solution, selected: int, language: Language) -> go.Figure:
    margins = solution.functional_margins
    low, high = min(-1.0, margins.min() - 0.2), max(2.0, margins.max() + 0.2)
    say = wording("primal.hinge", language)
    traces = [
        curve(
            np.array([[low, 1], [0, 1], [0, 0], [high, 0]]),
            palette.FAINT,
            dash="dot",
            name=say("mistake"),
        ),
        curve(np.array([[low, 1 - low], [1, 0], [high, 0]]), palette.SLACK, name=say("loss")),
    ]
    for label, colour, symbol in _CLASSES:
        own = solution.problem.y == label
        marker = {"color": colour, "symbol": symbol, "size": 10}
        traces.append(
            go.Scatter(
                x=margins[own],
                y=solution.slack[own],
                mode="markers",
                marker=marker,
                showlegend=False,
                name="",
            )
        )
    halo = {"color": palette.YOURS, "symbol": "circle-open", "size": 22, "line": {"width": 3}}
    at = {"x": [margins[selected]], "y": [solution.slack[selected]]}
    traces.append(go.Scatter(**at, mode="markers", marker=halo, showlegend=False, hoverinfo="skip"))
    return chart(traces, "y f(x)", "ξ", 220)


def margin_over_C(
    path: Sequence[Solution], now: Solution, hardening: float | None, language: Language
) -> go.Figure:
    say, quantity = wording("primal.path", language), wording("model", language)
    margins = np.array([[each.problem.C, each.margin] for each in path]).reshape(-1, 2)
    counts = np.array([[each.problem.C, len(each.support)] for each in path]).reshape(-1, 2)
    figure = chart(
        [
            curve(margins[np.isfinite(margins[:, 1])], palette.STREET),
            curve(counts, palette.FAINT, yaxis="y2"),
        ],
        "C",
        quantity("margin"),
        520,
        xaxis=log_scale(margins[:, 0]) | {"anchor": "y2"},
        yaxis=log_scale(margins[:, 1]) | {"domain": [0.45, 1]},
        yaxis2=axis(quantity("support")) | {"domain": [0, 0.38], "rangemode": "tozero"},
    )
    marks = [(now.problem.C, palette.YOURS, "solid", "now", 1.0)]
    if hardening and path and path[0].problem.C <= hardening <= path[-1].problem.C:
        marks.append((hardening, palette.STREET, "dash", "from_here", 0.9))
    for C, colour, dash, key, height in marks:
        line = {"color": colour, "dash": dash, "width": 2}
        figure.add_shape(type="line", x0=C, x1=C, y0=0, y1=1, yref="paper", line=line)
        figure.add_annotation(
            x=math.log10(C),
            y=height,
            yref="paper",
            text=say(key),
            font={"color": colour, "size": 15},
            showarrow=False,
            borderpad=5,
            xanchor="left" if C < 30 else "right",
        )
    return figure
