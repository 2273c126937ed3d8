"""Runs on each Dask worker: hands tasks to one `fbound worker`, whose threads share its tables."""

import contextlib
import itertools
import json
import subprocess
import threading
from concurrent.futures import Future
from typing import Any

from distributed import get_worker

Message = dict[str, Any]
Command = tuple[str, ...]


class Engine:
    """A running `fbound worker`, which any number of threads may ask."""

    def __init__(self, command: Command) -> None:
        # In a session of its own, it does not get the terminal's Ctrl-C. It ends with its input.
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        self._ids = itertools.count()
        self._waiting: dict[int, Future[Message]] = {}
        self._writing = threading.Lock()
        self.is_open = True
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, request: Message) -> Message:
        """Returns the answer, or raises OSError if the process ends first."""
        assert self._process.stdin
        answer: Future[Message] = Future()
        with self._writing:
            if not self.is_open:
                raise OSError("fbound worker has ended")
            # Several drivers may share this process, so their own ids will not do.
            own_id = next(self._ids)
            self._waiting[own_id] = answer
            self._process.stdin.write(json.dumps(request | {"id": own_id}).encode() + b"\n")
            self._process.stdin.flush()
        return answer.result() | {"id": request.get("id")}

    def close(self) -> None:
        """The process ends once it has answered what it was asked."""
        assert self._process.stdin
        with self._writing, contextlib.suppress(OSError):
            self.is_open = False
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout, contextlib.suppress(ValueError, LookupError, TypeError):
            for line in self._process.stdout:
                answer = json.loads(line)
                self._waiting.pop(answer["id"]).set_result(answer)
        self.close()
        error = OSError(f"fbound worker ended with code {self._process.wait()} and did not answer")
        for unanswered in self._waiting.values():
            unanswered.set_exception(error)


_engines: dict[Command, Engine] = {}
_starting = threading.Lock()


def perform(command: Command, request: Message) -> Message:
    """The Dask task. If it raises, Dask runs it again, and a new process takes it."""
    with _starting:
        if command not in _engines or not _engines[command].is_open:
            _engines[command] = Engine((*command, f"--threads={get_worker().state.nthreads}"))
        engine = _engines[command]
    return engine.ask(request)


def release(command: Command) -> None:
    """Frees the tables on a worker that outlives the run."""
    with _starting:
        if engine := _engines.pop(command, None):
            engine.close()
