"""The moments of an archive that answer one query."""

import datetime

import msgspec

from paralign._results.base import Result
from paralign._results.claims import Probability


class Said(msgspec.Struct, frozen=True, omit_defaults=True):
    """A sentence, with its speaker where known."""

    text: str
    speaker: str | None = None


class Repeat(msgspec.Struct, frozen=True):
    """Another place with nearly the words of a hit: a document, and the index of a sentence."""

    id: str
    sentence: int


class Hit(msgspec.Struct, frozen=True, omit_defaults=True):
    """A moment: a half-open range of the sentences of the document ``id``, which ``context`` holds.

    ``sentence`` is the index of the one that answers best. ``text``, ``seconds``, ``speaker``, ``page`` and
    ``chapter`` are that sentence's, and ``note`` is what the document's notes say of it. ``score`` estimates
    the probability that a person would cite the moment for the query. ``matched`` has the words that match.
    """

    id: str
    start: int
    end: int
    score: Probability
    text: str
    sentence: int
    context: tuple[Said, ...]
    seconds: tuple[float, float] | None = None
    speaker: str | None = None
    page: int | None = None
    chapter: str | None = None
    note: str | None = None
    date: datetime.date | None = None
    recording: str | None = None
    matched: tuple[str, ...] = ()
    repeats: tuple[Repeat, ...] = ()


class Hits(Result, kw_only=True, tag="paralign.hits"):
    """A query and its hits, the best first. ``notice`` says why there are none, or which words none has."""

    query: str
    hits: list[Hit]
    notice: str | None = None

    def __repr__(self) -> str:
        return f"<Hits for {self.query!r}: {len(self.hits)}>"
