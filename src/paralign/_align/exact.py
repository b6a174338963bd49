"""The default method, for any number of parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import msgspec
import numpy as np

from paralign._align.guided.band import follow
from paralign._align.guided.constraints import FREE, Constraints
from paralign._align.guided.passage import Passage, passages_of
from paralign._align.guided.scoring import score
from paralign._align.guided.stretches import (
    counted_edges,
    label_edges,
    segments_between,
    with_unlinked_cut,
)
from paralign._align.guided.walk import Walk
from paralign._align.pieces import representatives
from paralign._align.pins import BodyPins
from paralign._align.settings import Settings
from paralign._align.solution import Solution
from paralign._align.topics import Topics
from paralign._align.unguided.confidence import calibrated
from paralign._align.unguided.cuts import Cuts, best_edges, joint_cuts, role_of
from paralign._align.unguided.features import MatchedParts
from paralign._align.unguided.matches import match_sentences
from paralign._align.unguided.retellings import keep_one_order, link_retellings
from paralign._align.unguided.wording import WEIGHTS as WRITTEN_WORDING
from paralign._align.unguided.wording import wording_odds
from paralign._arrays import Ints
from paralign._encoders import Encoder
from paralign._errors import ParalignError
from paralign._results.alignment import Segment
from paralign._results.base import Signature
from paralign._scoring.files import Weights, load_weights, weight_digests
from paralign._search.semi_markov import Posterior
from paralign._search.trellis import UNLINKED
from paralign._segment.evidence import gather_evidence
from paralign._segment.search import search
from paralign._segment.wording import WEIGHTS as WORDING
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon

_SHORTEST_CUT, _LONG_RUN, _LONG_SHARE = 8, 120, 0.2  # Of an unlinked run, in sentences and of its body.
_GIVEN_EDGE = 3.0  # Log odds for a change of piece at a given boundary.
_BY_PART, _BY_MERGING = "exact steps, part by part", "exact posteriors, merged greedily"

Chosen = dict[str, str]


def align_jointly(
    documents: Sequence[Document],
    lexicon: Lexicon,
    settings: Settings,
    encoder: Encoder | None,
    pins: Sequence[BodyPins],
) -> Solution:
    """Let each part join the topics of a guide, or find topics in all parts together if there is none.

    The parts take their turns in an order of their own, so the order that they came in changes nothing.
    """
    turns = sorted(range(len(documents)), key=lambda part: precedence(documents[part]))
    if any(own.pieces or own.stretches for own in pins):  # They count the pieces of the first given part.
        guide = next(part for part, document in enumerate(documents) if document.segments)
        turns.sort(key=lambda part: part != guide)
    documents = [documents[part] for part in turns]
    lexicon = replace(lexicon, parts=[lexicon.parts[part] for part in turns])
    job = Job(
        documents, lexicon, passages_of(documents, lexicon, encoder), settings, [pins[part] for part in turns]
    )
    segments, chosen = job.solve()
    options = {name: getattr(settings, name) for name in ("order", "granularity", "segments", "topics")}
    options["embeddings"] = encoder and encoder.name
    signature = Signature(method="exact", settings=options, chosen=chosen, weights=weight_digests(*job.used))
    return Solution([segments[turn] for turn in np.argsort(turns)], signature)


def precedence(document: Document) -> tuple[object, ...]:
    """Parts with given segments go first, and short parts before long ones."""
    return not document.segments, len(document.text), document.text, document.segments or (), document.name


@dataclass(frozen=True)
class Job:
    """The parts in the order of their turns."""

    documents: Sequence[Document]
    lexicon: Lexicon
    passages: Sequence[Passage]
    settings: Settings
    pins: Sequence[BodyPins]
    used: set[str] = field(default_factory=set)  # The names of the weights files read so far.

    def solve(self) -> tuple[list[list[Segment]], Chosen]:
        first = self.documents[0]
        _check_topics(first, self.settings.topics)
        if first.segments:
            segments, walks = self._follow(_given_edges(first.segments))
            return segments, _of_walks(walks, "exact" if len(walks) == 1 else _BY_PART, pruned=False)

        matches = match_sentences(self.passages, self.settings.order)
        parts = MatchedParts(self.documents, self.lexicon, self.passages, matches)
        weights, wording = self._use("cuts"), load_weights(WRITTEN_WORDING)
        self._use("segment")
        self.used.update(("segment.words", WRITTEN_WORDING))  # Pooled terms are segmented without embeddings.
        own = [
            list(parts.start_features(part, wording_odds(wording, document)))
            for part, document in enumerate(self.documents)
        ]
        posteriors = self._posteriors(joint_cuts(weights, parts, own))
        segments, chosen = self.link(weights, parts, posteriors)
        return calibrated(weights.linear[f"{role_of(parts, 0)} confidence"], segments, posteriors), chosen

    def link(
        self, weights: Weights, parts: MatchedParts, posteriors: Sequence[Posterior]
    ) -> tuple[list[list[Segment]], Chosen]:
        """With no guide. A first part that the others expand on is cut, and then serves as one."""
        if parts.matches.expand_on_first:
            count = self.documents[0].n_segments or self.settings.topics
            segments, walks = self._follow(best_edges(posteriors[0], count))
            return segments, _of_walks(walks, _BY_PART, pruned=parts.matches.pruned)
        segments = link_retellings(weights, parts, posteriors, self.settings)
        return segments, _chosen(_BY_MERGING, in_order=keep_one_order(segments), pruned=parts.matches.pruned)

    def _posteriors(self, cuts: Sequence[Cuts]) -> list[Posterior]:
        """A number of segments for the first part sets the granularity of those that have none."""
        count = self.documents[0].n_segments or self.settings.topics
        granularity = count / cuts[0].expected if count else self.settings.granularity
        return [
            own.about(document.n_segments or granularity * own.expected)
            for own, document in zip(cuts, self.documents, strict=True)
        ]

    def _follow(self, edges: Ints) -> tuple[list[list[Segment]], list[Walk]]:
        """Make topics of the first part's segments, and let each other part in turn join them."""
        topics, walks = Topics(self.passages), []
        topics.start(edges, self._first_topics() or range(len(edges) - 1))
        for part in range(1, len(self.documents)):
            places = {topic: place for place, topic in enumerate(topics.sequence)}
            constraints = self.pins[part].constraints(len(self.documents[part]), places, len(places))
            walk, edges = self._body(topics, part, constraints)
            free = constraints.labels == FREE
            may_found = part < len(self.documents) - 1 and self.settings.topics is None
            segments = segments_between(walk, edges, self._use("guided").linear["confidence"])
            segments = [s if free[s.start] else msgspec.structs.replace(s, confidence=1.0) for s in segments]
            topics.add(segments, walk.mentioned, may_found & free)
            walks.append(walk)
        return topics.segments, walks

    def _use(self, model: str) -> Weights:
        """A model's weights, noted for the signature."""
        name = f"{model}.{'words' if self.passages[0].vectors is None else 'embeddings'}"
        self.used.add(name)
        return load_weights(name)

    def _first_topics(self) -> list[int | None]:
        """Those of a guide's segments; an empty list if there is no guide."""
        placed = {
            stretch.piece for own in self.pins for stretch in own.stretches if stretch.piece is not None
        }
        return representatives(
            self.documents[0], placed, {piece for own in self.pins for piece in own.pieces}
        )

    def _body(self, topics: Topics, part: int, constraints: Constraints) -> tuple[Walk, Ints]:
        """Follow the topics through a part. The user may have fixed its segments or their number."""
        document = self.documents[part]
        body, count = self.passages[part].as_body(document), document.n_segments
        if document.segments:
            is_edge = np.isin(np.arange(len(body)), _given_edges(document.segments))
            body = replace(body, breaks=np.where(is_edge, _GIVEN_EDGE, -np.inf))
        scorer = partial(score, self._use("guided"), granularity=self.settings.granularity)
        self.used.add(WORDING)
        walk = follow(topics.guide(), body, scorer, self.settings.order, constraints)
        if document.segments:
            return walk, _given_edges(document.segments)

        cuts = np.array([0, len(body)])
        if count or _worth_cutting(walk.labels, founds_topics=part < len(self.documents) - 1):
            cuts = search(gather_evidence(self.lexicon, part, document, body.vectors), count).edges
            self._use("segment")
        return walk, _edges(walk, cuts, count, constraints.edges)


def _worth_cutting(labels: Ints, *, founds_topics: bool) -> bool:
    """Whether some unlinked run may well hold several topics. The segmenter costs more than the walk does."""
    edges = label_edges(labels)
    longest = int(np.diff(edges)[labels[edges[:-1]] == UNLINKED].max(initial=0))
    return longest >= _SHORTEST_CUT and (
        founds_topics or longest >= min(_LONG_RUN, _LONG_SHARE * len(labels))
    )


def _edges(walk: Walk, cuts: Ints, count: int | None, pinned: Ints) -> Ints:
    if count:
        return counted_edges(walk, cuts, count, pinned)
    return np.union1d(with_unlinked_cut(walk.labels, cuts), pinned)


def _given_edges(segments: Sequence[tuple[int, int]]) -> Ints:
    return np.array([0, *(end for _, end in segments)])


def _check_topics(first: Document, topics: int | None) -> None:
    count = len(first.segments) if first.segments else first.n_segments
    if topics is not None and count not in (None, topics):
        raise ParalignError(
            f"Cannot make {topics} topics from the {count} segments of {first.name}, each of which is one. "
            "Leave the number of topics unset."
        )
    if topics is not None and topics > len(first):
        raise ParalignError(
            f"Cannot make {topics} topics from the {len(first)} sentences in {first.name}; "
            f"ask for {len(first)} or fewer, or leave the number unset."
        )


def _of_walks(walks: list[Walk], inference: str, *, pruned: bool) -> Chosen:
    in_order = all(np.all(np.diff(walk.labels[walk.labels != UNLINKED]) >= 0) for walk in walks)
    return _chosen(inference, in_order=in_order, pruned=pruned or any(walk.pruned for walk in walks))


def _chosen(inference: str, *, in_order: bool, pruned: bool) -> Chosen:
    return {
        "order": "same" if in_order else "any",
        "inference": inference,
        "search": "pruned to a band" if pruned else "full",
    }
