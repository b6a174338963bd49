"""Articles as JSON, tables and dictionaries give them, before sentences and dates are read."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from paralign._errors import ParalignError
from paralign._limits import check_sentence_length, parse_json
from paralign._readers.api import check_unicode

Label = str | int | float | None

_MISSING = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown", "\\n"}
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
    id: Label = None
    group: Label = None
    date: Label = None


def line_records(text: str, name: str) -> Iterator[Record]:
    """A record for each line of JSON Lines that isn't blank."""
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            place = f"{name}, line {number}"
            yield _record(parse_json(line, place, _Fields), place)


def array_records(text: str, name: str) -> Iterator[Record]:
    """A record for each item of a JSON array."""
    return mapping_records(parse_json(text, name, list[Any]), name)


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
    check_unicode(content if isinstance(content, str) else "\n".join(content), place)
    for sentence in fields.sentences or ():
        check_sentence_length(len(sentence), f"{place}: a sentence")
    return labelled(place, content, fields.id, fields.group, fields.date)


def labelled(place: str, content: str | list[str], id: Label, group: Label, date: Label) -> Record:
    """A record with its labels tidied. Groups that differ only in case or width are one group."""
    group = _tidy(group)
    return Record(
        place, content, _tidy(id), group and unicodedata.normalize("NFKC", group).casefold(), _tidy(date)
    )


def _tidy(label: Label) -> str | None:
    """Data frames turn 12 into 12.0 in a column with gaps, and have many spellings for a gap."""
    text = re.sub(r"^(\d+)\.0$", r"\1", str(label).strip())
    return None if text.lower() in _MISSING else text


def split_lines(text: str) -> list[str]:
    """The lines of a text. Unlike ``str.splitlines``, it leaves form feeds and U+2028 inside their line."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
