"""A batch in a scratch folder, run by the toy command, and a Dask cluster on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
TOY = [sys.executable, "-c", "import batch.toy, paralign._cli.app as app; app.main()", "toy"]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def start_group(stack, words, env=ENVIRONMENT, **options):
    """Start a process with a group of its own, which is killed when the stack closes."""
    process = stack.enter_context(subprocess.Popen(words, env=env, start_new_session=True, **options))

    @stack.callback
    def kill():
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    return process


class Batch:
    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack
        self.source, self.output, self.gate = folder / "in.jsonl", folder / "out.jsonl", folder / "gate"
        self.partial, self.journal = folder / "out.jsonl.partial", folder / "out.jsonl.journal"

    def write(self, *texts):
        lines = ({"id": number, "parts": [{"sentences": [text]}]} for number, text in enumerate(texts))
        self.source.write_text("".join(json.dumps(line) + "\n" for line in lines))

    def start(self, *arguments, output=None, **options):
        words = [*TOY, "--batch", self.source, "-o", output or self.output, *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return start_group(self._stack, words, text=True, **pipes | options)

    def run(self, *arguments, **options):
        """The exit status and standard error."""
        return self.finish(self.start(*arguments, **options))

    def finish(self, process):
        errors = process.communicate(timeout=120)[1]
        assert "Traceback" not in errors
        return process.returncode, errors

    def start_and_hold(self, *arguments, order="wait"):
        """Start a batch; once five lines are done, return it and the id of the worker at the gate."""
        counted = [f"tally {self.folder / 'tally'}"] * 5
        self.write(*counted, f"{order} {self.gate}", *(f"Text {number}." for number in range(60)))
        self.gate.touch()
        process = self.start(*arguments)
        worker = wait_until(lambda: next(self.folder.glob("gate.*"), None))
        wait_until(lambda: self.journal.read_bytes().count(b"\n") == 1 + len(counted))
        return process, int(worker.suffix[1:])

    def unbroken(self):
        """What one job writes when nothing goes wrong."""
        assert self.run(output=self.folder / "unbroken.jsonl")[0] in (0, 1)
        return (self.folder / "unbroken.jsonl").read_bytes()


@pytest.fixture
def batch(tmp_path):
    with ExitStack() as stack:
        yield Batch(tmp_path, stack)


@pytest.fixture(scope="session")
def scheduler(tmp_path_factory):
    """The address of a real scheduler with two workers, which are restarted if they die."""
    distributed = pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("dask")
    card = folder / "scheduler.json"
    dask = [sys.executable, "-m", "dask"]
    # Dask serves its health pages at the dashboard's address even without a dashboard.
    local = [
        "--host=127.0.0.1",
        "--no-dashboard",
        "--dashboard-address=127.0.0.1:0",
        f"--scheduler-file={card}",
    ]
    environment = {**ENVIRONMENT, "DASK_TEMPORARY_DIRECTORY": str(folder)}
    with (folder / "dask.log").open("a") as log, ExitStack() as stack:
        start_group(stack, [*dask, "scheduler", "--port=0", *local], stderr=log, env=environment)
        workers = [*dask, "worker", "--nworkers=2", "--nthreads=1", *local]
        start_group(stack, workers, stderr=log, env=environment)
        with distributed.Client(scheduler_file=str(card), timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address


@pytest.fixture(params=["one job", "two jobs", "dask"])
def workers(request):
    """Each way to run, as arguments of ``ordered_map``."""
    if request.param == "dask":
        return {"scheduler": request.getfixturevalue("scheduler")}
    return {"jobs": 1 if request.param == "one job" else 2}
