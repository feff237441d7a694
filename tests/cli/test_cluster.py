import socket
import sys
from contextlib import nullcontext

import pytest

from svmcore.cli import fit
from svmcore.workbench import cluster
from tests.workbench_cases import mixed_rows


@pytest.fixture
def local(svmlab, environment, monkeypatch):
    distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
    monkeypatch.setenv("PYTHONPATH", environment["PYTHONPATH"])
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as started:
        yield started


def test_a_local_cluster_does_the_search_and_finds_the_same(svmlab, local):
    data = svmlab.write(mixed_rows(1200))
    found = svmlab.fit(data, "--tune", "--scheduler", local.scheduler_address)
    assert local.scheduler.n_tasks >= 35
    assert found == svmlab.fit(data, "--tune")


def test_a_cluster_that_goes_away_ends_the_search(svmlab, local, monkeypatch):
    def close_once_under_way(_done):
        if local.scheduler.n_tasks:
            local.close()

    monkeypatch.setattr(fit, "progress_bar", lambda: nullcontext(close_once_under_way))
    options = "--tune", "--budget", 90, "--scheduler", local.scheduler_address
    assert "was lost" in svmlab.refusal("fit", svmlab.write(mixed_rows()), *options)


def test_a_scheduler_that_does_not_answer_is_named(svmlab, monkeypatch):
    pytest.importorskip("distributed", reason="the cluster extra is not installed")
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        cause = svmlab.refusal("fit", svmlab.write(mixed_rows()), "--tune", "--scheduler", address)
    assert f"No Dask scheduler answers at {address}" in cause


def test_without_dask_the_message_says_what_to_install(svmlab, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    cause = svmlab.refusal("fit", svmlab.write(mixed_rows()), "--tune", "--scheduler", "unused")
    assert "svmlab[cluster]" in cause
