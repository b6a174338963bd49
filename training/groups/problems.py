"""Texts with known groups, and variations on them: excerpts, lost passages, paragraphs, unrelated texts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from benchmarks.gold import Row
from benchmarks.made_up_bitext import respelt
from paralign._arrays import Floats
from paralign._encoders import Encoder
from paralign._pairs.ordered.sides import Side
from paralign._pairs.ordered.steps import Spans

Bead = tuple[list[int], list[int]]

_EXCERPT = (8, 20, 40, 80)  # Beads
_LOST = (1, 1, 2, 5, 12, 30)  # Beads that one side loses at a time.
_DISTANCES = (0, 0.3, 0.6, 0.85)  # Of made-up languages from the one that they are made of.
_KINDRED = 20  # Beads in an excerpt in such a language.
_PARAGRAPH = 0.2  # The share of beads that end a made-up paragraph.
_DISAGREEMENT = 0.15  # The share of those that only one side has, and a tenth of it fall within a bead.


@dataclass(frozen=True)
class Problem:
    """A bead that is out of order, or has a hole, may be aligned anyhow."""

    a: Side
    b: Side
    beads: list[Bead]

    @property
    def groups(self) -> Spans:
        """The beads that a path can take."""
        found, i, j = [], 0, 0
        for a, b in self.beads:
            if a and b and a[0] >= i and b[0] >= j and a[-1] - a[0] + b[-1] - b[0] == len(a) + len(b) - 2:
                found.append((a[0], b[0], len(a), len(b)))
                i, j = a[-1] + 1, b[-1] + 1
        return Spans(*np.array(found, np.int64).reshape(-1, 4).T)


def problem_of(row: Row, langs: list[str], encoder: Encoder | None) -> Problem:
    a, b = (
        Side(row[side], lang, embeddings=encoder and encoder.encode(row[side]))
        for side, lang in zip("ab", langs, strict=True)
    )
    return Problem(a, b, [(sorted(x), sorted(y)) for x, y in row["beads"]])


def variations(whole: Problem, rng: Random) -> Iterator[Problem]:
    """The problem itself, its excerpts with some harm done to them, and two stretches that are unrelated."""
    yield whole
    beads, start = whole.beads, 0
    while start < len(beads):
        some = beads[start : (start := start + rng.choice(_EXCERPT))]
        if rng.random() < 0.5:
            some = _with_loss(some, rng)
        if (excerpt := _of_beads(whole, some)) is not None:
            yield _with_paragraphs(excerpt, rng) if rng.random() < 0.5 else excerpt
    if whole.a.lang == whole.b.lang:
        yield from _in_kindred_languages(whole, rng)
    for _ in range(1 + len(beads) // 200):
        size = min(rng.choice(_EXCERPT[:-1]), len(beads) // 3)
        start = rng.randrange(len(beads) - 3 * size + 1)
        apart = [(a, []) for a, _ in beads[start : start + size]]
        apart += [([], b) for _, b in beads[start + 2 * size : start + 3 * size]]
        if (unrelated := _of_beads(whole, apart)) is not None:
            yield unrelated


def _in_kindred_languages(whole: Problem, rng: Random) -> Iterator[Problem]:
    """No set has translations that share most of their words, as Danish and Norwegian do. These stand in."""
    for start in range(0, len(whole.beads), 3 * _KINDRED):
        if (excerpt := _of_beads(whole, whole.beads[start : start + _KINDRED])) is not None:
            distance = rng.choice(_DISTANCES)
            texts = [respelt(text, distance) for text in excerpt.b.texts]
            yield replace(excerpt, b=replace(excerpt.b, texts=texts, lang="und"))


def _with_loss(beads: list[Bead], rng: Random) -> list[Bead]:
    size = min(rng.choice(_LOST), len(beads) // 2)
    start, side = rng.randrange(len(beads) - size + 1), rng.randrange(2)
    lost = [([], b) if side else (a, []) for a, b in beads[start : start + size]]
    return beads[:start] + lost + beads[start + size :]


def _of_beads(whole: Problem, beads: list[Bead]) -> Problem | None:
    """The problem of these beads' sentences alone, unless that leaves a side empty."""
    kept = [sorted(number for bead in beads for number in bead[side]) for side in (0, 1)]
    if not all(kept):
        return None
    a, b = (
        Side([side.texts[n] for n in own], side.lang, embeddings=_rows(side.embeddings, own))
        for side, own in zip((whole.a, whole.b), kept, strict=True)
    )
    renumbered = [([kept[0].index(i) for i in x], [kept[1].index(j) for j in y]) for x, y in beads if x or y]
    return Problem(a, b, renumbered)


def _rows(vectors: Floats | None, numbers: list[int]) -> Floats | None:
    return None if vectors is None else vectors[numbers]


def _with_paragraphs(problem: Problem, rng: Random) -> Problem:
    """No set has its paragraphs, so they are made up: mostly shared, and seldom within a group."""
    starts: tuple[set[int], set[int]] = (set(), set())
    for bead in problem.beads:
        is_break = rng.random() < _PARAGRAPH
        for own, members in zip(starts, bead, strict=True):
            if members and is_break and rng.random() > _DISAGREEMENT:
                own.add(members[0])
            own.update(number for number in members[1:] if rng.random() < _PARAGRAPH * _DISAGREEMENT)
    a, b = (
        replace(side, paragraphs=tuple(sorted(own - {0})))
        for side, own in zip((problem.a, problem.b), starts, strict=True)
    )
    return Problem(a, b, problem.beads)
