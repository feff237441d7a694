import numpy as np
import pytest

from svmcore import InputError, Paraboloid
from svmcore.datasets import sample
from svmcore.geometry.frame import Frame
from svmcore.geometry.lifts import QUADRATIC, explicit_lift
from svmcore.geometry.room import room_for

RINGS, _ = sample("rings", 40)


def room_of(X, kernel):
    return room_for(explicit_lift(kernel, None), X, Frame.around(X))


@pytest.mark.parametrize("kernel", [Paraboloid(), QUADRATIC])
@pytest.mark.parametrize("X", [RINGS, RINGS * 1e-4, RINGS * 1e4, RINGS + 50, np.ones((2, 2))])
def test_the_room_holds_every_ball_and_is_neither_needle_nor_pancake(X, kernel):
    room, balls = room_of(X, kernel), explicit_lift(kernel, None).place(X)
    assert ((room.low <= balls) & (balls <= room.high)).all()
    assert room.drawn_sides.max() / room.drawn_sides.min() <= 5


def test_heights_are_rescaled_only_when_they_must_be():
    assert room_of(RINGS, Paraboloid()).stretch == 1
    assert room_of(RINGS * 100, Paraboloid()).stretch < 0.1
    assert room_of(RINGS * 100, QUADRATIC).stretch == 1


def test_points_that_webgl_would_misplace_are_refused():
    with pytest.raises(InputError, match="Standardise"):
        room_of(RINGS + 1e7, Paraboloid())
