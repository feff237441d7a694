"""Sharing work among the cores, without touching any setting that other visitors depend on."""

import os
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TypeVar

Progress = Callable[[float], None]
"""Is told the fraction done, always from the calling thread. It cancels the work by raising."""

Pulse = Callable[[], None]
"""Is called often during long work, which it cancels by raising."""

Item = TypeVar("Item")
Result = TypeVar("Result")

_PULSE_SECONDS = 0.05


def ignore(*_: object) -> None:
    """The progress or pulse of work that nobody watches."""


@cache
def core_count() -> int:
    from joblib import cpu_count  # it knows containers' quotas, but is slow to import

    wanted = os.environ.get("OMP_NUM_THREADS", "")  # joblib and Dask set this for their workers
    return max(1, min(cpu_count(), int(wanted))) if wanted.isdecimal() else int(cpu_count())


def share_out(
    work: Callable[[Item, Pulse], Result],
    items: Sequence[Item],
    pulse: Pulse = ignore,
    alone: bool = False,
) -> list[Result]:
    """[work(item, pulse) for item in items], with the help of whichever cores are idle.

    The caller works too, and never waits for a helper that has not begun. So calls may nest, and
    visitors do not queue behind each other. Only the caller's thread calls `pulse`; helpers get a
    stand-in that stops them once anything has gone wrong. Work too brief to share is done `alone`.
    """
    if alone or len(items) == 1:
        return [work(item, pulse) for item in items]
    waiting = deque(enumerate(items))
    results: dict[int, Result] = {}
    failures: list[BaseException] = []

    def stop_on_failure() -> None:
        if failures:
            raise failures[0]

    def own_pulse() -> None:
        stop_on_failure()
        pulse()

    def take_turns(beat: Pulse) -> None:
        try:
            while turn := _next(waiting):
                beat()
                results[turn[0]] = work(turn[1], beat)
        except BaseException as failure:
            failures.append(failure)

    wanted = min(core_count(), len(items)) - 1
    # A cancelled job lies in a busy pool's queue, where it must not keep the work's arrays alive.
    job = weakref.proxy(take_turns)
    helpers = [_pool().submit(job, stop_on_failure) for _ in range(wanted)]
    take_turns(own_pulse)
    begun = [helper for helper in helpers if not helper.cancel()]
    try:
        while begun and wait(begun, _PULSE_SECONDS).not_done:
            own_pulse()
    except BaseException as failure:
        failures.append(failure)
    stop_on_failure()
    return [results[position] for position in range(len(items))]


def _next(waiting: deque[tuple[int, Item]]) -> tuple[int, Item] | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(core_count() - 1, thread_name_prefix="svmcore")
