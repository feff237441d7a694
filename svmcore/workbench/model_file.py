"""A model as versioned JSON. Loading one runs no code, and checks all that predicting relies on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from svmcore.errors import InputError, SvmError
from svmcore.tables import Schema
from svmcore.workbench.machine import Machine
from svmcore.workbench.model import Model
from svmcore.workbench.preparation import Preparation
from svmcore.workbench.settings import Settings

FORMAT = "svmlab-model"
VERSION = 1


@dataclass(frozen=True)
class _Heading:
    format: str
    version: int


@dataclass(frozen=True)
class _Document(_Heading):
    schema: Schema
    classes: tuple[str, ...]
    majority: int
    settings: dict[str, Any]
    preparation: Preparation
    machine: dict[str, Any]


def dump_model(model: Model) -> bytes:
    document = _Document(
        FORMAT,
        VERSION,
        model.schema,
        model.classes,
        model.majority,
        model.settings.to_dict(),
        model.preparation,
        model.machine.to_dict(),
    )
    # Settings may hold numpy's scalars.
    return msgspec.json.encode(document, enc_hook=lambda scalar: scalar.item()) + b"\n"


def looks_like_model(data: bytes) -> bool:
    start = data[:100].lstrip()
    return start.startswith(b"{") and FORMAT.encode() in start


def load_model(data: bytes) -> Model:
    _check_heading(data)
    try:
        document = msgspec.json.decode(data, type=_Document)
        model = Model(
            document.schema,
            document.classes,
            document.majority,
            _settings(document.settings),
            document.preparation,
            Machine.from_dict(document.machine),
        )
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError("workbench.model.damaged", reason=str(error)) from error
    except SvmError as error:
        raise InputError("workbench.model.damaged", reason=error.message) from error
    if parts := _parts_at_odds(model):
        raise InputError("workbench.model.inconsistent", parts=parts)
    return model


def _check_heading(data: bytes) -> None:
    try:
        heading = msgspec.json.decode(data, type=_Heading)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError("workbench.model.unreadable", reason=str(error)) from error
    if heading.format != FORMAT:
        raise InputError("workbench.model.unreadable", reason=f"format: {heading.format[:40]}")
    if heading.version != VERSION:
        raise InputError("workbench.model.version", found=heading.version, known=VERSION)


def _settings(stored: dict[str, Any]) -> Settings:
    is_hard = "C" in stored and stored["C"] is None
    return msgspec.convert({**stored, "C": math.inf} if is_hard else stored, Settings)


def _parts_at_odds(model: Model) -> list[str]:
    schema, preparation, machine = model.schema, model.preparation, model.machine
    used = [*schema.numeric, *schema.categorical, schema.label]
    sound = {
        "schema": len(used) > 1
        and _distinct(used)
        and _distinct(schema.columns)
        and set(used) <= set(schema.columns)
        and schema.decimal in (".", ","),
        "classes": _distinct(model.classes) and len(model.classes) == machine.class_count,
        "majority": 0 <= model.majority < len(model.classes),
        "preparation.scalings": len(preparation.scalings) == len(schema.numeric)
        and all(scaling.spread > 0 for scaling in preparation.scalings),
        "preparation.encodings": len(preparation.encodings) == len(schema.categorical)
        and all(
            _distinct(encoding.categories) and encoding.fill in (*encoding.categories, None)
            for encoding in preparation.encodings
        ),
        "machine.vectors": machine.vectors.shape[1] == preparation.width,
    }
    return [part for part, is_sound in sound.items() if not is_sound]


def _distinct(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names)
