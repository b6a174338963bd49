"""The door for every text: a string, a file or a list of sentences becomes a document."""

from collections.abc import Sequence
from pathlib import Path

from paralign._text.document import Document, Sentence

Source = str | Path | Sequence[str] | Document


def read(
    source: Source,
    *,
    name: str | None = None,
    lang: str | None = None,
    encoding: str | None = None,
    segments: Sequence[tuple[int, int]] | None = None,
    n_segments: int | None = None,
) -> Document:
    """Read a text whose sentences are its lines or the items of a list."""
    if isinstance(source, Document):
        return source
    if isinstance(source, Path):
        name, source = name or source.name, source.read_text(encoding or "utf-8")
    lines = source.splitlines() if isinstance(source, str) else source
    sentences, start = [], 0
    for line in lines:
        sentences.append(Sentence(start, start + len(line)))
        start += len(line) + 1
    given = None if segments is None else tuple(segments)
    return Document(name or "text", "\n".join(lines), tuple(sentences), lang or "en", (), given, n_segments)
