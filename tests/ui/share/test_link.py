import base64
import tomllib
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmcore import datasets, limits
from svmcore.errors import InputError
from svmcore.geometry.frame import Frame
from svmcore.kernels import Polynomial
from svmcore.ui.points import Points, Preset
from svmcore.ui.scene import Scene
from svmcore.ui.share import document, link
from svmcore.ui.share.document import Shared
from tests.ui.strangers import assert_clear, assert_usable, facts_of

FOLDER = Path(__file__).parent / "stored"
STORED = tomllib.loads((FOLDER / "version-1-links.toml").read_text(encoding="utf-8"))
FILE = (FOLDER / "version-1.json").read_bytes()


def sealed(packed):
    """A token with a right checksum round any bytes, made as the documentation describes."""
    body = "1." + base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return f"{body}.{zlib.crc32(body.encode()):08x}"


def refusal_of(token):
    with pytest.raises(InputError) as refusal:
        link.unpack(token)
    return refusal.value.message.key


def test_version_1_links_still_open():
    xor, whole, withheld = (link.unpack(STORED[name]) for name in ("xor", "whole", "withheld"))
    assert xor.scene.points.X.tolist() == [[1, 1], [-1, -1], [1, -1], [-1, 1]]
    assert xor.scene.points.y.tolist() == [-1, -1, 1, 1]
    assert xor.scene.points.frame == Frame(-3, -3, 6)
    assert xor.scene.kernel == Polynomial(degree=2, gamma=1.0, coef0=1.0)
    assert facts_of(whole.scene) == facts_of(document.read(FILE).scene)
    assert (withheld.withheld, withheld.scene.settings) == ("upload", whole.scene.settings)


coordinate = st.floats(-1e15, 1e15)
name = st.from_regex(r"[a-z]{1,6}\.[a-z_]{1,6}", fullmatch=True)
unit = st.floats(0, 1)
setting = st.booleans() | st.integers(0, 10**6) | coordinate | st.text() | st.tuples(unit, unit)


@given(
    st.lists(st.tuples(coordinate, coordinate, st.sampled_from([1.0, -1.0])), max_size=20),
    st.tuples(st.text(max_size=30), st.text(max_size=30)),
    st.dictionaries(name, setting, max_size=6),
    st.dictionaries(name, name, max_size=3),
)
def test_a_scene_comes_back_to_the_last_bit(rows, names, chosen, steps):
    table = np.array(rows).reshape(-1, 3)
    points = Points(table[:0, :2], table[:0, 2], axes=names, classes=names[::-1])
    scene = Scene(points.edited(table[:, :2], table[:, 2]), chosen, steps)
    assert facts_of(link.unpack(link.pack(Shared(scene))).scene) == facts_of(scene)


@pytest.mark.parametrize("preset", datasets.PRESETS)
def test_the_largest_preset_fits_in_a_link(preset):
    scene = Scene(Preset(preset, limits.LESSON_POINTS, 1.0).points())
    assert facts_of(link.unpack(link.pack(Shared(scene))).scene) == facts_of(scene)


def test_every_cut_and_every_changed_character_is_noticed():
    token = STORED["xor"]
    for place in range(len(token)):
        assert refusal_of(token[:place]) == "share.damaged"
        assert refusal_of(token[:place] + token[place + 1 :]) == "share.damaged"
        for other in set("Aa0_.中\n") - {token[place]}:
            assert refusal_of(token[:place] + other + token[place + 1 :]) == "share.damaged"


def test_a_newer_and_an_overlong_link_say_so():
    assert refusal_of("2.whatever comes next") == "share.newer"
    assert refusal_of("1." + "A" * limits.LINK_CHARACTERS) == "share.too_long"


def test_unpacking_stops_at_the_cap():
    token = sealed(zlib.compress(b" " * 5_000_000, 9, wbits=-15))
    tracemalloc.start()
    key = refusal_of(token)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert key == "share.too_large"
    assert peak < 4 * document.MOST_BYTES


def test_an_address_gives_up_the_points_and_then_the_settings():
    rng = np.random.default_rng(0)
    many = Points(rng.uniform(-3, 3, (500, 2)), np.ones(500))
    for chosen, kept in [({"model.C": 2.0}, True), ({"a.text": rng.bytes(9_000).hex()}, False)]:
        shared = link.unpack(link.pack_within(Shared(Scene(many, chosen, {"vc": "ball"})), 8_000))
        assert (shared.withheld, shared.scene.steps) == ("size", {"vc": "ball"})
        assert shared.scene.settings == (chosen if kept else {})


PACKED = zlib.compress(FILE, wbits=-15)
damaged = st.builds(
    lambda place, patch: PACKED[:place] + patch + PACKED[place + 1 :],
    st.integers(0, len(PACKED)),
    st.binary(max_size=2),
)


@settings(max_examples=300)
@given(st.text() | st.binary().map(sealed) | damaged.map(sealed))
def test_any_token_opens_or_is_refused(token):
    try:
        scene = link.unpack(token).scene
    except InputError as error:
        assert_clear(error)
    else:
        assert_usable(scene)
