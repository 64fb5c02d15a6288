import threading
import time

import pytest

from pokercalc.cli.running import long_run
from pokercalc.core.workers import core_count, run_chunks


class Cancelled(Exception):
    pass


def test_progress_that_raises_stops_the_job():
    started, stopping = [], threading.Event()

    def work(chunk):
        started.append(chunk)
        if chunk:
            stopping.wait()
            time.sleep(0.05)

    def cancel(_done, _total):
        stopping.set()
        raise Cancelled

    threads = threading.active_count()
    with pytest.raises(Cancelled):
        list(run_chunks(work, range(10_000), progress=cancel))
    assert len(started) < 100 + core_count()
    assert threading.active_count() <= threads


def test_no_more_chunks_run_at_once_than_there_are_cores():
    def work(_chunk):
        time.sleep(0.001)
        return threading.get_ident()

    with long_run("Testing", threads=1024) as run:
        assert len(set(run_chunks(work, range(200), run["executor"]))) <= core_count()
