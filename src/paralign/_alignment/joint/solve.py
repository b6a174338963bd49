"""The default method, for any number of parts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from paralign._alignment.guided.band import follow
from paralign._alignment.guided.passage import Passage, passages_of
from paralign._alignment.guided.scoring import fitted_weights
from paralign._alignment.guided.stretches import (
    counted_edges,
    label_edges,
    segments_between,
    with_unlinked_cut,
)
from paralign._alignment.guided.trellis import UNLINKED
from paralign._alignment.guided.walk import Walk
from paralign._alignment.joint.cuts import Cutter
from paralign._alignment.joint.topics import Topics
from paralign._alignment.settings import Settings
from paralign._alignment.solution import Solution
from paralign._arrays import Ints
from paralign._errors import ParalignError
from paralign._results.base import Signature
from paralign._similarity.embeddings import Encoder
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon

_WORTH_CUTTING = 40  # Unlinked sentences in a row that may hold several topics of the part's own.
_GIVEN_EDGE = 3.0  # Log odds for a change of piece at a given boundary.


def align_jointly(
    documents: Sequence[Document], lexicon: Lexicon, settings: Settings, encoder: Encoder | None
) -> Solution:
    """Cut the first part into topics, unless its segments are given; then let each other part join them.

    The parts take their turns in an order of their own, so the order that they came in changes nothing.
    """
    turns = sorted(range(len(documents)), key=lambda part: _precedence(documents[part]))
    documents = [documents[part] for part in turns]
    lexicon = replace(lexicon, parts=[lexicon.parts[part] for part in turns])
    passages = passages_of(documents, lexicon, encoder)
    cutter = Cutter(documents, lexicon, passages, settings)
    calibration = fitted_weights(embeddings=encoder is not None).calibration

    topics, walks = Topics(passages), []
    topics.start(_first_edges(documents[0], cutter, settings.topics))
    for part, document in enumerate(documents[1:], 1):
        body = _held_to_given(passages[part], document)
        walk = follow(topics.guide(), body, settings.order, settings.granularity)
        may_found = part < len(documents) - 1 and settings.topics is None
        edges = _edges(walk, document, cutter, part, cut_all=len(documents) > 2)
        topics.add(segments_between(walk, edges, calibration), walk.mentioned, may_found=may_found)
        walks.append(walk)
    segments = [topics.segments[turn] for turn in np.argsort(turns)]
    return Solution(segments, _signature(documents, settings, encoder, walks))


def _precedence(document: Document) -> tuple[object, ...]:
    return not document.segments, len(document.text), document.text, document.segments or (), document.name


def _given_edges(segments: Sequence[tuple[int, int]]) -> Ints:
    return np.array([0, *(end for _, end in segments)])


def _first_edges(document: Document, cutter: Cutter, topics: int | None) -> Ints:
    count = len(document.segments) if document.segments else document.n_segments
    if topics is not None and count not in (None, topics):
        raise ParalignError(
            f"Cannot make {topics} topics from the {count} segments of {document.name}, each of which is one. "
            "Leave the number of topics unset."
        )
    if topics is not None and topics > len(document):
        raise ParalignError(
            f"Cannot make {topics} topics from the {len(document)} sentences in {document.name}; "
            f"ask for {len(document)} or fewer, or leave the number unset."
        )
    return _given_edges(document.segments) if document.segments else cutter.edges(0, count or topics)


def _held_to_given(passage: Passage, document: Document) -> Passage:
    if not document.segments:
        return passage
    breaks = np.full(len(passage), -np.inf)
    breaks[[start for start, _ in document.segments]] = _GIVEN_EDGE
    return replace(passage, breaks=breaks)


def _edges(walk: Walk, document: Document, cutter: Cutter, part: int, *, cut_all: bool) -> Ints:
    """The walk's own edges, unless the user fixed them or their number, with unlinked text cut by topic."""
    if document.segments:
        return _given_edges(document.segments)
    if document.n_segments:
        return counted_edges(walk, cutter.edges(part, document.n_segments), document.n_segments)
    edges = label_edges(walk.labels)
    unlinked = np.diff(edges)[walk.labels[edges[:-1]] == UNLINKED]
    if unlinked.max(initial=0) < (2 if cut_all else _WORTH_CUTTING):
        return edges
    return with_unlinked_cut(walk.labels, cutter.edges(part, None))


def _signature(
    documents: Sequence[Document], settings: Settings, encoder: Encoder | None, walks: list[Walk]
) -> Signature:
    in_order = all(np.all(np.diff(walk.labels[walk.labels != UNLINKED]) >= 0) for walk in walks)
    chosen: dict[str, Any] = {
        "order": "same" if in_order else "any",
        "inference": "exact"
        if len(documents) == 2 and documents[0].segments
        else "exact steps, part by part",
        "search": "pruned to a band" if any(walk.pruned for walk in walks) else "full",
    }
    options = {name: getattr(settings, name) for name in ("order", "granularity", "segments", "topics")}
    return Signature(
        method="exact", settings=options | {"embeddings": encoder and encoder.name}, chosen=chosen
    )
