"""Features of a sentence as the answer to a query. Each has a value for each candidate.

The evidence model of ``cite`` reads only the passages that were fetched. These add what the index knows of
the rest: how rare a word is in the archive, and how much of the query a sentence's document has, and where.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from paralign._archive.candidates import Candidates
from paralign._archive.keys import query_keys
from paralign._archive.store import SHIFT
from paralign._arrays import Floats
from paralign._claims.check import WEIGHTS
from paralign._claims.evidence import rank
from paralign._claims.evidence_features import first_features
from paralign._claims.matching import TINY, shares
from paralign._features.named import Feature, Features
from paralign._scoring.files import load_weights

_REACHES = 0, 2, 6, 20, 80
_SATURATION, _LENGTH_SHARE = 2.0, 0.75  # BM25's k1 and b, for moments and whole documents.
# Where a sentence stands among the fetched passages means nothing.
_ACCIDENTAL = {"near the start", "progress", "off course", "first speaker", "source length"}


def moment_features(candidates: Candidates) -> Features:
    match = candidates.match
    first = first_features(match)
    log_odds = rank(load_weights(WEIGHTS), match, first)[0]
    own = [
        Feature(name, values[0], meaning)
        for name, values, meaning in zip(first.names, first.table, first.meanings, strict=True)
        if name not in _ACCIDENTAL
    ]
    features = [*_evidence(candidates, log_odds), *_passages(candidates), *_windows(candidates)]
    features += [*_documents(candidates), *own]
    return match.stacked([*features, *_setting(candidates)], log_odds.shape)


def _of_best(feature: Feature) -> Iterator[Feature]:
    values = np.asarray(feature.values)
    yield feature
    yield feature.derive("of best", 2 * (values / (values.max() + TINY)) ** 2, "over the best candidate's")


def _evidence(candidates: Candidates, log_odds: Floats) -> Iterator[Feature]:
    yield Feature("evidence odds", np.maximum(log_odds, -8) / 2, "the log odds of the evidence model")
    yield Feature("evidence lead", np.maximum(log_odds - log_odds.max(), -8) / 2, "those, less the best's")
    gaps = np.abs(candidates.places[:, None] - candidates.places)
    for name, near in ("4", gaps <= 4), ("20", gaps <= 20), ("the document", gaps < 1 << (SHIFT - 1)):
        mass = np.sqrt(near @ expit(log_odds))
        yield from _of_best(Feature(f"evidence within {name}", mass, f"likely evidence within {name}"))
    yield Feature("rough", 3 * (candidates.rough / candidates.rough.max()) ** 2, "the score that chose it")


def _passages(candidates: Candidates) -> Iterator[Feature]:
    """The words of each candidate's whole moment, counted."""
    match, places = candidates.match, candidates.places
    starts, ends = (
        match.candidates[0] + [getattr(moment, edge) for moment in candidates.moments] - places
        for edge in ("start", "stop")
    )

    def summed(table: Floats) -> Floats:
        sums = np.cumulative_sum(table, axis=0, include_initial=True)
        return np.asarray(sums[ends] - sums[starts])

    uses, lengths = summed(match.uses), summed(match.sources.lengths.astype(float))
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / (lengths.mean() + TINY))
    weights = shares(match.has * (match.rarity - 0.9) * match.substance)[0]
    voices = summed(match.names[match.sources.speakers]) > 0
    for name, values in {
        "bm25": 3 * (uses / (uses + damping[:, None])) @ weights,
        "words": 2 * np.minimum(summed(match.loose), 1) @ weights,
        "words and voices": 2 * ((uses > 0) | voices) @ weights,
        **{name: 2 * np.sqrt(summed(runs[0])) for name, runs in match.shared_runs.items()},
    }.items():
        yield from _of_best(Feature(f"moment {name}", values, f"the query's {name} in the whole moment"))
    yield Feature("moment length", np.log1p(lengths) - 4.5, "the words in the moment")


def _windows(candidates: Candidates) -> Iterator[Feature]:
    postings, places = candidates.postings, candidates.places
    weights = postings.weights / postings.weights.sum()
    numbers, counts = postings.by_document
    in_document = counts[:, np.searchsorted(numbers, places >> SHIFT)]
    for reach in _REACHES:
        edges = np.array([places - reach, places + reach + 1])
        near = np.array([np.diff(np.searchsorted(own, edges), axis=0)[0] for own in postings.places])
        scope = f"within {reach} sentences"
        has = near > 0
        yield from _of_best(Feature(f"query {scope}", 2 * weights @ has, f"the share of the query {scope}"))
        chance = np.minimum(np.log(2 * reach + 1) - postings.rarity, 0)
        surprise = np.log1p(-(postings.substance * chance) @ np.log1p(near))
        yield from _of_best(Feature(f"surprise {scope}", surprise, "how unlikely its words are by chance"))
        own = 2 * weights @ (near / (in_document + 0.5))
        yield from _of_best(Feature(f"focus {scope}", own, "its share of the document's uses of them"))
        rarest = (postings.weights[:, None] * has).max(axis=0) / postings.weights.max()
        yield Feature(f"rarest {scope}", 2 * rarest, "the weight of the weightiest, over that of any")


def _documents(candidates: Candidates) -> Iterator[Feature]:
    postings = candidates.postings
    numbers, counts = postings.by_document
    at = np.searchsorted(numbers, candidates.places >> SHIFT)
    sizes = np.array([postings.sizes[number] for number in numbers.tolist()])
    rarity = np.log((len(numbers) + 1) / ((counts > 0).sum(axis=1) + 0.5))
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * sizes / sizes.mean())
    expected = counts.sum(axis=1, keepdims=True) * sizes / sizes.sum()
    for name, scores in {
        "bm25": (rarity * postings.substance) @ (counts / (counts + damping)),
        "cover": postings.weights @ (counts > 0),
    }.items():
        relative = 2 * (scores[at] / (scores.max() + TINY)) ** 2
        yield Feature(f"document {name}", relative, "its document's match to the query, over the best's")
    lift = (postings.weights @ np.log((counts + 0.5) / (expected + 0.5)) / postings.weights.sum())[at]
    yield Feature("document lift", lift, "how much more its document uses the query's words than others do")
    yield Feature("document lift, lead", lift - lift.max(), "that, less the best candidate's")
    index = candidates.places - (numbers[at] << SHIFT)
    yield Feature("near the start", 1 / np.sqrt(1 + index), "it is one of its document's first sentences")
    yield Feature("progress", index / sizes[at], "how far into its document it stands")


def _setting(candidates: Candidates) -> Iterator[Feature]:
    postings, reader = candidates.postings, candidates.reader
    share_of = dict(zip(postings.keys, postings.weights / postings.weights.sum(), strict=True))
    chapters = [reader[place].chapter or "" for place in candidates.places.tolist()]
    named = {
        title: sum(share_of.get(key, 0) for key in query_keys(title, postings.lang)) for title in {*chapters}
    }
    yield Feature(
        "chapter", [3 * named[title] for title in chapters], "the query's share in its chapter's title"
    )
    yield Feature("query weight", np.log1p(postings.weights.sum()) - 3, "the weight of the whole query")
    absent = len(postings.absent) / len(postings.written)
    yield Feature("query absent", 3 * absent, "the share of the query's words that the archive lacks")
