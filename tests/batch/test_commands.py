"""The real commands on every kind of worker."""

import json
import os
from pathlib import Path

import pytest

MEETING = Path(__file__).parents[2] / "examples" / "meeting"
NOTES, TALK = ({"path": str(MEETING / name)} for name in ("notes.md", "meeting.vtt"))
GUIDE = {"sentences": ["Tides", "Volcanoes"], "segments": [{"start": 0, "end": 1}, {"start": 1, "end": 2}]}
LESSON = {"text": "The moon pulls the tides. Tides turn twice a day. Volcanoes erupt. Some volcanoes sleep."}
LINES = {
    "align": [[GUIDE, LESSON], [GUIDE, TALK], [NOTES, TALK]],
    "segment": [[LESSON], [TALK], [TALK | {"n_segments": 4}]],
    "pairs": [[LESSON, LESSON], [NOTES, TALK]],
}


@pytest.mark.parametrize("command", LINES)
def test_one_job_two_jobs_and_dask_write_the_same_bytes(command, run_paralign, scheduler):
    lines = "".join(
        json.dumps({"id": n, "parts": parts}) + "\n" for n, parts in enumerate(LINES[command] * 2)
    )
    runs = [
        run_paralign(command, "--batch", "-", flag, input=lines)
        for flag in ("--jobs=1", "--jobs=2", f"--scheduler={scheduler}")
    ]
    assert [run.returncode for run in runs] == [0, 0, 0], [run.stderr for run in runs]
    assert [json.loads(line)["id"] for line in runs[0].stdout.splitlines()] == [*range(lines.count("\n"))]
    assert runs[0].stdout == runs[1].stdout == runs[2].stdout


def test_a_model_that_cannot_be_fetched_stops_the_batch(run_paralign, tmp_path):
    pytest.importorskip("huggingface_hub")
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    lines = f"{json.dumps({'parts': [LESSON]})}\n" * 3
    done = run_paralign("segment", "--batch=-", "--embeddings", input=lines, env=offline)
    assert (done.returncode, done.stdout, done.stderr.count("Cannot get the model")) == (2, "", 1)
