"""Runs `fbound solve`, which makes the tasks and takes their answers."""

import contextlib
import json
import os
import subprocess
import threading
from collections.abc import Iterator, Sequence

from .engine import Message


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
