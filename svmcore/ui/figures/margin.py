"""Charts of the margin page."""

from collections.abc import Sequence

import plotly.graph_objects as go

from svmcore.capacity.repeated_draws import Draw
from svmcore.text import Language
from svmcore.ui import palette
from svmcore.ui.figures.style import chart, wording


def errors_over_draws(draws: Sequence[Draw], language: Language) -> go.Figure:
    say = wording("margin", language)
    series = [
        ("widest", [draw.widest_error for draw in draws], palette.STREET),
        ("perceptron", [draw.perceptron_error for draw in draws], palette.YOURS),
    ]
    boxes = [
        go.Box(
            x=errors,
            name=say(f"knobs.discs.{key}"),
            marker={"color": colour, "size": 4},
            boxpoints="all",
            pointpos=0,
            jitter=0.8,
            hoverinfo="skip",
        )
        for key, errors, colour in series
    ]
    return chart(boxes, say("draws.axis"), "", 170, showlegend=False, xaxis_tickformat=".0%")
