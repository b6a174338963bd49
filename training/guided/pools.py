"""What the fit draws from: each set's own examples and variations on them, measured once."""

from dataclasses import replace
from itertools import chain

import numpy as np

from paralign._align.guided.features import Evidence, gather_evidence
from paralign._align.guided.landing import landings
from paralign._align.guided.overlap import overlaps
from paralign._align.guided.relatedness import relatedness_features
from paralign._features.named import Features
from paralign._search.trellis import UNLINKED
from training.guided import variations
from training.guided.brief import brief_meeting, talks_of
from training.guided.links import Labelled, Pool
from training.guided.variations import Example
from training.recipe import Options

ENOUGH = 25  # A set has its full weight with this many documents.
_VARIATIONS = 6  # For each document, up to ENOUGH.
_VARIED_SHARE, _MADE_UP_SHARE = 0.55, 0.9  # Of variations on a real guide, and of guides from a lone text.
_PLENTY, _MOST_COPIES = 70, 3  # A small set gets blurred copies, so that it is not learned by heart.
_BRIEF, _BRIEF_SHARE = 500, 2.5  # Brief meetings, and their share of the draws.
_MOST_CELLS = 10_000  # A step's cost grows with sentences times pieces, so larger examples are cropped.


def pools_of(examples: list[Example], options: Options) -> list[Pool]:
    """Variations on some of a set, and its own examples if they have guides.

    A set with many pieces teaches more at a time, and is drawn less.
    """
    rng = np.random.default_rng(len(examples))
    documents = len({id(example.terms) for example in examples})
    pieces = np.mean([len(example.pieces or example.stretches) for example in examples])
    share = np.sqrt(min(1, 2 * documents / ENOUGH) * min(1, 8 / pieces) ** 0.6) + 0.1
    count = options.scaled(_VARIATIONS * min(len(examples) + 3, ENOUGH) * (1 if examples[0].pieces else 1.5))
    varied = [_labelled(_variation(examples, options, rng), rng) for _ in range(count)]
    if not examples[0].pieces:
        return [(varied, _MADE_UP_SHARE * share)]
    copies = options.scaled(min(_MOST_COPIES, _PLENTY // len(examples)), least=0)
    own = chain(examples, (variations.blurred(one, rng) for one in examples * copies))
    return [(varied, _VARIED_SHARE * share), ([_labelled(one, rng) for one in own], share)]


def brief_pools(sets: list[list[Example]], options: Options) -> list[Pool]:
    """One pool of brief meetings, if the sets have any talk."""
    if not (talks := talks_of(sets)):
        return []
    rng, count = np.random.default_rng(sum(map(len, talks))), options.scaled(_BRIEF)
    return [([_labelled(brief_meeting(talks, rng), rng) for _ in range(count)], _BRIEF_SHARE)]


def overall(example: Example) -> Features:
    guide, body = example.guide, example.body
    return relatedness_features(guide, body, overlaps(guide, body.tokens))


def _variation(examples: list[Example], options: Options, rng: np.random.Generator) -> Example:
    while True:
        one, other, third = (examples[index] for index in rng.integers(len(examples), size=3))
        varied = variations.vary(one, rng)
        if not varied.pieces:
            continue
        if one.terms is not other.terms and rng.random() < (0.5 if one.pieces else 0.7):
            varied = variations.with_digressions(varied, other, rng)
        if one.terms is not third.terms and rng.random() < 0.4:
            varied = variations.with_invented_pieces(varied, third, rng)
        return variations.translated(varied, rng) if options.embeddings and rng.random() < 0.25 else varied


def _labelled(example: Example, rng: np.random.Generator) -> Labelled:
    """Only the links are learned from a crop, or large texts would come to seem unrelated."""
    share = np.sqrt(_MOST_CELLS / len(example.labels) / len(example.pieces))
    crop = variations.cropped(example, max(4, round(share * len(example.stretches))), rng)
    shown = example if share >= 1 or not crop.pieces else crop
    body, labels = shown.body, shown.labels
    evidence = gather_evidence(shown.guide, body)
    if shown is not example:
        evidence = replace(evidence, overall=overall(example))
    order = _as_searched(evidence, labels, rng)
    cells, pieces = (
        replace(group, table=np.take(group.table, order, -1)) for group in (evidence.cells, evidence.pieces)
    )
    labels = np.append(np.argsort(order), UNLINKED)[labels]
    inside = labels[:, None] == np.arange(len(order))
    worth = landings(inside & (np.cumsum(inside, axis=0) == 1), body.tokens.offsets)
    return Labelled(replace(evidence, cells=cells, pieces=pieces), labels, worth)


def _as_searched(evidence: Evidence, labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The pieces in the body's order, as the search over orders would have them.

    That search also tries a piece with no stretch where it matches best, and the fit must learn to refuse it.
    """
    places, best = [0], evidence.cells["cosine, near after"].argmax(axis=0)
    for piece, place in enumerate(best):
        if piece in labels:
            places.append(np.argmax(labels == piece))
        else:
            places.append(place if rng.random() < 0.4 else places[-1])
    return np.argsort(places[1:], kind="stable")
