"""The documents of an archive, for people and for programs."""

from collections.abc import Sequence

import msgspec

from paralign._archive.entries import ArchivedDocument
from paralign._errors import ParalignError
from paralign._render.cells import Cell, Table
from paralign._render.spreadsheets import delimited
from paralign._render.wording import clock, counted, dotted, one_line

_FORMATS = ("text", "json", "csv", "tsv")


def check_format(format: str) -> None:
    if format not in _FORMATS:
        raise ParalignError(f"The list has no format {format!r}. Use one of {', '.join(_FORMATS)}.")


def listing(documents: Sequence[ArchivedDocument], format: str) -> str:
    if format == "json":
        return msgspec.json.Encoder().encode_lines(documents).decode()
    if format == "text":
        lines = [f"{each.date or 'no date'!s:<10}  {one_line(each.id)} · {facts(each)}" for each in documents]
        return "".join(f"{line}\n" for line in [*lines, tally(documents)])
    records = (msgspec.to_builtins(each) | {"speakers": ", ".join(each.speakers)} for each in documents)
    rows: list[tuple[Cell, ...]] = [tuple(record.values()) for record in records]
    return delimited(Table(ArchivedDocument.__struct_fields__, rows), format)


def facts(document: ArchivedDocument) -> str:
    """Its length, and what it has."""
    length = clock(document.seconds) if document.seconds else counted(document.sentences, "sentence")
    voices = counted(len(document.speakers), "speaker") if document.speakers else None
    return dotted([length, voices, document.notes and "notes", document.recording and "recording"])


def tally(documents: Sequence[ArchivedDocument]) -> str:
    sentences = sum(document.sentences for document in documents)
    return dotted([counted(len(documents), "document"), counted(sentences, "sentence")])
