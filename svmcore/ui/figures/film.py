"""An animated 3D figure as plain data: plotly traces, their poses, and when each pose is reached.

Traces are dicts rather than `go.Figure`s, whose validation would cost more than the solve at
every move of a drag. Time runs from 0 to 1, and each trace as written is its last frame.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from svmcore.arrays import Floats

Spec = dict[str, Any]
Easing = Callable[[Floats], Floats]

_TICKS = np.linspace(0, 1, 101)


def smooth(share: Floats) -> Floats:
    return share**2 * (3 - 2 * share)


def thrown(share: Floats) -> Floats:
    """Up against gravity, to rest at the top."""
    return 1 - (1 - share) ** 2


def dropped(share: Floats) -> Floats:
    return share**2


def during(start: float, end: float, easing: Easing = smooth) -> Floats:
    """At each tick of the clock: 0 until `start`, rising to 1 at `end`."""
    return easing(((_TICKS - start) / (end - start)).round(9).clip(0, 1))


@dataclass(frozen=True)
class Motion:
    """`progress` holds a fractional index into `poses` for each tick of the clock."""

    poses: list[Any]
    progress: list[float]


@dataclass(frozen=True)
class Actor:
    trace: Spec
    motions: dict[str, Motion] = field(default_factory=dict)

    def moving(self, earlier: list[Floats], progress: Floats) -> "Actor":
        """Pass through the `earlier` positions of the vertices, and end where the trace is."""
        schedule = _listed(progress * len(earlier))
        paths = {
            axis: [*(coordinates(points)[axis] for points in earlier), self.trace[axis]]
            for axis in "xyz"
        }
        moves = {axis: Motion(p, schedule) for axis, p in paths.items() if p.count(p[0]) < len(p)}
        return replace(self, motions=self.motions | moves)

    def fading(self, presence: Floats) -> "Actor":
        """Be invisible where `presence` is 0, and as opaque as the trace where it is 1."""
        full = self.trace.get("opacity", 1)
        fade = Motion([0, full], _listed(presence))
        return Actor(
            self.trace | {"opacity": full * presence[-1]}, self.motions | {"opacity": fade}
        )


@dataclass(frozen=True)
class Chapter:
    end: float
    caption: str


@dataclass(frozen=True)
class Angle:
    """A place for the camera, in degrees."""

    label: str
    azimuth: float
    elevation: float


@dataclass(frozen=True)
class Film:
    title: str
    actors: list[Actor]
    layout: Spec
    axes: Sequence[str]  # the stage writes these: plotly would tilt them, and set them on the ticks
    chapters: list[Chapter]
    angles: list[Angle]
    seconds: float

    def as_json(self) -> Spec:
        """`dataclasses.asdict` would copy every coordinate, one call at a time."""
        actors = [
            {"trace": actor.trace, "motions": {key: vars(m) for key, m in actor.motions.items()}}
            for actor in self.actors
        ]
        chapters, angles = list(map(vars, self.chapters)), list(map(vars, self.angles))
        return vars(self) | {"actors": actors, "chapters": chapters, "angles": angles}


def coordinates(points: Floats) -> Spec:
    """The x, y and z of a trace. A row of NaN lifts the pen."""
    return dict(zip("xyz", map(_listed, points.T), strict=True))


def _listed(values: Floats) -> list[Any]:
    """For JSON, which has no NaN, with no more digits than WebGL keeps."""
    return [float(f"{value:.7g}") if math.isfinite(value) else None for value in values.tolist()]
