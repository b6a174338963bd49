"""Writing files whole or not at all."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from paralign._errors import ParalignError


def check_writable(path: Path) -> None:
    """Raise now, rather than after the work, if the file cannot be written."""
    with write_errors(path):
        if path.is_dir():
            raise ParalignError(f"Cannot write {path}: it is a folder. Name a file in it.")
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
        if not is_stream(path):
            probe = _scratch_beside(path)
            probe.touch(exist_ok=False)
            probe.unlink()


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a failure at any point leaves its earlier content in place."""
    check_writable(path)
    with write_errors(path):
        if is_stream(path):
            path.write_bytes(data)
            return
        scratch = _scratch_beside(path)
        try:
            scratch.write_bytes(data)
            put_in_place(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)


def write_stdout(data: bytes) -> None:
    """Write to standard output as it is, whatever the terminal's encoding."""
    with write_errors("standard output"):
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def put_in_place(finished: Path, path: Path) -> None:
    """Let a finished file take the place of ``path`` in one step, keeping its links and permissions."""
    with finished.open("ab") as file:
        os.fsync(file.fileno())
    with suppress(OSError):  # There is no earlier file, or the file system has no permissions.
        shutil.copymode(path, finished)
    finished.replace(real_path(path))


def is_stream(path: Path) -> bool:
    """Is this a device or a pipe, which can be neither replaced nor read twice?"""
    with suppress(OSError):
        return path.is_char_device() or path.is_fifo()
    return False


def is_same_file(a: Path, b: Path) -> bool:
    """Are these two names for one existing, regular file?"""
    with suppress(OSError):
        return a.is_file() and a.samefile(b)
    return False


def real_path(path: Path) -> Path:
    """The file behind any symbolic links."""
    return Path(os.path.realpath(path))


@contextmanager
def write_errors(path: Path | str) -> Iterator[None]:
    """Turn a failure to write into a message for the user."""
    try:
        yield
    except BrokenPipeError:
        raise
    except FileNotFoundError as error:
        raise ParalignError(f"Cannot write {path}: its folder does not exist. Create it first.") from error
    except OSError as error:
        no_room = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        way_out = "Make room, or choose another place." if no_room else "Choose another place."
        raise ParalignError(f"Cannot write {path}: {str(error.strerror).lower()}. {way_out}") from error


def _scratch_beside(path: Path) -> Path:
    return real_path(path).with_name(f".paralign-{secrets.token_hex(6)}.tmp")
