"""Features of each sentence as the start of a segment. Most are relative to the text's own average."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from paralign._arrays import Flags, Floats, Ints
from paralign._features.named import Feature
from paralign._segment.nearby import moved, sums
from paralign._segment.openings import opening_words
from paralign._segment.representations import Representations, Vectors
from paralign._segment.span_features import squared_sums
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon, Tokens

# Three edges, counted from the sentence in question, of two neighbouring runs whose vectors are compared.
_COMPARISONS = (
    *((-1, 0, 1), (-2, 0, 2), (-4, 0, 4), (-8, 0, 8), (-24, 0, 24), (-3, 0, 1), (-10, 0, 1), (-1, 0, 3)),
    *((0, 1, 2), (0, 1, 5), (0, 1, 17), (-2, -1, 0), (-5, -1, 0)),
)
_REACH = max(end - start for start, _, end in _COMPARISONS)
_CHAIN_GAPS = (3, 15, 50)
_WORDY_REACH = 8
_FLAG_SCALE = 3
_MARGIN = 4
_FRAGMENT = 4  # A sentence of fewer words is a heading, a back-channel or debris.
_UNFINISHED = tuple("?:,;？：，；")
_PSEUDO_USES = 4
_DIPS = tuple(f"grams, cosine {edges}" for edges in ("-4:0:4", "-8:0:8", "-3:0:1", "-10:0:1"))
_FIRST_SCORE = 2.0  # The first sentence is a start for certain.


def start_features(text: Representations, lexicon: Lexicon, part: int, doc: Document) -> Iterator[Feature]:
    """The features that are the same in every pass."""
    yield from _chains(text.bags["terms"].presence)
    yield from _form(lexicon, lexicon.parts[part], doc)
    size, places = len(doc), np.arange(len(doc))
    yield Feature("near the start", _FLAG_SCALE * np.exp(-places / _MARGIN), "among the first sentences")
    yield Feature("near the end", _FLAG_SCALE * np.exp((places - size) / _MARGIN), "among the last sentences")
    yield Feature("progress", _FLAG_SCALE * (places / size - 0.5), "the place in the text")
    names, terms = (np.diff(text.bags[name].presence.indptr) for name in ("names", "terms"))
    yield from _nearby("names", _standard(np.sqrt(names / (terms + 2))), "share of names", -1, 0, 1)
    for kind, vectors in text.vectors.items():
        yield from _similarities(kind, vectors)


def cue_features(text: Representations, fixed: list[Feature], boundaries: Floats | None) -> Iterator[Feature]:
    """Cue words that a text teaches itself: does a sentence's wording turn up at other likely starts?

    Until ``boundaries`` has their probabilities, those are where similarity dips and terms come into use.
    """
    if boundaries is None:
        known = {name: np.asarray(values) for name, values, _ in fixed}
        scores = _standard(known["chains of 15 open"] - sum(known[name] for name in _DIPS))
        scores[0] = _FIRST_SCORE
    else:
        scores = _standard(np.sqrt(boundaries))
    for name, words in text.openings.items():
        sizes = np.diff(words.indptr)
        rows, terms = np.repeat(np.arange(len(sizes)), sizes), words.indices
        elsewhere = np.bincount(terms, scores[rows])[terms] - scores[rows]
        cues = np.bincount(rows, elsewhere / (np.bincount(terms)[terms] + _PSEUDO_USES), len(sizes))
        yield Feature(f"cue, {name}", _standard(cues / np.sqrt(sizes + 1)), "recurs at other likely starts")


def _similarities(kind: str, vectors: Vectors) -> Iterator[Feature]:
    size = vectors.shape[0]
    table = squared_sums(vectors, _REACH)

    def squared(start: Ints, end: Ints) -> Floats:
        return np.where(end > start, table[end - 1, end - start - 1], 0)

    start, middle, end = np.clip(np.array(_COMPARISONS).T[..., None] + np.arange(size), 0, size)
    before, after = squared(start, middle), squared(middle, end)
    cosines = (squared(start, end) - before - after) / (2 * np.sqrt(before * after + 1e-3))
    cosines = cosines / np.sqrt(np.abs(cosines) + 1e-3)  # Any overlap at all says more than its amount.
    known = (start < middle) & (middle < end)
    usual = (cosines * known).sum(axis=1, keepdims=True) / np.maximum(known.sum(axis=1, keepdims=True), 1)
    for (a, b, c), row in zip(_COMPARISONS, _standard(np.where(known, cosines, usual)), strict=True):
        yield Feature(f"{kind}, cosine {a}:{b}:{c}", row, f"cosine of sentences [{a}, {b}) with [{b}, {c})")
    typical = _standard((vectors @ np.asarray(vectors.sum(axis=0)) - table[:, 0]) / size)
    yield from _nearby(f"{kind}, typical", typical, "mean cosine with all other sentences", -1, 0, 1)


def _chains(bag: csr_array) -> Iterator[Feature]:
    """Where terms come into use and fall out of it."""
    columns = bag.tocsc()
    rows, spread = columns.indices, np.diff(columns.indptr)
    terms = np.repeat(np.arange(len(spread)), spread)
    gaps = np.where(np.diff(terms, prepend=-1, append=-1) == 0, np.diff(rows, prepend=0, append=0), np.inf)
    since, until = gaps[:-1], gaps[1:]

    def share(weights: np.ndarray) -> Floats:
        return _standard(np.bincount(rows, weights, bag.shape[0]) / (np.diff(bag.indptr) + 2))

    titular = np.isin(terms, bag.indices[: bag.indptr[1]]) & (spread[terms] > 2) & (rows > 0)
    yield Feature("common terms", share(np.log(spread[terms])), "how many sentences have its terms")
    yield Feature("lone terms", share(spread[terms] == 1), "share of terms that no other sentence has")
    yield Feature("title terms", share(titular), "share of terms that return from the first sentence")
    yield from _nearby("new terms", share(np.isinf(since)), "share of terms not used before", -1, 0, 1)
    for gap in _CHAIN_GAPS:
        opened, closed = (share((a > 2 * gap) & (b <= gap)) for a, b in ((since, until), (until, since)))
        yield from _nearby(f"chains of {gap} open", opened, "share of terms that come into use", -1, 0)
        yield from _nearby(f"chains of {gap} close", closed, "share of terms that fall out of use", -1, 0)


def _form(lexicon: Lexicon, tokens: Tokens, document: Document) -> Iterator[Feature]:
    """How sentences are built, whatever they are about."""
    lengths, owners = np.diff(tokens.offsets), tokens.owners
    places = np.arange(len(owners)) - tokens.offsets[owners]

    def total(weights: np.ndarray) -> Floats:
        return np.bincount(owners, weights, len(tokens)).astype(np.float64)

    leads = np.bincount(tokens.ids[places == 0], minlength=len(lexicon))
    unfinished = np.array([text.rstrip().endswith(_UNFINISHED) for text in document.sentence_texts])
    stop_words = _standard(total(lexicon.is_stop[tokens.ids]) / (lengths + 2))
    usual = _standard(np.log1p(total(leads[tokens.ids] * (places == 0))))
    yield from _nearby("length", logs := _standard(np.log1p(lengths)), "log number of words", -2, -1, 0, 1)
    for name, reach in ("behind", (-_WORDY_REACH, 0)), ("ahead", (0, _WORDY_REACH)):
        yield Feature(f"lengths {name}", _standard(sums(logs, *reach)), f"those of eight sentences {name}")
    yield from _nearby("fragment", _flagged(lengths < _FRAGMENT), "has under four words", -1, 0)
    yield from _nearby("stop words", stop_words, "share of stop words", -1, 0)
    yield from _nearby("unfinished", _flagged(unfinished), "ends like a question or a lead-in", -1)
    yield Feature("usual first word", usual, "log number of sentences with the same first word")
    for name, flags in opening_words(document.sentence_texts, document.lang).items():
        offsets = (0, 1) if name.endswith("first") else (0,)
        yield from _nearby(name, _flagged(flags), "opens with a word of this class", *offsets)


def _nearby(name: str, values: Floats, meaning: str, *offsets: int) -> Iterator[Feature]:
    """A feature of the sentences at these offsets; average beyond the ends of the text."""
    feature = Feature(name, values, meaning)
    for offset in offsets:
        there = moved(values, offset)
        yield feature.derive(f"{offset:+}", there, f"of the sentence at {offset:+}") if offset else feature


def _flagged(flags: Flags) -> Floats:
    """Not standardised, since a flag says no less for being common; scaled to the other features."""
    return np.asarray(_FLAG_SCALE * (flags - flags.mean()))


def _standard(values: Floats) -> Floats:
    """Deviations from the mean in standard units, held within three."""
    centred = values - values.mean(axis=-1, keepdims=True)
    return np.asarray(np.clip(centred / (values.std(axis=-1, keepdims=True) + 1e-4), -3, 3))
