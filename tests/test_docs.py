"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from svmcore.text import has_text
from svmcore.ui.share import link

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if EXAMPLE.search(text)])
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(EXAMPLE.findall(PAGES[name])), name, "exec"), {"__name__": "__main__"})


@pytest.mark.parametrize("name", PAGES)
def test_links_to_files_lead_somewhere(name):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", PAGES[name])
    assert [target for target in targets if not ((ROOT / name).parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if "/" in name and name not in PAGES["README.md"]] == []


def test_each_link_of_the_lecture_plan_opens_a_step():
    links = re.findall(r"localhost:8501/(\w+)\?s=(\S+)", PAGES["docs/lessons.md"])
    assert len(links) == 11
    for page, token in links:
        assert has_text(f"{page}.{link.unpack(token).scene.steps[page]}.title")
