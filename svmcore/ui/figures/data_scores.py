"""Charts of how well a model does: confusion matrix, ROC curve and the tuning grid."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from svmcore.text import Language
from svmcore.text.formats import number
from svmcore.ui import palette
from svmcore.ui.figures.data_classes import named_ticks, short
from svmcore.ui.figures.style import chart, wording
from svmcore.workbench.evaluation import Evaluation, Roc
from svmcore.workbench.grid import Cell, Grid

_MOST_CLASSES_COUNTED = 15  # past this the cells are too small to write in
_UNTRIED = palette.tint(palette.FAINT, 0.08)


def confusion_chart(evaluation: Evaluation, language: Language) -> go.Figure:
    """Right answers are green and errors red, each as deep as its share of the true class."""
    counts = evaluation.confusion
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    shades = np.sqrt(shares) * np.where(np.eye(len(counts), dtype=bool), 1, -1)
    cells = go.Heatmap(
        z=shades,
        zmin=-1,
        zmax=1,
        colorscale=[
            (0, palette.tint(palette.SLACK, 0.7)),
            (0.499, palette.tint(palette.SLACK, 0.1)),
            (0.5, _UNTRIED),
            (0.501, palette.tint(palette.STREET, 0.1)),
            (1, palette.tint(palette.STREET, 0.5)),
        ],
        text=counts.tolist(),
        hovertemplate="%{y} → %{x}: %{text}<extra></extra>",
        showscale=False,
        xgap=3,
        ygap=3,
    )
    ticks = named_ticks([short(name) for name in evaluation.classes])
    x, y = map(wording("data.confusion", language), ("predicted", "true"))
    height = 390 if len(counts) > 5 else 320
    traces = [cells]
    if len(counts) <= _MOST_CLASSES_COUNTED:
        traces.append(_written_in(counts.astype(str), 17 if len(counts) < 6 else 11))
    span = [-0.5, len(counts) - 0.5]
    # Slanted to the right, the last name would overflow the chart, and plotly would hide it.
    across = ticks | {"range": span, "autotickangles": [0, -30, -90], "ticklabeloverflow": "allow"}
    return chart(traces, x, y, height, xaxis=across, yaxis=ticks | {"range": span[::-1]})


def _written_in(labels: NDArray[Any], size: int) -> go.Scatter:
    """Text over a heat map, in the theme's colour; plotly's own choice misjudges a tint."""
    rows, columns = np.indices(labels.shape).reshape(2, -1)
    return go.Scatter(
        x=columns,
        y=rows,
        text=labels.ravel().tolist(),
        mode="text",
        textfont={"size": size},
        hoverinfo="skip",
        showlegend=False,
    )


def roc_chart(roc: Roc, language: Language) -> go.Figure:
    chance = go.Scatter(
        x=[0, 1], y=[0, 1], mode="lines", line={"color": palette.FAINT, "dash": "dot", "width": 1}
    )
    curve = go.Scatter(
        x=roc.false_positive_rate,
        y=roc.true_positive_rate,
        mode="lines",
        line={"color": palette.POSITIVE, "width": 2.5},
        fill="tozeroy",
        fillcolor=palette.tint(palette.POSITIVE, 0.1),
        hovertemplate="%{x:.1%}, %{y:.1%}<extra></extra>",
    )
    say = wording("data.roc", language)
    x, y = say("false"), say("true")
    axis = {"range": [-0.02, 1.02], "tickformat": ".0%", "dtick": 0.5}
    figure = chart([chance, curve], x, y, 200, showlegend=False, xaxis=axis, yaxis=axis)
    area = say("area", area=roc.area)
    return figure.add_annotation(x=0.98, y=0.12, xanchor="right", text=area, showarrow=False)


def heat_map(grid: Grid, cells: Sequence[Cell], best: Cell | None, language: Language) -> go.Figure:
    """Each score so far, on a grid whose untried cells stay grey."""
    scores = np.full((len(grid.values), len(grid.Cs)), np.nan)
    labels = np.full(scores.shape, "", dtype=object)
    for cell in cells:
        place = grid.values.index(cell.value), grid.Cs.index(cell.C)
        scores[place] = cell.score
        labels[place] = f"{100 * cell.score:.1f}{'' if cell.converged else '?'}"
    top = max((cell.score for cell in cells), default=1.0)
    common = {"showscale": False, "xgap": 3, "ygap": 3, "hoverinfo": "skip"}
    empty = go.Heatmap(
        z=np.zeros(scores.shape), colorscale=[(0, _UNTRIED), (1, _UNTRIED)], **common
    )
    tried = go.Heatmap(
        z=scores,
        # The contest is among the best few, so the colours are spent on them.
        zmin=top - 0.12,
        zmax=top,
        colorscale=[
            (share, palette.tint(palette.STREET, opacity))
            for share, opacity in ((0, 0.05), (0.7, 0.2), (1, 0.5))
        ],
        **common,
    )
    rows = ["" if value is None else number(value, 3) for value in grid.values]
    figure = chart(
        [empty, tried, _written_in(labels, 13)],
        "C",
        wording("data.settings", language)(grid.parameter) if grid.parameter else "",
        80 + 38 * len(grid.values),
        xaxis=named_ticks([number(C, 3) for C in grid.Cs]) | {"range": [-0.5, len(grid.Cs) - 0.5]},
        yaxis=named_ticks(rows) | {"range": [-0.5, len(rows) - 0.5]},
    )
    if best is not None:
        x, y = grid.Cs.index(best.C), grid.values.index(best.value)
        line = {"color": palette.YOURS, "width": 3}
        figure.add_shape(type="rect", x0=x - 0.5, x1=x + 0.5, y0=y - 0.5, y1=y + 0.5, line=line)
    return figure
