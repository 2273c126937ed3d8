"""Workers that cannot run fbound, and clusters without workers."""

import os
import queue
import socket
import sys
import threading
import types

import dask.config
import pytest
from distributed import Client
from support import COUNT, KORF, PATIENCE, finish, script, wait_for

from fbound_cluster import local
from fbound_cluster.driver import Driver
from fbound_cluster.tasks import Run

# A relative path, so that each worker has the program of its own folder.
PROGRAM = "./fbound"


@pytest.fixture
def folders(tmp_path):
    folders = {name: tmp_path / name for name in ("good", "missing", "forbidden", "dying")}
    for folder in folders.values():
        folder.mkdir()
    script(folders["good"] / PROGRAM, 'exec "$FBOUND" "$@"')
    script(folders["forbidden"] / PROGRAM, "").chmod(0o644)
    script(folders["dying"] / PROGRAM, "exit 9")
    return folders


@pytest.mark.oldest
def test_workers_that_cannot_run_fbound_are_named_and_left_out(start, folders):
    with local.start(len(folders)) as cluster, Client(cluster) as client:
        workers = dict(zip(folders, client.nthreads(), strict=True))
        for name, worker in workers.items():
            client.run(os.chdir, folders[name], workers=[worker])
        options = ["--scheduler", cluster.scheduler_address, "--worker-fbound", PROGRAM]
        code, out, err = finish(start(*KORF, *COUNT, *options))
    assert (code, out) == (0, "57\n"), err
    remarks = [line for line in err.splitlines() if line.startswith("Leaving out")]
    assert len(remarks) == 3 and all(socket.gethostname() in line for line in remarks), err
    for name, why in [("missing", "No such file"), ("forbidden", "denied"), ("dying", "code 9")]:
        assert any(f"{workers[name]}:" in line and why in line for line in remarks), err


@pytest.mark.oldest
def test_a_worker_without_the_package_is_named_and_left_out(start):
    def hide_the_package():
        for name in ("fbound_cluster", "fbound_cluster.tasks"):
            sys.modules[name] = None

    with local.start(2) as cluster, Client(cluster) as client:
        bare = cluster.workers[0].worker_address
        client.run(hide_the_package, workers=[bare])
        code, out, err = finish(start(*KORF, *COUNT, "--scheduler", cluster.scheduler_address))
        assert (code, out) == (0, "57\n") and bare in client.nthreads(), err
    assert f"{bare}: {socket.gethostname()} lacks the driver's fbound_cluster" in err


def test_a_run_without_any_usable_worker_ends(start, tmp_path):
    boards = ["8 6 7/2 5 4/3 0 1"] * 20
    code, out, err = finish(start(*boards, "--workers", 2, "--worker-fbound", tmp_path / "none"))
    assert (code, out) == (4, "") and "no worker can run fbound" in err, err
    assert err.count("Leaving out") == 2 and "Traceback" not in err


def test_capacity_and_tasks_follow_the_usable_workers(fbound, folders, monkeypatch):
    requests, sent = queue.Queue(), queue.Queue()
    coordinator = types.SimpleNamespace(
        messages=lambda: iter(requests.get, None), send=sent.put, hang_up=lambda: None
    )

    def ask(number):
        requests.put({"id": number, "op": "solve", "board": [1, 2, 0, 3]})

    def receive(is_wanted):
        for _ in range(PATIENCE):
            if is_wanted(message := sent.get(timeout=PATIENCE)):
                return message
        pytest.fail("the message did not come")

    monkeypatch.chdir(folders["good"])
    with local.start(2) as cluster, Client(cluster) as client:
        good, broken = (cluster.workers[name] for name in (0, 1))
        client.run(os.chdir, folders["missing"], workers=[broken.worker_address])
        driver = Driver(coordinator, client, Run((PROGRAM, "worker"), PATIENCE))
        serving = threading.Thread(target=driver.serve, daemon=True)
        serving.start()
        assert sent.get(timeout=PATIENCE) == {"capacity": 4}
        for number in range(8):
            ask(number)
        assert all(receive(lambda message: "id" in message)["moves"] == "R" for _ in range(8))
        receive(lambda message: message == {"capacity": 2})

        # This task is for a worker that has just gone, and only its successor can do it.
        cluster.sync(good.kill)
        ask(8)
        assert receive(lambda message: "id" in message)["moves"] == "R"
        requests.put(None)
        serving.join()


def test_a_driver_says_that_it_waits_at_the_start_and_in_mid_run(start, tmp_path):
    log = tmp_path / "log"
    with local.start(1) as cluster, Client(cluster) as client, log.open("w") as stderr:

        def leave():
            cluster.adapt(minimum=0, maximum=0, wait_count=1, interval="0.1s")
            wait_for(None, lambda: not client.nthreads())

        def wait_and_join(times):
            wait_for(driver, lambda: log.read_text().count("Waiting for workers") == times)
            cluster.adapt(minimum=1, maximum=1, interval="0.1s")
            wait_for(driver, client.nthreads)

        leave()
        driver = start("--scheduler", cluster.scheduler_address, *COUNT, stderr=stderr)
        wait_and_join(1)
        print("1 2/0 3", file=driver.stdin, flush=True)
        assert driver.stdout.readline() == "1\n"
        leave()
        print("0 2/1 3", file=driver.stdin, flush=True)
        wait_and_join(2)
        assert finish(driver)[:2] == (0, "2\n")


def test_a_broken_successor_of_the_last_worker_does_not_end_the_run(
    start, folders, tmp_path, monkeypatch
):
    log = tmp_path / "log"
    # Each new worker starts in the folder that this process is in.
    monkeypatch.chdir(folders["good"])
    with local.start(1) as cluster, log.open("w") as stderr:
        options = ["--scheduler", cluster.scheduler_address, "--worker-fbound", PROGRAM]
        driver = start(*COUNT, *options, stderr=stderr)
        print("1 2/0 3", file=driver.stdin, flush=True)
        assert driver.stdout.readline() == "1\n"

        monkeypatch.chdir(folders["missing"])
        cluster.sync(cluster.workers[0].restart)
        print("0 2/1 3", file=driver.stdin, flush=True)
        # The wait may have begun already, between the two workers.
        wait_for(driver, lambda: all(it in log.read_text() for it in ("Leaving out", "Waiting")))

        monkeypatch.chdir(folders["good"])
        cluster.sync(cluster.workers[0].restart)
        assert finish(driver)[:2] == (0, "2\n")


def test_a_local_cluster_replaces_a_worker_that_its_scheduler_drops():
    at_once = dask.config.set({"distributed.deploy.lost-worker-timeout": "0s"})
    with at_once, local.start(1) as cluster, Client(cluster) as client:
        (dropped,) = client.nthreads()
        cluster.sync(cluster.scheduler.remove_worker, dropped, stimulus_id="test")
        assert dropped not in wait_for(None, client.nthreads)
