"""Running jobs through joblib, while the caller stays free to report, to cancel and to keep time.

The jobs go to threads, unless the caller has chosen another backend with `joblib.parallel_config`.
"""

import queue
import threading
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from svmcore.threads import Progress, Pulse

Result = TypeVar("Result")

_PULSE_SECONDS = 0.05
_SECONDS_TO_WIND_DOWN = 2.0


class _Stopped(Exception):
    pass


class _Leash:
    """The progress callback of every job: it raises once the results are no longer wanted."""

    def __init__(self) -> None:
        self.pulled = False

    def __call__(self, _fraction: float) -> None:
        if self.pulled:
            raise _Stopped


def fan_out(
    jobs: Sequence[Callable[[Progress], Result]], pulse: Pulse, threads: int
) -> Generator[tuple[int, Result]]:
    """Each job's position and result, as it ends. Closing the generator stops the jobs.

    A job in another process holds only a copy of the leash, so it runs to its end unheard.
    """
    from joblib import Parallel, delayed, parallel  # slow to import

    leash = _Leash()
    outcomes: queue.Queue[tuple[int, Result] | BaseException] = queue.Queue()
    # joblib's configuration belongs to the calling thread, so it is read here. Asked with a
    # preference for threads, it would answer that one worker was chosen.
    _, chosen_workers = parallel.get_active_backend()
    run = Parallel(
        chosen_workers or threads,
        prefer="threads",
        batch_size=1,
        return_as="generator_unordered",
    )

    def collect() -> None:
        calls = (delayed(_numbered)(*job, leash) for job in enumerate(jobs) if not leash.pulled)
        try:
            for outcome in run(calls):
                outcomes.put(outcome)
        except BaseException as failure:
            outcomes.put(failure)

    collector = threading.Thread(target=collect, name="svmcore-tuning", daemon=True)
    collector.start()
    try:
        for _ in jobs:
            outcome = _wait_for(outcomes, pulse)
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome
    finally:
        leash.pulled = True
        collector.join(_SECONDS_TO_WIND_DOWN)


def _numbered(
    position: int, job: Callable[[Progress], Result], leash: _Leash
) -> tuple[int, Result]:
    leash(0.0)
    return position, job(leash)


def _wait_for(outcomes: queue.Queue[Result], pulse: Pulse) -> Result:
    while True:
        pulse()
        try:
            return outcomes.get(timeout=_PULSE_SECONDS)
        except queue.Empty:
            continue
