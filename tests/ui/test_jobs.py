"""Jobs on a real server, watched by tabs that come and go."""

import sys
from pathlib import Path

import pytest

from svmcore.text import Message
from tests.browser.driving import ROOT, serving
from tests.protocol import connected

QUEUED = Message("shell.job.queued").plain()


@pytest.fixture(scope="module")
def server():
    script = Path(__file__).parent / "job_app.py"
    with serving(script=script, env={"PYTHONPATH": str(ROOT)}) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


def start(tab, button):
    tab.open("")
    tab.press(button)


def wait_for(tab, kind, field, text):
    tab.wait(until=lambda: text in [getattr(element, field) for element in tab.shown(kind)])
    assert tab.errors == []


def test_a_heavy_job_queues_says_so_and_starts_when_the_tab_before_it_closes(server):
    with connected(server.url) as second:
        with connected(server.url) as first:
            start(first, "endless")
            wait_for(first, "progress", "text", "Working")
            start(second, "heavy")
            wait_for(second, "progress", "text", QUEUED)
            with connected(server.url) as third:
                start(third, "light")
                wait_for(third, "markdown", "body", "light is done")
        wait_for(second, "markdown", "body", "heavy is done")


def test_cancelling_frees_the_queue_and_the_job_can_start_again(server):
    with connected(server.url) as first, connected(server.url) as second:
        start(first, "endless")
        wait_for(first, "progress", "text", "Working")
        first.wait(until=lambda: first.widget("cancel_job"))
        first.press("cancel_job")
        wait_for(first, "markdown", "body", Message("shell.job.cancelled").plain())
        start(second, "heavy")
        wait_for(second, "markdown", "body", "heavy is done")
        first.wait()
        first.press("again_job")
        wait_for(first, "progress", "text", "Working")
        first.press("light")  # other inputs stop the job in hand
        wait_for(first, "markdown", "body", "light is done")
        start(second, "refused")
        wait_for(second, "markdown", "body", "refused: board.unreadable")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread its own priority")
def test_a_heavy_job_gives_way_to_the_pages(server):
    with connected(server.url) as tab:
        start(tab, "priority")
        wait_for(tab, "markdown", "body", "lower: True")
