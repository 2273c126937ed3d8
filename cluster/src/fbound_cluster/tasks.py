"""Runs on each Dask worker: hands tasks to one `fbound worker`, whose threads share its tables."""

import socket
import threading
from dataclasses import dataclass

from distributed import get_worker

from .engine import Command, Engine, Message

# A worker gives up when this many processes fail at one task, or this many of them hang.
MAX_FAILURES, MAX_HANGS = 6, 3


@dataclass(frozen=True)
class Run:
    """What the tasks of one driver have in common."""

    name: str
    command: Command
    timeout: float


class UnusableWorker(Exception):
    """This worker does no more tasks of the run. The arguments are its address, and why not."""


_engines: dict[Command, Engine] = {}
# So that tasks which were already queued here start no more processes.
_refusals: dict[Run, str] = {}
_starting = threading.Lock()


def perform(run: Run, request: Message) -> Message:
    """The Dask task. If a process fails at it, a new one takes it."""
    failures = hangs = 0
    while True:
        try:
            # The timeout grows, in case the process was at work in a way that cannot be seen.
            return _engine(run, run.timeout * 2**hangs).ask(request)
        except OSError as error:
            failures += 1
            hangs += isinstance(error, TimeoutError)
            if failures == MAX_FAILURES or hangs == MAX_HANGS:
                why = f"{socket.gethostname()} cannot run {run.command[0]}"
                _refusals[run] = f"{why}: {error.strerror or error}"


def release(run: Run) -> None:
    """Frees the tables on a worker that outlives the run."""
    with _starting:
        _refusals[run] = "the run has ended"
        if engine := _engines.pop(run.command, None):
            engine.close()


def _engine(run: Run, timeout: float) -> Engine:
    worker = get_worker()
    with _starting:
        if run in _refusals:
            raise UnusableWorker(worker.address, _refusals[run])
        if run.command not in _engines or not _engines[run.command].is_open:
            command = (*run.command, f"--threads={worker.state.nthreads}")
            _engines[run.command] = Engine(command, timeout)
        return _engines[run.command]
