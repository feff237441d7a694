"""Whatever a stranger might send, and what must still hold afterwards."""

import json

import numpy as np
from hypothesis import strategies as st

from svmcore import limits
from svmcore.text import LANGUAGES
from svmcore.ui.board.payload import describe
from svmcore.ui.board.picture import Picture
from svmcore.ui.scene import KERNEL_KNOBS, MARGIN_KNOBS

KNOBS = (*MARGIN_KNOBS, *KERNEL_KNOBS)

numbers = (
    st.floats() | st.integers() | st.sampled_from([1, -1, 0, 5e-324, 1e-310, 1e15, 1e308, 10**400])
)
anything = st.recursive(
    st.none() | st.booleans() | numbers | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=10,
)


def assert_usable(scene):
    points = scene.points
    assert points.X.shape == (len(points), 2)
    assert len(points) <= limits.LESSON_POINTS
    assert np.isin(points.y, (1, -1)).all()
    assert points.frame.holds(points.X)
    assert scene.C > 0
    assert scene.kernel is not None
    json.dumps(describe(Picture(), scene, KNOBS, "en"), allow_nan=False)


def assert_clear(error):
    english, chinese = (error.message.plain(language) for language in LANGUAGES)
    assert english != chinese
    assert len(english) < 600


def facts_of(scene):
    """Everything in a scene, comparable to the last bit."""
    points = scene.points
    exact = {"X": points.X.tobytes(), "y": points.y.tobytes()}
    return vars(points) | exact, dict(scene.settings), dict(scene.steps)
