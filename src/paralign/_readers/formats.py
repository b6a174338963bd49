"""Which reader a file or a string goes to: by what it holds where that is evident, else by its extension."""

import logging
import re
from dataclasses import replace
from pathlib import Path

from paralign._errors import ParalignError
from paralign._readers import plain
from paralign._readers.draft import Draft
from paralign._readers.encodings import decode
from paralign._readers.files import label, read_bytes
from paralign._readers.selection import selected
from paralign._readers.speech.checks import check_speech, locate
from paralign._readers.speech.loops import looped
from paralign._readers.speech.transcript import as_transcript
from paralign._text.document import Document
from paralign._text.language import detect_language

_log = logging.getLogger("paralign")

_EXTENSIONS = {
    "text": ".txt .text",
    "Markdown": ".md .markdown .mdown .mkd .qmd .rmd",
    "HTML": ".html .htm .xhtml",
    "captions": ".srt .vtt .webvtt .sbv",
    "timed text": ".ttml .dfxp .srv1 .srv2 .srv3 .ytt",
    "JSON": ".json .json3 .jsonl .ndjson",
    "table": ".csv .tsv",
    "binary": ".pdf .docx .docm .dotx .dotm .pptx .pptm .ppsx .ppsm .potx .potm",
}
_FORMAT_OF = {suffix: name for name, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}
TEXT_ENDINGS = frozenset(_FORMAT_OF)
RECORDING_ENDINGS = ".mp3 .m4a .m4b .aac .wav .flac .ogg .opus .mp4 .m4v .mov .mkv .webm"
_TABLE_ADVICE = (
    "is a table or a collection, not one text. Save the text on its own, or use --batch for JSON Lines"
)
_ADVICE = {
    "is in a format that cannot be read. Save it as DOCX, PPTX, PDF or text": (
        ".doc .ppt .rtf .odt .odp .pages .key .epub"
    ),
    "holds captions in another format. Convert them to SRT or WebVTT": ".ass .ssa .smi .scc .stl",
    _TABLE_ADVICE: ".xls .xlsx .ods",
    "is a recording, not text. Transcribe it first, with a tool such as Whisper": RECORDING_ENDINGS,
    "is a database, not one text. An archive is for search, cite and export": ".db .sqlite",
}
_ADVICE_FOR = {suffix: advice for advice, suffixes in _ADVICE.items() for suffix in suffixes.split()}

_CAPTIONS = re.compile(
    r"\s*(?:WEBVTT\b|(?:\d+\s+)?-?(?:\d+:)?\d+:\d+[,.]\d+(?: *--> *|,(?=\d+:))[\d:,.]+[ \t]*[\r\n])"
)
_TIMED_TEXT = re.compile(r"\s*(?:<[?!][^<>]*>\s*){0,9}<(?:(?:\w+:)?tt\s|timedtext\b|transcript>\s*<text)")
_TABLE = re.compile(r"(?:speaker[,\t])?start[,\t]end[,\t](?:speaker[,\t])?text\s", re.IGNORECASE)
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*){0,2}\{\s*"')
_CHARSET = re.compile(rb"""<meta[^<>]*charset=["']?([\w-]+)""", re.IGNORECASE)
_FILE_NAME = re.compile(r"(?:[^\s.]+ ){0,3}\S{1,200}(\.[a-z]+)", re.IGNORECASE)


def examine(
    path: Path, name: str | None, lang: str | None, encoding: str | None, speaker_notes: bool = False
) -> tuple[Document, Draft]:
    """The document in a file, and the draft that says how it was read."""
    where, suffix = label(path), path.suffix.lower()
    if suffix in _ADVICE_FOR and path.is_file():
        raise ParalignError(f"{where} {_ADVICE_FOR[suffix]}.")
    data = read_bytes(path)
    draft = _parse_binary(data, suffix, where, speaker_notes)
    if draft is None:
        named = _FORMAT_OF.get(suffix, "text")
        declared = _declared_charset(data) if named == "HTML" else None
        text = (not encoding and _with_cut_characters(data)) or decode(data, encoding or declared, where)
        draft = _parse_text(text, _evident_format(text, named), where)
    return _document(draft, name or Path(where).name, where, lang), draft


def examine_string(text: str, name: str, lang: str | None) -> tuple[Document, Draft]:
    """The document in a string, and its draft."""
    file_name = _FILE_NAME.fullmatch(text)
    if file_name and file_name[1].lower() in _FORMAT_OF | _ADVICE_FOR:
        _log.warning("A str is read as text. To read the file %s, pass Path(%r).", text, text)
    draft = _parse_text(text, "captions" if _CAPTIONS.match(text) else "text", name)
    return _document(draft, name, name, lang), draft


def _parse_binary(data: bytes, suffix: str, where: str, speaker_notes: bool) -> Draft | None:
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from paralign._readers.pdf import flow

        return as_transcript(replace(flow.parse(data, where), format="PDF"), where)
    if data.startswith(b"PK\x03\x04"):
        from paralign._readers import office

        draft = office.parse(data, where, speaker_notes=speaker_notes)
        return as_transcript(draft, where) if draft.format == "DOCX" else draft
    if data.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise ParalignError(
            f"{where} is in an older Office format, or has a password. Save it as DOCX or PPTX, without one."
        )
    if _FORMAT_OF.get(suffix) == "binary":
        raise ParalignError(
            f"{where} is not a {suffix[1:].upper()} file, or is damaged. "
            "Export it again, or correct its extension."
        )
    return None


def _declared_charset(data: bytes) -> str | None:
    """A page's own word on its encoding, unless the bytes show that it was since saved as Unicode."""
    declared = _CHARSET.search(data, 0, 4096)
    try:
        data.decode()
    except UnicodeDecodeError:
        name = declared[1].decode().lower() if declared else "utf-8"
        # Browsers read these two as their supersets.
        return (
            None if name.startswith("utf") else {"iso-8859-1": "cp1252", "gb2312": "gb18030"}.get(name, name)
        )
    return None


def _with_cut_characters(data: bytes) -> str | None:
    """whisper.cpp cuts characters in two between tokens, so its JSON is UTF-8 but for those."""
    if not (data.lstrip().startswith(b"{") and b'"transcription"' in data and b'"offsets"' in data):
        return None
    text = data.decode(errors="replace")
    return None if text.replace("\ufffd", "").isascii() else text


def _evident_format(text: str, named: str) -> str:
    evident = {
        "captions": _CAPTIONS,
        "HTML": _HTML,
        "timed text": _TIMED_TEXT,
        "JSON": _JSON,
        "table": _TABLE,
    }
    return next((format for format, opening in evident.items() if opening.match(text)), named)


def _parse_text(text: str, format: str, where: str) -> Draft:
    if not text or text.isspace():
        raise ParalignError(f"{where} is empty; give some text.")
    if format in ("text", "Markdown", "HTML"):
        return as_transcript(replace(_parse_prose(text, format, where), format=format), where)
    if format == "captions":
        return _parse_captions(text, where)
    if format == "timed text":
        from paralign._readers.speech import timed_text

        return timed_text.parse(text, where)
    from paralign._readers.speech import records

    draft = records.parse_records(text, where) if format == "JSON" else records.parse_table(text, where)
    if draft is None:
        raise ParalignError(
            f'{where} {_TABLE_ADVICE}. A transcript needs columns such as "start" and "text".'
        )
    return replace(draft, format=format)


def _parse_prose(text: str, format: str, where: str) -> Draft:
    if format == "HTML":
        from paralign._readers import html

        return html.parse(text, where)
    if format == "Markdown":
        from paralign._readers import markdown

        return markdown.parse(text, where)
    return plain.parse(text)


def _parse_captions(text: str, where: str) -> Draft:
    """A transcriber's log is often saved under the name of captions."""
    from paralign._readers.speech import captions

    if not captions.has_cues(text) and (draft := _parse_text(text, "text", where)).layout:
        return draft
    return captions.parse(text, where)


def _document(draft: Draft, name: str, where: str, lang: str | None) -> Document:
    lang = lang or detect_language(draft.prose)
    sentences, blocks = draft.split(lang)
    if not sentences:
        raise ParalignError(f"{where} has no words to read; give a text with at least one sentence.")
    document = Document(name, draft.text, tuple(sentences), lang, tuple(blocks))
    texts = document.sentence_texts
    if any(origin.seconds or origin.speaker for origin in draft.origins):
        check_speech(draft, where)
    elif draft.format == "text":  # Prose may repeat itself too, but a transcriber does so line by line.
        ends_line = (draft.text[sentence.end : sentence.end + 1] in "\r\n" for sentence in sentences)
        texts = [text * ends for text, ends in zip(texts, ends_line, strict=True)]
    else:
        return document
    repeats = looped(texts, sentences, lambda number: locate(draft, sentences[number].start, where))
    if not repeats:
        return document
    return selected(document, [n for n in range(len(texts)) if n not in repeats], keep_text=not draft.origins)
