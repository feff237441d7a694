import threading
import time
import weakref

import pytest

from svmcore.threads import core_count, share_out


class Cancelled(Exception):
    pass


def test_results_keep_their_order_and_calls_may_nest():
    def row(i, _):
        return share_out(lambda j, _: i * j, range(5))

    assert share_out(row, range(20)) == [[i * j for j in range(5)] for i in range(20)]


def test_only_the_caller_is_pulsed():
    callers = set()

    def work(_, pulse):
        time.sleep(0.002)
        pulse()

    share_out(work, range(20), lambda: callers.add(threading.get_ident()))
    assert callers == {threading.get_ident()}


def test_finished_work_is_not_kept_alive_by_a_busy_pool():
    everyone_is_busy = threading.Barrier(core_count(), timeout=30)

    def is_released(*_):
        def work(*_):
            pass

        everyone_is_busy.wait()
        share_out(work, range(3))
        reference = weakref.ref(work)
        del work
        released = reference() is None
        everyone_is_busy.wait()
        return released

    assert all(share_out(is_released, range(core_count())))


def test_a_cancel_stops_the_helpers_too():
    running, pulses = set(), iter(range(5))

    def endless(item, pulse):
        running.add(item)
        try:
            while True:
                time.sleep(0.001)
                pulse()
        finally:
            running.remove(item)

    def cancel_soon():
        if next(pulses, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled):
        share_out(endless, range(4), cancel_soon)
    assert not running


@pytest.mark.parametrize("failing", range(4))
def test_a_failure_reaches_the_caller_from_any_thread(failing):
    def work(item, _):
        time.sleep(0.005)
        return 1 / (item - failing)

    with pytest.raises(ZeroDivisionError):
        share_out(work, range(4))
