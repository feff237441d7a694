"""English and Chinese say the same things, with the same values and formulas."""

import re
from pathlib import Path

import pytest

from svmcore.text import PLACEHOLDER, Message, all_entries, has_text
from svmcore.text.formats import number, tex_number

ROOT = Path(__file__).resolve().parents[2]
SENTENCES = {key: entry for key, entry in all_entries() if "tex" not in entry}


def differing(extract):
    return [key for key, entry in SENTENCES.items() if extract(entry["en"]) != extract(entry["zh"])]


def test_every_entry_is_in_both_languages_or_is_a_formula():
    assert [key for key, entry in all_entries() if set(entry) not in ({"en", "zh"}, {"tex"})] == []


def test_placeholders_agree():
    assert differing(lambda text: set(PLACEHOLDER.findall(text))) == []


def test_formulas_agree():
    assert differing(lambda text: set(re.findall(r"\$\$?([^$]+)\$\$?", text))) == []


def test_no_sentence_is_left_in_english():
    is_prose = re.compile(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}").search
    is_chinese = re.compile(r"[一-鿿]").search
    zh = {key: entry["zh"] for key, entry in SENTENCES.items()}
    assert [key for key, text in zh.items() if is_prose(text) and not is_chinese(text)] == []


def test_chinese_bold_is_not_broken_by_punctuation():
    """Markdown leaves the asterisks showing when bold ends in punctuation and a letter follows."""
    broken = [
        key
        for key, entry in SENTENCES.items()
        for bold in re.finditer(r"\*\*(.+?)\*\*(?=(\w?))", entry["zh"])
        if bold[2] and not bold[1][-1].isalnum()
    ]
    assert broken == []


def test_every_key_that_the_source_spells_out_exists():
    call = re.compile(r'(?:Message|Error|Decide|Readout|say|say_plain)\(\s*"(\w+)(\.[\w.]+)"')
    areas = {key.partition(".")[0] for key, _ in all_entries()}
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("svmcore/**/*.py"))
    keys = {area + rest for text in sources for area, rest in call.findall(text) if area in areas}
    assert len(keys) > 100
    assert sorted(key for key in keys if not has_text(key)) == []


def test_users_text_stays_literal_in_markdown():
    message = Message("core.not_numbers", name="![x](a.png) `$y$`\n# z")
    assert message.markdown().startswith("`` ![x](a.png) `$y$` # z `` must")


@pytest.mark.parametrize(
    ("value", "plain", "tex"),
    [
        (-0.0, "0", "0"),
        (-0.123456, "−0.1235", "-0.1235"),
        (25000.0, "25000", "25000"),
        (2e-16, "2e−16", r"2\times 10^{-16}"),
        (1.5e9, "1.5e9", r"1.5\times 10^{9}"),
        (float("inf"), "∞", r"\infty"),
    ],
)
def test_numbers(value, plain, tex):
    assert (number(value), tex_number(value)) == (plain, tex)
