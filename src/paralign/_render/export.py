"""Which formats suit which results, and the way from a result to a string or a file.

Each writer is imported when first used, so that saving JSON loads no template engine.
"""

import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from paralign._errors import ParalignError
from paralign._files import guarded, note_input, write_stdout, write_whole
from paralign._render.media import Media, check_media, media_for
from paralign._results.alignment import Alignment, Citations, Segmentation
from paralign._results.base import Result
from paralign._results.model import Model
from paralign._results.pairs import Pairs
from paralign._results.saved import RESULT_TYPES, kind_of, readable_json
from paralign._results.templates import Templates


class _Format(NamedTuple):
    writer: str
    extensions: tuple[str, ...]
    types: tuple[type[Result], ...]


_TEXTS = (Alignment, Segmentation)
_LATTICES = (Templates, Model)
_HERE = Path("-")  # Standard output is taken to go to a file in the working folder.
_TABLES = ("csv", "tsv", "claims", "topics", "groups")
_FORMATS = {  # A name that ends in .json or .csv has always meant those, so later kinds of them go by name.
    "text": _Format("_render.text:plain_text", (".txt",), RESULT_TYPES),
    "json": _Format("_results.saved:json_line", (".json", ".jsonl", ".ndjson"), RESULT_TYPES),
    "html": _Format("_render.pages.page:page_html", (".html", ".htm"), RESULT_TYPES),
    "csv": _Format("_render.spreadsheets:csv_text", (".csv",), RESULT_TYPES),
    "tsv": _Format("_render.spreadsheets:tsv_text", (".tsv",), RESULT_TYPES),
    "claims": _Format("_render.spreadsheets:claims_csv", (), (Alignment, Citations)),
    "topics": _Format("_render.spreadsheets:topics_csv", (), (Alignment,)),
    "groups": _Format("_render.spreadsheets:groups_csv", (), (Pairs,)),
    "tmx": _Format("_render.bitext:tmx_text", (".tmx",), (Pairs,)),
    "moses": _Format("_render.bitext:write_lines", (), (Pairs,)),  # It writes two files itself.
    "md": _Format("_render.markdown.document:markdown_text", (".md", ".markdown"), RESULT_TYPES),
    "vtt": _Format("_render.chapters:webvtt_text", (".vtt",), _TEXTS),
    "chapters": _Format("_render.chapters:chapter_list", (".chapters.txt", ".chapters"), _TEXTS),
    "podcast": _Format("_render.chapters:podcast_json", (), _TEXTS),
    "ffmetadata": _Format("_render.chapters:ffmetadata_text", (".ffmetadata", ".ffmeta"), _TEXTS),
    "dot": _Format("_render.dot:dot_text", (".dot", ".gv"), _LATTICES),
    "svg": _Format("_render.svg:svg_text", (".svg",), _LATTICES),
    "schema": _Format("_results.schemas:schema_text", (), RESULT_TYPES),
}


def choose_format(
    path: Path | None,
    format: str | None,
    result_type: type[Result] | None,
    media: str | Path | None = None,
    pictures: Path | None = None,
) -> str:
    """The given format, or else the one for this file or for standard output, checked before any work."""
    format = format or ("text" if path is None else _format_of(path, result_type))
    _check_format(format, result_type)
    if format == "moses" and path is None:
        raise ParalignError("The format moses is two files. Name them with -o, without their endings.")
    check_media(media, {"html": path, "md": path or _HERE}.get(format))
    if pictures is not None and (format != "html" or path is None):
        raise ParalignError(f"Only a page can show the pictures of {pictures}. Write one with -o PAGE.html.")
    for referred in filter(None, (media, pictures)):
        note_input(referred)
    return format


def _check_format(format: str, result_type: type[Result] | None) -> None:
    """Refuse a format that is unknown, or that cannot hold this type of result."""
    suitable = _suitable(result_type)
    if format not in suitable:
        raise ParalignError(
            f"{_refusal(repr(format), format, result_type)} Use one of {', '.join(suitable)}."
        )


def _format_of(path: Path, result_type: type[Result] | None) -> str:
    """The format that a file's extension names. Refuses one that cannot hold this type of result."""
    name = "." + path.name.lower()
    endings = {ending: format for format, entry in _FORMATS.items() for ending in entry.extensions}
    format = endings.get(max(filter(name.endswith, endings), key=len, default=""), "")
    suitable = _suitable(result_type)
    if format not in suitable:
        choices = ", ".join(ending for entry in suitable.values() for ending in entry.extensions[:1])
        cause = _refusal(path.suffix, format, result_type) if path.suffix else "It has no extension."
        raise ParalignError(f"Cannot write {path}. {cause} End the name with one of {choices}.")
    return format


def _suitable(result_type: type[Result] | None) -> dict[str, _Format]:
    if result_type is None:
        return _FORMATS
    return {format: entry for format, entry in _FORMATS.items() if result_type in entry.types}


def _refusal(asked: str, format: str, result_type: type[Result] | None) -> str:
    if result_type is None or format not in _FORMATS:
        return f"There is no format {asked}."
    kinds = " and ".join(map(kind_of, _FORMATS[format].types))
    return f"The format {asked} suits only {kinds} results, not {kind_of(result_type)} results."


def render(result: Result, format: str, media: Media | None = None, pictures: Path | None = None) -> str:
    """A result in the named format, with its final line end. ``choose_format`` checks the extras."""
    _check_format(format, type(result))
    extras = {name: value for name, value in {"media": media, "pictures": pictures}.items() if value}
    text: str = resolve_name(f"paralign.{_FORMATS[format].writer}")(result, **extras)
    return text


@guarded()
def save(
    result: Result,
    path: Path,
    *,
    format: str | None = None,
    media: str | Path | None = None,
    pictures: Path | None = None,
) -> None:
    """Write a result, whole or not at all, in the given format or else the one that the extension names."""
    format = choose_format(path, format, type(result), media, pictures)
    if format == "moses":
        resolve_name(f"paralign.{_FORMATS[format].writer}")(path, result)
        return
    if format == "json" and path.suffix.lower() == ".json":
        text = readable_json(result)
    else:
        text = render(result, format, media_for(path, media) if media else None, pictures)
    write_text(path, text, format)


def write_text(path: Path, text: str, format: str) -> None:
    """Write UTF-8. A table gets a byte order mark, without which Excel guesses another encoding."""
    write_whole(path, text.encode("utf-8-sig" if format in _TABLES else "utf-8"))


def show(result: Result, format: str | None = None, media: str | Path | None = None) -> None:
    """Write a result to standard output, as wrapped and coloured text if that is a terminal."""
    if format in (None, "text") and sys.stdout.isatty():
        from paralign._render.terminal import print_lines
        from paralign._render.text import lines

        print_lines(lines(result))
    else:
        write_stdout(render(result, format or "text", media_for(_HERE, media) if media else None).encode())
