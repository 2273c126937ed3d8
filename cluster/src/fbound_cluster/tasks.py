"""Runs on each Dask worker: tries a task again if `fbound worker` fails, and in the end gives up."""

import socket
import threading
import uuid
from dataclasses import dataclass, field

from distributed import get_worker

from . import engine
from .engine import Command, Engine, Message

# How often a worker tries a task again whose `fbound worker` failed.
RETRIES = 5
# It gives up sooner if this many processes hang at one task, since each hang takes long.
MAX_HANGS = 3


@dataclass(frozen=True)
class Run:
    """What the tasks of one driver have in common."""

    command: Command
    timeout: float = engine.DEFAULT_TIMEOUT
    name: str = field(default_factory=lambda: uuid.uuid4().hex)


class UnusableWorker(Exception):
    """This worker does no more tasks of the run. The arguments are its address, and why not."""


# Why this worker does no more tasks of a run. Those already queued here then start no process.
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
            if failures > RETRIES or hangs == MAX_HANGS:
                why = f"{socket.gethostname()} cannot run {run.command[0]}"
                _refusals[run] = f"{why}: {error.strerror or error}"


def release(run: Run) -> None:
    """Frees the run's tables, and keeps its last tasks from loading them again."""
    with _starting:
        _refusals[run] = "the run has ended"
        engine.release(run.command)


def _engine(run: Run, timeout: float) -> Engine:
    with _starting:
        if run in _refusals:
            raise UnusableWorker(get_worker().address, _refusals[run])
        return engine.shared(run.command, timeout)
