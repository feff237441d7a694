"""Every sentence the product shows, in English and Chinese.

A key such as ``primal.street.title`` names the table ``[street.title]`` in ``primal.toml``, which
holds ``en`` and ``zh`` side by side, or ``tex`` for a formula that both share. A value goes where
``<<name>>`` or ``<<name:format>>`` stands; braces and dollars are left to LaTeX.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

from svmcore.text.formats import code_span, number, tex_number

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")
PLACEHOLDER = re.compile(r"<<(\w+)(?::([^>]+))?>>")

_FOLDER = Path(__file__).parent
_LIST_SEPARATOR = {"en": ", ", "zh": "、"}


class Message:
    """A sentence that is put into a language only when it is shown.

    A value is a number, a string, another message or a list of these.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def plain(self, language: Language = "en") -> str:
        """The sentence for a terminal, a file or the board."""
        return self._render(language, markdown=False)

    def markdown(self, language: Language = "en") -> str:
        """The sentence for a page. Strings may be users' text, so they stay literal.

        Between dollar signs a string is taken for LaTeX: users' text never goes there.
        """
        return self._render(language, markdown=True)

    def __str__(self) -> str:
        return self.plain()

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.values!r})"

    def _render(self, language: Language, markdown: bool) -> str:
        entry = _entry(self.key)
        template = f"$$\n{entry['tex'].strip()}\n$$" if "tex" in entry else entry[language].strip()

        def spell(value: object, spec: str | None, in_math: bool) -> str:
            if isinstance(value, Message):
                nested = value._render(language, markdown)
                return nested.strip("$\n") if in_math else nested
            if isinstance(value, list | tuple):
                separator = ",\\ " if in_math else _LIST_SEPARATOR[language]
                return separator.join(spell(item, spec, in_math) for item in value)
            if spec:
                return format(value, spec)
            if isinstance(value, float):
                return tex_number(value) if in_math else number(value)
            if isinstance(value, str) and markdown and not in_math:
                return code_span(value)
            return str(value)

        def fill(match: re.Match[str]) -> str:
            in_math = len(re.findall(r"\$\$?", template[: match.start()])) % 2 == 1
            return spell(self.values[match[1]], match[2], in_math)

        return PLACEHOLDER.sub(fill, template)


def has_text(key: str) -> bool:
    return key in _catalogue(key.partition(".")[0])


def all_entries() -> Iterator[tuple[str, Mapping[str, str]]]:
    for path in sorted(_FOLDER.glob("*.toml")):
        yield from _catalogue(path.stem).items()


def _entry(key: str) -> Mapping[str, str]:
    return _catalogue(key.partition(".")[0])[key]


@cache
def _catalogue(name: str) -> dict[str, Mapping[str, str]]:
    tables = tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return dict(_flatten(name, tables))


def _flatten(key: str, table: dict[str, Any]) -> Iterator[tuple[str, Mapping[str, str]]]:
    if sentences := {name: value for name, value in table.items() if isinstance(value, str)}:
        yield key, sentences
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{key}.{name}", value)
