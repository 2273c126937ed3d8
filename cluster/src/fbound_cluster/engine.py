"""The `fbound worker` processes of a Dask worker. Each is killed if it hangs or loses its owner."""

import contextlib
import itertools
import json
import queue
import subprocess
import threading
from concurrent.futures import Future
from typing import Any

import psutil
from distributed import get_worker

Message = dict[str, Any]
Command = tuple[str, ...]

# The seconds that a process may owe an answer without using the processor.
DEFAULT_TIMEOUT = 60.0
# One that uses it gets this many timeouts: it may be building tables, or be in an endless loop.
TIMEOUTS_WHILE_BUSY = 10
CHECKS_PER_TIMEOUT = 4
# Kills a process group when its own input ends. That happens even if the owner is killed, which a
# frozen `fbound worker`, or one that is building tables, would not notice.
GUARD = ("/bin/sh", "-c", 'read -r line; kill -s KILL -- "-$0" 2>/dev/null')


class Engine:
    """A running `fbound worker`, which any number of threads may ask."""

    def __init__(self, command: Command, timeout: float = DEFAULT_TIMEOUT) -> None:
        # In sessions of their own, they do not get the terminal's Ctrl-C.
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        guard = (*GUARD, str(self._process.pid))
        self._guard = subprocess.Popen(guard, stdin=pipe, start_new_session=True)
        self._ids = itertools.count()
        self._waiting: dict[int, Future[Message]] = {}
        # A thread does the writing, since a frozen process would block whoever writes to it.
        self._unsent: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._output_ended = threading.Event()
        self._error = OSError("it was closed")
        self.is_open = True
        for job in (self._write, self._listen, lambda: self._supervise(timeout)):
            threading.Thread(target=job, daemon=True).start()

    def ask(self, request: Message) -> Message:
        """Returns the answer. Raises TimeoutError if the process hangs, or OSError if it ends."""
        answer: Future[Message] = Future()
        with self._lock:
            if not self.is_open:
                raise self._error
            # Several drivers may share this process, so their own ids will not do.
            own_id = next(self._ids)
            self._waiting[own_id] = answer
            self._unsent.put(request | {"id": own_id})
        return answer.result() | {"id": request.get("id")}

    def close(self) -> None:
        """The process ends once it has answered what it was asked."""
        with self._lock:
            self.is_open = False
            self._unsent.put(None)

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin:
            for request in iter(self._unsent.get, None):
                self._process.stdin.write(json.dumps(request).encode() + b"\n")
                self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout, contextlib.suppress(ValueError, LookupError, TypeError):
            for line in self._process.stdout:
                answer = json.loads(line)
                with self._lock:
                    self._waiting.pop(answer["id"]).set_result(answer)
        self._output_ended.set()

    def _supervise(self, timeout: float) -> None:
        hang = self._wait_for_end_or_hang(timeout)
        self._guard.communicate()
        # A hung process is not waited for yet: one that is stuck in the kernel outlasts the kill.
        self._error = hang or OSError(f"it ended with code {self._process.wait()}")
        self.close()
        with self._lock:
            while self._waiting:
                self._waiting.popitem()[1].set_exception(self._error)
        self._process.wait()

    def _wait_for_end_or_hang(self, timeout: float) -> TimeoutError | None:
        # Checks are counted, not seconds, so that a suspended machine's pause is not a hang.
        watched, used, checks, idle_checks = None, None, 0, 0
        while not self._output_ended.wait(timeout / CHECKS_PER_TIMEOUT):
            with self._lock:
                # The oldest request. Once closed, the process also owes its end.
                owed = min(self._waiting, default=None if self.is_open else -1)
            if owed is None or owed != watched:
                watched, used, checks = owed, None, 0
                continue
            before, used = used, _processor_seconds(self._process.pid)
            checks += 1
            idle_checks = idle_checks + 1 if used == before else 0
            if idle_checks == CHECKS_PER_TIMEOUT:
                return TimeoutError(f"it did nothing for {timeout:g} s")
            if checks == CHECKS_PER_TIMEOUT * TIMEOUTS_WHILE_BUSY:
                return TimeoutError(f"it gave no answer in {timeout * TIMEOUTS_WHILE_BUSY:g} s")
        return None


def _processor_seconds(pid: int) -> float:
    """With those of its descendants, since the program may be a script that starts fbound."""
    seconds = 0.0
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            times = process.cpu_times()
            seconds += times.user + times.system
    return seconds


_engines: dict[Command, Engine] = {}
_starting = threading.Lock()


def shared(command: Command, timeout: float = DEFAULT_TIMEOUT) -> Engine:
    """The one process that all threads of this Dask worker use, and so one copy of the tables."""
    with _starting:
        if command not in _engines or not _engines[command].is_open:
            threads = f"--threads={get_worker().state.nthreads}"
            _engines[command] = Engine((*command, threads), timeout)
        return _engines[command]


def perform(command: Command, request: Message) -> Message:
    """A Dask task that makes one attempt. If it raises, a new process takes the next."""
    return shared(command).ask(request)


def release(command: Command) -> None:
    """Frees the tables on a worker that outlives the run."""
    with _starting:
        if engine := _engines.pop(command, None):
            engine.close()
