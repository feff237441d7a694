import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from svmcore import limits
from svmcore.errors import InputError
from svmcore.ui.board.edits import Edit
from svmcore.ui.history import History
from svmcore.ui.points import Points, Upload
from svmcore.ui.scene import COST, Scene
from svmcore.ui.share import document
from svmcore.ui.share.document import Shared
from tests.ui.strangers import KNOBS, anything, assert_clear, assert_usable, facts_of, numbers

PAIR = [[0.5, 1, 1], [-2, 0.25, -1]]


def send(history, **report):
    Edit.read({"id": "a", **report}).apply(history, KNOBS)
    return history.scene


def test_an_edit_sets_points_and_only_the_knobs_on_show():
    chosen = {"model.C": 3, "model.gamma": -1, "other.knob": 1}
    scene = send(History(Scene()), points=PAIR, settings=chosen)
    assert scene.points.X.tolist() == [[0.5, 1], [-2, 0.25]]
    assert scene.points.y.tolist() == [1, -1]
    assert scene.settings == {COST.name: 3}


def test_a_whole_drag_is_undone_at_once():
    history = History(before := Scene())
    for x in (0.1, 0.2, 0.3):
        send(history, points=[[x, 0, 1]], held=True)
    send(history)
    assert facts_of(send(history, action="undo")) == facts_of(before)
    assert send(history, action="redo").points.X.tolist() == [[0.3, 0]]


@pytest.mark.parametrize("edit", [{"points": PAIR}, {"pasted": "1, 2, +1\n3, 4, -1"}])
def test_edited_uploads_stay_private(edit):
    points = Scene().points
    history = History(Scene(Points(points.X, points.y, upload=Upload(24, 24, False))))
    assert Shared.of(send(history, **edit)).withheld == "upload"


@pytest.mark.parametrize(
    ("points", "key"),
    [
        ([[0, 0, 1]] * (limits.LESSON_POINTS + 1), "board.too_many"),
        ([[1e16, 0, 1]], "board.too_far"),
        ([[None, 0, 1]], "board.too_far"),
        ([[0, 0, 2]], "board.unreadable"),
        ([[0, 0]], "board.unreadable"),
        ("points", "board.unreadable"),
    ],
)
def test_bad_points_are_refused_by_name(points, key):
    with pytest.raises(InputError) as refusal:
        send(History(Scene()), points=points)
    assert refusal.value.message.key == key


row = st.tuples(numbers, numbers, st.sampled_from([1, -1])).map(list)
rows = st.lists(row, max_size=4)
typed = rows.map(lambda rows: "\n".join(", ".join(map(str, row)) for row in rows))
reports = st.fixed_dictionaries(
    {"id": st.text(max_size=50)},
    optional={
        "held": anything,
        "points": rows | st.lists(row | anything, max_size=3) | anything,
        "pasted": typed | anything,
        "settings": st.dictionaries(st.sampled_from([knob.name for knob in KNOBS]), anything)
        | anything,
        "action": st.sampled_from(["undo", "redo"]) | anything,
    },
)


@settings(max_examples=300)
@given(st.lists(reports | anything, min_size=1, max_size=3))
@example([{"id": "", "points": [[10, 0, 1], [10, 5e-324, -1]]}])
@example([{"id": "", "pasted": "0, 0, 1\n5e-324, 0, -1"}])
@example([{"id": "", "pasted": "0, 0, 1\n1e-305, 0, -1"}, {"id": "", "points": [[1e15, 0, 1]]}])
def test_any_report_leaves_a_scene_that_can_be_drawn_and_shared(sent):
    history = History(Scene())
    for report in sent:
        before = history.scene
        try:
            Edit.read(report).apply(history, KNOBS)
        except InputError as error:
            assert_clear(error)
            assert history.scene is before
        assert_usable(history.scene)
        reopened = document.read(document.write(Shared(history.scene))).scene
        assert facts_of(reopened) == facts_of(history.scene)
