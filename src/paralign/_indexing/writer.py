"""Deciding what an archive has already, and putting each new document in place of what it replaces."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from paralign._archive.database import transaction
from paralign._archive.entries import ArchivedDocument, Entry
from paralign._archive.store import Stamp, Store
from paralign._files import real_path
from paralign._indexing.jobs import Made, Options, Origin, Outcome
from paralign._readers.files import label
from paralign._render.media import is_web_address, media_of


class Writer:
    """Paths are kept relative to the archive's folder, so that both can move together."""

    def __init__(self, store: Store, archive: Path, options: Options) -> None:
        self.store, self.folder, self.options = store, real_path(archive).parent, options

    def unchanged(self, origins: list[Origin], digest: str) -> list[str]:
        """The ids of what these sources became, if it is up to date. An option left out stays as it was."""
        with transaction(self.store.connection):
            held = self.store.stamps("origin", map(self._key, origins))
            is_same = all(
                x.digest == digest and self.options.digest in ("", x.options) for x in held.values()
            )
            return [self.store.document(number).id for number in held] if is_same else []

    def put(self, outcome: Outcome) -> list[tuple[list[str], bool]]:
        """For each result, its documents' ids and whether they replaced any.

        One transaction takes them all, since any one of them would make their sources seem up to date.
        """
        with transaction(self.store.connection, "IMMEDIATE"):
            return [self._put(made, outcome.digest) for made in outcome.made]

    def _put(self, made: Made, digest: str) -> tuple[list[str], bool]:
        origin, ids = made.origins[0], []
        old = {number: self.store.document(number) for number in self._replaced(made, digest)}
        for number in old:
            self.store.remove(number)
        source = self._relative(origin.path) if origin.path else None
        former = next((x for x in old.values() if x.source == source or origin.id is not None), None)
        for entry in made.entries:
            entry = self._named(entry, origin, former if len(made.entries) == 1 else None)
            entry = self._completed(entry, former).described(source=source)
            self.store.add(entry, Stamp(self._key(origin), digest, self.options.digest))
            ids.append(entry.document.id)
        for document in old.values() if origin.id is not None else ():
            if document.source != source:
                logging.getLogger("paralign").warning(
                    "The id %r was that of a document from %s, which is now replaced.",
                    *(document.id, document.source or "standard input"),
                )
        return ids, bool(old)

    def _replaced(self, made: Made, digest: str) -> set[int]:
        numbers = {*self.store.stamps("origin", map(self._key, made.origins))}
        if made.origins[0].id is not None:
            return numbers | {*self.store.stamps("id", (entry.document.id for entry in made.entries))}
        same = self.store.stamps("digest", [digest] if digest else [])
        sources = {n: self.store.document(n).source for n in same if same[n].origin.startswith("file:")}
        moved = {n for n, source in sources.items() if not (self.folder / (source or "")).exists()}
        return numbers | moved

    def _named(self, entry: Entry, origin: Origin, former: ArchivedDocument | None) -> Entry:
        """A file keeps the id that it has, and takes no other file's."""
        if origin.id is not None or origin.path is None:
            return entry
        ids = [former.id] if former else _longer(entry.document.id, origin.path)
        return entry.described(id=next(id for id in ids if not self.store.stamps("id", [id])))

    def _completed(self, entry: Entry, former: ArchivedDocument | None) -> Entry:
        """A date or a recording that the user once gave outlives a correction of the text."""
        document, pattern = entry.document, self.options.media
        recording = media_of(pattern, document.id) if pattern else document.recording
        if recording and not is_web_address(recording):
            recording = self._relative(Path(recording))
        return entry.described(
            date=document.date or (former and former.date),
            recording=recording or (former and former.recording),
        )

    def _key(self, origin: Origin) -> str:
        if origin.id is not None or origin.path is None:
            return f"id:{origin.id}"
        return f"file:{origin.line or 0}:{self._relative(origin.path)}"

    def _relative(self, path: Path) -> str:
        path = real_path(path.parent) / path.name
        with suppress(ValueError):  # They are on different drives.
            path = Path(os.path.relpath(path, self.folder))
        return label(path).replace(os.sep, "/")


def _longer(id: str, path: Path) -> Iterator[str]:
    """An id, then with more and more of its folders, then with a number."""
    yield id
    longer = id
    for folder in reversed(path.absolute().parts[1 : -1 - id.count("/")]):
        yield (longer := f"{label(Path(folder))}/{longer}")
    yield from (f"{id} ({number})" for number in count(2))
