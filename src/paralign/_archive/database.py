"""Opening an archive's SQLite file, and what its failures mean to the user.

The journal is SQLite's default, not a write-ahead log: an archive stays one file, which can be copied, and
searched on a read-only disk. Each document is one short transaction, for which a search waits.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from paralign._errors import ParalignError
from paralign._files import check_writable, note_input
from paralign._readers.files import label

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"PAln")
_PATIENCE = 120  # Seconds to wait for another process's transaction.
_ENDINGS = (".db", ".sqlite", ".sqlite3")

# A row of `blocks` or `words` has its document's number in the upper half of its id.
_TABLES = (
    """CREATE TABLE documents (
        number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL,
        digest TEXT NOT NULL, options TEXT NOT NULL, lang TEXT NOT NULL, sentences INTEGER NOT NULL,
        seconds REAL, speakers TEXT NOT NULL, date TEXT, recording TEXT, notes TEXT, source TEXT)""",
    "CREATE INDEX documents_by_origin ON documents (origin)",
    "CREATE INDEX documents_by_digest ON documents (digest)",
    """CREATE TABLE contents (
        number INTEGER PRIMARY KEY, part INTEGER NOT NULL, result BLOB NOT NULL, keys BLOB NOT NULL)""",
    "CREATE TABLE blocks (id INTEGER PRIMARY KEY, lines BLOB NOT NULL)",
    """CREATE VIRTUAL TABLE words USING fts5(
        keys, content='', columnsize=0, detail=none, tokenize="ascii tokenchars '_'")""",
    "CREATE VIRTUAL TABLE vocabulary USING fts5vocab(words, row)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


def is_archive_name(path: Path) -> bool:
    """Whether a file is meant as an archive: by its name, or by being a database."""
    if path.suffix.lower() in _ENDINGS:
        return True
    with suppress(OSError, sqlite3.Error):
        return path.is_file() and _header(path)[0] == _APPLICATION_ID
    return False


@contextmanager
def connected(path: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection to an archive of ours. Any other file is refused before SQLite could change it."""
    if create:
        check_writable(path)
    else:
        note_input(path)
    with _explained(label(path)):
        _check(path, create=create)
        with closing(_connect(path, "mode=rwc" if create else "mode=rw")) as connection:
            connection.execute("PRAGMA secure_delete = ON")
            if create:
                with transaction(connection, "IMMEDIATE"):
                    if connection.execute("PRAGMA user_version").fetchone() == (0,):
                        for statement in _TABLES:
                            connection.execute(statement)
            yield connection


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str = "DEFERRED") -> Iterator[None]:
    """All that happens inside sees one state of the archive, and is kept whole or not at all."""
    connection.execute(f"BEGIN {kind}")
    with connection:
        yield


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", _PATIENCE, isolation_level=None, uri=True)


def _header(path: Path) -> tuple[int, int]:
    """Whose file it is, and its version. Reading it with ``open`` would drop this process's locks on it."""
    with closing(_connect(path, "immutable=1")) as connection:
        connection.execute("PRAGMA writable_schema = ON")  # Or a commit under way would pass for damage.
        [owner], [version] = (
            connection.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
        )
    return owner, version


def _check(path: Path, *, create: bool) -> None:
    name = label(path)
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        if create:
            return
        raise ParalignError(f"There is no archive {name}. Make one with `paralign index FOLDER -o {name}`.")
    owner, version = _header(path) if path.is_file() else (0, 0)
    if owner != _APPLICATION_ID:
        raise _foreign(name)
    if version > VERSION:
        raise ParalignError(
            f"{name} is an archive of version {version}, and this release of paralign reads up to version "
            f"{VERSION}. It was left untouched. Upgrade paralign."
        )


def _foreign(name: str) -> ParalignError:
    return ParalignError(
        f"{name} is not an archive of paralign's, and was left untouched. Name one that `paralign index` "
        "made, or a new file."
    )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    damaged = f"{name} is damaged ({{}}). Restore a copy, or index its sources into a new file."
    try:
        yield
    except (zlib.error, msgspec.DecodeError) as error:
        raise ParalignError(damaged.format(error)) from error
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                raise _foreign(name) from error
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                way_out = "Every finished document is whole. Make room on the disk, and run this again."
            case sqlite3.SQLITE_BUSY:
                way_out = "Another program holds it. Try again when that is done."
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                way_out = "Check the permissions of the file and of its folder."
            case _ if "fts5" in str(error) and "module" in str(error):
                way_out = "Use a Python whose SQLite was built with FTS5."
            case _:
                raise ParalignError(damaged.format(error)) from error
        raise ParalignError(f"Cannot use {name}: {error}. {way_out}") from error
