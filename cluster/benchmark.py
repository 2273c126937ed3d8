"""Measures one hard board on threads, with a checkpoint and on Dask, and projects to more cores.

    python cluster/benchmark.py [--fbound PATH] [--seed N | --board BOARD] [--cores N] [--rounds N]

The three take turns for some rounds, since a machine's speed drifts. Which unit comes upon the
solution varies, and the nodes with it, so speeds are nodes a second of the whole command's time.
"""

import argparse
import heapq
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median

from distributed import as_completed

from fbound_cluster.cli import connect
from fbound_cluster.driver import TASKS_PER_THREAD, Coordinator
from fbound_cluster.engine import Engine, Message

# Its board outlasts the limit, so that every run searches for the same minute.
SEED = 1
PROJECTED_CORES = (64, 1024)
OPTIONS = ["--heuristic", "pdb", "--format", "json", "--time-limit", "60s"]
SOLVED_OR_STOPPED = (0, 3)


@dataclass
class Task:
    bound: int
    seconds: float
    nodes: int
    prefixes: list[str]
    # The prefixes that it made, or gave back.
    opened: list[str]


def timed(name: str, command: list[str]) -> tuple[float, float]:
    """Runs a solver, and returns its nodes a second: of the whole command, and of its search."""
    started = time.monotonic()
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE)
    if done.returncode not in SOLVED_OR_STOPPED:
        sys.exit(f"{name}: the search failed")
    record = json.loads(done.stdout)
    seconds, nodes = time.monotonic() - started, record["generated"]
    print(
        f"{name}: {record['status']} at {record['lower_bound']} moves, {nodes:,} nodes, {seconds:.1f} s"
        f" ({record['seconds']:.1f} s of search), {nodes / seconds / 1e6:.2f} million a second",
        flush=True,
    )
    return nodes / seconds, nodes / record["seconds"]


def record_tasks(fbound: str, board: str, cores: int) -> list[Task]:
    """Times the tasks that the biggest projected cluster would get, on this machine's cores."""
    stdout, tasks = os.dup(1), []
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        coordinator = Coordinator(fbound, [board, *OPTIONS])
        os.dup2(stdout, 1)
    messages = coordinator.messages()
    engine = Engine((fbound, "worker", *next(messages)["worker"], f"--threads={cores}"))
    coordinator.send({"capacity": TASKS_PER_THREAD * max(PROJECTED_CORES)})
    cancelled: set[int] = set()

    def perform(request: Message) -> None:
        if request["id"] not in cancelled:
            answer = engine.ask(request)
            prefixes = request["prefixes"] or []
            opened = [unit["prefix"] for unit in answer["units"]] + prefixes[answer["finished"] :]
            work = answer["seconds"], answer["generated"]
            tasks.append(Task(request["bound"] or 0, *work, prefixes, opened))
            coordinator.send(answer)

    with ThreadPoolExecutor(cores) as pool:
        for message in messages:
            if "cancel" in message:
                cancelled.add(message["cancel"])
            else:
                pool.submit(perform, message)
    engine.close()
    if coordinator.process.wait() not in SOLVED_OR_STOPPED:
        sys.exit("the search failed")
    return tasks


def dask_costs(cores: int) -> tuple[float, float]:
    """The seconds that an empty task takes there and back, and those it takes in a long stream."""
    with connect(None, cores) as client:
        started = time.monotonic()
        for number in range(100):
            client.submit(abs, number, pure=False).result()
        latency, started = (time.monotonic() - started) / 100, time.monotonic()
        futures = [client.submit(abs, number, pure=False) for number in range(1000)]
        for future in as_completed(futures, loop=client.loop):
            future.result()
        return latency, (time.monotonic() - started) / 1000


def project(tasks: list[Task], cores: int, latency: float, handling: float) -> float:
    """The seconds that the tasks take if one scheduler hands them out in turn, a task waits for the
    one that made its units, and an iteration for all of the one before."""
    idle, ready = [0.0] * cores, dict[str, float]()
    bound, barrier, scheduler, end = -1, 0.0, 0.0, 0.0
    for task in tasks:
        if task.bound != bound:
            bound, barrier, ready = task.bound, end, {}
        scheduler = (
            max(scheduler, barrier, *(ready.get(one, 0) for one in task.prefixes)) + handling
        )
        finish = max(scheduler, idle[0]) + task.seconds
        heapq.heapreplace(idle, finish)
        ready |= dict.fromkeys(task.opened, finish + latency)
        end = max(end, finish + latency)
    return end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fbound", default=os.environ.get("FBOUND") or "fbound")
    parser.add_argument("--seed", type=int, default=SEED, help="of a random 5x5 board")
    parser.add_argument("--board", help="a board of your own instead")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    fbound, cores = options.fbound, options.cores
    scramble = [fbound, "scramble", "--size", "5x5", "--seed", str(options.seed)]
    board = options.board or subprocess.check_output(scramble, text=True).strip()
    print(board, flush=True)

    solve = ["solve", board, *OPTIONS, "--threads", str(cores)]
    # Gets the tables into the cache, and the cache into memory.
    subprocess.run([fbound, *solve, "--node-limit", "1"], capture_output=True, check=False)
    driver = [sys.executable, "-m", "fbound_cluster", *solve, "--fbound", fbound]
    ratios = []
    for _ in range(options.rounds):
        with tempfile.TemporaryDirectory(dir=".") as folder:
            saving = timed("with a checkpoint", [fbound, *solve, "--checkpoint", f"{folder}/saved"])
        threads = timed(f"{cores} threads", [fbound, *solve])
        dask = timed(f"{cores} Dask workers", driver)
        ratios.append((saving[0] / threads[0], dask[0] / threads[0], dask[1] / threads[1]))
    kept, whole, searching = map(median, zip(*ratios, strict=True))
    print(f"Of the threads' speed, in the median round, a checkpoint keeps {kept:.1%}.")
    print(f"Dask has {whole:.1%} ({searching:.1%} without starting and stopping).", flush=True)

    tasks, (latency, handling) = record_tasks(fbound, board, cores), dask_costs(cores)
    work, longest = sum(task.seconds for task in tasks), max(task.seconds for task in tasks)
    print(f"{len(tasks)} tasks took {work:.1f} s in all, and the longest {longest:.2f} s.")
    print(f"An empty task takes {latency * 1e3:.1f} ms alone, {handling * 1e3:.1f} ms in a stream.")
    for count in PROJECTED_CORES:
        seconds = project(tasks, count, latency, handling)
        print(f"Projected for {count} cores: {seconds:.1f} s, {work / seconds:.0f} times one core.")
    # A long search is nearly all full tasks: 32 to 128 units of 2^20 nodes, by the cluster's size,
    # or as many as are begun in 3 seconds.
    unit = 2**20 * work / sum(task.nodes for task in tasks)
    for count in PROJECTED_CORES:
        task_seconds = min(min(max(TASKS_PER_THREAD * count // 4, 32), 128) * unit, 3)
        busy = min(count, task_seconds / handling)
        print(f"Projected for {count} cores on a search of hours: up to {busy:.0f} are kept busy.")


if __name__ == "__main__":
    main()
