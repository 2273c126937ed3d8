"""The `fbound-cluster` command."""

import argparse
import contextlib
import logging
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from importlib.metadata import version

from dask.system import CPU_COUNT
from distributed import Client

from . import engine, local
from .driver import Coordinator, serve

BAD_USAGE, IO_FAILED, INTERRUPTED = 2, 4, 130

EXAMPLES = """\
The input, and every other option, are those of `fbound solve`: see `fbound solve --help`.

examples:
  fbound-cluster solve boards.txt --format json
  fbound-cluster solve boards.txt --scheduler tcp://HOST:8786 --checkpoint run.checkpoint"""


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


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
    return top


@contextlib.contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    """A client of a cluster that has workers."""
    if scheduler is not None:
        with Client(scheduler, set_as_default=False) as client:
            if len(client.nthreads()) < (workers or 1):
                print(f"Waiting for workers to join {scheduler}", file=sys.stderr)
            client.wait_for_workers(workers or 1)
            yield client
        return
    with (
        local.start(workers or CPU_COUNT) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def solve(options: argparse.Namespace, arguments: list[str]) -> int:
    """Returns the exit code, which is fbound's unless the cluster cannot be had."""
    fbound = shutil.which(options.fbound)
    if fbound is None:
        print(f"error: {options.fbound} is not installed; see --fbound", file=sys.stderr)
        return BAD_USAGE
    coordinator = Coordinator(fbound, arguments)
    # As long as no task is under way, a signal need not wait for fbound.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # If it refuses its arguments or its checkpoint, no cluster is started.
        if greeting := next(coordinator.messages(), None):
            program = options.worker_fbound or os.path.abspath(fbound)
            command = (program, "worker", *greeting["worker"])
            with connect(options.scheduler, options.workers) as client:
                for number in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(number, lambda *_: coordinator.process.terminate())
                serve(coordinator, client, command)
                if options.scheduler and client.status == "running":
                    with contextlib.suppress(Exception):
                        client.run(engine.release, command, on_error="ignore")
    except KeyboardInterrupt:
        coordinator.process.terminate()
        coordinator.process.wait()
        return INTERRUPTED
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        print(f"error: cannot use the cluster: {error}", file=sys.stderr)
        coordinator.process.terminate()
        coordinator.process.wait()
        return IO_FAILED
    code = coordinator.process.wait()
    return code if code >= 0 else 128 - code


def main() -> None:
    # What goes wrong is told in a line, without the tracebacks that any part of Dask may log.
    logging.disable(logging.CRITICAL)
    sys.exit(solve(*parser().parse_known_args()))
