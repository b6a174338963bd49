"""Which reader a file or a string goes to."""

from pathlib import Path

from paralign._errors import ParalignError
from paralign._readers.draft import Draft, Passage
from paralign._readers.files import label, read_text
from paralign._text.document import Document
from paralign._text.language import detect_language
from paralign._text.wrapping import line_spans


def read_file(path: Path, name: str | None, lang: str | None, encoding: str | None) -> Document:
    """The document in a file."""
    return read_string(read_text(path, encoding), name or Path(label(path)).name, lang)


def read_string(text: str, name: str, lang: str | None) -> Document:
    """The document in a string."""
    lang = lang or detect_language(text)
    sentences, blocks = Draft(text, text, [Passage([span]) for span in line_spans(text)]).split(lang)
    if not sentences:
        raise ParalignError(f"{name} has no text.")
    return Document(name, text, tuple(sentences), lang, tuple(blocks))
