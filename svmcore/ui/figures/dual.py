"""Charts of the dual page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from svmcore.problem import Problem
from svmcore.text import Language, Message
from svmcore.ui import palette
from svmcore.ui.figures.style import chart, curve, wording

if TYPE_CHECKING:
    from svmcore.solvers.replay import SmoStep


def pair_in_its_box(step: "SmoStep", problem: Problem, language: Language) -> go.Figure:
    """Two multipliers, the box that they must stay in, and the line that keeps Σαy = 0."""
    say = wording("dual.smo", language)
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
    shows_top = step.clipped and np.abs(top).max() < 3 * reach
    # The legend keeps this entry at every step, or the box would shift as it came and went.
    x, y = top if shows_top else (None, None)
    marker = {"symbol": "x", "size": 11, "color": palette.SLACK}
    traces.append(go.Scatter(x=[x], y=[y], mode="markers", marker=marker, name=say("top")))
    shown = np.array([0, reach, *(top if shows_top else ())])
    span = [shown.min() - 0.15 * reach, shown.max() + 0.15 * reach]
    return chart(
        traces,
        f"α<sub>{step.i + 1}</sub>",
        f"α<sub>{step.j + 1}</sub>",
        350,
        margin={"l": 70},  # room for the longest tick, so that the box holds still
        xaxis={"range": span, "constrain": "domain"},
        yaxis={"range": span, "constrain": "domain", "scaleanchor": "x"},
    )


def dual_objective_rising(
    objectives: Sequence[float], count: int, optimum: float, language: Language
) -> go.Figure:
    say = wording("dual", language)
    history = np.column_stack([np.arange(len(objectives) + 1), [0, *objectives]])
    ceiling = np.array([[0, optimum], [len(objectives), optimum]])
    traces = [
        curve(ceiling, palette.STREET, dash="dash", name=say("smo.optimum")),
        curve(history, palette.tint(palette.FAINT, 0.5), width=1.5),
        curve(
            history[: count + 1], palette.YOURS, width=4, name=Message("model.dual").plain(language)
        ),
    ]
    return chart(traces, say("knobs.smo_step"), "", 220)
