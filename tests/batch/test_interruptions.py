"""Ctrl-C, kills, dead workers and full disks, on whole processes."""

import os
import resource
import signal
import socket

import pytest

from paralign import ParalignError
from paralign._parallel import ordered_map


def flags(workers):
    return [f"--{name}={value}" for name, value in workers.items()]


def interrupted(batch):
    process, _ = batch.start_and_hold()
    process.kill()
    process.wait()
    batch.gate.unlink()


def test_all_workers_write_the_same_bytes_and_messages(batch, workers):
    batch.write("One.", "divide 0", "warn Odd \x1b[2J.", *(f"Text {number}." for number in range(70)))
    status, errors = batch.run(*flags(workers))
    assert (status, batch.output.read_bytes()) == (1, batch.unbroken())
    failure, warning, summary = errors.splitlines()
    assert "line 2: " in failure
    assert warning.endswith(r"line 3: Odd \x1b[2J.")
    assert "Failed documents: 1" in summary


@pytest.mark.parametrize(
    ("stop", "jobs", "order"),
    [
        (signal.SIGINT, 1, "garble"),
        (signal.SIGINT, 1, "ignore"),
        (signal.SIGINT, 2, "wait"),
        (signal.SIGTERM, 1, "wait"),
        (signal.SIGKILL, 2, "wait"),
    ],
)
def test_resuming_ends_with_the_file_of_an_unbroken_run(batch, stop, jobs, order):
    batch.output.write_text("earlier")
    process, _ = batch.start_and_hold(f"--jobs={jobs}", order=order)
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)  # Ctrl-C reaches the whole group.
    status, _ = batch.finish(process)  # Returns only when the workers too have let go of the pipes.
    assert status == (-stop if stop == signal.SIGKILL else 128 + stop)
    assert batch.output.read_text() == "earlier"

    batch.gate.unlink()
    assert batch.run("--resume")[0] == 0
    assert (batch.folder / "tally").read_text() == "....."
    assert batch.output.read_bytes() == batch.unbroken()
    assert not list(batch.folder.glob("out.jsonl.*"))


@pytest.mark.parametrize("torn", ["partial", "journal"])
def test_a_torn_last_line_is_done_again(batch, torn):
    interrupted(batch)
    path = getattr(batch, torn)
    path.write_bytes(path.read_bytes()[:-1])
    assert batch.run("--resume")[0] == 0
    assert (batch.folder / "tally").read_text() == "......"
    assert batch.output.read_bytes() == batch.unbroken()


def test_resuming_refuses_other_options_or_input_and_keeps_the_work(batch):
    interrupted(batch)
    kept = batch.partial.read_bytes()
    status, errors = batch.run("--resume", "--granularity=2")
    assert (status, "other options" in errors) == (2, True)
    batch.source.write_text(batch.source.read_text().replace('"id": 2', '"id": "two"', 1))
    status, errors = batch.run("--resume")
    assert (status, "document 3 " in errors) == (2, True)
    assert batch.partial.read_bytes() == kept

    status, errors = batch.run()
    assert (status, "over" in errors) == (0, True)
    assert batch.output.read_bytes() == batch.unbroken()


def test_a_full_disk_spares_the_earlier_output_and_the_finished_lines(batch):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    notes = batch.folder / "notes.txt"
    notes.write_text("As it was.")
    batch.source.write_text(
        '{"parts": [{"path": "notes.txt"}]}\n{"parts": []}\n' + '{"parts": [{"text": "A."}]}\n' * 40
    )
    batch.output.write_text("earlier")
    status, errors = batch.run(preexec_fn=fill_disk)
    assert (status, "Make room" in errors, "--resume" in errors) == (2, True, True)
    assert batch.output.read_text() == "earlier"

    notes.write_text("Edited since.")
    assert batch.run("--resume")[0] == 2
    notes.write_text("As it was.")
    assert batch.run("--resume")[0] == 1  # The line that failed before still counts.
    assert batch.output.read_bytes() == batch.unbroken()


def test_a_second_run_cannot_write_the_same_file(batch):
    process, _ = batch.start_and_hold()
    status, errors = batch.run()
    assert (status, "Another run" in errors) == (2, True)
    batch.gate.unlink()
    assert batch.finish(process)[0] == 0
    assert batch.output.read_bytes() == batch.unbroken()


@pytest.mark.parametrize("workers", ["two jobs", "dask"], indirect=True)
def test_a_killed_worker_loses_nothing(batch, workers):
    process, worker = batch.start_and_hold(*flags(workers))
    os.kill(worker, signal.SIGKILL)
    batch.gate.unlink()
    assert batch.finish(process)[0] == 0
    assert len(list(batch.folder.glob("gate.*"))) == 2  # Another worker took the line.
    assert batch.output.read_bytes() == batch.unbroken()


def test_a_line_that_always_kills_its_worker_is_named(batch):
    batch.write("One.", "Two.", "die", "Four.")
    status, errors = batch.run("--jobs=2")
    assert (status, "died twice" in errors, "after document 2" in errors) == (2, True, True)


def test_an_unwritable_path_is_reported_before_the_work(batch):
    batch.write(f"tally {batch.folder / 'tally'}")
    status, errors = batch.run(output=batch.folder / "missing" / "out.jsonl")
    assert (status, "folder does not exist" in errors) == (2, True)
    assert not (batch.folder / "tally").exists()


def test_a_closed_pipe_ends_the_batch_quietly(batch):
    batch.write(*["Text."] * 2000)
    lines = batch.source.open()
    batch.source = "-"
    with lines:
        process = batch.start(output="-", stdin=lines)
        assert '"id":0' in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(120), process.stderr.read()) == (141, "")


def test_a_missing_scheduler_is_explained(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("paralign._parallel.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held but not listening.
        with pytest.raises(ParalignError, match="Cannot reach"):
            next(ordered_map(str, [1], scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}"))
