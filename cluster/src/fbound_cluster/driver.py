"""Runs `fbound solve`, and passes its tasks to Dask and the answers back."""

# In older releases of Dask, `Future[...]` cannot be evaluated.
from __future__ import annotations

import contextlib
import functools
import json
import os
import subprocess
import sys
import threading
import uuid
from collections.abc import Iterator, Sequence

from distributed import Client, Future

from . import engine
from .engine import Command, Message

# How often Dask runs a task again whose `fbound worker` failed.
RETRIES = 5
# One task is queued behind each that runs, so that no thread waits for the network.
TASKS_PER_THREAD = 2
SECONDS_BETWEEN_COUNTS = 2.0


class Coordinator:
    """`fbound solve`, with this process's standard streams, and two pipes for its tasks."""

    def __init__(self, fbound: str, arguments: Sequence[str]) -> None:
        (requests, their_requests), (their_answers, answers) = os.pipe(), os.pipe()
        theirs = (their_requests, their_answers)
        for descriptor in theirs:
            os.set_inheritable(descriptor, True)
        # Other descriptors stay open too: the input may be one, as with `<(command)`.
        command = [fbound, "solve", "--driver", *(f"/dev/fd/{end}" for end in theirs), *arguments]
        try:
            self.process = subprocess.Popen(command, close_fds=False)
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        self._requests, self._answers = os.fdopen(requests, "rb"), os.fdopen(answers, "wb")
        self._writing = threading.Lock()

    def messages(self) -> Iterator[Message]:
        """What it says, until it ends."""
        return (json.loads(line) for line in self._requests if line.endswith(b"\n"))

    def send(self, message: Message) -> None:
        """Does nothing once either side has ended."""
        with self._writing, contextlib.suppress(OSError, ValueError):
            self._answers.write(json.dumps(message).encode() + b"\n")
            self._answers.flush()

    def hang_up(self) -> None:
        """If it is still at work, it saves its checkpoint and ends."""
        with self._writing, contextlib.suppress(OSError):
            self._answers.close()


def serve(coordinator: Coordinator, client: Client, command: Command) -> None:
    """Has the cluster do the coordinator's tasks with `command`, until the coordinator ends."""
    run, ended = uuid.uuid4().hex, threading.Event()
    running: dict[int, Future[Message]] = {}

    def deliver(task: int, future: Future[Message]) -> None:
        if running.pop(task, None) is not None:
            try:
                coordinator.send(future.result())
            except BaseException as error:  # noqa: BLE001 - or the coordinator would wait for ever
                coordinator.send({"id": task, "lost": str(error) or type(error).__name__})

    def count_threads() -> None:
        # Workers come and go, as when a batch system starts them one by one.
        try:
            while not ended.is_set():
                coordinator.send({"capacity": TASKS_PER_THREAD * sum(client.nthreads().values())})
                ended.wait(SECONDS_BETWEEN_COUNTS)
        except Exception as error:  # noqa: BLE001 - whatever it is, no answer will come
            if not ended.is_set():
                print(f"error: the scheduler is lost: {error}", file=sys.stderr)
        finally:
            coordinator.hang_up()

    threading.Thread(target=count_threads, daemon=True).start()
    try:
        for message in coordinator.messages():
            if "cancel" in message:
                # Dask drops a task that no future refers to.
                if (moot := running.pop(message["cancel"], None)) is not None:
                    moot.release()
                continue
            task = message["id"]
            # Wrapped up, so that Dask does not search the request for keys and other tasks.
            work = functools.partial(engine.perform, command, message)
            future = client.submit(work, key=f"fbound-{run}-{task}", retries=RETRIES)
            running[task] = future
            future.add_done_callback(functools.partial(deliver, task))
    finally:
        ended.set()
        running.clear()
