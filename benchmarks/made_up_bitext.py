"""Texts in two made-up languages, of which one translates the other word for word."""

import codecs
import random
import re
from functools import cache
from itertools import accumulate
from zlib import crc32

from benchmarks.gold import Row

_SHAPES = [(1, 1)] * 14 + [(1, 2), (2, 1), (1, 2), (2, 1), (1, 3)]
_WORDS = 4000


@cache
def _dictionary(names: float) -> list[tuple[str, str]]:
    """Only the names, a share of the rarer words, are spelt alike."""
    rng = random.Random(0)

    def word(consonants: str, rank: int) -> str:
        syllables = 1 + (rank > 20) + rng.randrange(3) * (rank > 100)
        return "".join(rng.choice(consonants) + rng.choice("aeiou") for _ in range(syllables))

    entries = [(word("bdgklmnr", rank), word("fhpstvx", rank)) for rank in range(_WORDS)]
    return [
        (a.title(),) * 2 if n > 200 and rng.random() < names else (a, b) for n, (a, b) in enumerate(entries)
    ]


def bitext(size: int, seed: int = 0, names: float = 0.1) -> Row:
    """Gold with this many beads. A tenth of the words is lost in translation."""
    rng, frequencies = random.Random(seed), list(accumulate(1 / (n + 3) for n in range(_WORDS)))
    sides, beads = ([], []), []
    for _ in range(size):
        shape = rng.choice(_SHAPES)
        length = sum(rng.randint(6, 24) for _ in range(max(shape)))
        entries = rng.choices(_dictionary(names), cum_weights=frequencies, k=length)
        beads.append(
            [list(range(len(own), len(own) + count)) for own, count in zip(sides, shape, strict=True)]
        )
        for side, count in enumerate(shape):
            for piece in range(count):
                some = entries[piece * length // count : (piece + 1) * length // count]
                text = " ".join(entry[side] for n, entry in enumerate(some) if not n or rng.random() > 0.05)
                sides[side].append(f"{text[0].upper()}{text[1:]}.")
    return {"langs": ["eo", "la"], "a": sides[0], "b": sides[1], "beads": beads}


def respelt(text: str, distance: float) -> str:
    """The text in a made-up kindred language: itself at distance 0, and with no word in common at 1."""

    def cognate(word: re.Match[str]) -> str:
        draw = crc32(word[0].lower().encode()) / 2**32
        if draw < distance**2:
            return codecs.encode(word[0], "rot13")
        return f"{word[0]}o" if draw < distance else word[0]

    return re.sub("[A-Za-z]+", cognate, text)


def without(gold: Row, side: int, start: int, end: int) -> Row:
    """The gold after one side, 0 or 1, has lost its sentences of a range of beads."""
    lost = {number for bead in gold["beads"][start:end] for number in bead[side]}
    texts = gold["ab"[side]]
    places = {old: new for new, old in enumerate(n for n in range(len(texts)) if n not in lost)}
    beads = []
    for a, b in gold["beads"]:
        a, b = (
            (a, [places[j] for j in b if j in places]) if side else ([places[i] for i in a if i in places], b)
        )
        beads += [[a, b]] if a and b else [[[i], []] for i in a] + [[[], [j]] for j in b]
    kept = {field: gold[field] for field in ("langs", "a", "b")}
    return kept | {"ab"[side]: [texts[old] for old in places], "beads": beads}
