"""What goes into an archive, and what a second run does to it."""

import datetime
import json
import shutil

import pytest
from msgspec.structs import replace

import paralign
from paralign import ParalignError, index, open_archive

IDS = ["2025-05-13.vtt", "2025-07-08.vtt", "2025-10-14.vtt"]


@pytest.fixture
def db(tmp_path):
    return tmp_path / "a.db"


def ids(db):
    return [document.id for document in open_archive(db).documents()]


def found(db, query):
    return [hit.id for hit in open_archive(db).search(query).hits]


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_folder_brings_its_notes_dates_speakers_and_recordings(meetings, db):
    (meetings / "2025-07-08 recording.m4a").write_bytes(b"sound")
    assert index(meetings, db).added == IDS
    may, july, _ = open_archive(db).documents()
    assert (may.date, may.notes, may.recording) == (datetime.date(2025, 5, 13), "2025-05-13-notes.md", None)
    assert (july.notes, july.recording) == (None, "meetings/2025-07-08 recording.m4a")
    assert july.speakers == ("Chair", "Treasurer", "Secretary", "Steward")
    assert july.sentences == len(paralign.read(meetings / july.id))


def test_a_second_run_adds_replaces_and_skips(meetings, db):
    index(meetings, db)
    before = db.read_bytes()
    assert index(meetings, db) == paralign.Indexed(skipped=IDS)
    assert db.read_bytes() == before

    edit(meetings / IDS[2], "Badgers", "Hedgehogs")
    edit(meetings / "2025-05-13-notes.md", "Security", "Burglary")
    (meetings / "rules.txt").write_text("Dogs must be kept on a lead. Hens are allowed.")
    assert index(meetings, db) == paralign.Indexed(["rules.txt"], [IDS[0], IDS[2]], [IDS[1]])
    assert [found(db, word) for word in ("badgers", "security")] == [[], []]
    assert [found(db, word) for word in ("hedgehogs", "burglary")] == [[IDS[2]], [IDS[0]]]


def test_a_file_is_one_document_however_it_is_named(meetings, db, monkeypatch):
    index(meetings.parent, db)
    monkeypatch.chdir(meetings)
    assert index([IDS[1], meetings / IDS[1]], db) == paralign.Indexed(skipped=[f"meetings/{IDS[1]}"])


def test_a_folder_that_moved_is_not_held_twice(meetings, db):
    index(meetings, db)
    assert index(meetings.rename(meetings.with_name("elsewhere")), db).replaced == IDS
    assert ids(db) == IDS


def test_files_of_one_name_keep_apart_even_when_the_first_is_gone(tmp_path, db):
    for folder, text in ("north", "The heron stood still."), ("south", "The otter swam off."):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "talk.txt").write_text(text)
        index(tmp_path / folder / "talk.txt", db, lang="en")
        shutil.rmtree(tmp_path / folder)
    assert (found(db, "heron"), found(db, "otter")) == (["talk.txt"], ["south/talk.txt"])


def test_notes_that_come_later_join_their_meeting(meetings, db):
    index(meetings / "2025-05-13-notes.md", db)
    index(meetings / IDS[0], db)
    assert len(ids(db)) == 2
    index(meetings, db)
    assert ids(db) == IDS
    assert found(db, "herbicide") == [IDS[0]]


def test_one_file_with_notes_and_transcript_is_aligned(meetings, tmp_path, db):
    talk = paralign.read(meetings / IDS[0])
    said = (f"{each.speaker}: {text}" for each, text in zip(talk.sentences, talk.sentence_texts, strict=True))
    notes = (meetings / "2025-05-13-notes.md").read_text("utf-8")
    (tmp_path / "both.md").write_text(notes + "\n## Transcript\n\n" + "\n\n".join(said), "utf-8")
    index(tmp_path / "both.md", db)
    [hit] = open_archive(db).search("herbicide").hits
    assert "herbicide" in hit.note
    assert hit.speaker in ("Chair", "Steward")


def test_a_transcribers_copies_are_one_document_and_a_stranger_is_not_lost(meetings, db):
    (meetings / "2025-07-08.txt").write_text(
        "\n".join(paralign.read(meetings / IDS[1]).sentence_texts), "utf-8"
    )
    (meetings / "2025-10-14-notes.md").write_text("- Quasars emit radio waves.\n- Pulsars rotate quickly.\n")
    index(meetings, db)
    assert ids(db) == [*IDS[:2], "2025-10-14-notes.md", IDS[2]]
    assert found(db, "quasar") == ["2025-10-14-notes.md"]
    assert len(index(meetings, db).skipped) == 4


@pytest.mark.parametrize(
    ("name", "opening", "date"),
    [
        ("GMT20240304-091500_Recording.txt", "", "2024-03-04"),
        ("2024/03/04/a.txt", "", "2024-03-04"),
        ("2024-12-01 export/a.md", "# Board, 4 March 2024", "2024-03-04"),
        ("a.md", "# Board\n\n**Date:** Monday, March 4, 2024", "2024-03-04"),
        ("a.md", "# Board\n\nDeadline: 4 March 2024", None),
        ("a.md", "# Board, 03/04/2024", None),
        ("order 20241399.txt", "", None),
    ],
)
def test_a_date_is_taken_only_where_it_is_sure(name, opening, date, tmp_path, db):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text(f"{opening}\n\nThe roof was mended. The drains were cleared.")
    index(tmp_path / name, db, lang="en")
    assert open_archive(db).documents()[0].date == (date and datetime.date.fromisoformat(date))


def test_a_given_date_and_recording_outlive_later_runs(tmp_path, db):
    (talk := tmp_path / "ep 1.txt").write_text("The roof was mended.")
    index(talk, db, date="2023-01-02", media="https://example.org/{stem}.mp3")
    assert index(talk, db).skipped == ["ep 1.txt"]
    edit(talk, "roof", "gate")
    index(talk, db)
    [document] = open_archive(db).documents()
    assert (str(document.date), document.recording) == ("2023-01-02", "https://example.org/ep%201.mp3")
    assert index(talk, db, date="2023-01-03").replaced == ["ep 1.txt"]


def test_batches_go_by_their_ids(write_batch, db, caplog):
    texts = {"a": ["The heron stood still."], 7: ["The otter swam off."]}
    assert index([], db, batch=write_batch(texts, date="2024-05-06T10:00:00Z")).added == ["a", "7"]
    later = write_batch({"b": ["A vole hid."], 7: ["The mink swam off."]}, "later.jsonl")
    assert index(later, db) == paralign.Indexed(["b"], ["7"])
    assert "'7' was that of a document from in.jsonl" in caplog.text
    assert (found(db, "otter"), found(db, "mink")) == ([], ["7"])
    assert str(open_archive(db).search("heron").hits[0].date) == "2024-05-06"


def test_a_line_with_notes_is_aligned_and_versions_are_each_a_document(meetings, db):
    pair = [{"path": "2025-05-13-notes.md"}, {"path": IDS[0]}]
    lines = [{"parts": pair}, {"id": "both", "parts": [{"path": id} for id in IDS[1:]]}]
    (meetings / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert index(meetings / "in.jsonl", db).added == ["in.jsonl:1", f"both/{IDS[1]}", f"both/{IDS[2]}"]
    assert found(db, "herbicide") == ["in.jsonl:1"]


def test_saved_results_are_kept_as_they_are(meetings, tmp_path, db, write_batch):
    result = paralign.segment(meetings / IDS[2], segments=2)
    result.parts[0].segments[1] = replace(result.segments[1], title="Wildlife")
    result.save(tmp_path / "own.json")
    paralign.cite(meetings / "2025-05-13-notes.md", meetings / IDS[0]).save(tmp_path / "cited.json")
    paralign.run_batch("segment", write_batch({"x": ["A vole hid."], "y": []}), tmp_path / "out.jsonl")
    report = index([tmp_path / name for name in ("own.json", "cited.json", "out.jsonl")], db)
    assert (report.added, [each.id for each in report.failed]) == (["own.json", "cited.json", "x"], ["y"])
    [hit] = open_archive(db).search("wildlife").hits
    assert (hit.id, hit.chapter, hit.sentence) == ("own.json", "Wildlife", result.segments[1].start)
    assert found(db, "herbicide") == ["cited.json"]


def test_what_cannot_be_read_is_reported_and_the_rest_is_indexed(meetings, db, run_paralign):
    (meetings / "broken.pdf").write_bytes(b"no PDF")
    (meetings / "empty.txt").touch()
    (meetings / "old.doc").write_bytes(b"word")
    good = '{"id": "ok", "parts": [{"text": "A vole hid."}]}'
    (meetings / "some.jsonl").write_text(f'{good}\n{{"parts": [\n{good}\n')
    done = run_paralign("index", meetings, meetings / "missing.txt", "-o", db)
    assert done.returncode == 1
    for named in "broken.pdf", "empty.txt", "old.doc", "missing.txt", "line 2", "line 3: the id 'ok'":
        assert named in done.stderr
    assert "4 added, 0 replaced, 0 skipped, 5 failed" in done.stderr
    assert ids(db) == [*IDS, "ok"]


def test_a_document_outlives_its_file_becoming_unreadable(meetings, db):
    index(meetings, db)
    (meetings / IDS[2]).write_bytes(b"")
    assert [each.id for each in index(meetings, db).failed] == [IDS[2]]
    assert found(db, "badgers") == [IDS[2]]


def test_the_archive_and_its_site_may_lie_among_the_texts(meetings, caplog):
    index(meetings, meetings / "a.db")
    open_archive(meetings / "a.db").export(meetings / "site")
    assert index(meetings, meetings / "a.db") == paralign.Indexed(skipped=IDS)
    assert caplog.text == ""


def test_workers_make_the_same_archive(meetings, db, allotments):
    index(meetings, db, jobs=2)
    assert open_archive(db).search("padlock code") == allotments.search("padlock code")


def test_nothing_to_index_makes_no_file(tmp_path, db):
    with pytest.raises(ParalignError, match="no text to index"):
        index(tmp_path / "missing", db)
    assert not db.exists()


def test_listing_and_removing(meetings, db, run_paralign):
    index(meetings, db)
    with pytest.raises(ParalignError, match="no document 'nope'"):
        open_archive(db).remove([IDS[0], "nope"])
    assert b"eetcorn" in db.read_bytes()  # The index leaves out what a key shares with the one before.
    done = run_paralign("index", db, "--remove", "2025-1*", "--list", "--format", "json")
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == IDS[:2]
    assert found(db, "sweetcorn") == []
    assert b"eetcorn" not in db.read_bytes()
    assert "2 documents" in run_paralign("index", "-o", db, "--list").stdout
