"""The ``open_archive`` function, and what can be done with an archive."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paralign._archive.database import connected, transaction
from paralign._archive.entries import ArchivedDocument
from paralign._archive.filters import Day, Filters, Names, names, numbers_of
from paralign._archive.store import Store
from paralign._checks import flag, whole_number
from paralign._errors import ParalignError
from paralign._files import guarded
from paralign._limits import check_sentence_length
from paralign._readers.api import check_unicode
from paralign._results.hits import Hits


class Archive:
    """Texts that ``index`` has put in one file. It holds nothing open, so threads may share it."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        with self._store():
            pass

    def search(
        self,
        query: str,
        *,
        top: int = 10,
        speaker: Names = (),
        document: Names = (),
        since: Day = None,
        until: Day = None,
        verify: bool = False,
    ) -> Hits:
        """The moments that best answer a query.

        Args:
            query: A question or some words. It is only ever text: no sign in it is an operator.
            top: The most hits.
            speaker: Quote only these speakers. Part of a name will do.
            document: Search only the documents with these ids, or patterns such as ``2024/*``.
            since: Search only documents from this day on. A string may be a year or a month too.
            until: Search only documents up to the end of this day, month or year.
            verify: Rerank with a small cross-encoder, which is downloaded once. It knows English.

        Raises:
            ParalignError: A filter names no speaker or document of the archive, or no date.
        """
        from paralign._archive.search import search
        from paralign._encoders import check_verify

        if not isinstance(query, str):
            raise ParalignError(f"The query is {query!r}; give one string of text.")
        check_unicode(query, "The query")
        check_sentence_length(len(query), "The query")
        filters, top = Filters.of(speaker, document, since, until), whole_number("top", top)
        if flag("verify", verify):
            check_verify()
        with self._store() as store, transaction(store.connection):
            return search(store, query, filters, top, verify=bool(verify))

    def documents(self) -> list[ArchivedDocument]:
        """What it holds, in order of date and then of id."""
        with self._store() as store:
            return list(store.documents().values())

    def remove(self, document: Names) -> list[str]:
        """Erase the documents with these ids or patterns, and return their ids. All go, or none."""
        wanted = names("document", document)
        with self._store() as store, transaction(store.connection, "IMMEDIATE"):
            ids = {number: each.id for number, each in store.documents().items()}
            numbers = numbers_of(ids, wanted)
            for number in numbers:
                store.remove(number)
            store.purge()
        return [ids[number] for number in numbers]

    @guarded()
    def export(self, folder: str | Path, *, media: str | None = None) -> None:
        """Write a static site: the list of documents, a page for each, and a search across them.

        ``media`` stands in for the documents' own recordings, as it does in ``index``.
        """
        from paralign._archive.site import write_site

        with self._store() as store:
            write_site(store, self.path, Path(folder), media)

    @contextmanager
    def _store(self) -> Iterator[Store]:
        with connected(self.path) as connection:
            yield Store(connection)

    def __repr__(self) -> str:
        return f"<Archive {str(self.path)!r}>"


def open_archive(path: str | Path) -> Archive:
    """An archive that ``index`` made.

    Raises:
        ParalignError: There is none, the file is something else, or a newer release made it.
    """
    return Archive(path)
