"""Bytes to text: an encoding is given, marked, evident, or guessed aloud."""

import codecs
import logging
import re
from contextlib import suppress

from paralign._errors import ParalignError

_log = logging.getLogger("paralign")

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SAMPLE = 1 << 16
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
# Letters of other code pages come out of Windows-1252 as symbols in the middle of words.
_SYMBOL_IN_WORD = re.compile(r"[a-zà-ÿ][¹³¥£¿¾¼±¶¤¦¨¯¸ˆ˜ƒ†‡‰Ÿ][a-zà-ÿ]")


def decode(data: bytes, encoding: str | None, where: str) -> str:
    """The text in ``data``. A guess is logged as a warning, and what cannot be guessed safely is refused."""
    if encoding:
        check_encoding(encoding)
        _warn_if_utf8(data, encoding, where)
    encoding = encoding or next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    text = _decode_as(data, encoding, where) if encoding else _guess(data, where)
    if _has_many_controls(text[:_SAMPLE]):
        raise _binary(where, encoding)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ParalignError(
            f"{where}, line {line}: a NUL character, so the file is binary or damaged. "
            "If it is text, remove that character."
        )
    return text.removeprefix("\ufeff")


def check_encoding(encoding: str) -> None:
    """Refuse what is not the name of a text encoding."""
    try:
        "text".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise ParalignError(
            f"Unknown encoding {encoding!r}; use a name such as utf-8, utf-16, cp1252 or gb18030."
        ) from None


def _warn_if_utf8(data: bytes, encoding: str, where: str) -> None:
    """One ``--encoding`` serves all the files of a command, and may not suit them all."""
    with suppress(UnicodeError):
        if not data.isascii() and not codecs.lookup(encoding).name.startswith("utf") and data.decode():
            _log.warning(
                "Reading %s as %s, though it looks like UTF-8. Files in several encodings cannot be read "
                "together: save them all as UTF-8.",
                where,
                encoding,
            )


def _decode_as(data: bytes, encoding: str, where: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ParalignError(
            f"{where}, line {line}: not valid {encoding}. Name the file's encoding with --encoding, "
            "or save it as UTF-8."
        ) from None


def _guess(data: bytes, where: str) -> str:
    if encoding := _unmarked_utf16(data[:_SAMPLE]):
        text = _decode_as(data, encoding, where)
        if _has_many_controls(text[:_SAMPLE]):
            raise _binary(where)
        _log.warning("Reading %s as %s; if that is wrong, use --encoding.", where, encoding)
        return text
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    if _has_many_controls(data[:_SAMPLE].decode("latin-1")):
        raise _binary(where)
    if _is_mostly_utf8(data):
        raise ParalignError(
            f"{where}, line {line}: a byte that is not UTF-8, in a file that otherwise is. "
            "Mend that line, or name the file's encoding with --encoding."
        )
    text = data.decode("cp1252", errors="replace")
    if not _looks_western(data[:_SAMPLE], text):
        raise ParalignError(
            f"{where}, line {line}: the text is neither UTF-8 nor Windows-1252. Name its encoding with "
            "--encoding (such as cp1250, cp1251, gb18030 or shift_jis), or save it as UTF-8."
        )
    _log.warning("%s is not UTF-8; reading it as Windows-1252. If that is wrong, use --encoding.", where)
    return text


def _unmarked_utf16(sample: bytes) -> str | None:
    """UTF-16 shows in zero bytes that keep to the odd places, or to the even ones."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if len(sample) % 2 or max(even, odd) <= max(10 * min(even, odd), len(sample) // 50):
        return None
    return "UTF-16-LE" if odd > even else "UTF-16-BE"


def _has_many_controls(sample: str) -> bool:
    return len(_CONTROL.findall(sample)) > 2 + len(sample) // 50


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode(errors="replace")
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return 2 * text.count("\ufffd") <= beyond_ascii


def _looks_western(sample: bytes, text: str) -> bool:
    """Western text has its accents one or two at a time; other scripts fill whole words with high bytes."""
    runs = [len(run) for run in _HIGH_RUN.findall(sample)]
    in_long_runs = sum(length for length in runs if length > 3)
    dense = in_long_runs > len(sample) / 10 or sum(runs) > max(8, 0.35 * len(sample))
    return not dense and "\ufffd" not in text and len(_SYMBOL_IN_WORD.findall(text, 0, _SAMPLE)) < 2


def _binary(where: str, encoding: str | None = None) -> ParalignError:
    return ParalignError(
        f"{where} is a binary file, not {encoding or 'plain'} text. Give text, Markdown, HTML, captions, "
        "DOCX, PPTX or PDF; if it is text, name its encoding with --encoding."
    )
