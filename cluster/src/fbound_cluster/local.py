"""A Dask cluster on this machine, which listens on loopback only."""

import logging
import signal

import dask.config
from distributed import Nanny, Scheduler, SpecCluster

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


def start(workers: int) -> SpecCluster:
    """Each worker is a process with one thread."""
    options = LOOPBACK | {"nthreads": 1, "memory_limit": None, "silence_logs": SILENT}
    # The workers inherit this, so that Ctrl-C reaches only those who wind the run up.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with dask.config.set(CONFIG):
            return SpecCluster(
                scheduler={"cls": Scheduler, "options": LOOPBACK | {"port": 0}},
                workers={name: {"cls": Nanny, "options": options} for name in range(workers)},
                silence_logs=SILENT,
            )
    finally:
        signal.signal(signal.SIGINT, handler)
