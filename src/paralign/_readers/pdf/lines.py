"""The lines of a PDF, and where each stands."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, create_string_buffer
from math import hypot
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from paralign._errors import ParalignError
from paralign._readers.extracts import tidy

_log = logging.getLogger("paralign")

# PDFium puts U+FFFE, or U+0002, in place of a hyphen and the line end after it.
_LINE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?(?P<hyphen> ?[\ufffe\x02])?")
_LIGATURE = re.compile(r"[\ufb00-\ufb06]")
_BOLD = re.compile(rb"bold|black|heavy|cmbx|-medi", re.IGNORECASE)
_SCAN_CHARS = 20


class Line(NamedTuple):
    """A line of text. Places are in points from the page's lower left, and ``size`` is that of the type."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    in_margin: bool


def read_lines(data: bytes, where: str) -> list[list[Line]]:
    """The lines of each page, in reading order."""
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            pages, scans = [], []
            for number, page in enumerate(document, 1):
                with closing(page):
                    pages.append(list(_lines(page, number)))
                    if sum(len(line.text) for line in pages[-1]) < _SCAN_CHARS and _is_picture(page):
                        scans.append(number)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise ParalignError(f"{where} is protected by a password; save a copy without one.") from None
        raise ParalignError(f"{where} is a damaged PDF; export or download it again.") from None
    _report_scans(scans, pages, where)
    return pages


def _is_picture(page: Any) -> bool:
    return any(True for _ in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))


def _report_scans(scans: list[int], pages: list[list[Line]], where: str) -> None:
    if not any(lines for number, lines in enumerate(pages, 1) if number not in scans):
        cause = (
            "is a scanned PDF: its pages are pictures" if scans else "has no text, and may be a scanned PDF"
        )
        raise ParalignError(f"{where} {cause}. Run it through OCR first, with a tool such as OCRmyPDF.")
    if scans:
        listed = ", ".join(map(str, scans[:10])) + ("…" if len(scans) > 10 else "")
        _log.warning("%s has scanned pages or pictures, whose text needs OCR to be read: %s.", where, listed)


def _lines(page: Any, number: int) -> Iterator[Line]:
    _, foot, _, head = page.get_bbox()
    margin = 0.14 * (head - foot)
    with closing(page.get_textpage()) as characters:
        text = _page_text(characters)
        for match in _LINE.finditer(text):
            first, last = match.start(), (match.start("hyphen") if match["hyphen"] else match.end()) - 1
            middle = next(
                index for index in range((first + last) // 2, last + 1) if not text[index].isspace()
            )
            left = characters.get_charbox(first, loose=True)[0]
            right = characters.get_charbox(last, loose=True)[2]
            baseline = median(_baseline(characters, index) for index in (first, middle, last))
            size = median(_size(characters, index) for index in (first, middle, last))
            bold = all(_is_bold(characters, index) for index in (first, middle, last))
            words = _clean(match[0]) + ("-" if match["hyphen"] else "")
            if words:
                in_margin = not foot + margin < baseline < head - margin
                yield Line(words, number, left, right, baseline, size, bold, in_margin)


def _page_text(characters: Any) -> str:
    """The text with one character for each of PDFium's, so that an index serves both."""
    count = characters.count_chars()
    text: str = characters.get_text_range()
    if len(text) == count:
        return text
    return "".join(chr(min(raw.FPDFText_GetUnicode(characters, index), 0x10FFFF)) for index in range(count))


def _clean(text: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # Rejoin halves of pairs.
    return tidy(_LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text))


def _baseline(characters: Any, index: int) -> float:
    x, y = c_double(), c_double()
    raw.FPDFText_GetCharOrigin(characters, index, x, y)
    return y.value


def _size(characters: Any, index: int) -> float:
    """Many writers set every font at one point, and scale it with the matrix."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(characters, index, matrix)
    return round(float(raw.FPDFText_GetFontSize(characters, index)) * hypot(matrix.c, matrix.d), 1)


def _is_bold(characters: Any, index: int) -> bool:
    name = create_string_buffer(128)
    raw.FPDFText_GetFontInfo(characters, index, name, len(name), None)
    return bool(_BOLD.search(name.value))
