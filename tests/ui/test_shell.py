"""The shell restyles Streamlit's own elements, by names that an upgrade may change."""

import re
from pathlib import Path

import streamlit

from svmcore.ui import shell

OURS = Path(shell.__file__).parent
THEIRS = Path(streamlit.__file__).parent / "static"


def words_in(paths):
    return " ".join(path.read_text(encoding="utf-8") for path in paths)


def test_every_name_of_streamlits_that_we_lean_on_is_still_in_its_front_end():
    ours = words_in([OURS / "shell.css", *OURS.rglob("*.js")])
    test_ids = re.findall(r'\[data-testid[\^*]?="?(\w+)', ours)  # a suffix is added at run time
    classes = re.findall(r"\.(st[A-Z]\w+)", ours)
    attributes = re.findall(r"\[(data-(?:stale|tag|test-[\w-]+))", ours)
    assert min(map(len, (test_ids, classes, attributes))) > 0

    theirs = set(re.findall(r"[\w-]{6,}", words_in(THEIRS.rglob("*.js"))))
    theirs |= {word.rstrip("-") for word in theirs}
    assert {*test_ids, *classes, *attributes} - theirs == set()
