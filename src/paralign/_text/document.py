"""One text, as every algorithm sees it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import msgspec


class Sentence(msgspec.Struct, frozen=True, omit_defaults=True):
    """A half-open range of code points in a text, with its time, speaker and page where known."""

    start: int
    end: int
    seconds: tuple[float, float] | None = None
    speaker: str | None = None
    page: int | None = None
    heading: bool = False


@dataclass(frozen=True)
class Block:
    """A half-open range of sentences that the author set apart. ``level`` is a heading's or item's depth."""

    start: int
    end: int
    kind: Literal["paragraph", "heading", "item"]
    level: int = 0


@dataclass(frozen=True, repr=False)
class Document:
    """A text with its sentences, its layout, and what the user fixed about its segments.

    ``blocks`` tile the sentences, or are empty where no layout is known. ``segments`` are given
    half-open ranges of sentences, which tile them too.
    """

    name: str
    text: str
    sentences: tuple[Sentence, ...]
    lang: str
    blocks: tuple[Block, ...] = ()
    segments: tuple[tuple[int, int], ...] | None = None
    n_segments: int | None = None

    @cached_property
    def sentence_texts(self) -> list[str]:
        """Each sentence as it was written."""
        return [self.text[sentence.start : sentence.end] for sentence in self.sentences]

    def __len__(self) -> int:
        return len(self.sentences)

    def __repr__(self) -> str:
        return f"<Document {self.name!r}: {len(self)} sentences, {self.lang}>"
