"""Groups of sentences, counted as in the literature on aligning translations.

A sentence in no group is a bead of its own, which counts in precision and not in recall. A bead is strictly
right if the other side has just that bead, and laxly right also if they share a pair.
"""

from numpy.typing import ArrayLike

from paralign._metrics.records import Record

_Bead = tuple[frozenset[int], frozenset[int]]


def group_counts(gold: Record, result: Record) -> dict[str, ArrayLike]:
    """The found beads that are right and all found, then the true groups that were found and all true."""
    if (listed := gold.index_groups()) is None:
        return {}
    wanted = {(frozenset(a), frozenset(b)) for a, b in listed if a or b}
    seen = {(frozenset(a), frozenset(b)) for a, b in result.index_groups() or []} or _components(result)
    sizes = _sizes(gold, wanted | seen)
    wanted, seen = wanted | _lone(wanted, sizes), seen | _lone(seen, sizes)
    linked = {bead for bead in wanted if all(bead)}
    return {
        "strict_f1": (len(seen & wanted), len(seen), len(linked & seen), len(linked)),
        "lax_f1": (_overlapping(seen, wanted), len(seen), _overlapping(linked, seen), len(linked)),
    }


def _components(result: Record) -> set[_Bead]:
    """The groups of a result that has only pairs."""
    owners: dict[tuple[int, int], _Bead] = {}
    for i, j in result.index_pairs():
        x, y = (
            owners.get((0, i), (frozenset([i]), frozenset())),
            owners.get((1, j), (frozenset(), frozenset([j]))),
        )
        if x is not y:
            bead = x[0] | y[0], x[1] | y[1]
            owners |= {(side, number): bead for side in (0, 1) for number in bead[side]}
    return set(owners.values())


def _sizes(gold: Record, beads: set[_Bead]) -> list[int]:
    """Gold that lacks its texts is taken to end with the last sentence that anything names."""
    texts = gold.sentences if gold.is_ours and gold.sentences else (gold.a, gold.b)
    return [
        len(own)
        if isinstance(own, list)
        else max((number + 1 for bead in beads for number in bead[side]), default=0)
        for side, own in enumerate(texts[:2])
    ]


def _lone(beads: set[_Bead], sizes: list[int]) -> set[_Bead]:
    a, b = (set(range(size)).difference(*(bead[side] for bead in beads)) for side, size in enumerate(sizes))
    return {(frozenset([i]), frozenset()) for i in a} | {(frozenset(), frozenset([j])) for j in b}


def _overlapping(beads: set[_Bead], others: set[_Bead]) -> int:
    pairs = {(i, j) for a, b in others for i in a for j in b}
    return sum(bead in others or any((i, j) in pairs for i in bead[0] for j in bead[1]) for bead in beads)
