"""The box that a lift is drawn in, with the table on its floor."""

from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats
from svmcore.errors import InputError
from svmcore.geometry.frame import Frame
from svmcore.geometry.lifts import Lift

# Height over width. Outside this range, equal scales would draw a needle or a pancake.
_READABLE = (0.2, 2.5)
_COMFORTABLE = 0.7

# In its own widths from zero. Further out, the seven digits of WebGL would misplace the balls.
_FARTHEST = 2e4


@dataclass(frozen=True, eq=False)
class Room:
    """`stretch` is the drawn length of a unit of height over that of a unit of the floor."""

    frame: Frame
    low: Floats
    high: Floats
    stretch: float

    def __post_init__(self) -> None:
        if (np.abs(self.low) > _FARTHEST * (self.high - self.low)).any():
            raise InputError("lift.film.too_far")

    @property
    def drawn_sides(self) -> Floats:
        return np.asarray((self.high - self.low) * [1, 1, self.stretch])

    def on_floor(self, X: Floats) -> Floats:
        """Points of the table, with the table spread over the floor."""
        shares = np.column_stack([self.frame.to_unit(X), np.zeros(len(X))])
        return np.asarray(self.low + shares * (self.high - self.low))


def room_for(lift: Lift, X: Floats, frame: Frame) -> Room:
    balls = lift.place(X)
    low, high = balls.min(axis=0), balls.max(axis=0)
    if not lift.straight_up:
        size = (high - low).max() or 1.0
        centre, half = (low + high) / 2, np.maximum(high - low, 0.6 * size) / 2 + 0.1 * size
        return Room(frame, centre - half, centre + half, stretch=1.0)

    if not lift.to_scale:
        span = (high[2] - low[2]) or 1.0
        return room_over(frame, low[2] - 0.6 * span, high[2] + 0.15 * span)
    # The paraboloid stands on the table, unless every ball is far above it.
    span = max(high[2] - low[2], (frame.side / 4) ** 2)
    room = room_over(frame, low[2] - span / 2 if low[2] > 4 * span else 0.0, high[2] + 0.1 * span)
    is_readable = _READABLE[0] <= _COMFORTABLE / room.stretch <= _READABLE[1]
    return Room(frame, room.low, room.high, stretch=1.0) if is_readable else room


def room_over(frame: Frame, bottom: float, top: float) -> Room:
    """A room above the table, whose heights are stretched to fill the picture."""
    low = np.array([frame.left, frame.bottom, bottom])
    high = np.array([frame.left + frame.side, frame.bottom + frame.side, top])
    return Room(frame, low, high, stretch=float(_COMFORTABLE * frame.side / (top - bottom)))
