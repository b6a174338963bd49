import json
import shutil
from pathlib import Path

import pytest

import paralign

MEETINGS = Path(__file__).parents[2] / "examples" / "archive" / "meetings"


@pytest.fixture
def meetings(tmp_path):
    """A copy of the example meetings, to change."""
    return Path(shutil.copytree(MEETINGS, tmp_path / "meetings"))


@pytest.fixture(scope="session")
def allotments(tmp_path_factory):
    """The example meetings as an archive, which no test changes."""
    path = tmp_path_factory.mktemp("archive") / "allotments.db"
    paralign.index(MEETINGS, path)
    return paralign.open_archive(path)


@pytest.fixture
def write_batch(tmp_path):
    """Write a batch in which each line has one part, from its sentences by its id."""

    def written(texts, name="in.jsonl", **fields):
        lines = (
            {"id": id, "lang": "en", "parts": [{"sentences": own}]} | fields for id, own in texts.items()
        )
        (tmp_path / name).write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
        return tmp_path / name

    return written


@pytest.fixture
def archive_of(write_batch, tmp_path):
    def made(texts, **fields):
        assert paralign.index(write_batch(texts, **fields), tmp_path / "own.db").failed == []
        return paralign.open_archive(tmp_path / "own.db")

    return made
