"""Where to cut parts whose segments are not given, by what all the parts show together.

Sentences are first matched from part to part. A part is then segmented as if each sentence also held the
words of its matches, and with evidence for a boundary wherever the matches break off or jump.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from paralign._alignment.guided.band import follow
from paralign._alignment.guided.passage import Guide, Passage
from paralign._alignment.guided.trellis import UNLINKED
from paralign._alignment.settings import Order, Settings
from paralign._arrays import Floats, Ints
from paralign._segmentation.evidence import gather_evidence
from paralign._segmentation.search import search
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon


@dataclass(frozen=True)
class Matches:
    """Pairs of a sentence here and one in the part ``other``, with the probability of each."""

    other: int
    here: Ints
    there: Ints
    certainty: Floats


def match_sentences(passages: Sequence[Passage], order: Order) -> list[list[Matches]]:
    matches: list[list[Matches]] = [[] for _ in passages]
    for short, long in combinations(range(len(passages)), 2):
        walk = follow(Guide(passages[short], np.arange(len(passages[short]) + 1)), passages[long], order, 1.0)
        linked = np.flatnonzero(walk.labels != UNLINKED)
        matches[short].append(Matches(long, walk.labels[linked], linked, walk.certainty[linked]))
        matches[long].append(Matches(short, linked, walk.labels[linked], walk.certainty[linked]))
    return matches


@dataclass
class Cutter:
    documents: Sequence[Document]
    lexicon: Lexicon
    passages: Sequence[Passage]
    settings: Settings

    def edges(self, part: int, count: int | None) -> Ints:
        evidence = gather_evidence(self.lexicon, part, self.documents[part], self.passages[part].vectors)
        return search(
            evidence, count, self.settings.granularity * (0.5 if self.documents[0].segments else 1)
        ).edges
