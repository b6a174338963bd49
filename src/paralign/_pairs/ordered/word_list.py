"""A word list learned from the groups of an earlier pass.

A sentence's cues come from a list that was learned without its own group. Otherwise any two rare words of
a wrong group would pass for translations, and confirm it.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from paralign._arrays import Floats, Ints
from paralign._features.neighbours import ranks
from paralign._pairs.ordered.cues import Cues, by_group, new_cues
from paralign._pairs.ordered.sides import Side
from paralign._pairs.ordered.steps import Spans

_FOLDS = 10
_MOST_TERMS = 200  # The work for a group grows with the square of its terms, and what it shows falls.
_LEAST_SURPRISE = 3.0  # In nats. Below this two terms are no candidates,
_EVEN_SURPRISE = 6.0  # and at this they are as likely as not to belong together.
_PARTNERS = 2  # A term has at most this many translations.
_PRIOR_GROUPS = 1.0


def learned_cues(a: Side, b: Side, terms: tuple[csr_array, csr_array], groups: Spans) -> tuple[Cues, Cues]:
    """The translations that each sentence of a expects in b, and the other way round."""
    x, y = by_group(terms[0], groups), by_group(terms[1], groups.swapped())
    keep = np.maximum(np.diff(x.indptr), np.diff(y.indptr)) <= _MOST_TERMS
    x, y, groups = x[keep], y[keep], groups.where(keep)
    folds = [_folds(len(a), groups), _folds(len(b), groups.swapped())]
    found: list[list[tuple[Ints, Ints, Floats]]] = [[], []]
    for fold, (pairs, reliabilities) in enumerate(_lists(x, y)):
        for side in 0, 1:
            shape = terms[side].shape[1], terms[1 - side].shape[1]
            entries = csr_array((reliabilities[side], (pairs[side], pairs[1 - side])), shape=shape)
            sentences = np.flatnonzero(folds[side] == fold)
            wanted = (terms[side][sentences] @ entries).tocoo()
            found[side].append((sentences[wanted.row], wanted.col, wanted.data))
    forth, back = ([np.concatenate(each) for each in zip(*own, strict=True)] for own in found)
    return new_cues(forth[0], forth[1], forth[2], terms[1], a, b), new_cues(
        back[0], back[1], back[2], terms[0], b, a
    )


def _folds(size: int, groups: Spans) -> Ints:
    """The fold of each sentence's group. One that is in none may take any."""
    folds = np.arange(size) % _FOLDS
    numbers, members = groups.members()
    folds[members] = numbers % _FOLDS
    return folds


def _lists(x: csr_array, y: csr_array) -> Iterator[tuple[Ints, Floats]]:
    """For each fold, the pairs of terms that the other folds show, and how surely each leads to the other."""
    # Long groups hold more of everything, so two terms meet by chance more often than their counts say.
    sizes = np.diff(x.indptr).astype(float), np.diff(y.indptr).astype(float)
    crowding = sizes[0] @ sizes[1] / max(sizes[0].sum() * sizes[1].sum(), 1)
    totals = x.sum(axis=0), y.sum(axis=0)
    together = (x.T @ y).tocoo()
    pairs, met = np.array(together.coords)[:, together.data > 1], together.data[together.data > 1]
    counts = np.array([totals[0][pairs[0]], totals[1][pairs[1]]])
    keep = _surprise(met, counts, crowding) > _LEAST_SURPRISE
    pairs, met, counts = pairs[:, keep], met[keep], counts[:, keep]
    for fold in range(_FOLDS):
        ours, theirs = x[fold::_FOLDS], y[fold::_FOLDS]
        others_met = (
            met - csr_array(ours.T @ theirs).sorted_indices()[pairs[0], pairs[1]] if len(met) else met
        )
        others = counts - [ours.sum(axis=0)[pairs[0]], theirs.sum(axis=0)[pairs[1]]]
        rate = crowding * _FOLDS / (_FOLDS - 1)
        surprise = _surprise(others_met, others, rate) * (others_met > 1)
        places = np.maximum(ranks(pairs[0], surprise), ranks(pairs[1], surprise))
        keep = (surprise > _LEAST_SURPRISE) & (places < _PARTNERS)
        chance = rate * others[0, keep] * others[1, keep]
        shares = (others_met[keep] - chance) / ((others[:, keep] - chance).clip(0) + _PRIOR_GROUPS)
        yield pairs[:, keep], shares * expit(surprise[keep] - _EVEN_SURPRISE)


def _surprise(met: Floats, counts: Floats, rate: float) -> Floats:
    """The log likelihood ratio of Poisson counts, where two terms met more often than by chance."""
    chance = np.maximum(rate * counts[0] * counts[1], 1e-9)
    met = np.maximum(met, chance)
    surprise: Floats = met * np.log(met / chance) - met + chance
    return surprise
