import numpy as np

from svmcore.geometry.polylines import strokes
from svmcore.ui.figures import props
from svmcore.ui.figures.film import during, thrown

LINE = np.array([[0.0, 0, 2], [1, 1, 4]])


def test_only_coordinates_that_change_are_sent_as_poses():
    actor = props.wire("line", LINE, "red", 1).moving([LINE * [1, 1, 0]], during(0.2, 0.6, thrown))
    assert list(actor.motions) == ["z"]
    assert actor.motions["z"].poses == [[0, 0], [2, 4]]
    assert [actor.motions["z"].progress[tick] for tick in (0, 20, 40, 60, 100)] == [
        0,
        0,
        0.75,
        1,
        1,
    ]


def test_a_trace_that_fades_out_ends_invisible():
    actor = props.wire("line", LINE, "red", 1, opacity=0.5).fading(1 - during(0.2, 0.4))
    assert actor.trace["opacity"] == 0
    assert actor.motions["opacity"].poses == [0, 0.5]


def test_separate_strokes_are_not_joined():
    assert props.wire("two", strokes([LINE, LINE]), "red", 1).trace["z"] == [2, 4, None] * 2
