"""Names of columns and categories: making them unique, matching them and listing them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from svmcore.text import Message

_LONGEST_QUOTE = 60
_INVISIBLE = str.maketrans("", "", "\0\u200b\ufeff")


def positional_name(index: int) -> str:
    return f"c{index + 1}"


def tidy_text(text: str) -> str:
    """One spelling for text that looks the same on a screen."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def match_name(name: str, names: Sequence[str]) -> str | None:
    """The one of `names` that is meant, whatever the letter case and spacing."""
    if name in names:
        return name
    for spell in (tidy_text, _loosely, _run_together):
        wanted = spell(name)
        if len(matches := [other for other in names if spell(other) == wanted]) == 1:
            return matches[0]
    return None


def _loosely(name: str) -> str:
    return tidy_text(unicodedata.normalize("NFKC", name)).casefold()


def _run_together(name: str) -> str:
    return re.sub("[ _]", "", _loosely(name)) or name


def category_key(spelling: str) -> str:
    """Equal for two spellings of one category. In short codes, such as Aa and AA, case counts."""
    folded = _loosely(spelling).removesuffix(".")
    return folded if len(folded) > 2 or folded == "no" else spelling


def match_categories(spellings: Sequence[str], known: Sequence[str]) -> list[int]:
    """Each spelling's place among the `known` categories, or -1 if it is none of them."""
    places = {category: place for place, category in enumerate(known)}
    if not places.keys() >= set(spellings):
        alike = {category_key(category): place for category, place in places.items()}
        places = {other: alike.get(category_key(other), -1) for other in spellings} | places
    return [places[spelling] for spelling in spellings]


def unique_names(headings: Sequence[str]) -> tuple[tuple[str, ...], list[Message]]:
    """A name for each heading, and a note for each that was empty or taken."""
    tidied = [tidy_text(heading) for heading in headings]
    reserved = set(tidied)
    names: dict[str, None] = {}
    notes = []
    for index, heading in enumerate(tidied):
        name = stem = heading or positional_name(index)
        copy = 1
        while name in names or (name != heading and name in reserved):
            copy += 1
            name = f"{stem}_{copy}"
        names[name] = None
        if name != heading:
            key = "tables.receipt.repeated_name" if heading else "tables.receipt.unnamed"
            notes.append(Message(key, position=index + 1, heading=heading, name=name))
    return tuple(names), notes


def some(items: Sequence[object], most: int = 8) -> list[object]:
    """The first few of `items`, short enough for a sentence."""
    shown = [shorten(item) if isinstance(item, str) else item for item in items[:most]]
    return [*shown, Message("tables.more", count=len(items) - most)] if items[most:] else shown


def numbered(noun: Literal["row", "column"], numbers: Sequence[int]) -> Message:
    """As in "row 204", for a bare 204 would read as a count."""
    word = f"{noun}s" if len(numbers) > 1 else noun
    return Message(f"tables.{word}", numbers=some(numbers))


def shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
