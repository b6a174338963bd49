"""Where two sentences that say the same differ: stretches between wording that they share."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from paralign._induction.masking import Keys, Masked, is_minor
from paralign._induction.tokens import is_word

_LONGEST_PHRASE, _LONGEST_SENTENCE = 8, 16
_LEAST_SHARED = 0.6


class Edit(NamedTuple):
    """A half-open range of tokens in each sentence. ``word``, if any, is in both and counts as a slot."""

    start: int
    end: int
    other_start: int
    other_end: int
    word: str = ""


class _Tile(NamedTuple):
    """A run of tokens that both sentences have, at ``i`` in one and ``j`` in the other."""

    i: int
    j: int
    length: int


def find_edits(one: Masked, other: Masked, lang: str) -> set[Edit]:
    """All stretches that may stand for each other, from single words to the whole sentence."""
    u, v = one.values, other.values
    tiles = _tiles(u, v)
    anchors = [
        tile for tile in tiles if not all(is_minor(key, lang) for key in one.keys[tile.i :][: tile.length])
    ]
    edits = set(_beside_anchors(one.keys, other.keys, anchors, lang))
    for left, right in combinations(tiles, 2):
        i, j = left.i + left.length, left.j + left.length
        is_whole = left.i == 0 and right.i + right.length == len(u)
        if (
            not 0 < right.i - i <= (limit := _LONGEST_SENTENCE if is_whole else _LONGEST_PHRASE)
            or not 0 < right.j - j <= limit
            or (left not in anchors and right not in anchors)
            or any((i <= tile.i < right.i) != (j <= tile.j < right.j) for tile in anchors)
        ):
            continue
        shared_outside = sum(tile.length for tile in tiles if not i <= tile.i < right.i)
        all_outside = len(u) - (right.i - i) + len(v) - (right.j - j)
        if 2 * shared_outside < _LEAST_SHARED * all_outside and left.length + right.length < 4:
            continue
        ours, theirs = u[i : right.i], v[j : right.j]
        if _arguments(ours) == _arguments(theirs):
            edits.add(Edit(i, right.i, j, right.j))
            for word in set(ours).intersection(theirs):
                if is_word(word) and not is_minor(word, lang) and ours.count(word) == theirs.count(word) == 1:
                    edits.add(Edit(i, right.i, j, right.j, word))
    return edits


def _arguments(values: Keys) -> list[str]:
    return sorted(value for value in values if value[0] == "<")


def _tiles(u: Keys, v: Keys) -> list[_Tile]:
    """Greedy string tiling: the longest shared runs first, each token in one at most. Sorted by ``i``."""
    places = defaultdict(list)
    for j, value in enumerate(v):
        places[value].append(j)
    runs = []
    for i, value in enumerate(u):
        for j in places.get(value, ()):
            if not (i and j and u[i - 1] == v[j - 1]):
                length = 1
                while i + length < len(u) and j + length < len(v) and u[i + length] == v[j + length]:
                    length += 1
                runs.append((-length, abs(i - j), i, j))
    tiles = []
    taken_u: set[int] = set()
    taken_v: set[int] = set()
    for minus_length, _, i, j in sorted(runs):
        if free := [n for n in range(-minus_length) if i + n not in taken_u and j + n not in taken_v]:
            tiles.append(_Tile(i + free[0], j + free[0], len(free)))
            taken_u.update(i + n for n in free)
            taken_v.update(j + n for n in free)
    return sorted(tiles)


def _beside_anchors(ours: Keys, theirs: Keys, anchors: list[_Tile], lang: str) -> Iterator[Edit]:
    """Single words next to an anchor that only one sentence has: all that freely written text offers."""
    for i, j, length in anchors:
        if length == 1 and i in (0, len(ours) - 1):
            continue
        for p, q in (i - 1, j - 1), (i + length, j + length):
            if (
                0 <= p < len(ours)
                and 0 <= q < len(theirs)
                and ours[p] not in theirs
                and theirs[q] not in ours
            ):
                if all(is_word(key) and not is_minor(key, lang) for key in (ours[p], theirs[q])):
                    yield Edit(p, p + 1, q, q + 1)
