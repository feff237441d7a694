import numpy as np
import pytest

from svmcore import limits
from svmcore.tables import read_table
from svmcore.ui.scene import MARGIN
from tests.ui.app import scene_of
from tests.ui.data.driver import DataPage, flowers


def test_two_columns_and_two_classes_reach_the_lessons_standardised():
    page = DataPage(flowers()).choose("view", "lessons").click("to_lessons")
    scene = scene_of(page.app)
    assert set(scene.points.axes) == {"length", "width"}
    assert scene.points.classes == ("nigra", "alba")
    assert scene.points.X.std(axis=0) == pytest.approx([1, 1])
    assert MARGIN(scene) == "hard"
    assert "each column standardised" in page.text


def test_own_units_are_kept_and_overlapping_classes_arrive_with_a_soft_margin():
    page = DataPage(flowers()).choose("view", "lessons").choose("scaling", "none")
    page.choose("across", "depth").choose("up", "width").choose("negative", "rubra")
    scene = scene_of(page.choose("positive", "nigra").click("to_lessons").app)
    table = read_table(flowers())
    X = np.column_stack([table.column(name).values for name in ("depth", "width")])
    np.testing.assert_array_equal(scene.points.X[scene.points.y < 0], X[1::3])
    np.testing.assert_array_equal(scene.points.X[scene.points.y > 0], X[2::3])
    assert MARGIN(scene) == "soft"


def test_past_the_limit_a_stratified_sample_is_sent_and_labelled(monkeypatch):
    monkeypatch.setattr(limits, "LESSON_POINTS", 30)
    data = flowers(90, classes=("a", "b", "b")) + b"\n,1,1,a"
    page = DataPage(data).choose("view", "why").click("to_lessons")
    y = scene_of(page.app).points.y
    assert ((y < 0).sum(), (y > 0).sum()) == (10, 20)
    assert "sample of 30 of the 90 rows" in page.text
