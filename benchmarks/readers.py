"""One book in several formats: the time to read it, and whether each format gives the same sentences."""

import tempfile
import textwrap
import time
from collections import Counter
from collections.abc import Callable
from html import escape
from pathlib import Path

import docx

from benchmarks.gold import load_set
from benchmarks.tables import print_table
from paralign._readers.api import read
from paralign._text.document import Document

_PARAGRAPH_SENTENCES, _CUE_COLUMNS = 6, 80


def main(data: Path) -> None:
    book = [text for row in load_set(data, "align", "barnes") for text in row["parts"][1]["sentences"]]
    book = ["".join(filter(str.isprintable, text)) for text in book]  # Word files hold no control characters.
    paragraphs = [
        " ".join(book[n : n + _PARAGRAPH_SENTENCES]) for n in range(0, len(book), _PARAGRAPH_SENTENCES)
    ]
    rows, reference = [], None
    with tempfile.TemporaryDirectory() as folder:
        for name, write in _WRITERS.items():
            path = Path(folder) / name
            _timed_read(path, write, paragraphs[:1])  # Loads the reader.
            _, tenth = _timed_read(path, write, paragraphs[: len(paragraphs) // 10])
            document, whole = _timed_read(path, write, paragraphs)
            sentences = Counter(" ".join(text.split()) for text in document.sentence_texts)
            reference = reference or sentences
            same = (sentences & reference).total() / reference.total()
            rows.append(
                {"file": name, "sentences": len(document), "same": same, "tenth, s": tenth, "whole, s": whole}
            )
    print_table("Reading a book: CPU time", rows)


def _timed_read(
    path: Path, write: Callable[[Path, list[str]], object], paragraphs: list[str]
) -> tuple[Document, float]:
    write(path, paragraphs)
    start = time.process_time()
    document = read(path)
    return document, time.process_time() - start


def _wrap(paragraph: str, columns: int) -> list[str]:
    return textwrap.wrap(paragraph, columns, break_on_hyphens=False)


def _write_plain(path: Path, paragraphs: list[str]) -> None:
    path.write_text("\n\n".join(paragraphs), "utf-8")


def _write_wrapped(path: Path, paragraphs: list[str]) -> None:
    _write_plain(path, ["\n".join(_wrap(paragraph, 72)) for paragraph in paragraphs])


def _write_html(path: Path, paragraphs: list[str]) -> None:
    _write_plain(path, [f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs])


def _write_word(path: Path, paragraphs: list[str]) -> None:
    document = docx.Document()
    end = document.add_paragraph()
    for paragraph in paragraphs:
        end.insert_paragraph_before(paragraph)
    document.save(str(path))


def _write_captions(path: Path, paragraphs: list[str]) -> None:
    def stamp(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02},000"

    lines = [line for paragraph in paragraphs for line in _wrap(paragraph, _CUE_COLUMNS)]
    _write_plain(
        path, [f"{n + 1}\n{stamp(4 * n)} --> {stamp(4 * n + 4)}\n{line}" for n, line in enumerate(lines)]
    )


_WRITERS = {
    "plain.txt": _write_plain,
    "wrapped.txt": _write_wrapped,
    "wrapped.md": _write_wrapped,
    "page.html": _write_html,
    "book.docx": _write_word,
    "captions.srt": _write_captions,
}
