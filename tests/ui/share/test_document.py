import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmcore.errors import InputError
from svmcore.geometry.frame import Frame
from svmcore.kernels import RBF
from svmcore.ui.knobs import Text
from svmcore.ui.points import Preset, Upload
from svmcore.ui.scene import Scene
from svmcore.ui.share import document
from svmcore.ui.share.document import Shared
from tests.ui.strangers import anything, assert_clear, assert_usable, numbers

STORED = (Path(__file__).parent / "stored" / "version-1.json").read_bytes()


def changed(path, value):
    content = parent = json.loads(STORED)
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    return json.dumps(content).encode()


def paths_in(node, path=()):
    children = enumerate(node) if isinstance(node, list) else ()
    for name, child in node.items() if isinstance(node, dict) else children:
        yield (*path, name)
        yield from paths_in(child, (*path, name))


def test_a_version_1_file_still_opens():
    shared = document.read(STORED)
    scene, points = shared.scene, shared.scene.points
    assert (shared.page, shared.withheld, scene.steps) == ("primal", None, {"primal": "soft"})
    assert (scene.kernel, scene.C) == (RBF(gamma=2.5), 10)
    assert points.X.tolist() == [[0.1 + 0.2, 1.5], [4.7, 1.4], [6, 2.5]]
    assert points.y.tolist() == [1, 1, -1]
    assert points.frame == Frame(0, -2, 7)
    assert (points.axes, points.classes) == (("花瓣长度", "width"), ("versicolor", "virginica"))
    assert (points.preset, points.upload) == (Preset("moons", 40, 0.25, 7), Upload(100, 3, False))


def test_nothing_of_an_upload_is_written_without_the_choice():
    scene = document.read(STORED).scene
    assert json.loads(document.write(Shared.of(scene))) == {
        "format": "svmlab-scene",
        "version": 1,
        "steps": {"primal": "soft"},
        "settings": json.loads(STORED)["settings"],
        "withheld": "upload",
    }
    assert b"virginica" in document.write(Shared.of(scene, with_upload=True))


def test_a_very_long_column_name_is_shortened_so_that_the_scene_opens():
    points = replace(Scene().points, axes=("a" * 10_000, "b"))
    assert document.read(document.write(Shared(Scene(points)))).scene.points.axes[0] == "a" * 200


@pytest.mark.parametrize(
    ("path", "value", "key"),
    [
        (["format"], "svmlab-model", "share.not_a_scene"),
        (["version"], 2, "share.newer"),
        (["version"], 0, "share.bad_value"),
        (["page"], "../app", "share.bad_value"),
        (["settings"], {f"knob{k}": k for k in range(301)}, "share.bad_value"),
        (["settings"], {"![](x)": 1}, "share.bad_value"),
        (["settings", "model.C"], [1, 2, 3], "share.bad_value"),
        (["steps"], {f"page{k}": "a" for k in range(21)}, "share.bad_value"),
        (["points", "rows"], [[0, 0, 1]] * 501, "board.too_many"),
        (["points", "rows", 0, 0], 1e16, "board.too_far"),
        (["points", "rows", 0, 2], 0, "share.bad_value"),
        (["points", "frame"], [0, 0, 0], "share.bad_value"),
        (["points", "frame"], [1e15, 0, 1e-3], "share.bad_value"),
        (["points", "axes", 0], "x" * 201, "share.bad_value"),
        (["padding"], " " * document.MOST_BYTES, "share.too_large"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_value_is_refused_by_name(path, value, key):
    with pytest.raises(InputError) as refusal:
        document.read(changed(path, value))
    assert refusal.value.message.key == key


@pytest.mark.parametrize("value", [-5, 1e300, 10**30, "10", True, [1, 2]])
def test_a_setting_out_of_range_reads_as_its_default(value):
    assert document.read(changed(["settings", "model.C"], value)).scene.C == 1


def test_overlong_text_reads_as_its_default():
    knob = Text("a.typed", "default", longest=5)
    assert knob(document.read(changed(["settings", knob.name], "x" * 6)).scene) == "default"


@pytest.mark.parametrize("field", [("name", "new"), ("size", 10**9), ("noise", 2), ("seed", -1)])
def test_a_preset_that_the_menu_lacks_is_left_out(field):
    points = document.read(changed(["points", "preset", field[0]], field[1])).scene.points
    assert (points.preset, len(points)) == (None, 3)


def test_deep_nesting_is_refused():
    with pytest.raises(InputError):
        document.read(b'{"format":"svmlab-scene","version":1,"x":' + b"[" * 400_000)


def opens_or_is_refused(data):
    try:
        scene = document.read(data).scene
    except InputError as error:
        assert_clear(error)
    else:
        assert_usable(scene)


@settings(max_examples=400)
@given(st.sampled_from(list(paths_in(json.loads(STORED)))), numbers | anything)
def test_any_value_in_any_place(path, value):
    opens_or_is_refused(changed(path, value))


@settings(max_examples=200)
@given(st.integers(0, len(STORED)), st.integers(0, 8), st.binary(max_size=4))
def test_any_damage_to_the_bytes(start, length, patch):
    opens_or_is_refused(STORED[:start] + patch + STORED[start + length :])
