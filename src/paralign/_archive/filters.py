"""Which sentences a search may quote: those of some speakers, days or documents."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np
from dateutil.relativedelta import relativedelta

from paralign._archive.keys import speaker_keys
from paralign._archive.store import SHIFT, Store
from paralign._arrays import Flags, Ints
from paralign._errors import ParalignError
from paralign._readers.api import check_unicode
from paralign._render.wording import counted

Names = str | Sequence[str]
Day = datetime.date | str | None

_PERIOD = re.compile(r"(\d{4})(?:-(\d\d?))?(?:-(\d\d?))?")
_LISTED = 8


@dataclass(frozen=True)
class Filters:
    """``since`` and ``until`` both count as inside."""

    speakers: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    since: datetime.date | None = None
    until: datetime.date | None = None

    @staticmethod
    def of(speaker: Names, document: Names, since: Day, until: Day) -> "Filters":
        first, last = since and _period("since", since)[0], until and _period("until", until)[1]
        if first and last and first > last:
            raise ParalignError(f"since is {first}, which is after until, {last}. Exchange the two.")
        return Filters(names("speaker", speaker), names("document", document), first or None, last or None)

    @property
    def settings(self) -> dict[str, object]:
        given = ((name, value) for name, value in vars(self).items() if value)
        return {name: list(value) if isinstance(value, tuple) else str(value) for name, value in given}


class Scope:
    """Filters, as they apply to one archive. ``notice`` says what a filter had to leave out."""

    def __init__(self, store: Store, filters: Filters) -> None:
        self.notice: str | None = None
        self._numbers = self._documents(store, filters) if filters.settings.keys() - {"speakers"} else None
        self._spoken = [_spoken_by(store, speaker) for speaker in filters.speakers]

    def allows(self, places: Ints) -> Flags:
        flags = (
            np.ones(len(places), bool) if self._numbers is None else np.isin(places >> SHIFT, self._numbers)
        )
        if self._spoken:
            found = [own[np.searchsorted(own, places) % len(own)] == places for own in self._spoken]
            flags &= np.any(found, axis=0)
        return flags

    def _documents(self, store: Store, filters: Filters) -> list[int]:
        documents = store.documents()
        if filters.documents:
            ids = {number: document.id for number, document in documents.items()}
            documents = {number: documents[number] for number in numbers_of(ids, filters.documents)}
        if not (filters.since or filters.until):
            return list(documents)
        if undated := sum(document.date is None for document in documents.values()):
            self.notice = f"Left out {counted(undated, 'document')} with no date."
        first, last = filters.since or datetime.date.min, filters.until or datetime.date.max
        return [n for n, document in documents.items() if document.date and first <= document.date <= last]


def numbers_of(ids: dict[int, str], wanted: Sequence[str]) -> list[int]:
    """The documents with these ids. What is no id may be a pattern, such as ``2024/*``."""
    numbers: list[int] = []
    for name in wanted:
        found = [n for n, id in ids.items() if id == name] or [n for n in ids if fnmatchcase(ids[n], name)]
        if not found:
            raise ParalignError(
                f"The archive has no document {name!r}. `paralign index ARCHIVE.db --list` shows the ids."
            )
        numbers += found
    return list(dict.fromkeys(numbers))


def names(option: str, given: Names) -> tuple[str, ...]:
    listed = tuple(given) if isinstance(given, list | tuple) else () if given is None else (given,)
    for name in listed:
        if not isinstance(name, str) or not name.strip():
            raise ParalignError(f"{option} is {name!r}; give some text, or a list of texts.")
        check_unicode(name, option)
    return tuple(map(str, listed))


def _spoken_by(store: Store, speaker: str) -> Ints:
    places = store.places(speaker_keys(speaker))
    if not len(places):
        known = [*dict.fromkeys(name for each in store.documents().values() for name in each.speakers)]
        some = f"Some who do: {', '.join(known[:_LISTED])}." if known else "Its texts name no speakers."
        raise ParalignError(f"Nobody called {speaker!r} speaks in the archive. {some}")
    return places


def _period(option: str, given: datetime.date | str) -> tuple[datetime.date, datetime.date]:
    """The first and the last day of a year, a month or a day."""
    if found := _PERIOD.fullmatch(f"{given:%Y-%m-%d}" if isinstance(given, datetime.date) else str(given)):
        year, month, day = found.groups()
        with suppress(ValueError):
            first = datetime.date(int(year), int(month or 1), int(day or 1))
            return first, first + relativedelta(month=int(month or 12), day=int(day or 31))
    raise ParalignError(
        f"{option} is {given!r}; give a year, month or day, as in 2024, 2024-03 or 2024-03-01."
    )
