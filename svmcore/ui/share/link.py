"""The token in a link: ``version.payload.checksum``."""

import base64
import binascii
import re
import zlib
from dataclasses import replace

from svmcore import limits
from svmcore.errors import InputError
from svmcore.ui.scene import Scene
from svmcore.ui.share import document
from svmcore.ui.share.document import Shared

PARAMETER = "s"

_VERSION = re.compile(r"([1-9][0-9]{0,3})\.")
_TOKEN = re.compile(r"([0-9]+\.([A-Za-z0-9_-]+))\.([0-9a-f]{8})")
_RAW_DEFLATE = -15


def pack(shared: Shared) -> str:
    packed = zlib.compress(document.write(shared), wbits=_RAW_DEFLATE)
    body = f"{document.VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    return f"{body}.{_checksum(body)}"


def pack_within(shared: Shared, room: int) -> str:
    """As much of the scene as fits: without its points, and at worst without its settings."""
    pointless = replace(shared, withheld=shared.withheld or "size")
    for candidate in (shared, pointless):
        if len(token := pack(candidate)) <= room:
            return token
    return pack(Shared(Scene(steps=shared.scene.steps), withheld="size"))


def unpack(token: str) -> Shared:
    """The scene in a token, or `InputError`."""
    if len(token) > limits.LINK_CHARACTERS:
        raise InputError("share.too_long", most=limits.LINK_CHARACTERS)
    if (version := _VERSION.match(token)) and int(version[1]) > document.VERSION:
        raise InputError("share.newer")
    parts = _TOKEN.fullmatch(token)
    if not version or not parts or parts[3] != _checksum(parts[1]):
        raise InputError("share.damaged")
    try:
        packed = base64.urlsafe_b64decode(parts[2] + "==")
        # One byte past the cap is enough for `read` to refuse it.
        data = zlib.decompressobj(_RAW_DEFLATE).decompress(packed, document.MOST_BYTES + 1)
    except (binascii.Error, zlib.error) as error:
        raise InputError("share.damaged") from error
    return document.read(data)


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
