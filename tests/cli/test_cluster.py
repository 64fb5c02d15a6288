"""Long jobs on other executors: real Dask clusters on loopback, and a pool of processes."""

import json
import multiprocessing
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import click
import psutil
import pytest
from distributed import Client

import pokercalc
from pokercalc import mississippi
from pokercalc.cli import cluster as cli_cluster
from pokercalc.core.remote import DifferentCodeError
from pokercalc.core.workers import run_chunks

from helpers import POKERCALC, command, output, posix_only, refusal

DESIGN = "mississippi design --target 4% --vary royal=400..900 --vary straight=4,5"
LOOPBACK = "host='127.0.0.1', dashboard_address='127.0.0.1:0'"
WITHOUT_POKERCALC = "sys.modules['pokercalc'] = None"
NODE = """
import asyncio, logging, sys
logging.disable()
{prelude}
from distributed import Scheduler, Worker
async def serve():
    async with {node} as node:
        await node.finished()
asyncio.run(serve())
"""


class Cluster(ExitStack):
    """A scheduler, which has no pokercalc, and workers that a test starts and stops."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.scheduler = self._start(
            f"Scheduler({LOOPBACK}, port=0, scheduler_file='scheduler.json')", WITHOUT_POKERCALC
        )
        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=300, set_as_default=False):
            self.address = json.loads((folder / "scheduler.json").read_text())["address"]

    def client(self):
        return Client(self.address, set_as_default=False)

    def add_worker(self, prelude=""):
        with self.client() as client:
            before = set(client.nthreads())
            worker = self._start(f"Worker({self.address!r}, nthreads=1, {LOOPBACK})", prelude)
            while set(client.nthreads()) <= before:
                assert worker.poll() is None
                time.sleep(0.05)
        return worker

    def _start(self, node, prelude):
        line = [sys.executable, "-c", NODE.format(node=node, prelude=prelude)]
        process = self.enter_context(subprocess.Popen(line, cwd=self.folder))
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_worker()
        yield cluster


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path) as cluster:
        yield cluster


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(cli_cluster, "_SILENT_SECONDS", 2)
    monkeypatch.setattr(cli_cluster, "_POLL_SECONDS", 0.1)


def run_until_it_fails(cluster, accident):
    """Start a job that would take hours, cause an accident once it runs, and return the command's message."""

    def progress(done, _total):
        if done == 1:
            accident()

    with pytest.raises(click.ClickException) as caught, cli_cluster.dask_executor(cluster.address) as executor:
        list(run_chunks(time.sleep, [0.01] * 10**6, executor, progress))
    return caught.value.message


@pytest.mark.parametrize("line", ["mississippi report --shared 2", DESIGN, "prephia simulate --rounds 30 --seed 1"])
def test_the_command_gives_the_same_answer_on_a_cluster(shared_cluster, line):
    assert output(f"{line} --scheduler {shared_cluster.address}") == output(line)


def test_a_result_keeps_its_types(shared_cluster):
    with shared_cluster.client() as client:
        (counts,) = run_chunks(dict.fromkeys, [[urlsplit("a/b")]], client.get_executor(pure=False))
    assert [key.path for key in counts] == ["a/b"]


def test_the_answer_survives_a_worker_that_stops_midway(shared_cluster):
    doomed = shared_cluster.add_worker()

    def negate_slowly(number):
        time.sleep(0.01)
        return -number

    with shared_cluster.client() as client:
        found = run_chunks(negate_slowly, range(50), client.get_executor(pure=False), lambda *_: doomed.kill())
        assert list(found) == list(range(0, -50, -1))


def test_a_late_worker_with_different_code_stops_the_job(shared_cluster, tmp_path):
    shutil.copytree(Path(pokercalc.__file__).parent, tmp_path / "pokercalc", copy_function=shutil.copy)
    with open(tmp_path / "pokercalc" / "hands.py", "a") as source:
        source.write("CHANGED = True\n")
    late = []
    try:
        prelude = f"sys.path.insert(0, {str(tmp_path)!r})"
        message = run_until_it_fails(shared_cluster, lambda: late.append(shared_cluster.add_worker(prelude)))
        assert "has different pokercalc code" in message
        with shared_cluster.client() as client, pytest.raises(DifferentCodeError):
            list(run_chunks(time.sleep, [0.01] * 10**6, client.get_executor(pure=False)))
    finally:
        late[0].kill()


def test_a_worker_without_pokercalc_gets_one_message(cluster):
    cluster.add_worker(WITHOUT_POKERCALC)
    status, out, err = command(f"{DESIGN} --scheduler {cluster.address}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "a worker cannot load this pokercalc" in err


def test_the_loss_of_the_last_worker_ends_the_job(cluster, impatient):
    assert "no worker has answered for 2 seconds" in run_until_it_fails(cluster, cluster.add_worker().kill)


def test_the_loss_of_the_scheduler_gets_one_message(cluster):
    with subprocess.Popen([*POKERCALC, *DESIGN.split(), "--scheduler", cluster.address], stderr=-1, text=True) as job:
        assert "waiting for a worker" in job.stderr.readline()
        cluster.scheduler.kill()
        (message,) = job.stderr
    assert (job.returncode, "the scheduler has stopped" in message) == (1, True)


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize(("part", "message"), [("worker", "no worker has answered"), ("scheduler", "the scheduler")])
def test_a_machine_that_hangs_ends_the_job(cluster, impatient, part, message):
    processes = {"worker": cluster.add_worker(), "scheduler": cluster.scheduler}
    assert message in run_until_it_fails(cluster, psutil.Process(processes[part].pid).suspend)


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


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("tls://127.0.0.1:{}", "needs TLS settings"),
        ("ucx://127.0.0.1:{}", "cannot reach a Dask scheduler"),
        ("tpc://127.0.0.1:{}", "unknown address scheme 'tpc'"),
        *((address, "needs an address such as") for address in ("''", "127.0.0.1", "127.0.0.1:x", "127.0.0.1:{}00")),
    ],
)
def test_a_bad_address_gets_one_message(address, message):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert message in refusal(f"{DESIGN} --scheduler {address.format(unused.getsockname()[1])}")


def test_missing_dask_gets_the_command_that_installs_it(monkeypatch, shared_cluster):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install" in refusal(f"{DESIGN} --scheduler {shared_cluster.address}")


def test_a_result_that_dask_loses_with_its_worker_is_worked_out_again():
    lost, found = Future(), Future()
    lost.set_exception(TypeError("cannot unpack non-iterable _Done object"))
    found.set_result(7)
    assert cli_cluster._Watched(iter([lost, found]).__next__, lambda: None).result() == 7
