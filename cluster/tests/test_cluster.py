import ipaddress
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
from support import (
    COUNT,
    ENDLESS,
    KORF,
    bound_in,
    busy_engine,
    cluster_engines,
    finish,
    script,
    wait_for,
    wait_until_gone,
)


@pytest.mark.oldest
def test_lengths_equal_the_single_process(fbound, joined):
    def run(*arguments, text=""):
        done = subprocess.run(
            [fbound, *arguments], input=text, capture_output=True, text=True, check=False
        )
        return done.returncode, done.stdout

    sizes = [("3x3", "20"), ("4x4", "4"), ("2x5", "4")]
    boards = "".join(run("scramble", "--size", s, "--count", n, "--seed", "1")[1] for s, n in sizes)
    boards += "2 1 3/4 5 6/7 8 0\n"
    options = ["--heuristic", "pdb:small", *COUNT]
    expected = run("solve", *options, text=boards)
    assert expected[0] == 1 and len(expected[1].split()) == 29
    assert finish(joined(*options, "--unit-nodes", 20_000), boards)[:2] == expected


def test_a_run_frees_the_tables_of_workers_that_outlive_it(cluster, joined):
    # A killed driver leaves its processes to the next run with the same options.
    earlier, driver = cluster_engines(cluster), joined(*COUNT, "--heuristic", "linear-conflict")
    print("1 2/0 3", file=driver.stdin, flush=True)
    assert driver.stdout.readline() == "1\n"
    started = cluster_engines(cluster) - earlier
    assert finish(driver)[0] == 0 and started
    wait_until_gone(started)


def test_goals_shallower_than_the_split_are_found(joined):
    # With no heuristic, none but the first is solved whole, and a split reaches past the goals.
    boards = ["1 2 3/4 5 6/7 8 0", "1 2 3/0 4 6/7 5 8", "4 1 3/7 2 6/0 5 8"]
    driver = joined(*boards, "--heuristic", "zero", "--unit-nodes", 1, "--format", "moves")
    assert finish(driver)[:2] == (0, "\nRDR\nUURDDR\n")


def test_the_goal_limits_and_formats_are_fbounds(joined):
    goal = ["--goal", "1 2 0 3 4 5", "--size", "2x3"]
    code, out, _ = finish(joined("0 1 2 3 4 5", *goal, "--format", "csv"))
    assert code == 0 and out.startswith("board,") and ",solved,2,RR,true," in out
    code, out, _ = finish(joined(*KORF, "--node-limit", "1e7", "--format", "json"))
    record = json.loads(out)
    assert (code, record["status"], record["optimal"]) == (3, "limit", False)
    assert 41 <= record["lower_bound"] < 57


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at the state of threads")
def test_workers_killed_in_mid_search_change_nothing(start, tmp_path):
    checkpoint = tmp_path / "checkpoint"
    driver = start(*KORF, *COUNT, "--workers", 2, "--checkpoint", checkpoint)
    wait_for(driver, lambda: bound_in(checkpoint) >= 53)
    wait_for(driver, lambda: busy_engine(driver)).kill()
    wait_for(driver, lambda: bound_in(checkpoint) >= 55)
    wait_for(driver, lambda: busy_engine(driver)).parent().kill()
    assert finish(driver)[:2] == (0, "57\n")


def test_a_killed_driver_resumes_on_the_cluster_or_without(fbound, joined, tmp_path):
    checkpoint = tmp_path / "checkpoint"
    arguments = [*KORF, "--format", "json", "--checkpoint", str(checkpoint)]
    driver = joined(*arguments)
    wait_for(driver, lambda: bound_in(checkpoint) >= 55)
    driver.kill()
    assert "driver has gone" in finish(driver)[2]

    alone = subprocess.run(
        [fbound, "solve", *arguments, "--node-limit", "1"], capture_output=True, check=False
    )
    assert json.loads(alone.stdout)["lower_bound"] >= 55
    code, out, err = finish(joined(*arguments))
    assert (code, json.loads(out)["length"]) == (0, 57) and "Resuming" in err


@pytest.mark.oldest
@pytest.mark.parametrize("number, send", [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill)])
def test_a_local_cluster_keeps_to_loopback_and_ends_quietly(start, tmp_path, number, send):
    checkpoint = tmp_path / "checkpoint"
    driver = start(*ENDLESS, *COUNT, "--workers", 2, "--checkpoint", checkpoint)
    wait_for(driver, lambda: bound_in(checkpoint) >= 68)
    family = [psutil.Process(driver.pid), *psutil.Process(driver.pid).children(recursive=True)]
    hosts = [link.laddr.ip for process in family for link in process.net_connections()]
    assert hosts and all(ipaddress.ip_address(host).is_loopback for host in hosts)

    send(driver.pid, number)
    code, out, err = finish(driver)
    assert (code, out) == (130, "?\n")
    remarks = [line for line in err.splitlines() if "table" not in line]
    assert len(remarks) == 2 and f"at least {bound_in(checkpoint)} moves" in remarks[0], err
    assert "The same command resumes it." in remarks[1]


@pytest.mark.parametrize(
    "text, code, words",
    [
        ("""sed -u 's/"version": *"[^"]*"/"version": "0.0.1"/' | "$FBOUND" "$@" """, 2, "0.0.1"),
        ("""sed -u 's/"pruning": *"[^"]*"/"pruning": "2-0"/' | "$FBOUND" "$@" """, 2, "pruning"),
        ("exit 9", 4, "gave up on a task"),
    ],
)
def test_a_worker_that_disagrees_or_never_answers_yields_no_length(
    joined, tmp_path, text, code, words
):
    worker = script(tmp_path / "worker", text)
    ended = finish(joined(*KORF, *COUNT, "--worker-fbound", worker))
    assert ended[:2] == (code, "") and words in ended[2], ended


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["--no-such-option"], "--no-such-option"),
        (["1 2/3 0", "--all"], "a cluster cannot be used with --all"),
        (["1 2/3 0", "--workers", "0"], "from 1 up"),
        (["1 2/3 0", "--worker-timeout", "0"], "seconds above 0"),
        (["1 2/3 0", "--fbound", "/no/such/fbound"], "not installed"),
    ],
)
def test_bad_usage_is_refused(start, arguments, words):
    code, out, err = finish(start(*arguments))
    assert (code, out) == (2, "") and words in err and "Traceback" not in err


@pytest.mark.oldest
def test_a_lost_scheduler_ends_the_run_and_keeps_the_checkpoint(start, tmp_path):
    checkpoint, contact = tmp_path / "checkpoint", tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", contact]
    dask = [sys.executable, "-m", "dask"]
    scheduler = subprocess.Popen([*dask, "scheduler", "--port", "0", *local])
    worker = subprocess.Popen([*dask, "worker", "--nthreads", "2", "--no-nanny", *local])
    try:
        wait_for(scheduler, lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        driver = start(*ENDLESS, "--scheduler", address, "--checkpoint", checkpoint)
        wait_for(driver, lambda: bound_in(checkpoint) >= 68)
        scheduler.kill()
        code, out, err = finish(driver)
        assert (code, out) == (4, "") and "Traceback" not in err, err
        assert bound_in(checkpoint) >= 68
    finally:
        for process in (scheduler, worker):
            process.kill()
            process.wait()
