"""Cues: keys that a sentence expects in its counterpart, and what finding them or not is worth.

A cue is met with probability ``p`` because the counterpart is one, and otherwise by chance, with a
probability ``q`` that grows with its length. Against chance alone, that gives a likelihood ratio of
``1 - p`` for a cue that is not met, and ``1 + p / ((1 - p) q)`` times as much for one that is.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from paralign._arrays import Floats, Ints
from paralign._compiled import kernel
from paralign._pairs.ordered.sides import Side
from paralign._pairs.ordered.steps import LONGEST, Spans

_LEAST, _MOST = 0.03, 0.9  # Weaker cues are dropped, and none is surer than this.
_UNTRIED = 0.5  # A key that both texts use equally often is met this often, until a pass has shown more.
_PRIOR_GROUPS = 2.0  # What that belief counts for, against the groups in which the key was tried.
_NEARBY = 8  # A key that recurs within this many sentences is that much likelier to be met by chance.


@dataclass(frozen=True)
class Cues:
    """``wanted`` has ``p`` by sentence and key. ``offered`` says which sentences of ``other`` hold a key."""

    wanted: csr_array
    offered: csr_array
    own: Side
    other: Side

    @cached_property
    def missed(self) -> Floats:
        """For each sentence, the log likelihood ratio if none of its cues is met."""
        return np.bincount(_rows(self.wanted), np.log1p(-self.wanted.data), len(self.own)).astype(float)

    def gains(self, rows: range, columns: range) -> Floats:
        """At ``[i, j, n - 1]``, what sentence ``rows[i]`` gains from ``n`` others from ``columns[j]`` on."""
        gains = np.zeros((len(rows), len(columns), LONGEST), np.float32)
        own = slice(*self.wanted.indptr[[rows.start, rows.stop]])
        if own.start < own.stop:
            owners, keys, odds, rates = self._entries
            origins, holders = keys[own] + columns.start, self._holders
            starts, ends = np.searchsorted(holders, origins), np.searchsorted(holders, origins + len(columns))
            places = self.other.places[columns.start : columns.stop + 1]
            _add_gains(
                gains, owners[own] - rows.start, odds[own], rates[own], origins, starts, ends, holders, places
            )
        return gains

    @cached_property
    def _holders(self) -> Ints:
        """Each key times the other text's size, plus a sentence that holds it, in order."""
        by_key = csr_array(self.offered.T)
        by_key.sort_indices()
        return _rows(by_key) * len(self.other) + by_key.indices

    @cached_property
    def _entries(self) -> tuple[Ints, Ints, Floats, Floats]:
        """Each cue's sentence, key as in ``_holders``, odds, and holders for each character by chance."""
        owners, keys, p = _rows(self.wanted), self.wanted.indices.astype(np.int64), self.wanted.data
        placed = keys * (len(self.own) + _NEARBY) + owners
        ordered = np.sort(placed)
        near = np.searchsorted(ordered, placed + _NEARBY, "right") - np.searchsorted(
            ordered, placed - _NEARBY
        )
        holders = np.bincount(self.offered.indices, minlength=self.offered.shape[1])[keys]
        shares = np.maximum(holders / len(self.other), p * (near - 1) / (2 * _NEARBY + 1))
        return owners, keys * len(self.other), p / (1 - p), shares / self.other.lengths.mean()


def shared_cues(held: csr_array, offered: csr_array, own: Side, other: Side, groups: Spans | None) -> Cues:
    """Cues for keys that both texts use. A key's ``p`` is how it fared in the other groups of a pass."""
    ours, theirs = held.sum(axis=0), offered.sum(axis=0)
    balance = np.minimum(ours, theirs) / np.maximum(ours, 1)
    owners, keys = _rows(held), held.indices
    p = _UNTRIED * balance[keys]
    if groups is not None:
        group_of = np.full(len(own), len(groups.i))
        numbers, members = groups.members()
        group_of[members] = numbers
        is_tried = group_of[owners] < len(groups.i)
        lengths = np.append(other.places[groups.j + groups.n] - other.places[groups.j], 0)
        chance = -np.expm1(-theirs[keys] / other.places[-1] * lengths[group_of[owners]])
        in_groups = by_group(offered, groups.swapped()).sorted_indices()
        present = np.append(_rows(in_groups) * len(ours) + in_groups.indices, np.iinfo(np.int64).max)
        sought = group_of[owners] * len(ours) + keys
        is_met = present[np.searchsorted(present, sought)] == sought
        hits, trials = is_tried * (is_met - chance), is_tried * (1 - chance)
        usual = ((hits.sum() + _PRIOR_GROUPS * _UNTRIED) / (trials @ balance[keys] + _PRIOR_GROUPS)).clip(
            0, 1
        )
        hits, trials = (np.bincount(keys, each, len(ours))[keys] - each for each in (hits, trials))
        p = (hits + _PRIOR_GROUPS * usual * balance[keys]) / (trials + _PRIOR_GROUPS)
    return new_cues(owners, keys, p, offered, own, other)


def new_cues(owners: Ints, keys: Ints, p: Floats, offered: csr_array, own: Side, other: Side) -> Cues:
    """The cues that are worth trying. Of two that a sentence has for one key, both count."""
    keep = p >= _LEAST
    wanted = csr_array((p[keep], (owners[keep], keys[keep])), shape=(len(own), offered.shape[1]))
    wanted.data = wanted.data.clip(max=_MOST)
    return Cues(wanted, offered, own, other)


def by_group(held: csr_array, groups: Spans) -> csr_array:
    """Which keys the first side of each group holds."""
    numbers, members = groups.members()
    joining = csr_array((np.ones(len(members)), (numbers, members)), shape=(len(groups.i), held.shape[0]))
    return csr_array((joining @ held).sign())


def _rows(matrix: csr_array) -> Ints:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


@kernel
def _add_gains(
    gains: Floats,
    owners: Ints,
    odds: Floats,
    rates: Floats,
    origins: Ints,
    starts: Ints,
    ends: Ints,
    holders: Ints,
    places: Floats,
) -> None:
    """Each run of sentences gains once for a cue: at the first of them that holds its key."""
    for cue in range(len(owners)):
        earliest = 0
        for entry in range(starts[cue], ends[cue]):
            holder = holders[entry] - origins[cue]
            for j in range(max(earliest, holder - LONGEST + 1), holder + 1):
                for end in range(holder + 1, min(j + LONGEST + 1, len(places))):
                    expected = rates[cue] * (places[end] - places[j])
                    gain = np.log(1 + odds[cue] * (1 + expected) / expected)
                    gains[owners[cue], j, end - j - 1] = np.float64(gains[owners[cue], j, end - j - 1]) + gain
            earliest = holder + 1
