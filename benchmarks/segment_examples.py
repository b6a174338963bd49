"""Segmented texts to fit and check the segmenter on: gold sets, and texts cut and joined from them."""

from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from string import ascii_lowercase
from typing import TypeVar

import numpy as np

from benchmarks.gold import Row, load_set
from paralign import read

SINGLE_TEXTS = ("choi", "clinical", "wiki")
BODIES = ("barnes", "henry", "qmsum", "vcsum", "mavils", "gospels")
STORIES = ("aesop", "spark")

_Item = TypeVar("_Item")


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
    return [
        Text(part["sentences"], [0, *(segment["end"] for segment in part["segments"])], document["lang"])
        for document in load_set(data, "segment" if name in SINGLE_TEXTS else "align", name)
        for part in document["parts"]
        if not part["given"]
    ]


def load_stories(data: Path, name: str) -> list[Text]:
    """The longer side of each document of a set of pairs, as a text of one segment."""
    documents = load_set(data, "pairs", name)
    return [_undivided(max(each["a"], each["b"], key=len), each["lang"]) for each in documents]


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
        excerpt(joined(_some(texts, 4, random)), round(_between(15, 270, random)), random)
        for _ in range(number)
    ]


def medleys(texts: list[Text], number: int, random: np.random.Generator, longest: int = 50) -> list[Text]:
    """The start of one segment from each of a few texts: unrelated subjects in a row, as in a news show."""

    def opening(text: Text, typical: float) -> Text:
        first = int(random.integers(text.count))
        return _undivided(text.cut(first, first + 1).sentences[: _around(typical, random)], text.lang)

    return [
        joined([opening(text, typical) for text in _some(texts, round(_between(2, 16, random)), random)])
        for typical in (_between(5, longest, random) for _ in range(number))
    ]


def abridged(text: Text, random: np.random.Generator) -> Text:
    """Only the start and the end of each segment: the same changes of subject, in quick succession."""
    typical, pieces = _between(6, 20, random), []
    for start, end in pairwise(text.edges):
        kept, sentences = _around(typical, random), text.sentences[start:end]
        sentences[kept - kept // 3 : max(0, len(sentences) - kept // 3)] = []
        pieces.append(_undivided(sentences, text.lang))
    return joined(pieces)


def resplit(talk: Text) -> Text:
    """Turns split into sentences, as a transcript is when it is read from a file."""
    turns = [
        read(turn, lang=talk.lang).sentence_texts if any(map(str.isalnum, turn)) else [turn]
        for turn in talk.sentences
    ]
    reached = np.cumsum([0, *map(len, turns)])
    return Text(list(chain.from_iterable(turns)), reached[talk.edges].tolist(), talk.lang)


def chatty(text: Text, fillers: list[str], random: np.random.Generator) -> Text:
    """A few words of each sentence, among short turns that say nothing: prose as sparse as conversation."""
    typical, idle, pieces = _between(7, 14, random), random.uniform(0, 0.35), []
    for start, end in pairwise(text.edges):
        turns = []
        for sentence in text.sentences[start:end]:
            turns.append(" ".join(sentence.split()[: _around(typical, random)]).rstrip(" .,;:") + ".")
            turns += _some(fillers, random.geometric(1 - idle) - 1, random)
        pieces.append(_undivided(turns, text.lang))
    return joined(pieces)


def jumbled(text: Text, random: np.random.Generator) -> Text:
    """Sentences in random order, or just a few over and over: a text whose subject never changes."""
    size = round(_between(4, 150, random))
    if random.random() < 0.7:
        return _undivided(_some(text.sentences, size, random), text.lang)
    few = _some(text.sentences, random.integers(1, 4), random)
    return _undivided(random.choice(few, size).tolist(), text.lang)


def invented(random: np.random.Generator) -> Text:
    """Made-up words, a share of them drawn from each segment's own small vocabulary: very clear topics."""

    def vocabulary(size: float) -> list[str]:
        letters = list(ascii_lowercase)
        return ["".join(random.choice(letters, random.integers(3, 11))) for _ in range(round(size))]

    def sentence(topic: list[str]) -> str:
        sources = [topic if random.random() < share else common for _ in range(_around(wordiness, random))]
        return " ".join(words[int(len(words) ** random.random()) - 1] for words in sources) + "."

    common, share = vocabulary(_between(100, 1000, random)), _between(0.2, 0.8, random)
    typical, wordiness = _between(5, 60, random), _between(6, 20, random)
    topics = [vocabulary(_between(10, 80, random)) for _ in range(round(_between(1, 300 / typical, random)))]
    pieces = ([sentence(topic) for _ in range(_around(typical, random))] for topic in topics)
    return joined([_undivided(sentences, "en") for sentences in pieces])


def _undivided(sentences: list[str], lang: str) -> Text:
    return Text(sentences, [0, len(sentences)], lang)


def _between(low: float, high: float, random: np.random.Generator) -> float:
    """A draw whose logarithm is uniform."""
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def _around(typical: float, random: np.random.Generator) -> int:
    return max(3, round(typical * np.exp(random.normal(0, 0.4))))


def _some(items: list[_Item], number: int, random: np.random.Generator) -> list[_Item]:
    return [items[index] for index in random.choice(len(items), min(number, len(items)), replace=False)]
