"""Which sentence of one part goes with which of another, for every two parts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from paralign._align.guided.band import follow
from paralign._align.guided.passage import Guide, Passage
from paralign._align.guided.walk import Walk
from paralign._align.settings import Order
from paralign._align.unguided.copying import copying_scores
from paralign._features.neighbours import products
from paralign._features.tfidf import count_matrix, inverse_frequency, unit_vectors

_EXPANSION = 2  # Sentences for each sentence of the first part.
_STRAY_MATCHES = 8  # As many as any fragment may draw from a long retelling.
_SURE, _RETOLD = 0.8, 0.1  # A longer part retells the first if this share of it has matches so probable,
_MATCHES, _SAME_WORDS = (
    (1, 3),
    (0.32, 0.6),
)  # with a cosine that rises with the matches of a matched sentence.


@dataclass(frozen=True)
class Matches:
    """``marginals[part][other]`` has the probability that each sentence of the part, by row, goes with each
    of the other. The other parts either expand on the first, as commentaries do, or retell it."""

    marginals: list[dict[int, csr_array]]
    expand_on_first: bool
    pruned: bool


def match_sentences(passages: Sequence[Passage], order: Order) -> Matches:
    """Follow each part, a sentence to a piece, through each later part, and retellings the other way too."""

    def walk(guide: int, body: int) -> Walk:
        pieces = Guide.by_sentence(passages[guide])
        return follow(pieces, passages[body], copying_scores, order if order == "same" else None)

    walks = {pair: walk(*pair) for pair in combinations(range(len(passages)), 2)}
    expanded = all(_expands(walks[0, part].marginals, passages, part) for part in range(1, len(passages)))
    marginals: list[dict[int, csr_array]] = [{} for _ in passages]
    for (earlier, later), forward in walks.items():
        table = forward.marginals
        if not expanded:
            table = (table + walk(later, earlier).marginals.T) / 2
        marginals[later][earlier], marginals[earlier][later] = csr_array(table), csr_array(table.T)
    return Matches(marginals, expanded, any(forward.pruned for forward in walks.values()))


def _expands(table: csr_array, passages: Sequence[Passage], part: int) -> bool:
    """Whether a part, by row, has several sentences for each of the first part's.

    A summary leaves few matches, so between two parts length decides. Among more, a short one is as likely to
    be a fragment, so there the matches must show it.
    """
    size = table.shape[0] if len(passages) == 2 else table.sum() - _STRAY_MATCHES
    return size > _EXPANSION * table.shape[1] and not _retells(table, passages[part], passages[0])


def _retells(table: csr_array, passage: Passage, first: Passage) -> bool:
    """Whether many of the first part's sentences have a counterpart in much the same words, and no more."""
    if first.vectors is not None:  # Embeddings also match what is merely on the same subject.
        passage, first = replace(passage, vectors=None), replace(first, vectors=None)
        table = follow(Guide.by_sentence(first), passage, copying_scores, None).marginals
    rows, columns = (table > _SURE).nonzero()
    if len(np.unique(columns)) < _RETOLD * len(first):
        return False
    terms = (each.tokens.where(~each.is_stop[each.tokens.ids]) for each in (passage, first))
    counts = [count_matrix(tokens, len(first.is_stop)) for tokens in terms]
    rarity = inverse_frequency(*counts)
    own, theirs = (unit_vectors(each, rarity) for each in counts)
    needed = np.interp(table.sum() / np.minimum(table.sum(axis=0), 1).sum(), _MATCHES, _SAME_WORDS, right=1)
    return bool(products(own, theirs, rows, columns).mean() > needed)
