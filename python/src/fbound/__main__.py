"""The `fbound` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command line, and ends the process."""
    # The command handles Ctrl-C itself, but only where nothing else does.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _native.main(sys.argv)


if __name__ == "__main__":
    main()
