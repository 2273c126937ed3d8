"""The tests run the installed package against clusters that they start on loopback."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from fbound_cluster import local

# The tests may themselves run as a background job, whose children would all ignore Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def fbound(tmp_path_factory):
    """The program that FBOUND names, kept away from the user's own cache."""
    path = shutil.which(os.environ.get("FBOUND") or "fbound")
    assert path, "set FBOUND to the fbound program"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FBOUND", os.path.abspath(path))
        patch.setenv("FBOUND_CACHE_DIR", str(tmp_path_factory.mktemp("tables")))
        yield os.path.abspath(path)


@pytest.fixture(scope="session")
def cluster(fbound):
    with local.start(2) as cluster:
        yield cluster


@pytest.fixture
def start():
    """Starts `fbound-cluster solve` in a process group of its own, which ends with the test."""
    started = []

    def start(*arguments, stderr=subprocess.PIPE):
        command = [sys.executable, "-m", "fbound_cluster", "solve", *map(str, arguments)]
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
        started.append(subprocess.Popen(command, text=True, start_new_session=True, **streams))
        return started[-1]

    yield start
    for driver in started:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(driver.pid, signal.SIGKILL)
        driver.wait()


@pytest.fixture
def joined(cluster, start):
    return lambda *arguments: start("--scheduler", cluster.scheduler_address, *arguments)


@pytest.fixture
def freeze():
    """Stops a process, which goes on after the test if it is still there."""
    frozen = []

    def freeze(process):
        process.suspend()
        frozen.append(process)
        return process

    yield freeze
    for process in frozen:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.resume()
