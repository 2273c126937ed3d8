"""Boards, and ways to watch a run."""

import contextlib
import time

import psutil

# The first of Korf's boards (1985), which takes 57 moves. With this heuristic that is some seconds.
KORF = ["14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", "--goal", "first", "--heuristic", "manhattan"]
# One of the 17 boards that take 80 moves: far too much work for that heuristic.
ENDLESS = ["15 14 13 12/10 11 8 9/2 6 5 1/3 7 4 0", *KORF[1:]]
COUNT = ["--format", "count"]
# Only so that a fault ends its test.
PATIENCE = 120


def finish(driver, text=""):
    out, err = driver.communicate(text, timeout=PATIENCE)
    return driver.returncode, out, err


def wait_for(driver, find):
    """Returns what `find` gives, as soon as that is anything. The driver must not end before."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert driver is None or driver.poll() is None, finish(driver)
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def bound_in(checkpoint):
    lines = checkpoint.read_text().split("\n")[2:-1] if checkpoint.exists() else []
    return int(lines[-1].split("\t")[3]) if lines else 0


def engines(ancestor):
    """Each `fbound worker` below this process. Python may stand before those words."""
    found = []
    for process in psutil.Process(ancestor.pid).children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "worker" in process.cmdline()[1:3]:
                found.append(process)
    return found


def cluster_engines(cluster):
    return {process for nanny in cluster.workers.values() for process in engines(nanny)}


def busy_engine(ancestor):
    """An `fbound worker` below this process that is searching."""
    for process in engines(ancestor):
        with contextlib.suppress(psutil.Error):
            tasks = [psutil.Process(thread.id) for thread in process.threads()]
            if any(task.status() == psutil.STATUS_RUNNING for task in tasks):
                return process
    return None


def wait_until_gone(processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            wait_for(None, lambda process=process: process.status() == psutil.STATUS_ZOMBIE)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path
