"""Exit statuses, messages, and options that contradict each other."""

import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from paralign import ParalignError, __version__
from paralign._cli.app import app


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("talk.txt").write_text("Café prices rose. Prices fell. 雨 came. Rain stopped.", encoding="utf-8")
    Path("in.jsonl").write_text('{"parts": [{"path": "talk.txt"}]}\n' * 3)


def test_version(run_paralign):
    assert run_paralign("--version").stdout == f"paralign {__version__}\n"


def test_bad_input_gets_one_line_that_cannot_steer_the_terminal(run_paralign):
    done = run_paralign("segment", "[red]\x1b]0;title\x07.txt")
    assert (done.returncode, done.stdout) == (2, "")
    [message] = done.stderr.splitlines()
    assert message.startswith("error: ")
    assert r"[red]\x1b]0;title\x07.txt" in message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("segment", "Nothing to read"),
        ("segment talk.txt --batch in.jsonl", "not both"),
        ("segment talk.txt --resume", "--resume is for batches"),
        ("segment talk.txt --scheduler tcp://127.0.0.1:0", "--scheduler is for batches"),
        ("segment talk.txt -o talk.txt", "also an input"),
        ("segment missing.txt -o nowhere/out.json", "folder does not exist"),
        ("segment missing.txt -o out.xyz", "xyz"),
        ("segment --batch in.jsonl -o in.jsonl", "also an input"),
        ("segment --batch in.jsonl -o out.html", "End the name with .jsonl"),
        ("segment --batch in.jsonl --format csv", "not csv"),
        ("segment --batch in.jsonl --resume", "Add -o"),
        ("segment --batch in.jsonl --jobs 2 --scheduler tcp://127.0.0.1:0", "either --jobs or --scheduler"),
        ("segment --batch in.jsonl --encoding klingon", "Unknown encoding"),
        ("align --batch in.jsonl --unit item", "--unit is for files"),
        ("align - -", "only once"),
    ],
)
def test_contradictions_are_refused_before_anything_is_written(line, cause):
    with pytest.raises(ParalignError, match=cause):
        CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert sorted(path.name for path in Path().iterdir()) == ["in.jsonl", "talk.txt"]


def test_json_is_utf8_whatever_the_terminal(run_paralign):
    done = run_paralign(
        "segment", "talk.txt", "--format=json", env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert "Café prices rose. Prices fell. 雨" in done.stdout


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-m", "paralign", "segment", "talk.txt"]
    done = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, "Error" in done.stderr) == (141, False)


def test_a_batch_draws_its_bar_on_a_terminal_and_keeps_it_out_of_the_results():
    screen, terminal = pty.openpty()
    words = [sys.executable, "-m", "paralign", "segment", "--batch", "in.jsonl"]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # How Linux says that the other end has closed.
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert [line[:1] for line in process.stdout] == [b"{"] * 3
    assert b"3/3" in shown


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
@pytest.mark.parametrize("command", ["segment", "templates"])
def test_a_file_whose_name_is_not_utf8_gives_a_result_that_can_be_saved(command):
    name = os.fsdecode(b"caf\xe9.jsonl" if command == "templates" else b"caf\xe9.txt")
    Path(name).write_text('{"text": "Prices rose. Prices fell."}')  # An article, and a transcript too.
    CliRunner().invoke(app, [command, name, "-o", "out.json"], catch_exceptions=False)
    assert "caf\ufffd" in Path("out.json").read_text(encoding="utf-8")


def test_with_standard_error_closed_no_message_lands_among_the_results(run_paralign):
    done = run_paralign("segment", "missing.txt", preexec_fn=lambda: os.close(2))
    assert (done.returncode, done.stdout) == (2, "")


def test_closed_standard_input_is_empty(run_paralign):
    done = run_paralign("segment", "-", preexec_fn=lambda: os.close(0))
    assert (done.returncode, "standard input is empty" in done.stderr) == (2, True)
