"""Ctrl-C, threads, progress, and the interpreter's end. Without them, these runs would never end."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import EASY, HARD, misplaced

import fbound

PRELUDE = """
import fbound, os, sys, threading, time
[big, other] = fbound.scramble((6, 6), count=2, seed=1)
def ready(*_):
    print("ready", flush=True)
    return 0
"""
ENDLESS = [
    "fbound.solve(big, progress=ready)",
    "fbound.solve('867254301', algorithm='iddfs', progress=ready)",
    "fbound.solve(big, approximate=True, time_limit='1d', progress=ready)",
    "fbound.solve_many([big, other] * 50, progress=ready)",
    "fbound.solve(big, heuristic=len, progress=ready)",
    "fbound.solve(big, heuristic=lambda tiles: ready() or time.sleep(1e6))",
    "fbound.compare([big], time_limit='1d', progress=ready)",
    "fbound.check('manhattan', size=(6, 6), count=10**9, progress=ready)",
    "fbound.scramble((6, 6), depth=300, time_limit='1d', progress=ready)",
    "fbound.astar(0, lambda n: [(n + 1, 1)], None, callable, progress=ready)",
    "fbound.idastar(0, lambda n: [(n + 1, 1)], None, callable, progress=ready)",
]


def start(script):
    command, pipe = [sys.executable, "-c", PRELUDE + script], subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True)


def ending(process):
    try:
        output, errors = process.communicate(timeout=120)
    finally:
        process.kill()
    return output.replace("ready\n", ""), errors, process.returncode


def interrupted(work):
    after = f"print(fbound.solve({EASY!r}).length)"
    process = start(f"try: {work}\nexcept KeyboardInterrupt: {after}")
    assert process.stdout.readline() == "ready\n"
    process.send_signal(signal.SIGINT)
    return ending(process)


@pytest.mark.parametrize("work", ENDLESS)
def test_ctrl_c_raises_keyboard_interrupt_and_the_next_call_works(work):
    assert interrupted(work) == ("6\n", "", 0)


def test_ctrl_c_ends_the_build_of_a_table(tmp_path):
    options = f"heuristic='pdb:1,2,3,4,5,6,7,8', cache_dir={str(tmp_path)!r}, progress=ready"
    assert interrupted(f"fbound.explain(range(16), {options})") == ("6\n", "", 0)
    assert not list(tmp_path.glob("*.fbt"))


@pytest.mark.parametrize("work", ENDLESS)
def test_the_interpreter_may_end_while_a_daemon_thread_searches(work):
    script = f"""
begun = threading.Event()
def ready(*_):
    return begun.set() or 0
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)
lingering = Lingering()
threading.Thread(target=lambda: {work}, daemon=True).start()
begun.wait()
"""
    assert ending(start(script)) == ("", "", 0)


@pytest.mark.parametrize(
    "call",
    [
        "fbound.solve('123456708', heuristic=deeper)",
        "fbound.compare(['123456708'], heuristics=[deeper])",
        "fbound.astar(0, deeper, None, callable)",
    ],
)
def test_endless_recursion_through_a_callback_is_an_exception(call):
    script = f"def deeper(_): {call}\ntry: deeper(0)\nexcept RecursionError: print('caught')"
    assert ending(start(script)) == ("caught\n", "", 0)


class Enough(Exception):
    pass


@pytest.mark.parametrize("board", [HARD, fbound.scramble((4, 4), seed=1)[0]])
def test_other_threads_run_during_a_native_search(board):
    # With this interval, a thread runs only when the other lets go of the GIL of its own accord.
    interval, has_run, begun = sys.getswitchinterval(), [], threading.Event()
    sys.setswitchinterval(1000)

    def progress(_):
        if has_run:
            raise Enough
        begun.set()

    thread = threading.Thread(target=lambda: has_run.append(begun.wait()))
    thread.start()
    try:
        with pytest.raises(Enough):
            fbound.solve(board, algorithm="iddfs", progress=progress, time_limit=30)
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_threads_may_solve_at_once():
    boards = fbound.scramble((3, 3), depth=range(1, 13), count=5, seed=1)
    works = [
        lambda board: fbound.solve(board).length,
        lambda board: fbound.solve(board, heuristic=misplaced).length,
        lambda board: fbound.solve(board, heuristic=lambda tiles: fbound.pdb(tiles)).length,
    ]
    with ThreadPoolExecutor(4) as pool:
        for work in works:
            assert list(pool.map(work, boards)) == sorted(list(range(1, 13)) * 5)


def test_progress_comes_on_the_callers_thread_and_may_end_the_work(tmp_path):
    reports = []

    def progress(report):
        reports.append(report)
        assert threading.current_thread() is threading.main_thread()
        if report.generated:
            raise Enough

    [board] = fbound.scramble((5, 5), seed=1)
    with pytest.raises(Enough):
        fbound.solve(board, heuristic="pdb:1,2,3", cache_dir=tmp_path, progress=progress)
    assert any(report.message.startswith("Building table") for report in reports)
    assert f"at least {reports[-1].lower_bound:g} moves" in str(reports[-1])
    # The engine that was cancelled is not used again.
    options = {"heuristic": "pdb:1,2,3", "cache_dir": tmp_path}
    assert fbound.solve([*range(1, 24), 0, 24], **options).moves == "R"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_child_that_was_forked_during_a_build_gets_the_table(tmp_path):
    script = f"""
import warnings
warnings.simplefilter("ignore")
def solve(**more):
    return fbound.solve(range(16), goal="first", heuristic="pdb:1,2,3,4,5,6", cache_dir={str(tmp_path)!r}, **more)
thread = threading.Thread(target=solve)
thread.start()
while not os.listdir({str(tmp_path)!r}):
    time.sleep(0.001)
if os.fork() == 0:
    print(solve().length, flush=True)
    os._exit(0)
os.wait()
"""
    assert ending(start(script)) == ("0\n", "", 0)
