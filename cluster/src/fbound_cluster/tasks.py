"""The Dask task: it tries a request until there is an answer, or its worker proves unusable."""

import pickle
import socket
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from distributed import get_worker

from . import engine
from .engine import Command, Message

# The address of a worker that does no more tasks of the run, and why not.
Refusal = tuple[str, str]
Outcome = Message | Refusal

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


# Why this worker does no more tasks of a run. Those already queued here then start no process.
_refusals: dict[Run, str] = {}
_starting = threading.Lock()


def pack(run: Run, request: Message) -> Callable[[], Outcome]:
    """`perform` as a task that any worker can receive, even one without this package.

    Dask shuts down a worker that cannot unpickle a task, and tells the driver nothing.
    """
    # As bytes, the request is also not searched by Dask for keys and other tasks.
    call = pickle.dumps((perform, run, request))

    # A nested function is sent with its code. It must use no name from this package.
    def unpack_and_perform() -> "Outcome":
        try:
            function, *arguments = pickle.loads(call)
        except (ImportError, AttributeError) as error:
            why = f"{socket.gethostname()} lacks the driver's fbound_cluster: {error}"
            return get_worker().address, why
        outcome: Outcome = function(*arguments)
        return outcome

    return unpack_and_perform


def perform(run: Run, request: Message) -> Outcome:
    """Runs on a Dask worker. If a process fails at the request, a new one takes it."""
    failures = hangs = 0
    while True:
        try:
            with _starting:
                if run in _refusals:
                    return get_worker().address, _refusals[run]
                # The timeout grows, in case the process was at work in a way that cannot be seen.
                process = engine.shared(run.command, run.timeout * 2**hangs)
            return process.ask(request)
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
