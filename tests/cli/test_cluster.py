import socket
import sys

import pytest

from svmcore.workbench import cluster
from tests.workbench_cases import mixed_rows


def test_a_local_cluster_does_the_search_and_finds_the_same(svmlab, environment, monkeypatch):
    distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
    monkeypatch.setenv("PYTHONPATH", environment["PYTHONPATH"])
    data = svmlab.write(mixed_rows(1200))
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as local:
        found = svmlab.fit(data, "--tune", "--scheduler", local.scheduler_address)
        assert local.scheduler.n_tasks >= 35
    assert found == svmlab.fit(data, "--tune")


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
