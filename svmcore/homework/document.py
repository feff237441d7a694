"""A worked solution as blocks, and those blocks as Markdown or as a LaTeX document."""

from collections.abc import Sequence
from dataclasses import dataclass

from svmcore.text import Language, Message


@dataclass(frozen=True)
class Formula:
    tex: str


@dataclass(frozen=True)
class Table:
    """A cell is words, or a string of LaTeX mathematics."""

    header: Sequence[Message | str]
    rows: Sequence[Sequence[Message | str]]


# A message is a paragraph. It may hold $mathematics$ but no other markup, so both formats take it.
Block = Message | Formula | Table


@dataclass(frozen=True)
class Section:
    name: str
    blocks: Sequence[Block]

    @property
    def title(self) -> Message:
        return Message(f"homework.section.{self.name}")


def sentence(name: str, /, **values: object) -> Message:
    return Message(f"homework.worked.{name}", **values)


_TITLE = Message("homework.document_title")
_CLASS = {"en": "article", "zh": "ctexart"}
_PREAMBLE = r"""% Compile with xelatex.
\documentclass[11pt]{CLASS}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{amsmath,booktabs,longtable,graphicx}
\renewcommand{\arraystretch}{1.3}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
% A formula that is too wide for the page shrinks to fit.
\newsavebox{\formulabox}
\newcommand{\formula}[1]{\sbox{\formulabox}{$\displaystyle #1$}%
  \[\ifdim\wd\formulabox>\linewidth\resizebox{\linewidth}{!}{\usebox{\formulabox}}%
    \else\usebox{\formulabox}\fi\]}"""


def as_markdown(sections: Sequence[Section], language: Language) -> str:
    parts = [f"# {_TITLE.plain(language)}"]
    for position, section in enumerate(sections, start=1):
        parts += [f"## {position}. {section.title.plain(language)}", body(section, language)]
    return "\n\n".join(parts) + "\n"


def body(section: Section, language: Language) -> str:
    """The Markdown under a section's title."""
    return "\n\n".join(_markdown(block, language) for block in section.blocks)


def as_latex(sections: Sequence[Section], language: Language) -> str:
    parts = [
        _PREAMBLE.replace("CLASS", _CLASS[language]),
        r"\begin{document}",
        rf"\begin{{center}}\LARGE {_TITLE.plain(language)}\end{{center}}",
    ]
    for section in sections:
        parts.append(rf"\section{{{section.title.plain(language)}}}")
        parts += [_latex(block, language) for block in section.blocks]
    return "\n\n".join([*parts, r"\end{document}"]) + "\n"


def _markdown(block: Block, language: Language) -> str:
    match block:
        case Formula():
            return f"$$\n{block.tex}\n$$"
        case Table():
            header, *rows = (f"| {' | '.join(cells)} |" for cells in _cells(block, language))
            return "\n".join([header, "|:-:" * len(block.header) + "|", *rows])
    return block.plain(language)


def _latex(block: Block, language: Language) -> str:
    match block:
        case Formula():
            return rf"\formula{{{block.tex}}}"
        case Table():
            header, *rows = (rf"{' & '.join(cells)} \\" for cells in _cells(block, language))
            opening = rf"\begin{{longtable}}{{{'c' * len(block.header)}}} \toprule"
            return "\n".join([opening, header, r"\midrule", *rows, r"\bottomrule \end{longtable}"])
    return block.plain(language)


def _cells(table: Table, language: Language) -> list[list[str]]:
    return [
        [cell.plain(language) if isinstance(cell, Message) else f"${cell}$" for cell in row]
        for row in [table.header, *table.rows]
    ]
