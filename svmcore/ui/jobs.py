"""Work that takes a while: it queues, shows progress, can be cancelled, and ends with its tab."""

import os
import sys
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import streamlit as st

from svmcore.threads import Progress
from svmcore.ui import visitor
from svmcore.ui.visitor import say

T = TypeVar("T")

_ABANDONED_AFTER = 5.0  # seconds without a page waiting for the result
_POLL = 0.15


def _give_way_to_lessons() -> None:
    """Lower the priority of this thread, and so of the threads that it starts."""
    if sys.platform == "linux":  # elsewhere this would lower the whole process
        os.nice(10)


# One heavy job at a time bounds the memory. Short jobs need not wait behind it.
_HEAVY = ThreadPoolExecutor(1, "heavy-job", _give_way_to_lessons)
_LIGHT = ThreadPoolExecutor(2, "light-job")


class _Stopped(Exception):
    pass


@dataclass
class _Job:
    inputs: Hashable
    future: Future[Any] = field(init=False)
    done: float = 0.0
    cancelled: bool = False
    last_watched: float = field(default_factory=time.monotonic)

    def report(self, done: float) -> None:
        self.done = done
        if self.cancelled or time.monotonic() - self.last_watched > _ABANDONED_AFTER:
            raise _Stopped

    def run(self, work: Callable[[Progress], T]) -> T:
        self.report(0.0)
        return work(self.report)

    def cancel(self) -> None:
        self.cancelled = not self.future.done()

    @property
    def was_abandoned(self) -> bool:
        stopped = self.future.done() and isinstance(self.future.exception(), _Stopped)
        return stopped and not self.cancelled


def run_job(
    name: str,
    inputs: Hashable,
    work: Callable[[Progress], T],
    label: str,
    *,
    heavy: bool = False,
    while_waiting: Callable[[], None] | None = None,
) -> T | None:
    """The result of `work`, kept for this visitor until `inputs` change; None once cancelled.

    `work` runs in another thread, must not call Streamlit, and should report progress every second
    or so: that is where it is stopped. Its errors are raised here.
    """
    jobs: dict[str, _Job] = visitor.own("jobs", dict)
    job = jobs.get(name)
    if job is None or job.inputs != inputs or job.was_abandoned:
        forget_job(name)
        job = jobs[name] = _Job(inputs)
        job.future = (_HEAVY if heavy else _LIGHT).submit(job.run, work)
    if job.cancelled:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(say("shell.job.cancelled"))
            st.button(
                say("shell.job.again"), key=f"again_{name}", on_click=forget_job, args=(name,)
            )
        return None
    _watch(name, job, label, while_waiting)
    if job.was_abandoned:  # it gave up just as its page came back
        st.rerun()
    return cast("T", job.future.result())


def forget_job(name: str) -> None:
    """Stop a job, or drop its result."""
    jobs: dict[str, _Job] = visitor.own("jobs", dict)
    if job := jobs.pop(name, None):
        job.cancel()


def _watch(name: str, job: _Job, label: str, while_waiting: Callable[[], None] | None) -> None:
    place = st.empty()
    job.last_watched = time.monotonic()
    if wait([job.future], _POLL).done:
        return
    with place.container(horizontal=True, vertical_alignment="bottom"):
        bar = st.progress(0.0, label)
        st.button(say("shell.job.cancel"), key=f"cancel_{name}", on_click=job.cancel)
    while not job.future.done():
        job.last_watched = time.monotonic()
        text = label if job.future.running() else say("shell.job.queued")
        bar.progress(min(max(job.done, 0.0), 1.0), text)  # a rerun or a closed tab raises here
        if while_waiting:
            while_waiting()
        wait([job.future], _POLL)
    place.empty()
