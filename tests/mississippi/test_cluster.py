"""Long jobs on other executors: a real Dask cluster on loopback, and a pool of processes."""

import multiprocessing
import os
import signal
import socket
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import pytest
from distributed import Client, LocalCluster, Status

from pokercalc import mississippi
from pokercalc.cli import cluster as cli_cluster

from helpers import output, refusal

DESIGN = "mississippi design --target 4% --vary royal=400..900 --vary straight=4,5"


@pytest.fixture(scope="module")
def cluster():
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        yield cluster


@pytest.mark.parametrize("line", ["mississippi report --shared 2", DESIGN, "prephia simulate --rounds 10 --seed 1"])
def test_the_command_gives_the_same_answer_on_a_cluster(cluster, line):
    assert output(f"{line} --scheduler {cluster.scheduler_address}") == output(line)


def test_the_answer_survives_a_worker_that_stops_midway(cluster):
    stopped_at = []

    def stop_a_worker(done, total):
        if done == 5:
            # A stopped worker stays stopped.
            nanny = cluster.workers[0]
            nanny.status = Status.closing_gracefully
            os.kill(nanny.pid, signal.SIGTERM)
            while len(client.nthreads()) > 1:
                time.sleep(0.01)
            stopped_at.append(done / total)

    with Client(cluster, set_as_default=False) as client:
        found = mississippi.analyze(shared=4, executor=client.get_executor(pure=False), progress=stop_a_worker)
    assert stopped_at[0] < 0.5
    assert found.outcomes == mississippi.analyze(shared=4).outcomes


def test_a_process_pool_serves_too():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert mississippi.simulate(rounds=5000, seed=1, executor=pool) == mississippi.simulate(rounds=5000, seed=1)


def test_a_scheduler_that_has_gone_is_named(monkeypatch):
    monkeypatch.setattr(cli_cluster, "_CONNECT_SECONDS", 0.2)
    # A port that this test holds and does not listen on.
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert f"cannot reach a Dask scheduler at {address}" in refusal(f"{DESIGN} --scheduler {address}")


def test_missing_dask_gets_the_command_that_installs_it(monkeypatch, cluster):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install" in refusal(f"{DESIGN} --scheduler {cluster.scheduler_address}")
