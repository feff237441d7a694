"""The pieces that 3D scenes are built from: balls, wires, sheets, the table and the axes."""

import math

import numpy as np
from scipy.spatial import Delaunay

from svmcore.arrays import Floats, Indices
from svmcore.geometry.frame import Frame
from svmcore.geometry.room import Room
from svmcore.geometry.sheet import Sheet
from svmcore.text import Language, Message
from svmcore.ui.figures.film import Actor, Angle, Spec, coordinates

# The stage looks these up in the theme on show, light or dark.
POSITIVE, NEGATIVE = "var(--st-blue-color)", "var(--st-orange-color)"
STREET, SLACK = "var(--st-green-color)", "var(--st-red-color)"
INK, MUTED = "var(--st-text-color)", "var(--st-gray-color)"
GRID, BACKGROUND = "var(--st-secondary-background-color)", "var(--st-background-color)"
CLASSES = {1: ("positive", POSITIVE), -1: ("negative", NEGATIVE)}

_UNLIT = {"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0}
_SOFT_LIGHT = {"ambient": 0.8, "diffuse": 0.35, "specular": 0, "fresnel": 0}
_CLOTH_SIDE = 29
_AZIMUTH = -62


def balls(name: str, points: Floats, label: int, size: float, opacity: float = 1) -> Actor:
    """Circles and triangles, as on the board. plotly has no 3D triangle, so both are glyphs."""
    side, colour = CLASSES[label]
    return _glyphs(f"{side} {name}", points, "●" if label > 0 else "▲", colour, size, opacity)


def rings(points: Floats, size: float) -> Actor:
    return _glyphs("support vectors", points, "○", INK, 1.9 * size, opacity=0.9)


def star(points: Floats) -> Actor:
    return _glyphs("shared point", points, "★", SLACK, 30, opacity=1)


def ball_size(count: int) -> float:
    """Smaller in a crowd."""
    return float(np.interp(count, [40, 400], [19, 10]))


def wire(name: str, points: Floats, colour: str, width: float, opacity: float = 1) -> Actor:
    line = {"color": colour, "width": width}
    return _actor("scatter3d", name, points, mode="lines", line=line, opacity=opacity)


def pane(name: str, polygon: Floats, colour: str, opacity: float) -> Actor:
    """A flat convex polygon."""
    fan = np.array([(0, i, i + 1) for i in range(1, len(polygon) - 1)], np.intp).reshape(-1, 3)
    return _mesh(name, polygon, fan, color=colour, opacity=opacity, lighting=_UNLIT, meta="pane")


def weave(frame: Frame, through: Floats) -> tuple[Floats, Indices]:
    """Vertices and triangles that cover a frame.

    The points `through` are vertices too, so the lifted cloth meets them however coarse it is.
    """
    vertices = np.vstack([frame.grid(_CLOTH_SIDE).reshape(-1, 2), through])
    return vertices, Delaunay(frame.to_unit(vertices)).simplices


def solid(name: str, points: Floats, triangles: Indices, colour: str, opacity: float) -> Actor:
    return _mesh(name, points, triangles, color=colour, opacity=opacity, lighting=_SOFT_LIGHT)


def cloth(points: Floats, triangles: Indices, sides: Floats, opacity: float) -> Actor:
    """The lifted table, in each class's colour on its side of the sheet."""
    # A polynomial's corners can be so high that all else would round to one colour.
    far = 4 * np.quantile(np.abs(sides), 0.25) or 1
    style = {
        "intensity": (sides / far).clip(-1, 1).round(3).tolist(),
        "colorscale": [[0, NEGATIVE], [0.5, NEGATIVE], [0.5, POSITIVE], [1, POSITIVE]],
        "cmin": -1,
        "cmax": 1,
        "showscale": False,
    }
    return _mesh("cloth", points, triangles, opacity=opacity, lighting=_SOFT_LIGHT, **style)


def threads(room: Room) -> list[Floats]:
    """Grid lines on the table, which show how a lift bends it."""
    grid = room.frame.grid(_CLOTH_SIDE)
    return [*grid[::4], *grid.transpose(1, 0, 2)[::4]]


def table(room: Room) -> Actor:
    return pane("table", room.on_floor(room.frame.corners), MUTED, opacity=0.16)


def angles(sheet: Sheet | None, language: Language, elevation: float = 18) -> list[Angle]:
    """The opening view, the sheet edge on, and the table from above."""
    east, north, _ = sheet.level_direction if sheet else (0, 1, 0)
    # Of the two ends of the sheet, the one nearer to the opening view.
    edge_on = (math.degrees(math.atan2(north, east)) - _AZIMUTH + 90) % 180 + _AZIMUTH - 90
    places = {"home": (_AZIMUTH, elevation), "edge": (edge_on, 0), "above": (-90, 90)}
    return [Angle(Message(f"lift.stage.{key}").plain(language), *at) for key, at in places.items()]


def layout(room: Room) -> Spec:
    """Without perspective, so that parallel sheets look parallel and equal gaps look equal."""
    axes = {
        f"{axis}axis": _axis(low, high)
        for axis, low, high in zip("xyz", room.low.tolist(), room.high.tolist(), strict=True)
    }
    sides = room.drawn_sides / room.drawn_sides.max()
    return {
        "margin": dict.fromkeys("lrtb", 0),
        "paper_bgcolor": BACKGROUND,
        "showlegend": False,
        "scene": {
            **axes,
            "aspectmode": "manual",
            "aspectratio": dict(zip("xyz", sides.tolist(), strict=True)),
            "camera": {"projection": {"type": "orthographic"}},
            "bgcolor": BACKGROUND,
            "hovermode": False,
        },
    }


def _axis(low: float, high: float) -> Spec:
    span = high - low
    ticks = Frame(low, low, 2 * span).ticks(0)  # half as many as on the board
    return {
        "range": [low - 0.004 * span, high + 0.004 * span],  # plotly clips what lies on a wall
        "title": {"text": ""},
        # A tick in a corner would land on that of the next axis.
        "tickvals": ticks[np.abs(ticks - (low + high) / 2) < 0.45 * span].tolist(),
        "tickfont": {"size": 14, "color": INK},
        "tickangle": 0,
        "gridcolor": GRID,
        "zeroline": False,
        "showspikes": False,
    }


def _glyphs(
    name: str, points: Floats, glyph: str, colour: str, size: float, opacity: float
) -> Actor:
    style = {
        "text": glyph,
        "textposition": "middle center",
        "textfont": {"color": colour, "size": size},
    }
    return _actor("scatter3d", name, points, mode="text", opacity=opacity, **style)


def _mesh(name: str, points: Floats, triangles: Indices, **style: object) -> Actor:
    indices = dict(zip("ijk", triangles.T.tolist(), strict=True))
    return _actor("mesh3d", name, points, **indices, **style)


def _actor(kind: str, name: str, points: Floats, **style: object) -> Actor:
    return Actor({"type": kind, "name": name, "hoverinfo": "skip", **coordinates(points), **style})
