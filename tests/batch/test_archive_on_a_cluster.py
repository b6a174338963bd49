"""Indexing on workers that have another working folder."""

from pathlib import Path

import paralign


def test_a_cluster_makes_the_same_archive(scheduler, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("heron.txt").write_text("The heron stood still. Then it flew off.")
    Path("in.jsonl").write_text('{"parts": [{"path": "heron.txt"}]}\n{"parts": [{"text": "A vole hid."}]}\n')
    for name, address in ("here.db", None), ("there.db", scheduler):
        report = paralign.index("heron.txt", name, batch="in.jsonl", lang="en", scheduler=address)
        assert report == paralign.Indexed(added=["heron.txt", "in.jsonl:1", "in.jsonl:2"])
    assert paralign.open_archive("there.db").documents() == paralign.open_archive("here.db").documents()
