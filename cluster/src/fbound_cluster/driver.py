"""Passes the coordinator's tasks to the usable workers of a Dask cluster, and the answers back."""

# In older releases of Dask, `Future[...]` cannot be evaluated.
from __future__ import annotations

import queue
import sys
import threading
import uuid
from dataclasses import dataclass

from distributed import Client, Future

from .coordinator import Coordinator
from .engine import Command, Message
from .tasks import RETRIES, Outcome, Run, pack

__all__ = [
    "RETRIES",
    "SECONDS_BETWEEN_COUNTS",
    "TASKS_PER_THREAD",
    "Coordinator",
    "Driver",
    "serve",
]

# One task is queued behind each that runs, so that no thread waits for the network.
TASKS_PER_THREAD = 2
SECONDS_BETWEEN_COUNTS = 2.0


def serve(coordinator: Coordinator, client: Client, command: Command) -> None:
    """Has the cluster do the coordinator's tasks with `command`, until the coordinator ends."""
    Driver(coordinator, client, Run(command)).serve()


@dataclass
class _Task:
    request: Message
    # None while the task waits here for a usable worker.
    future: Future[Outcome] | None = None
    # The workers that Dask may give it to. None stands for all, even those that join later.
    allowed: frozenset[str] | None = None


class Driver:
    """Has the cluster do the coordinator's tasks."""

    def __init__(self, coordinator: Coordinator, client: Client, run: Run) -> None:
        self._coordinator, self._client, self._run = coordinator, client, run
        self._done: queue.SimpleQueue[tuple[int, Future[Outcome]]] = queue.SimpleQueue()
        self._recount, self._ended = threading.Event(), threading.Event()
        # Guards all below.
        self._lock = threading.Lock()
        self._tasks: dict[int, _Task] = {}
        # Why each worker is unusable, by address. The next count leaves it out.
        self._faults: dict[str, str] = {}
        self._left_out: set[str] = set()
        self._usable: frozenset[str] = frozenset()
        self._allowed: frozenset[str] | None = None
        # Whether all usable workers have left since the last answer, as when their jobs end.
        self._awaits_successors = False
        self._failure: str | None = None

    def serve(self) -> None:
        """Returns when the coordinator ends."""
        threading.Thread(target=self._follow_workers, daemon=True).start()
        threading.Thread(target=self._deliver_answers, daemon=True).start()
        try:
            for message in self._coordinator.messages():
                with self._lock:
                    if "cancel" not in message:
                        self._submit(message)
                    elif (moot := self._tasks.pop(message["cancel"], None)) and moot.future:
                        # Dask drops a task that no future refers to.
                        moot.future.release()
        finally:
            self._ended.set()
            with self._lock:
                self._tasks.clear()

    def _submit(self, request: Message) -> None:
        """Replaces an earlier attempt at the same request."""
        number = request["id"]
        if (earlier := self._tasks.pop(number, None)) and earlier.future:
            earlier.future.release()
        if self._failure:
            self._coordinator.send({"id": number, "lost": self._failure})
            return
        task = self._tasks[number] = _Task(request, allowed=self._allowed)
        # Dask would take an empty list for no restriction.
        if task.allowed is None or task.allowed:
            work = pack(self._run, request)
            workers = task.allowed and list(task.allowed)
            task.future = self._client.submit(work, key=f"fbound-{uuid.uuid4()}", workers=workers)
            task.future.add_done_callback(lambda future: self._done.put((number, future)))

    def _deliver_answers(self) -> None:
        # Not in Dask's callback thread, which Python waits for at exit: a frozen worker can keep a
        # result back for minutes.
        while True:
            number, future = self._done.get()
            try:
                outcome = future.result()
            except BaseException as error:  # noqa: BLE001 - or the coordinator would wait for ever
                outcome = {"id": number, "lost": str(error) or type(error).__name__}
            with self._lock:
                task = self._tasks.get(number)
                if task is None or task.future is not future:
                    continue
                if isinstance(outcome, tuple):
                    address, why = outcome
                    task.future, self._faults[address] = None, why
                    self._recount.set()
                else:
                    del self._tasks[number]
                    self._awaits_successors = False
                    self._coordinator.send(outcome)

    def _follow_workers(self) -> None:
        # Workers come and go, as when a batch system starts them one by one.
        was_waiting = False
        try:
            address = self._client.scheduler_info()["address"]
            while not self._ended.is_set():
                self._recount.clear()
                threads = self._client.nthreads()
                with self._lock:
                    usable = self._choose_workers(set(threads))
                    is_waiting = not usable and not self._failure
                if not is_waiting:
                    capacity = TASKS_PER_THREAD * sum(threads[worker] for worker in usable)
                    self._coordinator.send({"capacity": capacity})
                elif not was_waiting:
                    print(f"Waiting for workers to join {address}", file=sys.stderr)
                was_waiting = is_waiting
                self._recount.wait(SECONDS_BETWEEN_COUNTS)
        except Exception as error:  # noqa: BLE001 - whatever it is, no answer will come
            if not self._ended.is_set():
                print(f"error: the scheduler is lost: {error}", file=sys.stderr)
        finally:
            self._coordinator.hang_up()

    def _choose_workers(self, present: set[str]) -> frozenset[str]:
        """Returns the usable workers, and moves to them the tasks that no other will do."""
        # A new worker may take the address of one that has gone.
        self._faults = {worker: why for worker, why in self._faults.items() if worker in present}
        if self._usable and self._usable.isdisjoint(present):
            self._awaits_successors = True
        usable = self._usable = frozenset(present - self._faults.keys())
        for worker in self._faults.keys() - self._left_out:
            print(f"Leaving out the worker {worker}: {self._faults[worker]}", file=sys.stderr)
            # A broken successor that happens to come first says nothing about the others.
            if not usable and not self._awaits_successors:
                self._failure = "no worker can run fbound; see --worker-fbound"
        self._left_out = set(self._faults)
        # Naming the workers in every task costs the scheduler time, so it is done only if need be.
        self._allowed = usable if self._left_out else None
        for task in list(self._tasks.values()):
            is_stranded = task.allowed is not None and task.allowed.isdisjoint(usable)
            if task.future is None or is_stranded or self._failure:
                self._submit(task.request)
        return usable
