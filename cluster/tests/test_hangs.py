"""Frozen Dask workers, and frozen or hung `fbound worker` processes."""

import os
import signal
import sys

import psutil
import pytest
from support import (
    COUNT,
    ENDLESS,
    KORF,
    busy_engine,
    engines,
    finish,
    script,
    wait_for,
    wait_until_gone,
)

from fbound_cluster import engine, local

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks at the state of threads")

ONE_MOVE = {"op": "solve", "board": [1, 2, 0, 3]}


@pytest.mark.oldest
def test_ctrl_c_ends_a_local_cluster_with_frozen_processes(start, freeze):
    driver = start(*ENDLESS, *COUNT, "--workers", 2)
    wait_for(driver, lambda: len(engines(driver)) == 2)
    one, other = engines(driver)
    freeze(one)
    freeze(other.parent())
    family = psutil.Process(driver.pid).children(recursive=True)
    os.killpg(driver.pid, signal.SIGINT)
    code, out, err = finish(driver)
    assert (code, out) == (130, "?\n") and "Traceback" not in err, err
    wait_until_gone(family)


def test_ctrl_c_stays_ignored_where_it_was_at_the_start(start):
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    driver = start(*KORF, *COUNT, "--workers", 1)
    signal.signal(signal.SIGINT, usual)
    wait_for(driver, lambda: busy_engine(driver))
    os.killpg(driver.pid, signal.SIGINT)
    assert finish(driver)[:2] == (0, "57\n")


def test_a_frozen_dask_worker_holds_up_neither_sigterm_nor_the_answer(start, freeze):
    with local.start(2) as cluster:
        options = [*COUNT, "--scheduler", cluster.scheduler_address]
        nanny = cluster.workers[0]
        worker = psutil.Process(nanny.pid)
        stopped = start(*ENDLESS, *options)
        wait_for(stopped, lambda: busy_engine(worker))
        freeze(worker)
        stopped.terminate()
        state = cluster.scheduler.workers[nanny.worker_address]
        solving = start(*KORF, *options)
        assert finish(stopped)[:2] == (130, "?\n")

        # As if the scheduler's worker-ttl had passed.
        state.last_seen = 0
        cluster.sync(cluster.scheduler.check_worker_ttl)
        assert finish(solving)[:2] == (0, "57\n")


def test_a_frozen_fbound_worker_is_replaced(start, freeze):
    driver = start(*KORF, *COUNT, "--workers", 1, "--worker-timeout", 1)
    frozen = freeze(wait_for(driver, lambda: busy_engine(driver)))
    assert finish(driver)[:2] == (0, "57\n")
    wait_until_gone([frozen])


def test_a_frozen_fbound_worker_does_not_outlive_a_killed_driver(start, freeze):
    driver = start(*ENDLESS, "--workers", 1)
    freeze(wait_for(driver, lambda: busy_engine(driver)))
    family = psutil.Process(driver.pid).children(recursive=True)
    driver.kill()
    wait_until_gone(family)


def test_a_program_that_always_hangs_gets_longer_each_time_and_is_then_left_out(joined, tmp_path):
    program = script(tmp_path / "worker", "exec sleep 1000")
    code, out, err = finish(joined("1 2/0 3", "--worker-fbound", program, "--worker-timeout", 0.05))
    assert (code, out) == (4, "") and "no worker can run fbound" in err, err
    assert "it did nothing for 0.2 s" in err


def test_a_process_that_works_long_before_it_answers_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "TIMEOUTS_WHILE_BUSY", 1000)
    # It is a child of the script that works, as if it built tables.
    build = "import time\nend = time.monotonic() + 3\nwhile time.monotonic() < end: pass"
    program = script(tmp_path / "worker", f'"{sys.executable}" -c "{build}"\n"$FBOUND" worker')
    process = engine.Engine((str(program),), timeout=1)
    assert process.ask(ONE_MOVE)["moves"] == "R"
    process.close()


def test_a_process_in_an_endless_loop_is_killed(monkeypatch):
    monkeypatch.setattr(engine, "TIMEOUTS_WHILE_BUSY", 1)
    process = engine.Engine(("/bin/sh", "-c", "while :; do :; done"), timeout=0.5)
    with pytest.raises(TimeoutError, match="no answer in 0.5 s"):
        process.ask(ONE_MOVE)


def test_a_request_too_long_for_the_pipe_does_not_hide_a_hang():
    process = engine.Engine(("sleep", "1000"), timeout=0.05)
    with pytest.raises(TimeoutError):
        process.ask({"prefixes": ["LURD"] * 100_000})


def test_a_process_that_does_not_end_when_closed_is_killed():
    before = set(psutil.Process().children())
    process = engine.Engine(("sleep", "1000"), timeout=0.05)
    started = set(psutil.Process().children()) - before
    assert started
    process.close()
    wait_until_gone(started)
