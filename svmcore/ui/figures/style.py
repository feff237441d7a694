"""What all charts have in common."""

import html
from collections.abc import Callable, Sequence
from typing import Any

import plotly.graph_objects as go

from svmcore.arrays import Floats
from svmcore.text import Language, Message


def wording(area: str, language: Language) -> Callable[..., str]:
    """A function from a key under `area`, and its values, to plain text."""
    return lambda key, /, **values: Message(f"{area}.{key}", **values).plain(language)


def chart(traces: Sequence[Any], x: str, y: str, height: int = 260, **layout: Any) -> go.Figure:
    """A flat chart with titled axes that holds still under the pointer."""
    axis = {"fixedrange": True, "tickfont": {"size": 14}, "automargin": True}
    font = {"size": 15}
    figure = go.Figure(
        traces,
        layout={
            "height": height,
            "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
            "font": font,
            "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "font": font},
            "xaxis": {**axis, "title": {"text": x, "font": font}},
            "yaxis": {**axis, "title": {"text": y, "font": font}},
        },
    )
    return figure.update_layout(**layout)


def literal(text: str) -> str:
    """Users' text as plotly must be given it, since plotly reads tags and %{...} templates."""
    return html.escape(text, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def curve(
    points: Floats, colour: str, width: float = 2.5, dash: str = "solid", **trace: Any
) -> go.Scatter:
    """A line through rows of (x, y). It is in the legend if it is given a name."""
    return go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="lines",
        line={"color": colour, "width": width, "dash": dash},
        showlegend="name" in trace,
        hoverinfo="skip",
        **trace,
    )
