"""Files are written whole or not at all."""

import errno
import os
import stat

import pytest

from paralign import ParalignError
from paralign._files import check_writable, write_whole


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "result.json"
    path.write_bytes(b"earlier")
    return path


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), ParalignError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_only_the_earlier_file(earlier, monkeypatch, failure, raised):
    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_whole(earlier, b"later")
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_bytes() == b"earlier"


def test_links_and_permissions_are_kept(earlier):
    earlier.chmod(0o600)
    link = earlier.with_name("link.json")
    link.symlink_to(earlier)
    write_whole(link, b"later")
    assert (link.is_symlink(), earlier.read_bytes(), stat.S_IMODE(earlier.stat().st_mode)) == (
        True,
        b"later",
        0o600,
    )


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"through")
        assert (reader.read(), pipe.is_fifo()) == (b"through", True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".", "is a folder"),
        ("missing/x", "does not exist"),
        ("result.json/x", "not a directory"),
        ("x" * 999, "long"),
    ],
    ids=["folder", "no folder", "under a file", "long name"],
)
def test_an_unwritable_path_is_explained(earlier, name, cause):
    with pytest.raises(ParalignError, match=cause):
        check_writable(earlier.parent / name)
