"""Charts of the dual page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from svmcore.problem import Problem
from svmcore.text import Language, Message
from svmcore.ui import palette
from svmcore.ui.figures.style import chart, curve

if TYPE_CHECKING:
    from svmcore.solvers.replay import SmoStep


def pair_in_its_box(step: "SmoStep", problem: Problem, language: Language) -> go.Figure:
    """Two multipliers, the box that they must stay in, and the line that keeps Σαy = 0."""

    def say(key: str) -> str:
        return Message(f"dual.smo.{key}").plain(language)

    pair = [step.i, step.j]
    before, after, top = step.before[pair], step.after[pair], np.array(step.unclipped_pair)
    # The view holds the whole box where that leaves the step visible.
    reach = max(before.max(), after.max())
    reach = problem.C if 8 * reach >= problem.C else 1.5 * reach
    direction = 3 * reach * problem.y[pair] * [1, -1]
    side = min(problem.C, 3 * reach)
    traces = [
        curve(
            side * np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]),
            palette.FAINT,
            width=1,
            fill="toself",
            fillcolor=palette.tint(palette.FAINT, 0.13),
            name=say("box"),
        ),
        curve(
            np.array([before - direction, before + direction]),
            palette.FAINT,
            width=1.5,
            dash="dash",
            name="Σαy = 0",
        ),
        go.Scatter(
            x=[before[0], after[0]],
            y=[before[1], after[1]],
            name=say("step"),
            line={"color": palette.YOURS, "width": 4},
            marker={"symbol": ["circle", "arrow"], "size": [9, 18], "angleref": "previous"},
        ),
    ]
    shown = np.array([0, reach])
    if step.clipped and np.abs(top).max() < 3 * reach:
        marker = {"symbol": "x", "size": 11, "color": palette.SLACK}
        traces.append(
            go.Scatter(x=top[:1], y=top[1:], mode="markers", marker=marker, name=say("top"))
        )
        shown = np.append(shown, top)
    span = [shown.min() - 0.15 * reach, shown.max() + 0.15 * reach]
    return chart(
        traces,
        f"α<sub>{step.i + 1}</sub>",
        f"α<sub>{step.j + 1}</sub>",
        350,
        # Fixed margins, or the box would shift as ticks and legend change from step to step.
        margin={"l": 70, "r": 170},
        xaxis={"range": span, "constrain": "domain"},
        yaxis={"range": span, "constrain": "domain", "scaleanchor": "x"},
        legend={"orientation": "v", "yanchor": "top"},
    )


def dual_objective_rising(
    objectives: Sequence[float], count: int, optimum: float, language: Language
) -> go.Figure:
    def say(key: str) -> str:
        return Message(key).plain(language)

    history = np.column_stack([np.arange(len(objectives) + 1), [0, *objectives]])
    ceiling = np.array([[0, optimum], [len(objectives), optimum]])
    traces = [
        curve(ceiling, palette.STREET, dash="dash", name=say("dual.smo.optimum")),
        curve(history, palette.tint(palette.FAINT, 0.5), width=1.5),
        curve(history[: count + 1], palette.YOURS, width=4, name=say("model.dual")),
    ]
    return chart(traces, say("dual.knobs.smo_step"), "", 220)
