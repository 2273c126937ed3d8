"""The tests run the installed package, and hold it against the command that came with it."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

# The tests may themselves run as a background job, whose children would all ignore Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)

PROGRAM = Path(sys.executable).with_name("fbound")


@pytest.fixture(scope="session", autouse=True)
def away_from_the_users_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FBOUND_CACHE_DIR", str(tmp_path_factory.mktemp("tables")))
        yield


class Command:
    program = PROGRAM

    def run(self, *arguments, input=""):
        words = [PROGRAM, *map(str, arguments)]
        return subprocess.run(words, input=input, capture_output=True, text=True, check=False)

    def text(self, *arguments):
        return self.run(*arguments).stdout.rstrip("\n")

    def records(self, *arguments):
        lines = self.text(*arguments, "--format", "json").splitlines()
        assert lines, self.run(*arguments).stderr
        return [json.loads(line) for line in lines]

    def error(self, *arguments):
        ended = self.run(*arguments)
        assert ended.returncode == 2
        return ended.stderr.removeprefix("error: ").rstrip("\n")


@pytest.fixture(scope="session")
def command():
    return Command()
