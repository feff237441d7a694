"""The command's dealings with the disk. No output replaces an input, or is left half written."""

import os
import secrets
import shutil
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from svmcore import limits
from svmcore.cli.arguments import SEPARATOR_NAMES
from svmcore.errors import InputError
from svmcore.tables import ReadOptions, check_size


def read_options(options: Namespace) -> ReadOptions:
    return ReadOptions(
        encoding=options.encoding,
        separator=SEPARATOR_NAMES.get(options.separator),
        header=options.header,
        decimal=options.decimal,
        sheet=options.sheet,
    )


@contextmanager
def contents(name: str, limited: bool = True) -> Iterator[bytes]:
    """The file's bytes. An error within the block is put down to this file."""
    try:
        try:
            with Path(name).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                if limited:
                    check_size(size)
                # A pipe has no size, and may have no end.
                data = file.read(max(size, (limits.FILE_MB << 20) + 1))
        except OSError as error:
            raise InputError("cli.cannot_read", reason=error.strerror) from error
        yield data
    except InputError as error:
        raise InputError("cli.in_file", file=name, cause=error.message) from error


def check_outputs(outputs: Sequence[str | None], inputs: Sequence[str | None]) -> None:
    """Refuse before the work, rather than after it."""
    taken = [Path(name) for name in inputs if name is not None]
    for name in outputs:
        if name is None:
            continue
        with _writing(name):
            path = _target(name)
            if any(_is_same_file(path, other) for other in taken):
                raise InputError("cli.would_overwrite", file=name)
            if path.is_dir() or not path.parent.is_dir():
                raise InputError("cli.bad_output", file=name)
            places = [path] if _is_stream(path) else [path.parent, *[path] * path.exists()]
            if not all(os.access(place, os.W_OK) for place in places):
                raise InputError("cli.read_only", file=name)
        taken.append(path)


def write_whole(name: str, data: bytes) -> None:
    """Write beside the target and then rename, so that a failure leaves the old file as it was."""
    with _writing(name):
        path = _target(name)
        if _is_stream(path):
            path.write_bytes(data)
            return
        draft = path.with_name(f".svmlab-{secrets.token_hex(8)}.tmp")
        try:
            with draft.open("xb") as file:
                if path.exists():
                    shutil.copymode(path, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("cli.cannot_write", file=name, reason=error.strerror) from error


def _target(name: str) -> Path:
    """The file behind any symbolic link, which a rename would otherwise replace."""
    return Path(name) if _is_stream(Path(name)) else Path(os.path.realpath(name))


def _is_stream(path: Path) -> bool:
    return path.is_fifo() or path.is_char_device()


def _is_same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path == other
