"""A visitor's rows on two columns, with or without the model's boundary."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from svmcore.arrays import Floats
from svmcore.text import Language
from svmcore.ui import palette
from svmcore.ui.figures.data_classes import colour_of, short, symbol_of
from svmcore.ui.figures.style import chart, literal, wording
from svmcore.workbench.explain import Slice

_HEIGHT = 420


def points_chart(X: Floats, y: Floats, axes: Sequence[str], classes: Sequence[str]) -> go.Figure:
    """`classes` names +1 and then −1, as the lessons do."""
    traces = [_dots(X[y < 0], 0, classes[1]), _dots(X[y > 0], 1, classes[0])]
    return chart(traces, literal(axes[0]), literal(axes[1]), _HEIGHT + 60)


def slice_chart(cut: Slice, classes: Sequence[str], file_row: int, language: Language) -> go.Figure:
    """Each region in the colour of the class that the model gives there."""
    regions = go.Heatmap(
        x=cut.x,
        y=cut.y,
        z=cut.predicted,
        zmin=-0.5,
        zmax=len(classes) - 0.5,
        colorscale=[
            ((code + edge) / len(classes), palette.tint(colour_of(code), 0.16))
            for code in range(len(classes))
            for edge in (0, 1)
        ],
        showscale=False,
        hoverinfo="skip",
    )
    dots = [_dots(cut.points[cut.point_classes == k], k, name) for k, name in enumerate(classes)]
    dots.sort(key=lambda trace: -len(trace.x))  # or a large class would bury a small one
    x, y = cut.points[np.searchsorted(cut.rows, cut.row)]
    chosen = go.Scatter(
        x=[x],
        y=[y],
        mode="markers",
        name=wording("data.slice", language)("row", row=file_row),
        marker={"symbol": "circle-open", "size": 20, "color": palette.YOURS, "line": {"width": 3}},
        hoverinfo="name",
    )
    return chart(
        [regions, *_street(cut), *dots, chosen],
        literal(cut.across),
        literal(cut.up),
        _HEIGHT,
        legend_itemsizing="constant",
        xaxis={"range": [cut.x[0], cut.x[-1]], "showgrid": False, "zeroline": False},
        yaxis={"range": [cut.y[0], cut.y[-1]], "showgrid": False, "zeroline": False},
    )


def _street(cut: Slice) -> list[go.Contour]:
    """For two classes, the boundary f(x) = 0 and the street's edges f(x) = ±1."""
    if cut.score is None:
        return []
    return [
        go.Contour(
            x=cut.x,
            y=cut.y,
            z=cut.score.astype(np.float32),
            contours={"coloring": "none", "type": "constraint", "operation": "=", "value": level},
            line={"color": palette.STREET, "width": width, "dash": dash},
            showlegend=False,
            hoverinfo="skip",
        )
        for level, width, dash in ((0, 2.5, "solid"), (-1, 1.2, "dash"), (1, 1.2, "dash"))
    ]


def _dots(points: Floats, code: int, name: str) -> go.Scatter:
    size = 8 if len(points) < 150 else 6 if len(points) < 500 else 4
    return go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="markers",
        name=short(name),
        marker={"color": colour_of(code), "symbol": symbol_of(code), "size": size, "opacity": 0.8},
    )
