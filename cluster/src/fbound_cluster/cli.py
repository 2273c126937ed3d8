"""The `fbound-cluster` command."""

import argparse
import contextlib
import logging
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from importlib.metadata import version

from dask.system import CPU_COUNT
from distributed import Client

from . import local, tasks
from .coordinator import Coordinator
from .driver import Driver
from .engine import DEFAULT_TIMEOUT

BAD_USAGE, IO_FAILED, INTERRUPTED = 2, 4, 130
LOCAL_CONFIG = local.CONFIG
# Time enough for Dask to close a local cluster, which gives a stuck worker 4 s.
SECONDS_TO_CLOSE = 8

EXAMPLES = """\
The input, and every other option, are those of `fbound solve`: see `fbound solve --help`.

examples:
  fbound-cluster solve boards.txt --format json
  fbound-cluster solve boards.txt --scheduler tcp://HOST:8786 --checkpoint run.checkpoint"""


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) <= threading.TIMEOUT_MAX:
        raise argparse.ArgumentTypeError(f"{text} is not a number of seconds above 0")
    return float(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="fbound-cluster",
        description="Solves sliding-tile puzzles optimally on a Dask cluster.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {version('fbound-cluster')}")
    solve = top.add_subparsers(dest="command", required=True).add_parser(
        "solve",
        help="solve each board and print its moves",
        usage="%(prog)s [INPUT]... [OPTIONS]",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    solve.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="join this Dask scheduler [default: start a cluster on this machine]",
    )
    solve.add_argument(
        "--workers",
        "--threads",
        type=positive,
        metavar="N",
        help="the workers to start [default: one a core], or to wait for at --scheduler [1]",
    )
    solve.add_argument(
        "--fbound",
        default=os.environ.get("FBOUND") or "fbound",
        metavar="PATH",
        help="the fbound program [default: FBOUND, or fbound on the PATH]",
    )
    solve.add_argument(
        "--worker-fbound",
        metavar="PATH",
        help="the fbound program on the workers' machines [default: the same path as here]",
    )
    solve.add_argument(
        "--worker-timeout",
        type=seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="restart a worker's fbound that has a task and idles this long [default: %(default)g]",
    )
    return top


@contextlib.contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    """A client of a cluster that has workers."""
    if scheduler is None:
        with (
            local.start(workers or CPU_COUNT) as cluster,
            Client(cluster, set_as_default=False) as client,
        ):
            yield client
        return
    with Client(scheduler, set_as_default=False) as client:
        if len(client.nthreads()) < (workers or 1):
            print(f"Waiting for workers to join {scheduler}", file=sys.stderr)
            client.wait_for_workers(workers or 1)
        yield client


def _release(client: Client, run: tasks.Run) -> None:
    if client.status == "running":
        client.run(tasks.release, run, on_error="ignore")


def _exit_code(coordinator: Coordinator) -> int:
    """Waits for fbound to end."""
    code = coordinator.process.wait()
    return code if code >= 0 else 128 - code


def _exit_soon(code: int) -> None:
    """Closing a cluster, and Dask's work at exit, can wait without end for a frozen process."""

    def exit_now() -> None:
        for worker in multiprocessing.active_children():
            worker.kill()
        os._exit(code)

    timer = threading.Timer(SECONDS_TO_CLOSE, exit_now)
    timer.daemon = True
    timer.start()


def solve(
    options: argparse.Namespace,
    arguments: list[str],
    before_closing: Callable[[int], None] = lambda code: None,
) -> int:
    """Returns the exit code, which is fbound's unless the cluster cannot be had.

    `before_closing` gets that code as soon as it is known, while the cluster is still open.
    """
    fbound = shutil.which(options.fbound)
    if fbound is None:
        print(f"error: {options.fbound} is not installed; see --fbound", file=sys.stderr)
        return BAD_USAGE
    coordinator, cleanup = Coordinator(fbound, arguments), contextlib.ExitStack()
    # As long as no task is under way, a signal need not wait for fbound.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    code = IO_FAILED
    try:
        # If it refuses its arguments or its checkpoint, no cluster is started.
        if greeting := next(coordinator.messages(), None):
            program = options.worker_fbound or os.path.abspath(fbound)
            # A caller that makes its own options need not give this one.
            timeout = getattr(options, "worker_timeout", DEFAULT_TIMEOUT)
            settings = greeting["worker"]
            if not options.scheduler:
                settings = local.sharing_memory(settings, options.workers or CPU_COUNT)
            run = tasks.Run((program, "worker", *settings), timeout)
            client = cleanup.enter_context(connect(options.scheduler, options.workers))
            if options.scheduler:
                cleanup.callback(_release, client, run)
            for number in (signal.SIGINT, signal.SIGTERM):
                # A shell has a script's background job ignore Ctrl-C.
                if signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, lambda *_: coordinator.process.terminate())
            Driver(coordinator, client, run).serve()
        code = _exit_code(coordinator)
    except KeyboardInterrupt:
        code = INTERRUPTED
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        print(f"error: cannot use the cluster: {error}", file=sys.stderr)
    finally:
        coordinator.process.terminate()
        coordinator.process.wait()
        before_closing(code)
        # The outcome stands, whatever goes wrong in closing.
        with contextlib.suppress(Exception):
            cleanup.close()
    return code


def main() -> None:
    # What goes wrong is told in a line, without the tracebacks that any part of Dask may log.
    logging.disable(logging.CRITICAL)
    sys.exit(solve(*parser().parse_known_args(), before_closing=_exit_soon))
