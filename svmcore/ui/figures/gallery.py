"""A tile for each labelling, with its widest street. Those too narrow for the margin turn grey."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmcore.arrays import Floats
from svmcore.capacity.dichotomies import Dichotomies
from svmcore.geometry.contours import LINEAR_GRID, Contours
from svmcore.geometry.frame import Frame
from svmcore.geometry.polylines import strokes
from svmcore.text import Language, Message
from svmcore.text.formats import number
from svmcore.ui import palette

_PITCH = 1.08  # from one tile to the next, whose side is 1
_CAPTION = 0.24
_MOST_CAPTIONED_COLUMNS = 6
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])


def gallery(
    found: Dichotomies,
    margin: float,
    frame: Frame,
    language: Language,
    columns: int | None = None,
    height: int = 560,
) -> go.Figure:
    """The first tile is the labelling with one class, which needs no street."""
    labels = np.vstack([np.ones(len(found.points)), found.labels])
    is_alive = np.append(True, found.surviving(margin))
    columns = columns or max(3, math.ceil(math.sqrt(len(labels))))
    is_captioned = columns <= _MOST_CAPTIONED_COLUMNS
    row, column = np.divmod(np.arange(len(labels)), columns)
    corners = np.column_stack([column * _PITCH, -row * (_PITCH + _CAPTION * is_captioned)])
    streets = [Contours(found.line(k), frame, LINEAR_GRID) for k in range(len(found.labels))]
    dots = corners[:, None] + frame.to_unit(found.points)

    traces = []
    for alive in (False, True):
        tiles = np.flatnonzero(is_alive == alive)
        green = palette.STREET if alive else palette.FAINT
        placed = [(streets[k - 1], found.margins[k - 1], corners[k]) for k in tiles if k]
        bands = (
            frame.to_unit(o) + at for street, rho, at in placed for o in street.band(-rho, rho)
        )
        middles = (frame.to_unit(o) + at for street, _, at in placed for o in street.lines(0))
        fill = palette.tint(green, 0.25 if alive else 0.12)
        traces += [
            _paths(bands, line={"width": 0}, fill="toself", fillcolor=fill),
            _paths(middles, line={"width": 1.5, "color": palette.tint(green, 1 if alive else 0.4)}),
            _paths(
                corners[tiles, None] + _SQUARE,
                line={"width": 1, "color": palette.tint(green, 0.6 if alive else 0.25)},
            ),
        ]
        for label, colour, symbol in (
            (1, palette.POSITIVE, "circle"),
            (-1, palette.NEGATIVE, "triangle-up"),
        ):
            x, y = dots[tiles][labels[tiles] == label].T
            marker: dict[str, Any] = {
                "color": colour if alive else palette.tint(palette.FAINT, 0.45),
                "symbol": symbol,
            }
            marker["size"] = (8 if is_captioned else 4) * (1 if label > 0 else 1.2)
            traces.append(go.Scatter(x=x, y=y, mode="markers", marker=marker, hoverinfo="skip"))

    words = [
        Message("vc.chart.one_class").plain(language),
        *(f"ρ ≤ {number(rho, 3)}" for rho in found.margins),
    ]
    x, y = (corners + ([0.5, -_CAPTION / 2] if is_captioned else 0.5)).T
    colours = np.where(is_alive, palette.STREET, palette.FAINT)
    captions = (
        {"mode": "text", "hoverinfo": "skip"}
        if is_captioned
        else {"mode": "none", "hoverinfo": "text"}
    )
    traces.append(
        go.Scatter(x=x, y=y, text=words, textfont={"size": 16, "color": colours}, **captions)
    )
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    return go.Figure(
        traces,
        layout={
            "height": height,
            "margin": {"l": 0, "r": 0, "t": 4, "b": 0},
            "showlegend": False,
            "xaxis": {**hidden, "range": [-0.02, columns * _PITCH - 0.06]},
            "yaxis": {
                **hidden,
                "range": [corners[-1, 1] - _CAPTION, 1.02],
                "scaleanchor": "x",
                "constraintoward": "top",
            },
        },
    )


def _paths(paths: Iterable[Floats], **style: Any) -> go.Scatter:
    """Many separate paths as one trace."""
    x, y = strokes(paths, dimension=2).T
    return go.Scatter(x=x, y=y, mode="lines", hoverinfo="skip", **style)
