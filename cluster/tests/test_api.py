"""The package as other Python programs use it."""

import argparse
import signal
import subprocess
import sys

import pytest
from support import COUNT, PATIENCE, cluster_engines, wait_until_gone

from fbound_cluster import cli, driver, engine, local

BOARD = "8 6 7/2 5 4/3 0 1"


@pytest.fixture(autouse=True)
def keep_signal_handlers():
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.mark.oldest
def test_serve_carries_a_coordinators_tasks_to_a_cluster(fbound, capfd):
    coordinator = driver.Coordinator(fbound, [BOARD, *COUNT])
    command = (fbound, "worker", *next(coordinator.messages())["worker"])
    with cli.connect(None, 1) as client:
        driver.serve(coordinator, client, command)
    assert (coordinator.process.wait(), capfd.readouterr().out) == (0, "31\n")


def test_perform_is_a_task_whose_process_lasts_until_release(fbound, cluster):
    command, request = (fbound, "worker"), {"id": 7, "op": "solve", "board": [1, 2, 0, 3]}
    earlier = cluster_engines(cluster)
    with cli.connect(cluster.scheduler_address, 2) as client:
        answer = client.submit(lambda: engine.perform(command, request)).result(PATIENCE)
        assert (answer["id"], answer["moves"]) == (7, "R")
        started = cluster_engines(cluster) - earlier
        client.run(engine.release, command)
    assert len(started) == 1
    wait_until_gone(started)


def test_solve_takes_options_that_its_caller_made(fbound, cluster, capfd):
    options = argparse.Namespace(
        scheduler=cluster.scheduler_address, workers=None, fbound=fbound, worker_fbound=None
    )
    assert cli.solve(options, [BOARD, *COUNT]) == 0
    assert capfd.readouterr().out == "31\n"


def test_solve_does_not_end_its_callers_process():
    program = """
import time
from fbound_cluster import cli
cli.SECONDS_TO_CLOSE = 0
code = cli.solve(*cli.parser().parse_known_args(["solve", "--no-such-option"]))
time.sleep(1)
print(code)
"""
    assert subprocess.check_output([sys.executable, "-c", program], timeout=PATIENCE) == b"2\n"


def test_the_constants_can_be_imported():
    assert (cli.BAD_USAGE, cli.IO_FAILED, cli.INTERRUPTED) == (2, 4, 130)
    assert cli.LOCAL_CONFIG["distributed.scheduler.allowed-failures"] == 1000
    assert (driver.RETRIES, driver.TASKS_PER_THREAD, driver.SECONDS_BETWEEN_COUNTS) == (5, 2, 2)


def test_local_workers_share_the_memory_that_auto_may_take():
    def limit(workers):
        return int(local.sharing_memory(["--heuristic=auto"], workers)[-1].split("=")[1])

    assert limit(4) == limit(1) // 4 > 0
    for chosen in (["--heuristic=pdb"], ["--heuristic=auto", "--memory-limit=1000"]):
        assert local.sharing_memory(chosen, 4) == chosen
