"""What is read from an archive and written to it. Users' text only ever reaches SQL as a parameter."""

import datetime
import json
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from paralign._archive.entries import BLOCK, ArchivedDocument, Entry, Line, Texts, packed, unpacked
from paralign._arrays import Ints
from paralign._results.saved import from_json

SHIFT = 32  # A sentence's place is its document's number, shifted by this, plus its index.
_FIELDS = ", ".join(ArchivedDocument.__struct_fields__)


class Stamp(NamedTuple):
    """``origin`` says which later source replaces a document. The hashes say whether that differs."""

    origin: str
    digest: str
    options: str


def split_place(place: int) -> tuple[int, int]:
    """A document's number, and the index of a sentence in it."""
    return divmod(int(place), 1 << SHIFT)


class Store:
    """The caller holds the transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def documents(self) -> dict[int, ArchivedDocument]:
        """By number, in order of date and then of id. Those without a date come last."""
        return self._documents("ORDER BY date IS NULL, date, id")

    def document(self, number: int) -> ArchivedDocument:
        return self._documents("WHERE number = ?", number)[number]

    def _documents(self, clause: str, *values: object) -> dict[int, ArchivedDocument]:
        rows = self.connection.execute(f"SELECT number, {_FIELDS} FROM documents {clause}", values)
        return {
            number: ArchivedDocument(
                id,
                lang,
                size,
                seconds,
                tuple(json.loads(speakers)),
                datetime.date.fromisoformat(date) if date else None,
                *rest,
            )
            for number, id, lang, size, seconds, speakers, date, *rest in rows
        }

    def sizes(self) -> dict[str, dict[int, int]]:
        """For each language, the sentences in each of its documents."""
        sizes: dict[str, dict[int, int]] = {}
        for lang, number, size in self.connection.execute("SELECT lang, number, sentences FROM documents"):
            sizes.setdefault(lang, {})[number] = size
        return sizes

    def result(self, number: int) -> tuple[Texts, int]:
        """The result that a document is a part of, and which part."""
        query = "SELECT result, part, id FROM contents JOIN documents USING (number) WHERE number = ?"
        data, part, id = self.connection.execute(query, [number]).fetchone()
        result = from_json(zlib.decompress(data).decode(), f"The archive's document {id}")
        assert isinstance(result, Texts)
        return result, part

    def block(self, number: int, index: int) -> list[Line]:
        """The sentences from ``index * BLOCK``; none beyond the end."""
        query = "SELECT lines FROM blocks WHERE id = ?"
        row = self.connection.execute(query, [(number << SHIFT) + index * BLOCK]).fetchone()
        return unpacked(row[0], list[Line]) if row else []

    def count(self, key: str) -> int:
        """How many sentences have a key."""
        row = self.connection.execute("SELECT doc FROM vocabulary WHERE term = ?", [key]).fetchone()
        return int(row[0]) if row else 0

    def keys_from(self, start: str) -> dict[str, int]:
        """The keys that start so, each with its count."""
        query = "SELECT term, doc FROM vocabulary WHERE term >= ? AND term < ?"
        return dict(self.connection.execute(query, [start, start + chr(sys.maxunicode)]))

    def places(self, keys: Sequence[str]) -> Ints:
        """The sentences that have all these keys, in order. No key holds a quotation mark."""
        query = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
        [listed] = self.connection.execute(query, [" ".join(f'"{key}"' for key in keys)]).fetchone()
        return np.sort(np.fromstring(listed or "", np.int64, sep=","), kind="stable")

    def stamps(self, column: Literal["id", "origin", "digest"], values: Iterable[str]) -> dict[int, Stamp]:
        """Those of the documents with one of these values, by number."""
        query = f"SELECT number, origin, digest, options FROM documents WHERE {column} = ?"
        rows = (row for value in values for row in self.connection.execute(query, [value]))
        return {number: Stamp(*stamp) for number, *stamp in rows}

    def add(self, entry: Entry, stamp: Stamp) -> None:
        document, run = entry.document, self.connection.execute
        values = {name: getattr(document, name) for name in document.__struct_fields__} | {
            "speakers": json.dumps(document.speakers, ensure_ascii=False),
            "date": document.date and document.date.isoformat(),
        }
        marks = ", ".join("?" * len(values))
        inserted = run(
            f"INSERT INTO documents (origin, digest, options, {_FIELDS}) VALUES (?, ?, ?, {marks})",
            [*stamp, *values.values()],
        )
        number = inserted.lastrowid or 0
        run(
            "INSERT INTO contents VALUES (?, ?, ?, ?)", [number, entry.part, entry.result, packed(entry.keys)]
        )
        first = number << SHIFT
        blocks = ((first + index * BLOCK, block) for index, block in enumerate(entry.blocks))
        self.connection.executemany("INSERT INTO blocks VALUES (?, ?)", blocks)
        self.connection.executemany(
            "INSERT INTO words (rowid, keys) VALUES (?, ?)", enumerate(entry.keys, first)
        )

    def remove(self, number: int) -> None:
        """The index keeps no text, so it has to be told each sentence's keys again."""
        run, first = self.connection.execute, number << SHIFT
        [keys] = run("SELECT keys FROM contents WHERE number = ?", [number]).fetchone()
        self.connection.executemany(
            "INSERT INTO words (words, rowid, keys) VALUES ('delete', ?, ?)",
            enumerate(unpacked(keys, list[str]), first),
        )
        run("DELETE FROM blocks WHERE id >= ? AND id < ?", [first, first + (1 << SHIFT)])
        run("DELETE FROM contents WHERE number = ?", [number])
        run("DELETE FROM documents WHERE number = ?", [number])

    def purge(self) -> None:
        """Rewrite the index, which until then still holds the words of removed documents."""
        self.connection.execute("INSERT INTO words (words) VALUES ('optimize')")
