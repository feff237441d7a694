"""Writing to a terminal, in the language of its locale."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from svmcore.text import Language, Message
from svmcore.threads import Progress, ignore

# A file's text must not move the cursor, forge a line or send the terminal a command.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_BAR_WIDTH = 30


def language() -> Language:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "zh" if locale.startswith("zh") else "en"


def plain(text: Message | str) -> str:
    sentence = text if isinstance(text, str) else text.plain(language())
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], sentence)


def say(text: Message | str = "", stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    print(plain(text).encode(encoding, "backslashreplace").decode(encoding), file=stream)


def warn(text: Message | str) -> None:
    say(text, sys.stderr)


def say_table(rows: Sequence[Sequence[Message | str]]) -> None:
    """The first column flush left, and the others flush right."""
    cells = [[plain(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        gaps = [" " * (w - _width(cell)) for cell, w in zip([first, *rest], widths, strict=True)]
        say("  ".join(["", first + gaps[0], *map(str.__add__, gaps[1:], rest)]))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn only for a person: a log or a pipe gets nothing."""
    if not sys.stderr.isatty():
        yield ignore
        return
    shown = ""

    def show(done: float) -> None:
        nonlocal shown
        line = f"[{'#' * round(_BAR_WIDTH * done):{_BAR_WIDTH}}] {done:4.0%}"
        if line != shown:
            print(shown := line, end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
