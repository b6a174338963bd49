"""Texts in a made-up language, with planted topics. A layout has a letter for each topic of a part."""

from itertools import groupby
from string import ascii_lowercase

import numpy as np

from paralign import read


class Subject:
    """Topics with words of their own, among words that all of them use."""

    def __init__(self, seed=0):
        self.random = np.random.default_rng(seed)
        self.common = self.words(300)
        self.topics, self.stories = {}, {}

    def words(self, count):
        letters = list(ascii_lowercase)
        return ["".join(self.random.choice(letters, self.random.integers(5, 9))) for _ in range(count)]

    def sentence(self, topic):
        if topic not in self.topics:
            self.topics[topic] = self.words(25)
        words = [*self.random.choice(self.topics[topic], 5), *self.random.choice(self.common, 6)]
        return " ".join(self.random.permutation(words)) + "."

    def guide(self, layout, name="guide"):
        """Two sentences on each topic, as given segments."""
        pieces = [(2 * n, 2 * n + 2) for n in range(len(layout))]
        sentences = [self.sentence(topic) for topic in layout for _ in range(2)]
        return read(sentences, name=name, lang="en", segments=pieces)

    def body(self, layout, size=12, name="body", **options):
        """``size`` new sentences on each topic."""
        sentences = [self.sentence(topic) for topic in layout for _ in range(size)]
        return read(sentences, name=name, lang="en", **options)

    def retelling(self, layout, name, size=8, **options):
        """The same ``size`` sentences on each topic every time, with a third of their words changed."""
        sentences = []
        for topic in layout:
            if topic not in self.stories:
                self.stories[topic] = [self.sentence(topic)[:-1].split() for _ in range(size)]
            for words in self.stories[topic]:
                changed = self.random.random(len(words)) < 1 / 3
                sentences.append(" ".join(np.where(changed, self.words(len(words)), words)) + ".")
        return read(sentences, name=name, lang="en", **options)


def topics_by_sentence(part):
    return [segment.topic for segment in part.segments for _ in range(segment.start, segment.end)]


def named(result, layout, part=1):
    """For each sentence of a part, the name of the guide's piece that it is linked to, or a dash."""
    names = {piece.topic: name for piece, name in zip(result.parts[0].segments, layout, strict=True)}
    return [names[topic] if topic is not None else "-" for topic in topics_by_sentence(result.parts[part])]


def outline(names):
    return "".join(name for name, _ in groupby(names))


def share_right(names, layout, size=12):
    return np.mean([found == true for found, true in zip(names, np.repeat(list(layout), size), strict=True)])


def linked_sentences(result):
    """Every pair of sentences that share a topic across parts, with the parts known by name."""
    sentences = [
        (topic, part.name, n) for part in result.parts for n, topic in enumerate(topics_by_sentence(part))
    ]
    return {(a[1:], b[1:]) for a in sentences for b in sentences if a[0] == b[0] is not None and a[1] < b[1]}
