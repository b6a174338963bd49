"""Segments and topics for parts that say much the same at about the same length."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import coo_array

from paralign._align.guided.anchors import kept_in_order
from paralign._align.guided.stretches import label_edges
from paralign._align.settings import Settings
from paralign._align.unguided.chances import link_chances
from paralign._align.unguided.features import MatchedParts
from paralign._align.unguided.merging import least_risk_topics
from paralign._align.unguided.runs import Runs
from paralign._arrays import Floats, Ints
from paralign._results.alignment import Segment
from paralign._scoring.files import Weights
from paralign._search.semi_markov import Posterior
from paralign._search.trellis import UNLINKED


def link_retellings(
    weights: Weights, parts: MatchedParts, posteriors: Sequence[Posterior], settings: Settings
) -> list[list[Segment]]:
    """Each part's segments, whose confidences are yet to be calibrated."""
    counts = [document.n_segments for document in parts.documents]
    counts[0] = counts[0] or settings.topics
    runs = [Runs.of(found, count) for found, count in zip(posteriors, counts, strict=True)]
    chances = link_chances(weights, parts, runs)
    seams = np.cumsum([len(own) for own in runs])[:-1]
    founding = np.arange(chances.shape[0]) < (counts[0] or 0)
    topics = least_risk_topics(runs, chances, apart=founding, counted=settings.granularity != 1)

    allowed = np.where(np.isin(topics, topics[founding]), topics, UNLINKED) if settings.topics else topics
    links = _shared(np.split(allowed, seams))
    if settings.order == "same":
        links = _shared(_in_one_order(links, [own.sizes for own in runs]))
    certainty = np.split(_certainty(np.concatenate(links), runs, chances), seams)
    return list(map(_segments, runs, counts, np.split(topics, seams), links, certainty))


def keep_one_order(found: list[list[Segment]]) -> bool:
    """Whether the parts take up their topics in one order."""
    topics = [np.array([UNLINKED if one.topic is None else one.topic for one in part]) for part in found]
    return all(map(np.array_equal, topics, _in_one_order(topics, [np.ones_like(own) for own in topics])))


def _in_one_order(topics: Sequence[Ints], sizes: Sequence[Ints]) -> list[Ints]:
    """Each part's topics, less the fewest sentences that break the order of the parts before it."""
    sequence: list[int] = []
    ordered = []
    for own, own_sizes in zip(topics, sizes, strict=True):
        known = {topic: place for place, topic in enumerate(sequence)}
        places = np.array([known.get(topic, UNLINKED) for topic in own.tolist()])
        in_place = kept_in_order(np.repeat(places, own_sizes))[np.cumsum(own_sizes) - 1] == places
        kept, place, met = np.where(in_place, own, UNLINKED), -1, {UNLINKED}
        for index, topic in enumerate(kept.tolist()):
            if topic not in met:
                place = sequence.index(topic, place + 1) if topic in known else place + 1
                sequence[place:place] = [] if topic in known else [topic]
                met.add(topic)
            elif topic != UNLINKED and topic != sequence[place]:  # A return to a topic that has been left.
                kept[index] = UNLINKED
        ordered.append(kept)
    return ordered


def _shared(topics: Sequence[Ints]) -> list[Ints]:
    """Each part's topics, less those that no other part has."""
    names, holders = np.unique(np.concatenate([np.unique(own) for own in topics]), return_counts=True)
    return [np.where(np.isin(own, names[holders > 1]), own, UNLINKED) for own in topics]


def _certainty(links: Ints, runs: Sequence[Runs], chances: coo_array) -> Floats:
    """For each run, the mean chance of its links, or the chance that its likeliest link is wrong."""
    sizes = np.concatenate([own.sizes for own in runs])
    parts = np.repeat(np.arange(len(runs)), [len(own) for own in runs])
    both = (chances + chances.T).tocoo()
    right = np.bincount(
        both.row, both.data * sizes[both.col] * (links[both.row] == links[both.col]), len(links)
    )
    held = np.zeros((links.max() + 2, len(runs)))
    np.add.at(held, (links, parts), sizes)
    elsewhere = held.sum(axis=1)[links] - held[links, parts]
    alone = 1 - both.max(axis=1).toarray()
    certainty: Floats = np.where(links == UNLINKED, alone, right / np.maximum(elsewhere, 1))
    return certainty


def _segments(runs: Runs, count: int | None, topics: Ints, links: Ints, certainty: Floats) -> list[Segment]:
    edges = np.arange(count + 1) if count else np.union1d(label_edges(topics), label_edges(links))
    return [
        Segment(
            int(runs.edges[first]),
            int(runs.edges[end]),
            None if links[first] == UNLINKED else int(links[first]),
            float(np.average(certainty[first:end], weights=runs.sizes[first:end])),
        )
        for first, end in pairwise(edges)
    ]
