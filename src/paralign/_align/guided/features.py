"""The features for linking each body sentence to each guide piece, and for a boundary at that sentence.

They are measured once, in the guide's own order, and serve every order that is tried.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from paralign._align.guided.context import in_context, running_means
from paralign._align.guided.overlap import TINY, Overlap, overlaps
from paralign._align.guided.passage import Guide, Passage
from paralign._align.guided.piece_features import piece_features
from paralign._align.guided.relatedness import relatedness_features
from paralign._arrays import Floats, Ints
from paralign._features.named import Feature, Features
from paralign._text.lexicon import Tokens

_TITLE_TERMS = 5


@dataclass(frozen=True)
class Evidence:
    """Features in groups of one shape. ``span`` is the number of body sentences for each piece."""

    cells: Features  # (sentences, pieces)
    sentences: Features  # (sentences, 1)
    pieces: Features  # (pieces,)
    overall: Features  # ()
    span: float
    blank: bool  # Nothing at all connects the two texts.


def gather_evidence(guide: Guide, body: Passage) -> Evidence:
    """Measure a guide against a body."""
    span = len(body) / len(guide)
    terms, pairs, triples = overlaps(guide, body.tokens)
    cells = [*_wording(terms, pairs, triples, span), *_titles(terms, pairs)]
    sentences = [*_shape(body, terms, span), *_cohesion(terms, span), *_familiarity(terms, pairs, span)]
    if body.vectors is not None and guide.passage.vectors is not None:
        centre = body.vectors.mean(axis=0)
        guide_vectors, body_vectors = (
            _around(centre, side) for side in (guide.passage.vectors, body.vectors)
        )
        cells += _meaning(guide_vectors, guide.edges, body_vectors, span)
        sentences += _drift(body_vectors, span)
    return Evidence(
        Features.of(cells),
        Features.of((name, np.asarray(values).reshape(-1, 1), line) for name, values, line in sentences),
        Features.of(piece_features(terms, pairs, span)),
        relatedness_features(guide, body, [terms, pairs, triples]),
        span,
        body.vectors is None and not (terms.cosine.any() or triples.body_counts[triples.guide.ids].any()),
    )


def _wording(terms: Overlap, pairs: Overlap, triples: Overlap, span: float) -> Iterator[Feature]:
    yield (cosine := Feature("cosine", terms.cosine, "TF-IDF cosine of the sentence and the piece"))
    yield from in_context(cosine, span)
    passed = _progress(terms.cosine, span)
    yield Feature("progress", 2 * passed - 1, "How much of the text most like the piece has gone by")
    yield Feature("midway", 4 * passed * (1 - passed), "How near that progress is to one half")
    yield Feature("likelihood ratio", terms.likelihood_ratio(0.1), "Gain from mixing in the piece's words")
    indirect = Feature("second-order cosine", _second_order(terms), "Likeness to sentences like the piece")
    yield from in_context(indirect, span, wide=False)

    for overlap in terms, pairs, triples:
        for where, weights in _places(overlap).items():
            line = f"Share of the sentence's {overlap.unit} that the piece has {where}"
            yield Feature(f"{overlap.unit} quoted {where}", overlap.quoted(weights), line)

    for overlap in terms, pairs:
        for where, weights in _places(overlap).items():
            name = f"{overlap.unit} mentioned {where}"
            line = f"The sentence's share of all mentions of the {overlap.unit} {where} in the piece"
            mentions = overlap.mentions(np.ones(len(overlap.body.ids)), weights)
            yield Feature(name, np.log(1 + mentions * span), line)
            if where == "anywhere":
                yield from in_context(Feature(name, mentions, line), span)

    # The first and last uses of a word, or of a burst of it, tell where its piece starts and ends.
    for end, silence in zip(("first", "last"), _silences(terms.body), strict=True):
        fresh = -np.expm1(-np.minimum(silence, 9 * len(terms.body)) / span)
        uses = terms.mentions(fresh * np.sqrt(terms.body_counts[terms.body.ids]), np.ones(len(terms.place)))
        yield Feature(f"{end} uses", np.log(1 + uses * span), f"The piece's terms that are {end} used here")


def _titles(terms: Overlap, pairs: Overlap) -> Iterator[Feature]:
    """Speakers announce a subject in the words that its piece starts with."""
    said = np.sqrt(terms.title_said(_TITLE_TERMS))
    yield (title := Feature("title", 2 * said, "Root share of the piece's first terms that the sentence has"))
    yield Feature("title in pairs", 2 * np.sqrt(pairs.title_said(2 * _TITLE_TERMS)), "The same for its pairs")
    strength = np.square(np.square(said / (said.max(axis=0) + TINY)))
    before, after = running_means(strength, 2)
    so_far = np.maximum.accumulate(np.vstack([0 * strength[:1], strength[:-1]]))
    yield title.derive("of best", 2 * strength, "against the best sentence's")
    yield title.derive("just before", 4 * before, "that, in the last few sentences")
    yield title.derive("just after", 4 * after, "that, in the next few sentences")
    yield title.derive("so far", 2 * so_far - 1, "that, in the best sentence before it")
    yield title.derive("news", 3 * np.maximum(strength - so_far, 0), "by how much it beats that sentence")


def _places(overlap: Overlap) -> dict[str, Floats]:
    """Weights for the guide's tokens: even, falling from the start of a piece, and rising to its end."""
    place = overlap.place
    return {"anywhere": np.ones(len(place)), "early": np.exp(-6 * place), "late": np.exp(6 * (place - 1))}


def _second_order(terms: Overlap) -> Floats:
    vectors = terms.body_vectors
    standing_out = np.maximum(terms.cosine - terms.cosine.mean(axis=0), 0)
    likeness: Floats = np.maximum(vectors @ (vectors.T @ standing_out) - standing_out, 0)
    return likeness


def _progress(cosine: Floats, span: float) -> Floats:
    nearby = cosine * np.add(*running_means(cosine, span / 8))
    mass = np.maximum(nearby - nearby.mean(axis=0), 0) + TINY
    passed: Floats = (np.cumsum(mass, axis=0) - mass / 2) / mass.sum(axis=0)
    return passed


def _silences(tokens: Tokens) -> tuple[Floats, Floats]:
    """For each token, the number of sentences since its term was last used, and until it is next used."""
    order = np.argsort(tokens.ids, kind="stable")
    gaps = np.where(np.diff(tokens.ids[order]) == 0, np.diff(tokens.owners[order]), np.inf)
    since, until = np.full((2, len(order)), np.inf)
    since[order[1:]], until[order[:-1]] = gaps, gaps
    return since, until


def _with_neighbours(name: str, values: Floats, line: str, *sides: str) -> Iterator[Feature]:
    yield (own := Feature(name, values, line))
    for side in sides:
        yield own.derive(side, np.roll(values, {"previous": 1, "next": -1}[side]), f"at the {side} sentence")


def _shape(body: Passage, terms: Overlap, span: float) -> Iterator[Feature]:
    position = np.arange(len(body))
    for end, distance in ("start", position), ("end", position[::-1]):
        yield Feature(f"at the {end}", distance == 0, f"The sentence is the body's very {end}")
        yield Feature(f"near the {end}", np.exp(-distance / 5), f"A few sentences from the body's {end}")
        yield Feature(f"towards the {end}", np.exp(-distance / (span / 2)), f"Within a stretch of the {end}")
    length = np.log1p(np.diff(terms.body.offsets))
    length -= length.mean()
    yield from _with_neighbours("length", length, "Log number of terms, less the mean", "previous", "next")
    for side, mean in zip(("before", "after"), running_means(length[:, None], 4), strict=True):
        yield Feature(f"length {side}", mean, f"Mean log number of terms just {side} the sentence")
    yield from map(Feature, body.cues.names, body.cues.table, body.cues.meanings)


def _familiarity(terms: Overlap, pairs: Overlap, span: float) -> Iterator[Feature]:
    for overlap in terms, pairs:
        known = overlap.quoted(np.ones(len(overlap.place))).sum(axis=1, keepdims=True)
        known /= known.mean() + 0.02
        line = f"Log share of the sentence's {overlap.unit} that the guide has anywhere"
        yield (own := Feature(f"{overlap.unit} in the guide", np.log(known + 0.3), line))
        for scale, reach in ("near", 2), ("far", span / 3):
            for side, mean in zip(("before", "after"), running_means(known, reach), strict=True):
                yield own.derive(f"{scale} {side}", np.log(mean + 0.3), f"running mean {side} it")


def _cohesion(terms: Overlap, span: float) -> Iterator[Feature]:
    size, owners = len(terms.body), terms.body.owners
    since, until = _silences(terms.body)
    rarity = terms.rarity[terms.body.ids]
    volume = np.bincount(owners, rarity, size)
    volume = volume + (volume.mean() + TINY) / 2
    for scale, reach in ("short", 1.5), ("medium", 6), ("long", span / 3):
        back, ahead = (np.where(gap > 0, rarity * np.exp(-gap / reach), 0) for gap in (since, until))
        ending, starting = np.bincount(owners, back, size), np.bincount(owners, ahead, size)
        ties = np.maximum(np.cumsum(starting - ending) - starting + ending, 0)
        ties = np.log(ties / (ties.mean() + TINY) + 0.2)
        name, line = f"{scale} ties", "Repeated words that tie the text together across the sentence's start"
        yield from _with_neighbours(name, ties, line, "next")
        for side, mean in zip(("before", "after"), running_means(ties[:, None], reach), strict=True):
            yield Feature(f"{name}, {side}", mean, f"{line}; running mean {side} it")
        yield Feature(f"{name} back", ending / volume, "Share of the sentence's terms that were just used")
        yield Feature(f"{name} ahead", starting / volume, "Share of its terms that are soon used again")


def _around(centre: Floats, vectors: Floats) -> Floats:
    """Directions from the body's centre, which leave out what a model puts into all its vectors."""
    directions: Floats = (vectors - centre) / (np.linalg.norm(vectors - centre, axis=1, keepdims=True) + TINY)
    return directions


def _meaning(guide: Floats, edges: Ints, body: Floats, span: float) -> Iterator[Feature]:
    cosine = body @ guide.T
    whole = np.add.reduceat(cosine, edges[:-1], axis=1) / np.sqrt(np.diff(edges))
    best = np.maximum.reduceat(cosine, edges[:-1], axis=1)
    for which, match in ("best", best), ("first", cosine[:, edges[:-1]]), ("last", cosine[:, edges[1:] - 1]):
        yield Feature(f"{which} embedding", match, f"Cosine with the piece's {which} sentence")
    for which, match in ("whole", whole), ("best", best):
        standard = np.exp(np.minimum((match - match.mean(axis=0)) / (match.std(axis=0) + TINY), 4))
        line = f"Standardised cosine with the piece's {which} embedding"
        yield from in_context(Feature(f"{which} embedding", standard, line), span)


def _drift(body: Floats, span: float) -> Iterator[Feature]:
    for scale, reach in ("short", 1), ("medium", span / 16), ("long", span / 4):
        before, after = running_means(body, reach)
        drift = np.einsum("nd,nd->n", body, after - before)
        drift = np.tanh(drift / (2 * drift.std() + TINY))
        line = "How much more the embedding resembles those after it than those before"
        yield from _with_neighbours(f"{scale} drift", drift, line, "previous", "next")
        after = np.vstack([after[:1], after[:-1]])
        lengths = np.linalg.norm(before, axis=1) * np.linalg.norm(after, axis=1) + TINY
        cosine = np.einsum("nd,nd->n", before, after) / lengths
        line = "Cosine of the embeddings before the sentence with those from it on"
        yield from _with_neighbours(f"{scale} continuity", cosine - cosine.mean(), line, "next")
