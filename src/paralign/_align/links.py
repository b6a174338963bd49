"""From linked segments to the result: each link gets its key words and the sentences that sum it up."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
import numpy as np
from scipy.sparse import csr_array, vstack

from paralign._arrays import Floats, Ints
from paralign._features.keywords import keywords
from paralign._features.tfidf import count_matrix, inverse_frequency, unit_vectors
from paralign._results.alignment import Alignment, Excerpt, Link, Part, Segment
from paralign._results.base import Signature
from paralign._segment.titles import titles
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon

_MOST_EXCERPTS = 3
_SHARED_WORD_BOOST = 2  # A word that several parts of a link use counts this many times more.


def with_links(
    documents: Sequence[Document], lexicon: Lexicon, found: list[list[Segment]], signature: Signature
) -> Alignment:
    """The alignment, with its topics numbered in order of appearance."""
    found, n_links = _renumbered(found)
    rows, n_rows = _rows(found, n_links)
    counts = [count_matrix(lexicon.content(part), len(lexicon)) for part in range(len(documents))]
    sentence_rows = [
        np.repeat(own, [s.end - s.start for s in part]) for own, part in zip(rows, found, strict=True)
    ]
    totals = [_sum_by_row(matrix, own, n_rows) for matrix, own in zip(counts, sentence_rows, strict=True)]
    words = keywords(lexicon, _pooled(totals, documents, n_links))
    summaries = _summaries(documents, counts, totals, sentence_rows, n_links)
    found = [_titled(document, lexicon, part, found[part]) for part, document in enumerate(documents)]

    parts = [
        Part(
            name=document.name,
            lang=document.lang,
            text=document.text,
            sentences=list(document.sentences),
            segments=[
                segment if row < n_links else msgspec.structs.replace(segment, keywords=words[row])
                for segment, row in zip(segments, own, strict=True)
            ],
            given=document.segments is not None,
        )
        for document, segments, own in zip(documents, found, rows, strict=True)
    ]
    links = [Link(topic, words[topic], summaries[topic]) for topic in range(n_links)]
    return Alignment(signature=signature, parts=parts, links=links)


def _titled(document: Document, lexicon: Lexicon, part: int, segments: list[Segment]) -> list[Segment]:
    """A recording's unlinked segments are chapters too, and no piece gives them a title."""
    unlinked = [number for number, segment in enumerate(segments) if segment.topic is None]
    if not unlinked or document.segments or not any(sentence.seconds for sentence in document.sentences):
        return segments
    found = titles(document, lexicon, part, np.array([0, *(each.end for each in segments)]), unlinked)
    return [msgspec.structs.replace(each, title=found.get(number)) for number, each in enumerate(segments)]


def _renumbered(found: list[list[Segment]]) -> tuple[list[list[Segment]], int]:
    """A topic that only one part has links nothing, and becomes ``None``."""
    holders = defaultdict(set)
    for part, segments in enumerate(found):
        for segment in segments:
            holders[segment.topic].add(part)
    shared = [topic for topic, parts in holders.items() if topic is not None and len(parts) > 1]
    numbers: dict[int | None, int] = {topic: number for number, topic in enumerate(shared)}
    return [
        [
            Segment(int(s.start), int(s.end), numbers.get(s.topic), round(float(s.confidence), 3))
            for s in segments
        ]
        for segments in found
    ], len(shared)


def _rows(found: list[list[Segment]], n_links: int) -> tuple[list[Ints], int]:
    """A row for each link and then for each unlinked segment: the row of each segment, and the count."""
    rows, n_rows = [], n_links
    for segments in found:
        own = np.array([-1 if segment.topic is None else segment.topic for segment in segments])
        unlinked = np.flatnonzero(own < 0)
        own[unlinked] = n_rows + np.arange(len(unlinked))
        n_rows += len(unlinked)
        rows.append(own)
    return rows, n_rows


def _sum_by_row(counts: csr_array, rows: Ints, n_rows: int) -> csr_array:
    members = csr_array((np.ones(len(rows)), (rows, np.arange(len(rows)))), shape=(n_rows, len(rows)))
    return csr_array(members @ counts)


def _pooled(totals: list[csr_array], documents: Sequence[Document], n_links: int) -> csr_array:
    """The counts of all parts together. A link leaves out the words that only the guide has."""
    guide = next((part for part, document in enumerate(documents) if document.segments), None)
    pooled, holders = totals[0], totals[0].sign()
    for own in totals[1:]:
        pooled, holders = pooled + own, holders + own.sign()
    if guide is not None:
        only_guide = csr_array(totals[guide] - totals[guide].multiply(holders > 1))
        pooled = pooled - vstack([only_guide[:n_links], 0 * pooled[n_links:]])
    return csr_array(pooled + _SHARED_WORD_BOOST * pooled.multiply(holders > 1))


def _summaries(
    documents: Sequence[Document],
    counts: list[csr_array],
    totals: list[csr_array],
    rows: list[Ints],
    n_links: int,
) -> list[tuple[Excerpt, ...]]:
    """For each link, the sentences nearest to what all its parts say, from the body that has the nearest."""
    rarity = inverse_frequency(*counts)
    centres = _sum_by_row(
        csr_array(vstack([unit_vectors(own, rarity) for own in totals])),
        np.tile(np.arange(totals[0].shape[0]), len(totals)),
        totals[0].shape[0],
    )
    best: dict[int, tuple[tuple[bool, float], tuple[Excerpt, ...]]] = {}
    for part, document in enumerate(documents):
        centrality = _centrality(counts[part], rarity, centres, rows[part])
        ranked = np.lexsort((-centrality, rows[part]))
        edges = np.searchsorted(rows[part][ranked], np.arange(n_links + 1))
        for topic in np.flatnonzero(np.diff(edges)).tolist():
            members = ranked[edges[topic] : edges[topic + 1]]
            chosen = members[: min(_MOST_EXCERPTS, (len(members) + 2) // 3)]
            rank = document.segments is None, float(centrality[members].sum())
            if topic not in best or rank > best[topic][0]:
                best[topic] = rank, tuple(Excerpt(part, sentence) for sentence in sorted(chosen.tolist()))
    return [best[topic][1] for topic in range(n_links)]


def _centrality(counts: csr_array, rarity: Floats, centres: csr_array, rows: Ints) -> Floats:
    """Each sentence's closeness to the centre of its row. One of a few words sums nothing up."""
    vectors = unit_vectors(counts, rarity).tocoo()
    products = vectors.data * centres[rows[vectors.row], vectors.col] if vectors.nnz else vectors.data
    lengths = np.diff(counts.indptr)
    centrality: Floats = np.bincount(vectors.row, products, len(rows)) * lengths / (lengths + 3)
    return centrality
