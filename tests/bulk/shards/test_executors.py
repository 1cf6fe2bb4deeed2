"""A local Dask cluster of real worker processes."""

import os
import signal
import subprocess
import sys
import time

import dask
import pytest
from distributed import Client, LocalCluster

import fastgrid as fg
from fastgrid.bulk.shards import executors

from .folders import contents, wait_for_shards


@pytest.fixture(scope="module")
def cluster():
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    patience = dask.config.set({"distributed.comm.timeouts.connect": "3s"})  # for a worker that is dead
    with patience, LocalCluster(n_workers=2, threads_per_worker=1, **options) as made, Client(made) as client:
        yield client


def test_a_cluster_that_loses_a_worker_writes_what_one_machine_does(cluster, cli, tmp_path, child_env):
    generate = (
        "generate",
        "nurikabe",
        "--size=6",
        "--count=5000",
        "--seed=1",
        "--shard-size=100",
        "--no-copies",
    )
    for command, folder in (((*generate, "--to=parquet"), "set"), (("solve", "set"), "answers")):
        cluster.wait_for_workers(2)
        victim = min(cluster.run(os.getpid).values())
        arguments = [
            sys.executable,
            "-m",
            "fastgrid",
            *command,
            "-o",
            folder,
            "--scheduler",
            cluster.scheduler.address,
        ]
        with subprocess.Popen(arguments, cwd=tmp_path, env=child_env) as process:
            wait_for_shards(tmp_path / folder, 10, process)
            os.kill(victim, signal.SIGKILL)
            assert process.poll() is None
        assert (process.returncode, cli(*command, "-o", "alone-" + folder).returncode) == (0, 0)
        assert contents(tmp_path / folder) == contents(tmp_path / f"alone-{folder}")


def test_a_cluster_goes_on_from_one_machine_and_excludes(cluster, cli, tmp_path):
    cli("generate", "nonogram", "--size=4", "--count=500", "--seed=1", "-o", "old.jsonl")
    command = (
        "generate",
        "nonogram",
        "--size=4",
        "--seed=2",
        "--shard-size=700",
        "--exclude=old.jsonl",
        "--count",
    )
    cli(*command, 1000, "-o", "set")
    assert cli(*command, 5000, "-o", "set", "--scheduler", cluster.scheduler.address).returncode == 0
    cli(*command, 5000, "-o", "alone")
    assert contents(tmp_path / "set") == contents(tmp_path / "alone")


def test_bad_usage(cli):
    assert "need a folder" in cli("generate", "nurikabe", "--scheduler", "127.0.0.1:1").stderr
    assert "no Dask scheduler" in cli("generate", "nurikabe", "--scheduler", "no://where", "-o", "set").stderr


def test_a_cluster_draws_pictures_as_one_machine_does(cluster, cli, tmp_path):
    command = ("generate", "nonogram", "--style=pictures", "--count=12", "--seed=1", "--shard-size=5")
    assert cli(*command, "-o", "there", "--scheduler", cluster.scheduler.address).returncode == 0
    assert cli(*command, "-o", "here").returncode == 0
    assert contents(tmp_path / "there") == contents(tmp_path / "here")


@pytest.fixture
def lone_worker():
    options = {"host": "127.0.0.1", "dashboard_address": None, "processes": False, "protocol": "tcp"}
    with LocalCluster(
        n_workers=1, threads_per_worker=1, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **options
    ) as made:
        yield made


def test_a_run_ends_when_no_worker_is_left(lone_worker, monkeypatch):
    monkeypatch.setattr(executors, "_SECONDS_TO_REPLACE", 0)
    with executors.executor_of(1, lone_worker.scheduler_address) as executor:
        lone_worker.scale(0)
        while lone_worker.scheduler.workers:
            time.sleep(0.01)
        with pytest.raises(fg.FastgridError, match="no worker"):
            list(executor.map(abs, [(1,)]))


def test_a_worker_without_fastgrid_is_named(lone_worker, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastgrid", None)
    refusal = pytest.raises(fg.FastgridError, match=r"worker at tcp://.* cannot import fastgrid")
    with refusal, executors.executor_of(1, lone_worker.scheduler_address):
        pass


def test_a_worker_of_another_version_is_refused_even_if_it_joins_late(lone_worker, monkeypatch):
    refusal = r"worker at tcp://.* has fastgrid 0\.0\.1, but this is"
    with executors.executor_of(1, lone_worker.scheduler_address) as executor:
        monkeypatch.setattr(fg, "__version__", "0.0.1")
        lone_worker.scale(2)
        lone_worker.wait_for_workers(2)
        with pytest.raises(fg.FastgridError, match=refusal):
            list(executor.map(abs, [(1,)]))
    with (
        pytest.raises(fg.FastgridError, match=refusal),
        executors.executor_of(1, lone_worker.scheduler_address),
    ):
        pass
