"""Documents as the aligner measures them without a guide: true ones, and others made from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from benchmarks.gold import Row
from benchmarks.unguided import by_sentence
from paralign import read
from paralign._align.exact import precedence
from paralign._align.guided.passage import passages_of
from paralign._align.unguided.features import MatchedParts
from paralign._align.unguided.matches import match_sentences
from paralign._align.unguided.wording import wording_odds
from paralign._encoders import choose_encoder
from paralign._features.named import Feature
from paralign._scoring.files import Weights
from paralign._text.lexicon import build_lexicon
from training.prose import cross_fit
from training.recipe import Options, Sets

_MOST_DOCUMENTS = {"words": 80, "embeddings": 24}  # Of one set. There are few weights, and encoding is slow.
_MADE_UP, _MADE_UP_SHARE = 12, 0.4  # Documents of each kind from a set, and what one counts for.
_SHORTEST, _LONGEST = 6, 24  # Sentences of a section that is dealt out.
_FEWEST_SECTIONS, _MOST_SECTIONS = 5, 9
_TOLD = 0.85  # The chance that an account has a section.


@dataclass(frozen=True)
class Example:
    """The parts in the order of their turns, each with its start features, true edges and sentences' topics.

    A sentence with no topic has a negative number that no other part has.
    """

    parts: MatchedParts
    own: list[list[Feature]]
    edges: list[np.ndarray]
    topics: list[np.ndarray]
    share: float

    @property
    def related(self) -> bool:
        return any(np.isin(one, other).any() for one, other in combinations(self.topics, 2))


def examples_of(sets: Sets, options: Options) -> Iterator[Example]:
    """Unrelated texts, and those taken for what they are: retellings, or a given part and its commentary."""
    unseen = cross_fit(sets)
    for row, share in documents_of(sets, options):
        example = measured(row, share, unseen(row), options)
        if not example.related or example.parts.matches.expand_on_first == row["parts"][0]["given"]:
            yield example


def documents_of(sets: Sets, options: Options) -> Iterator[tuple[Row, float]]:
    """Each document with what it counts for. Single texts are dealt out into accounts."""
    random, count = np.random.default_rng(0), options.scaled(_MADE_UP)
    for gold in sets.values():
        if len(gold.rows[0]["parts"]) > 1:
            rows, share = gold.rows[: _MOST_DOCUMENTS[options.variant]], 1.0
        else:
            rows, share = [one for row in gold.rows for one in _accounts(row, random)][:count], _MADE_UP_SHARE
        yield from ((row, share) for row in rows)
        yield from ((_unrelated(*pair), _MADE_UP_SHARE) for pair in pairwise(rows[: count // 2 + 1]))


def measured(row: Row, share: float, wording: Weights, options: Options) -> Example:
    read_parts = [(read(part["sentences"], lang=row["lang"]), part["segments"]) for part in row["parts"]]
    documents, segments = zip(*sorted(read_parts, key=lambda part: precedence(part[0])), strict=True)
    lexicon = build_lexicon(documents)
    passages = passages_of(documents, lexicon, choose_encoder(options.embeddings, [row["lang"]]))
    parts = MatchedParts(documents, lexicon, passages, match_sentences(passages, "auto"))
    own = [list(parts.start_features(n, wording_odds(wording, one))) for n, one in enumerate(documents)]
    edges = [np.array([0, *(segment["end"] for segment in part)]) for part in segments]
    return Example(parts, own, edges, by_sentence(segments), share)


def _accounts(row: Row, random: np.random.Generator) -> Iterator[Row]:
    """Parts with topics in common but no sentence, as independent reports have. None from a short text."""
    (text,) = row["parts"]
    sections = [text["sentences"][one["start"] : one["end"]][:_LONGEST] for one in text["segments"]]
    sections = [section for section in sections if len(section) >= _SHORTEST][:_MOST_SECTIONS]
    if len(sections) < _FEWEST_SECTIONS:
        return
    count = random.choice([2, 2, 3])
    hands = [random.permutation(len(section)) % count for section in sections]
    parts = []
    for part in range(count):
        told = [topic for topic in range(len(sections)) if topic == part or random.random() < _TOLD]
        if random.random() < 0.5:
            told.insert(random.integers(len(told)), told.pop(random.integers(len(told))))
        sentences, segments = [], []
        for topic in told:
            own = [sections[topic][n] for n in np.flatnonzero(hands[topic] == part)]
            segments.append({"start": len(sentences), "end": len(sentences) + len(own), "topic": topic})
            sentences += own
        parts.append({"sentences": sentences, "segments": segments, "given": False})
    yield row | {"parts": parts}


def _unrelated(one: Row, other: Row) -> Row:
    """The first parts of two documents."""
    parts = [
        part | {"given": False, "segments": [segment | {"topic": None} for segment in part["segments"]]}
        for part in (one["parts"][0], other["parts"][0])
    ]
    return one | {"parts": parts}
