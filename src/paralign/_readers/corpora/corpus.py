"""Articles, and the corpus that holds them."""

import datetime
from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np

from paralign._arrays import Ints


class Article(msgspec.Struct, frozen=True):
    """The sentences of one text. Articles with the same ``group`` cover the same event."""

    sentences: tuple[str, ...]
    id: str | None = None
    group: str | None = None
    date: datetime.date | None = None


@dataclass(frozen=True, repr=False)
class Corpus:
    """Articles in one language. Sentences are numbered from 0 through all articles in order.

    Of a single document, ``paragraphs`` has the sentences that open one.
    """

    name: str
    lang: str
    articles: tuple[Article, ...]
    paragraphs: tuple[int, ...] = ()

    @cached_property
    def sentences(self) -> list[str]:
        """Every sentence, as it was written."""
        return [sentence for article in self.articles for sentence in article.sentences]

    @cached_property
    def offsets(self) -> Ints:
        """Article ``n`` holds ``sentences[offsets[n]:offsets[n + 1]]``."""
        return np.cumsum([0, *(len(article.sentences) for article in self.articles)])

    def __len__(self) -> int:
        return len(self.sentences)

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self.articles)} articles, {len(self)} sentences, {self.lang}>"
