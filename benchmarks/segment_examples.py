"""Segmented texts to fit and check the segmenter on: gold sets, and texts cut and joined from them."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.gold import Row, load_set

SINGLE_TEXTS = ("choi", "clinical", "wiki")
BODIES = ("barnes", "henry", "qmsum", "vcsum", "mavils")


@dataclass(frozen=True)
class Text:
    """Sentences, and the edges of their true segments."""

    sentences: list[str]
    edges: list[int]
    lang: str

    @property
    def count(self) -> int:
        return len(self.edges) - 1

    def cut(self, first: int, end: int) -> "Text":
        """A half-open range of the segments."""
        edges = self.edges[first : end + 1]
        return Text(self.sentences[edges[0] : edges[-1]], [edge - edges[0] for edge in edges], self.lang)

    def as_gold(self) -> Row:
        segments = [{"start": start, "end": end, "topic": None} for start, end in pairwise(self.edges)]
        part = {"name": "text", "sentences": self.sentences, "given": False, "segments": segments}
        return {"lang": self.lang, "parts": [part]}


def load_texts(data: Path, name: str) -> list[Text]:
    """The texts of a segmentation set, or the bodies of an alignment set without their guides."""
    texts = []
    for document in load_set(data, "segment" if name in SINGLE_TEXTS else "align", name):
        part = document["parts"][-1]
        edges = [0, *(segment["end"] for segment in part["segments"])]
        texts.append(Text(part["sentences"], edges, document["lang"]))
    return texts


def joined(texts: list[Text]) -> Text:
    """One text after another, with all of their boundaries."""
    sentences, edges = [], [0]
    for text in texts:
        edges += [len(sentences) + edge for edge in text.edges[1:]]
        sentences += text.sentences
    return Text(sentences, edges, texts[0].lang)


def excerpt(text: Text, most: int, random: np.random.Generator) -> Text:
    """The whole text if it has at most ``most`` sentences, else a run of its segments of about that size."""
    if len(text.sentences) <= most:
        return text
    first = int(random.integers(np.searchsorted(text.edges, len(text.sentences) - most, side="right")))
    end = int(np.searchsorted(text.edges, text.edges[first] + most, side="right")) - 1
    return text.cut(first, max(end, first + 1))


def recounted(texts: list[Text], number: int, random: np.random.Generator) -> list[Text]:
    """Excerpts of several texts joined, so that the number of segments varies though the set's does not."""
    return [
        excerpt(joined(_some(texts, 4, random)), int(np.exp(random.uniform(2.7, 5.6))), random)
        for _ in range(number)
    ]


def medleys(texts: list[Text], number: int, random: np.random.Generator) -> list[Text]:
    """One segment from each of a few texts: long segments on unrelated subjects, as in a news show."""

    def any_segment(text: Text) -> Text:
        first = int(random.integers(text.count))
        sentences = text.cut(first, first + 1).sentences[:60]
        return Text(sentences, [0, len(sentences)], text.lang)

    return [
        joined([any_segment(text) for text in _some(texts, random.integers(2, 12), random)])
        for _ in range(number)
    ]


def abridged(text: Text, random: np.random.Generator) -> Text:
    """Only the start and the end of each segment: the same changes of subject, in quick succession."""
    typical = np.exp(random.uniform(1.7, 2.8))
    pieces = []
    for start, end in pairwise(text.edges):
        kept = max(3, round(typical * np.exp(random.normal(0, 0.4))))
        sentences = text.sentences[start:end]
        sentences[kept - kept // 3 : max(0, len(sentences) - kept // 3)] = []
        pieces.append(Text(sentences, [0, len(sentences)], text.lang))
    return joined(pieces)


def _some(texts: list[Text], number: int, random: np.random.Generator) -> list[Text]:
    return [texts[index] for index in random.choice(len(texts), min(number, len(texts)), replace=False)]
