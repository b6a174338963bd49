"""Articles as JSON Lines, tables and dictionaries give them, before sentences and dates are read."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from paralign._errors import ParalignError
from paralign._limits import check_sentence_length, parse_json

_EXPECTED = 'An article is {"text": "…"} or {"sentences": ["…"]}, with "id", "group" and "date" if known.'


class Record(NamedTuple):
    """One article, and the place that an error about it names. ``content`` is a text or its sentences."""

    place: str
    content: str | list[str]
    id: str | None = None
    group: str | None = None
    date: str | None = None


class _Fields(msgspec.Struct):
    sentences: list[str] | None = None
    text: str | None = None
    id: str | int | None = None
    group: str | int | None = None
    date: str | int | None = None


def line_records(text: str, name: str) -> Iterator[Record]:
    """A record for each line of JSON Lines that isn't blank."""
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            place = f"{name}, line {number}"
            yield _record(parse_json(line, place, _Fields), place)


def mapping_records(articles: Iterable[Mapping[str, Any]], name: str) -> Iterator[Record]:
    """A record for each dictionary, whose date may also be a ``datetime.date``."""
    for number, article in enumerate(articles):
        place = f"{name}, item {number}"
        if isinstance(article, Mapping) and isinstance(article.get("date"), datetime.date):
            article = {**article, "date": article["date"].isoformat()}
        try:
            yield _record(msgspec.convert(article, _Fields), place)
        except msgspec.ValidationError as error:
            raise ParalignError(f"{place}: {error}. {_EXPECTED}") from None


def _record(fields: _Fields, place: str) -> Record:
    content = fields.text if fields.sentences is None else fields.sentences
    if content is None:
        raise ParalignError(f'{place}: there is no "text" and no "sentences". {_EXPECTED}')
    for sentence in fields.sentences or ():
        check_sentence_length(len(sentence), f"{place}: a sentence")
    return Record(place, content, label(fields.id), label(fields.group), label(fields.date))


def label(value: str | int | None) -> str | None:
    """An id, group or date without the space around it; ``None`` if nothing is left."""
    return None if value is None else str(value).strip() or None


def split_lines(text: str) -> list[str]:
    """The lines of a text. Unlike ``str.splitlines``, it leaves form feeds and U+2028 inside their line."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
