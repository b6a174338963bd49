"""The groups of two texts in the same order. Each pass learns from the one before."""

from dataclasses import dataclass

import numpy as np

from paralign._encoders import Encoder
from paralign._pairs.ordered.anchors import search_band
from paralign._pairs.ordered.evidence import Texts
from paralign._pairs.ordered.lattice import read_band
from paralign._pairs.ordered.sides import Side
from paralign._pairs.ordered.steps import Reading
from paralign._progress import progress
from paralign._readers.corpora import Corpus
from paralign._results.groups import joined
from paralign._results.pairs import Group, Pair
from paralign._scoring.files import Weights, load_weights, weight_digests

_PASSES = 3


@dataclass(frozen=True)
class Found:
    """``chosen`` and ``weights`` are for a result's signature."""

    groups: list[Group]
    pairs: list[Pair]
    chosen: dict[str, object]
    weights: dict[str, str]


def ordered_groups(a: Corpus, b: Corpus, encoder: Encoder | None, min_score: float) -> Found:
    """The groups that reach ``min_score``, and all pairs within them."""
    name = "groups.words" if encoder is None else "groups.embeddings"
    (first, a_numbers), (second, b_numbers) = _side(a, encoder), _side(b, encoder)
    reading = align_sides(first, second, load_weights(name))[-1]
    groups, pairs = [], []
    for i, j, m, n, score in zip(*(each.tolist() for each in (*reading.groups, reading.scores)), strict=True):
        if score >= min_score:
            ours, theirs = a_numbers[i : i + m], b_numbers[j : j + n]
            texts = joined(first.texts[i : i + m]), joined(second.texts[j : j + n])
            groups.append(Group(tuple(ours), tuple(theirs), round(score, 4), *texts))
            pairs += [
                Pair(x, y, round(score, 4), a.sentences[x], b.sentences[y]) for x in ours for y in theirs
            ]
    return Found(groups, pairs, {"model": encoder.name} if encoder else {}, weight_digests(name))


def align_sides(a: Side, b: Side, weights: Weights) -> list[Reading]:
    texts, readings = Texts(a, b), []
    evidence, reading = texts.first_evidence(), None
    with progress("Aligning", _PASSES) as advance:
        for _ in range(_PASSES):
            if reading is not None:
                evidence = texts.evidence_after(evidence, reading)
            reading = read_band(evidence, search_band(evidence, reading), weights)[2]
            readings.append(reading)
            advance(1)
    return readings


def _side(corpus: Corpus, encoder: Encoder | None) -> tuple[Side, list[int]]:
    """The sentences that are not blank, and their numbers. A blank one or a new article ends a paragraph."""
    numbers = [number for number, text in enumerate(corpus.sentences) if text.strip()]
    texts = [corpus.sentences[number] for number in numbers]
    starts = {*np.searchsorted(numbers, [*corpus.paragraphs, *corpus.offsets]).tolist()}
    starts |= {*(np.flatnonzero(np.diff(numbers) > 1) + 1).tolist()}
    paragraphs = tuple(sorted(starts - {0, len(texts)}))
    return Side(texts, corpus.lang, paragraphs, encoder.encode(texts) if encoder else None), numbers
