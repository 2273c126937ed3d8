"""A Dask cluster on this machine, which listens on loopback only."""

import contextlib
import logging
import signal
from collections.abc import Iterator

import dask.config
from distributed import Nanny, Scheduler, SpecCluster
from distributed.system import MEMORY_LIMIT

CONFIG = {
    # A task is never the cause of a worker's death, so it may be run again any number of times.
    "distributed.scheduler.allowed-failures": 1000,
    # Sampling the stacks of threads that only wait would take time from the search.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
}
# Even without a dashboard, each part serves its health by HTTP. With `LocalCluster`, older releases
# of Dask have the workers do that on every interface.
LOOPBACK = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
# Closing with tasks under way is usual here, and Dask would call it critical.
SILENT = logging.CRITICAL + 1


def sharing_memory(settings: list[str], workers: int) -> list[str]:
    """The options of `fbound worker`, such that `auto` keeps all of them within half the memory.

    Each holds its own copy of the tables, and would otherwise take half for itself.
    """
    if "--heuristic=auto" not in settings or any("--memory-limit=" in one for one in settings):
        return settings
    return [*settings, f"--memory-limit={MEMORY_LIMIT // 2 // workers}"]


@contextlib.contextmanager
def start(workers: int) -> Iterator[SpecCluster]:
    """Each worker is a process with one thread."""
    # The configuration stays set for the workers that replace others.
    with dask.config.set(CONFIG), _launch(workers) as cluster:
        # Replaces a worker that the scheduler has dropped, as older releases do with a frozen one.
        cluster.adapt(minimum=workers, maximum=workers)
        yield cluster


def _launch(workers: int) -> SpecCluster:
    options = LOOPBACK | {"nthreads": 1, "memory_limit": None, "silence_logs": SILENT}
    worker = {"cls": Nanny, "options": options}
    # The workers inherit this, so that Ctrl-C reaches only those who wind the run up.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return SpecCluster(
            scheduler={"cls": Scheduler, "options": LOOPBACK | {"port": 0}},
            workers=dict.fromkeys(range(workers), worker),
            worker=worker,
            silence_logs=SILENT,
            # Closing a half-started cluster at exit would print a traceback.
            shutdown_on_close=False,
        )
    finally:
        signal.signal(signal.SIGINT, handler)
