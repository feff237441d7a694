from svmcore.ui.history import History
from svmcore.ui.scene import COST, SELECTED, Scene


def test_a_whole_drag_is_one_change():
    history = History(Scene())
    for value in (2.0, 3.0):
        history.show(history.scene.with_setting(COST, value), held=True)
    history.show(history.scene)
    history.undo()
    assert (COST(history.scene), history.can_undo) == (1.0, False)
    history.redo()
    assert (COST(history.scene), history.can_redo) == (3.0, False)


def test_undo_stays_on_the_step_and_skips_mere_selection():
    history = History(Scene())
    history.show(history.scene.with_setting(COST, 2.0))
    history.show(history.scene.at_step("dual", "kkt").with_setting(SELECTED, 3))
    history.undo()
    assert (COST(history.scene), history.scene.steps) == (1.0, {"dual": "kkt"})
