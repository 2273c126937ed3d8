"""The manual's recipe, on loopback, with stand-ins for `sbatch` and `scancel`."""

import os
import re
import subprocess
from pathlib import Path

import dask.config
from dask.utils import parse_timedelta
from distributed import Client
from support import COUNT, KORF, bound_in, finish, script, wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "cluster.md"
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


def test_the_recipe_replaces_workers_that_keep_retiring(start, tmp_path, monkeypatch):
    # Importing it writes a file to the folder of Dask's configuration.
    monkeypatch.setattr(dask.config, "PATH", str(tmp_path))
    import dask_jobqueue

    script(tmp_path / "sbatch", 'bash -c "$(cat "$1")" >/dev/null 2>&1 &\necho $!')
    script(tmp_path / "scancel", 'kill "$1" 2>/dev/null; true')
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    checkpoint, slurm_cluster = tmp_path / "checkpoint", dask_jobqueue.SLURMCluster
    walltimes, outcomes = [], []

    def small_cluster(worker_extra_args=(), **options):
        hours, minutes, seconds = options["walltime"].split(":")
        walltimes.append(parse_timedelta(f"{hours}h") + 60 * int(minutes) + int(seconds))
        loopback = [f"--{name.replace('_', '-')}={value}" for name, value in LOOPBACK.items()]
        options |= {"cores": 1, "worker_extra_args": [*worker_extra_args, *loopback]}
        return slurm_cluster(**options, scheduler_options=LOOPBACK)

    def retire(dask_worker):
        # What the end of a lifetime does. The test chooses the moment, and not the clock.
        dask_worker.loop.add_callback(dask_worker.close_gracefully)

    def solve(command, check):
        address = command[command.index("--scheduler") + 1]
        # It reads its board from an open pipe, so it stays until the last workers have come.
        driver = start(*KORF[1:], *COUNT, "--checkpoint", checkpoint, "--scheduler", address)
        print(KORF[0], file=driver.stdin, flush=True)
        with Client(address) as client:
            retired = set()
            for bound in (51, 53, 55):
                wait_for(driver, lambda: len(client.nthreads().keys() - retired) == 2)
                wait_for(driver, lambda bound=bound: bound_in(checkpoint) >= bound)
                lifetimes = client.run(lambda dask_worker: dask_worker.lifetime)
                assert all(0 < lifetime < walltimes[0] for lifetime in lifetimes.values())
                retired.update(client.run(retire))
        outcomes.append(finish(driver)[:2])

    monkeypatch.setattr(dask_jobqueue, "SLURMCluster", small_cluster)
    monkeypatch.setattr(subprocess, "run", solve)
    recipe = re.search(r"## Slurm.*?```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    with dask.config.set({"distributed.deploy.lost-worker-timeout": "0s"}):
        exec(re.sub(r"jobs=\d+", "jobs=2", recipe))  # noqa: S102 - the project's own manual
    assert outcomes == [(0, "57\n")]
