"""The files of a site. tests/pages has its behaviour."""

import pytest

from paralign import ParalignError, index, open_archive


def content(folder):
    return "".join(path.read_text("utf-8") for path in sorted(folder.rglob("*.*")))


def test_a_second_export_drops_removed_documents_and_nothing_else(meetings, tmp_path):
    index(meetings, tmp_path / "a.db")
    archive, site = open_archive(tmp_path / "a.db"), tmp_path / "site"
    archive.export(site)
    (site / "pages" / "about.html").write_text("Our own page.")
    assert "sweetcorn" in content(site)
    archive.remove("2025-10-14.vtt")
    archive.export(site)
    assert "sweetcorn" not in content(site)
    assert "Our own page." in content(site)
    assert str(tmp_path) not in content(site)


def test_another_site_is_not_overwritten(allotments, tmp_path):
    (tmp_path / "index.html").write_text("Our own page.")
    with pytest.raises(ParalignError, match="Name a new folder"):
        allotments.export(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_recordings_are_linked_where_they_are_or_where_they_will_be(meetings, tmp_path, caplog):
    (meetings / "2025-07-08.mp3").write_bytes(b"sound")
    index(meetings, tmp_path / "a.db")
    open_archive(tmp_path / "a.db").export(tmp_path / "site")
    assert 'src="../../meetings/2025-07-08.mp3"' in content(tmp_path / "site")
    assert "1 recording outside its folder" in caplog.text
    open_archive(tmp_path / "a.db").export(tmp_path / "site", media="https://example.org/{stem}.ogg")
    assert 'src="https://example.org/2025-07-08.ogg"' in content(tmp_path / "site")


def test_the_command_wants_a_folder(allotments, tmp_path, run_paralign):
    assert "Name a folder" in run_paralign("export", allotments.path, "-o", tmp_path / "a.html").stderr
    assert run_paralign("export", allotments.path, "-o", tmp_path / "site").returncode == 0
    assert len(list((tmp_path / "site" / "pages").iterdir())) == 3
