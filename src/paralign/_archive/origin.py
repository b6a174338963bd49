"""Which documents a claim may come from, and how much of a match is the luck of having many to pick from.

The verdicts of ``cite`` were fitted to one given source. Among many, one has the words by chance.
The best of n draws exceeds their mean by about the root of log n, so the discount grows as that, from none.
"""

from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from paralign._archive.candidates import Reader
from paralign._archive.filters import Filters, Scope
from paralign._archive.postings import Postings
from paralign._archive.ranking import candidates_of, ranked
from paralign._archive.store import Store, split_place
from paralign._arrays import Floats
from paralign._features.named import Feature, Features
from paralign._scoring.files import Weights

WEIGHTS = "origin.words"
_DOCUMENTS = 3  # That a claim is checked in.
_BEHIND = 2.0  # In log odds. A document that is further behind the best is not checked.
_FLOOR = -6.0  # The log odds of a document with no moment.


class Lead(NamedTuple):
    """What a search for a claim says of one document. The defaults are for a claim that matches nothing."""

    log_odds: float = _FLOOR
    rival: float = _FLOOR
    share: float = 0.0
    elsewhere: float = 0.0
    absent: float = 1.0


def leads(store: Store, postings: Postings) -> dict[int, Lead]:
    """The likeliest documents, by their numbers."""
    candidates = candidates_of(postings, Reader(store), Scope(store, Filters()))
    if candidates is None:
        return {}
    moments = list(ranked(candidates))
    owners = np.array([split_place(moment.quoted)[0] for moment in moments])
    odds = np.array([moment.log_odds for moment in moments])
    numbers, counts = postings.by_document
    found = {}
    for number in [*dict.fromkeys(owners[odds >= odds[0] - _BEHIND].tolist())][:_DOCUMENTS]:
        is_own, lacks = owners == number, counts[:, np.searchsorted(numbers, number)] == 0
        found[number] = Lead(
            odds[is_own].max(initial=_FLOOR),
            odds[~is_own].max(initial=_FLOOR),
            expit(odds[is_own]).sum() / expit(odds).sum(),
            postings.weights @ lacks / postings.weights.sum(),
            len(postings.absent) / len(postings.written),
        )
    return found


def origin_features(own: Sequence[Lead], verdicts: Features, spoken_of: Floats) -> Features:
    """For some claims in one document: their leads, their verdicts' features, and the odds those gave."""
    features = zip(verdicts.names, verdicts.table, verdicts.meanings, strict=True)
    return Features.of([*_searched(own, spoken_of), *features])


def _searched(own: Sequence[Lead], spoken_of: Floats) -> Iterator[Feature]:
    log_odds, rival, share, elsewhere, absent = np.array(own).T
    yield Feature("spoken of", spoken_of.clip(-4, 6) / 2, "the log odds that this source alone would give")
    yield Feature("search odds", log_odds + 2, "the log odds of the document's best moment")
    yield Feature("search lead", (log_odds - rival).clip(max=4), "those, less the best of another document")
    yield Feature("search share", 4 * share - 2, "its share of the probability of all moments")
    yield Feature("words elsewhere", 5 * elsewhere, "the share of the claim that only other documents have")
    yield Feature("words nowhere", 5 * absent, "the share of its words that no document has")


def discount(weights: Weights, features: Features, documents: Floats | int, xp: ModuleType = np) -> Floats:
    """What to take from the log odds that the document speaks of each claim."""
    luck = xp.logaddexp(weights.linear["luck"](features, xp), xp.zeros(1))
    found: Floats = luck * xp.asarray(np.sqrt(np.log(documents), dtype=np.float32))
    return found
