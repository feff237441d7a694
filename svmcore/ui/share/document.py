"""A scene as JSON: the content of a scene file and, packed, of a link.

Links stand on slides for years, so these records are the format (docs/sharing.md), apart from the
app's own. A field may be added with a default; any other change needs a new version.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from svmcore import datasets, limits
from svmcore.errors import InputError
from svmcore.geometry.frame import SMALLEST_SIDE, Frame
from svmcore.ui.board.edits import LARGEST_COORDINATE, checked_points
from svmcore.ui.points import MOST_SEED, Points, Preset, Upload
from svmcore.ui.scene import Scene

VERSION = 1
MOST_BYTES = 500_000

Withheld = Literal["upload", "size"]

_FORMAT = "svmlab-scene"
_LONGEST_LABEL = 200

_Name = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.-]{1,64}\Z")]
_Label = Annotated[str, Meta(max_length=_LONGEST_LABEL)]
_Rows = Annotated[int, Meta(ge=0, le=2**53)]
_Corner = Annotated[float, Meta(ge=-10 * LARGEST_COORDINATE, le=10 * LARGEST_COORDINATE)]
_Side = Annotated[float, Meta(ge=SMALLEST_SIDE, le=10 * LARGEST_COORDINATE)]
# No constraints in here: msgspec 0.23 crashes on a union of a constrained type and a tuple.
_Setting = bool | int | float | str | tuple[float, float]


class _Preset(Struct, frozen=True):
    name: _Name
    size: int
    noise: float
    seed: int


class _Upload(Struct, frozen=True):
    rows: _Rows
    shown: _Rows
    standardised: bool


class _Points(Struct, frozen=True, omit_defaults=True):
    rows: list[tuple[float, float, Literal[1, -1]]]
    frame: tuple[_Corner, _Corner, _Side] = (-3.0, -3.0, 6.0)
    axes: tuple[_Label, _Label] = ("x₁", "x₂")
    classes: tuple[_Label, _Label] = ("+1", "−1")
    preset: _Preset | None = None
    upload: _Upload | None = None


class _Heading(Struct, frozen=True):
    format: str
    version: Annotated[int, Meta(ge=1)]


class _Document(_Heading, frozen=True, omit_defaults=True):
    page: _Name | None = None
    steps: Annotated[dict[_Name, _Name], Meta(max_length=20)] = {}
    settings: Annotated[dict[_Name, _Setting], Meta(max_length=300)] = {}
    points: _Points | None = None
    withheld: Withheld | None = None


@dataclass(frozen=True)
class Shared:
    """A scene on its way to or from a reader. With `withheld`, its points do not travel."""

    scene: Scene
    page: str | None = None  # for a file; a link names its page in its path
    withheld: Withheld | None = None

    @classmethod
    def of(cls, scene: Scene, page: str | None = None, *, with_upload: bool = False) -> "Shared":
        """A visitor's own data stay behind unless they chose otherwise."""
        is_private = scene.points.upload is not None and not with_upload
        return cls(scene, page, "upload" if is_private else None)


def write(shared: Shared) -> bytes:
    scene = shared.scene
    document = _Document(
        _FORMAT,
        VERSION,
        shared.page,
        dict(scene.steps),
        dict(scene.settings),
        None if shared.withheld else _stored(scene.points),
        shared.withheld,
    )
    return msgspec.json.encode(document, enc_hook=lambda scalar: scalar.item())


def read(data: bytes) -> Shared:
    """The scene in `data`, or `InputError`. A setting's range or length is checked by its knob."""
    if len(data) > MOST_BYTES:
        raise InputError("share.too_large", most=MOST_BYTES // 1000)
    try:
        heading = msgspec.json.decode(data, type=_Heading)
        if heading.format != _FORMAT:
            raise InputError("share.not_a_scene")
        if heading.version > VERSION:
            raise InputError("share.newer")
        document = msgspec.json.decode(data, type=_Document)
    except msgspec.ValidationError as error:
        raise InputError("share.bad_value", detail=str(error)[:_LONGEST_LABEL]) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError("share.not_a_scene") from error
    scene = Scene(settings=document.settings, steps=document.steps)
    if document.points is None:
        return Shared(scene, document.page, document.withheld)
    return Shared(scene.with_points(_restored(document.points)), document.page)


def _stored(points: Points) -> _Points:
    frame, preset, upload = points.frame, points.preset, points.upload
    rows = np.column_stack([points.X, points.y]).tolist()
    return _Points(
        [(x1, x2, 1 if label > 0 else -1) for x1, x2, label in rows],
        (frame.left, frame.bottom, frame.side),
        _shortened(points.axes),
        _shortened(points.classes),
        _Preset(preset.name, preset.size, preset.noise, preset.seed) if preset else None,
        _Upload(upload.rows, upload.shown, upload.standardised) if upload else None,
    )


def _shortened(labels: tuple[str, str]) -> tuple[str, str]:
    return labels[0][:_LONGEST_LABEL], labels[1][:_LONGEST_LABEL]


def _restored(stored: _Points) -> Points:
    frame, upload = Frame(*stored.frame), stored.upload
    if frame.side < 1e-10 * max(abs(frame.left), abs(frame.bottom)):  # finer than float64 can draw
        raise InputError("share.bad_value", detail="$.points.frame")
    empty = Points(np.zeros((0, 2)), np.zeros(0), frame, stored.axes, stored.classes)
    return replace(
        checked_points(stored.rows, empty),
        preset=_offered(stored.preset) if stored.preset else None,
        upload=Upload(upload.rows, upload.shown, upload.standardised) if upload else None,
    )


def _offered(preset: _Preset) -> Preset | None:
    """The preset only fills in the Points menu, so one that this server lacks is just left out."""
    is_offered = (
        preset.name in datasets.PRESETS
        and 2 <= preset.size <= limits.LESSON_POINTS
        and 0 <= preset.noise <= 1
        and 0 <= preset.seed <= MOST_SEED
    )
    return Preset(preset.name, preset.size, preset.noise, preset.seed) if is_offered else None
