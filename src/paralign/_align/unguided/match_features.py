"""Features of a start that come from a part's matches: their breaks, and what the other parts say of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import softmax

from paralign._align.guided.overlap import TINY
from paralign._arrays import Floats
from paralign._features.named import Feature, Features
from paralign._segment.nearby import moved, sums

Tables = Mapping[int, csr_array]  # For each other part, its sentences' matches by column.

_MOST_PARTNERS = 3  # The weights were fitted with up to this many other parts.
_FADING, _MEMORY = 0.8, 10  # What is left of a match after a sentence with none, and for how many.
_STEPS = range(-1, 3)  # From one match to the next, in the other part, that carry a run on.
_USUAL_SCORES = -4, 6  # Of a start, about its part's median.
_AT_ONCE = 256  # Sentences whose boundaries are carried over together.
_REACH = 6  # Matches on either side of a boundary that tell where it falls, for each sentence matched.
_STRAY = 0.3  # The odds of such a match falling on the wrong side.


def match_features(tables: Tables) -> Iterator[Feature]:
    """Those that need no other part's boundaries."""
    return _over_partners(chain(_breaks_in_matches(table), _runs(table)) for table in tables.values())


def second_opinions(tables: Tables, own: Floats, scores: Sequence[Floats]) -> Iterator[Feature]:
    """For a retelling, whose sentences match one to one. ``scores`` are those of every part's starts."""

    def centred(starts: Floats) -> Floats:
        return np.asarray(np.clip(starts - np.median(starts), *_USUAL_SCORES))

    def opinion(other: int) -> Iterator[Feature]:
        shares = _by_row(tables[other])
        surplus = shares @ centred(scores[other]) - shares.sum(axis=1) * centred(own)
        yield Feature("elsewhere", surplus, "By how much its match scores higher as a start")

    return _over_partners(map(opinion, tables))


def carried_boundaries(tables: Tables, boundaries: Sequence[Floats]) -> Iterator[Feature]:
    """For a subject or a commentary. ``boundaries`` are the probabilities of every part's starts."""
    return _over_partners(_carried(table, boundaries[other]) for other, table in tables.items())


def _over_partners(features: Iterable[Iterable[Feature]]) -> Iterator[Feature]:
    """The evidence of several parts adds up, though less than if they were independent."""
    partners = [Features.of(one) for one in features]
    total = np.sqrt(min(len(partners), _MOST_PARTNERS)) * np.mean([one.table for one in partners], axis=0)
    return map(Feature, partners[0].names, total, partners[0].meanings)


def _by_row(table: csr_array) -> csr_array:
    """No sentence has more than one match in all."""
    return csr_array(table.multiply(1 / np.maximum(table.sum(axis=1), 1)[:, None]))


def _runs(table: csr_array) -> Iterator[Feature]:
    """Where runs of matches begin, end and jump, passing over a few sentences that have none."""
    shares, width = _by_row(table), table.shape[1]
    matched = shares.sum(axis=1)
    last, next_ = _nearest(matched, -1, -1) @ shares, _nearest(matched, 0, 1) @ shares
    steps = [step for step in _STEPS if abs(step) < width]
    onward = last @ diags_array([1.0] * len(steps), offsets=steps, shape=(width, width))
    before, after = last.sum(axis=1), next_.sum(axis=1)
    jumps = before * after - onward.multiply(next_).sum(axis=1)
    ends = shares[:, [0, width - 1]].toarray()
    yield Feature("run jumps", jumps, "The next match does not follow on the last")
    yield Feature("run begins", matched * (1 - before), "The sentence has the first match for a while")
    yield Feature("run ends", moved(matched, -1) * (1 - after), "The one before has the last for a while")
    yield Feature("other's end", ends[:, 0] + moved(ends[:, 1], -1), "The other part begins or ends here")


def _nearest(matched: Floats, first: int, step: int) -> csr_array:
    """For each sentence, by column, the chance that none from an offset up to that one has a match."""
    size, reaching = len(matched), np.ones(len(matched))
    nearest = csr_array((size, size))
    for offset in range(first, step * min(size, _MEMORY), step):
        nearest = nearest + diags_array(reaching[max(0, -offset) :][: size - abs(offset)], offsets=offset)
        reaching = reaching * _FADING * (1 - moved(matched, offset))
    return nearest


def _breaks_in_matches(table: csr_array) -> Iterator[Feature]:
    """Where sentences begin or cease to have matches, and where their matches lie far apart."""
    mass, sharp = table.sum(axis=1), table.power(3)
    matched = np.minimum(mass, 1)
    both = np.minimum(matched, np.roll(matched, 1))
    places = sharp @ np.arange(table.shape[1]) / (sharp.sum(axis=1) + TINY)
    step = (places - np.roll(places, 1)) / max(1, mass.sum() / (matched.sum() + 1))
    trend = np.convolve(np.pad(matched, (3, 2), mode="edge"), [1, 1, 1, -1, -1, -1], "valid") / 3
    yield Feature("matched", both, "The sentence and the one before both have matches")
    yield Feature("matching changes", np.abs(matched - np.roll(matched, 1)), "Only one of the two has")
    yield Feature("matching changes for good", np.abs(trend), "The same for three sentences on each side")
    yield Feature("steps back", both * np.tanh(np.maximum(-step, 0) / 4), "The match lies before the last")
    yield Feature("leaps ahead", both * np.tanh(np.maximum(step - 1.5, 0) / 5), "It lies well after the last")


def _carried(table: csr_array, boundaries: Floats) -> Iterator[Feature]:
    """The other part's boundaries, each placed by what the sentences before it and after it match."""
    shares = _by_row(csr_array(table.T))
    usual = max(1, shares.sum() / table.shape[0])
    near, wide = round(usual), round(_REACH * usual)
    between, ends, starts = np.zeros((3, table.shape[0]))
    for first in range(1, len(boundaries), _AT_ONCE):
        low, chances = max(0, first - wide), boundaries[first : first + _AT_ONCE]
        rows, gaps = shares[low : first + _AT_ONCE + wide], first - low + np.arange(len(chances))
        if (used := np.unique(rows.indices)).size:
            block = rows[:, used].toarray()
            between[used] += chances @ _dividing(block, wide)[gaps]
            ends[used] += chances @ _shares(sums(block, -near, 0)[gaps])
            starts[used] += chances @ _shares(sums(block, 0, near)[gaps])
    for name, carried, meaning in (
        ("boundary between", between, "Another part's boundary divides its matches as this one would"),
        ("its match starts", starts, "What matches the sentence follows a boundary"),
        ("last match ends", moved(ends, -1), "What matches the sentence before precedes a boundary"),
    ):
        yield Feature(name, np.log1p(carried / 0.03) / 2, meaning)
    mass = Feature("matches", own := np.log1p(shares.sum(axis=0) / usual), "Log number of its matches")
    yield mass
    yield mass.derive("previous", moved(own, -1), "at the previous sentence")


def _dividing(block: Floats, reach: int) -> Floats:
    """For a boundary before each row, the chance of its falling before each column, if matches keep sides."""
    mass = block.sum(axis=1, keepdims=True)
    earlier = block.cumsum(axis=1) - block
    before, after = np.log1p((_STRAY - 1) * (mass - earlier)), np.log1p((_STRAY - 1) * earlier)
    chances: Floats = softmax(sums(before, -reach, 0) + sums(after, 0, reach), axis=1)
    return chances * np.tanh(sums(mass, -reach, reach))


def _shares(masses: Floats) -> Floats:
    shares: Floats = masses / (masses.sum(axis=1, keepdims=True) + 0.3)
    return shares
