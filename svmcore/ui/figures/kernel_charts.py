"""Flat charts about kernels: the Gram matrix, the cost of features, and error against gamma."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from svmcore.arrays import Floats, Indices
from svmcore.geometry.expansion import Cost
from svmcore.text import Language
from svmcore.ui import palette
from svmcore.ui.figures.style import chart, literal, marked_at, wording


def gram_chart(
    gram: Floats, y: Floats, order: Indices, classes: Sequence[str], selected: int
) -> go.Figure:
    """Rows and columns stand in `order`, which puts class +1 first. One row is outlined."""
    count, positives = len(y), int((y > 0).sum())
    heat = go.Heatmap(
        z=gram[np.ix_(order, order)].astype(np.float32),
        zmin=0,
        zmax=1,
        colorscale=[[0, palette.tint(palette.YOURS, 0.04)], [1, palette.tint(palette.YOURS, 1)]],
        colorbar={"thickness": 12, "outlinewidth": 0, "len": 0.85, "title": {"text": "K"}},
        hovertemplate="K = %{z:.3f}<extra></extra>",
    )
    colours = (palette.POSITIVE, palette.NEGATIVE)
    axis = {
        "tickvals": [(positives - 1) / 2, (positives + count - 1) / 2],
        "ticktext": [
            f'<span style="color:{colour}">{mark} {literal(name)}</span>'
            for colour, mark, name in zip(colours, "●▲", classes, strict=True)
        ],
        "tickfont": {"size": 18},
        "showgrid": False,
        "zeroline": False,
        "constrain": "domain",
    }
    figure = chart([heat], "", "", height=520)
    figure.update_xaxes(axis, side="top", range=[-0.5, count - 0.5])
    figure.update_yaxes(axis, range=[count - 0.5, -0.5], scaleanchor="x", tickangle=-90)
    row = int(np.flatnonzero(order == selected)[0])
    first, last, border = -0.5, count - 0.5, positives - 0.5
    rule = {"type": "line", "line": {"color": palette.FAINT, "width": 1.5}}
    outline = {"type": "rect", "line": {"color": palette.STREET, "width": 2}}
    shapes = [
        rule | {"x0": border, "x1": border, "y0": first, "y1": last},
        rule | {"x0": first, "x1": last, "y0": border, "y1": border},
        outline | {"x0": first, "x1": last, "y0": row - 0.5, "y1": row + 0.5},
    ]
    return figure.update_layout(shapes=shapes)


def cost_chart(
    costs: Mapping[int, Cost], inputs: int, degree: int, language: Language
) -> go.Figure:
    """`costs` is by degree, for points with `inputs` coordinates."""
    say = wording("lift.explosion.chart", language)
    explicit = [float(cost.features) for cost in costs.values()]
    by_kernel = [float(cost.by_kernel) for cost in costs.values()]
    traces = [
        _series(
            say("explicit", inputs=inputs), list(costs), explicit, palette.SLACK, "square", ",.4~g"
        ),
        _series(
            say("kernel", inputs=inputs), list(costs), by_kernel, palette.STREET, "circle", ",.4~g"
        ),
    ]
    figure = chart(traces, say("degree"), say("multiplications"), height=520)
    figure.update_xaxes(dtick=1).update_yaxes(type="log", exponentformat="power")
    return marked_at(figure, degree)


def error_chart(
    gammas: Floats, training: Floats, held_out: Floats, gamma: float, language: Language
) -> go.Figure:
    say = wording("lift.bumps", language)
    traces = [
        _series(
            say("training"), gammas.tolist(), training.tolist(), palette.FAINT, "circle", ".1%"
        ),
        _series(
            say("held_out"), gammas.tolist(), held_out.tolist(), palette.SLACK, "square", ".1%"
        ),
    ]
    figure = chart(traces, "γ", "", height=180)
    figure.update_xaxes(type="log", dtick=1, title_standoff=6)
    figure.update_yaxes(tickformat=".0%", rangemode="tozero", nticks=4)
    return marked_at(figure, gamma)


def _series(
    name: str, x: Sequence[float], y: Sequence[float], colour: str, symbol: str, spec: str
) -> go.Scatter:
    return go.Scatter(
        name=name,
        x=x,
        y=y,
        mode="lines+markers",
        line={"color": colour, "width": 2.5},
        marker={"symbol": symbol, "size": 7},
        hovertemplate=f"%{{y:{spec}}}<extra></extra>",
    )
