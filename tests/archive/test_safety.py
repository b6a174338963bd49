"""An archive is the user's data: it survives kills and full disks, and other files are left alone."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import paralign
from paralign import ParalignError, index, open_archive

VERSION_1 = Path(__file__).parent / "v1" / "archive.db"
SENTENCES = 40

# Dies in the third document's transaction, after its pages have spilled into the file.
DYING = """
import os, signal, sys, paralign
from paralign._archive.store import Store

def add_and_die(store, entry, stamp, add=Store.add):
    store.connection.execute("PRAGMA cache_size = 1")
    add(store, entry, stamp)
    if entry.document.id == "2":
        os.kill(os.getpid(), signal.SIGKILL)

Store.add = add_and_die
paralign.index(sys.argv[1], sys.argv[2])
"""


def texts(count, mark="mark"):
    draw = random.Random(0)
    noise = lambda: " ".join(draw.randbytes(6).hex() for _ in range(8))  # noqa: E731
    return {str(n): [*(noise() for _ in range(SENTENCES - 1)), f"Last {mark}{n}."] for n in range(count)}


def whole_documents(path, mark="mark"):
    """The ids, once each document is seen to be found by its last sentence."""
    archive = open_archive(path)
    ids = [document.id for document in archive.documents()]
    for id in ids:
        assert [(hit.id, hit.sentence) for hit in archive.search(f"{mark}{id}").hits] == [(id, SENTENCES - 1)]
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return ids


def test_a_kill_inside_a_transaction_loses_only_that_document(write_batch, tmp_path):
    batch, db = write_batch(texts(4)), tmp_path / "a.db"
    assert subprocess.call([sys.executable, "-c", DYING, batch, db]) == -signal.SIGKILL
    assert db.with_name("a.db-journal").exists()
    assert whole_documents(db) == ["0", "1"]
    assert index(batch, db) == paralign.Indexed(added=["2", "3"], skipped=["0", "1"])
    assert whole_documents(db) == ["0", "1", "2", "3"]


def test_a_kill_while_replacing_keeps_the_old_document(write_batch, tmp_path):
    index(write_batch(texts(3)), db := tmp_path / "a.db")
    changed = write_batch({"2": texts(3, "other")["2"]})
    assert subprocess.call([sys.executable, "-c", DYING, changed, db]) == -signal.SIGKILL
    assert whole_documents(db) == ["0", "1", "2"]


def test_searching_while_another_process_indexes(write_batch, tmp_path):
    lines, db = write_batch(texts(12)).read_bytes().splitlines(keepends=True), tmp_path / "a.db"
    index(write_batch(texts(1)), db)
    words = [sys.executable, "-m", "paralign", "index", "--batch", "-", "-o", db]
    with subprocess.Popen(words, stdin=subprocess.PIPE) as run:
        os.write(run.stdin.fileno(), b"".join(lines))  # The pipe stays open, so the run can't end.
        while len(open_archive(db).documents()) < len(lines):
            assert run.poll() is None
            assert open_archive(db).search("mark0").hits[0].id == "0"
            time.sleep(0.01)
        run.kill()
    assert len(whole_documents(db)) == len(lines)


def test_a_full_disk_stops_the_run_and_the_next_goes_on(write_batch, tmp_path, run_paralign):
    batch, db = write_batch(texts(14)), tmp_path / "a.db"
    index(write_batch(texts(2), "first.jsonl"), db)
    room = db.stat().st_size + 60_000
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))  # noqa: E731
    done = run_paralign("index", batch, "-o", db, preexec_fn=limit)
    assert done.returncode == 2
    assert "Every finished document is whole. Make room" in done.stderr
    kept = whole_documents(db)
    assert 2 < len(kept) < 14
    assert sorted(index(batch, db).skipped) == kept
    assert len(whole_documents(db)) == 14


def foreign_database(path):
    """One with a log that is yet to be merged, which merely opening and closing it would do."""
    with closing(sqlite3.connect(path.with_name("live.db"))) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE documents (id)")
        for ending in "", "-wal":
            shutil.copy(path.with_name(f"live.db{ending}"), f"{path}{ending}")


def newer_archive(path):
    shutil.copy(VERSION_1, path)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (foreign_database, "not an archive of paralign's"),
        (lambda path: path.write_text("Dear all, " * 50), "not an archive of paralign's"),
        (lambda path: path.write_text("x"), "not an archive of paralign's"),
        (newer_archive, "version 99.*Upgrade paralign"),
    ],
)
def test_another_file_is_refused_and_left_untouched(make, message, meetings, tmp_path):
    (tmp_path / "held").mkdir()
    make(db := tmp_path / "held" / "a.db")
    before = {path: path.read_bytes() for path in db.parent.iterdir()}
    for use in lambda: index(meetings, db), lambda: open_archive(db), lambda: paralign.cite(["A claim."], db):
        with pytest.raises(ParalignError, match=message):
            use()
    assert {path: path.read_bytes() for path in db.parent.iterdir()} == before


def test_a_missing_or_cut_archive_is_an_error(tmp_path):
    with pytest.raises(ParalignError, match="There is no archive"):
        open_archive(tmp_path / "a.db")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "a.db").write_bytes(VERSION_1.read_bytes()[:9000])
    with pytest.raises(ParalignError, match="is damaged"):
        open_archive(tmp_path / "a.db").search("bees")


def test_hits_never_go_over_the_archive(tmp_path, run_paralign):
    db = Path(shutil.copy(VERSION_1, tmp_path / "a?#% é.db"))
    assert "also an input" in run_paralign("search", db, "bees", "-o", db, "--format", "json").stderr
    assert db.read_bytes() == VERSION_1.read_bytes()


def test_version_1_opens_whole_and_can_be_added_to(tmp_path, write_batch):
    archive = open_archive(shutil.copy(VERSION_1, tmp_path))
    may, *others = archive.documents()
    assert (may.id, str(may.date), may.notes) == ("2025-05-13.vtt", "2025-05-13", "2025-05-13-notes.md")
    assert (may.recording, len(others)) == ("https://example.org/2025-05-13.mp3", 3)
    assert archive.search("herbicides", speaker=["Chair", "Steward"]).hits[0].id == may.id
    assert archive.search("猫").hits[0].text == "我喜欢猫。"
    assert paralign.cite(["The open day took £1,180."], archive.path).claims[0].verdict == "supported"
    archive.export(tmp_path / "site")
    index(write_batch({"new": ["The badgers are back."]}), archive.path)
    archive.remove("2025-10-14.vtt")
    assert [hit.id for hit in archive.search("badger").hits] == ["new"]
