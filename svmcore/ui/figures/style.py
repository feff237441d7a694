"""What all charts have in common."""

import html
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmcore.arrays import Floats
from svmcore.text import Language, Message
from svmcore.text.formats import number
from svmcore.ui import palette

_FONT = {"size": 15}


def wording(area: str, language: Language) -> Callable[..., str]:
    """A function from a key under `area`, and its values, to plain text."""
    return lambda key, /, **values: Message(f"{area}.{key}", **values).plain(language)


def chart(traces: Sequence[Any], x: str, y: str, height: int = 260, **layout: Any) -> go.Figure:
    """A flat chart with titled axes that holds still under the pointer."""
    figure = go.Figure(
        traces,
        layout={
            "height": height,
            "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
            "font": _FONT,
            "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "font": _FONT},
            "xaxis": axis(x),
            "yaxis": axis(y),
        },
    )
    return figure.update_layout(**layout)


def axis(title: str) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": _FONT},
        "tickfont": _FONT,
        "fixedrange": True,
        "automargin": True,
    }


def log_scale(values: Sequence[float] | Floats) -> dict[str, Any]:
    """An axis with a few ticks at full size. plotly's own crowd a short axis, in small print."""
    decades = np.log10([value for value in values if 0 < value < math.inf] or [1.0])
    span = np.ptp(decades)
    powers = range(math.floor(decades.min()), math.ceil(decades.max()) + 1, int(span // 4) + 1)
    factors = (1, 2, 5) if span < 1.5 else (1,)
    ticks = [factor * 10.0**power for power in powers for factor in factors]
    return {"type": "log", "tickvals": ticks, "ticktext": [number(tick) for tick in ticks]}


def marked_at(figure: go.Figure, x: float) -> go.Figure:
    """An upright line at the value that the visitor has set."""
    line = {"color": palette.YOURS, "width": 2, "dash": "dash"}
    mark = {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": line}
    return figure.update_layout(shapes=[mark])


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
