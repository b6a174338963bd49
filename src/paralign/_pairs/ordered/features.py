"""The features of a group, of a sentence that is left out, and of a move. None changes if a and b swap."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from paralign._arrays import Flags, Floats, Ints
from paralign._features.named import Features
from paralign._pairs.ordered.evidence import Evidence, mismatch
from paralign._pairs.ordered.sides import ENDINGS, Side
from paralign._pairs.ordered.steps import (
    GROUP,
    LONE_A,
    LONE_B,
    LONGEST,
    PASSAGE_A,
    PASSAGE_B,
    SHAPES,
    SKIPS,
    Spans,
)

_Yielded = Iterator[tuple[str, ArrayLike, str]]

_TAILS = 4  # Degrees of freedom of Student's t. Translators add and drop whole clauses.
_QUESTION, _NONE = ENDINGS.index("question"), ENDINGS.index("none")


class _View:
    """Some groups as one side sees them. ``rows`` and ``columns`` cover their sentences on each side."""

    def __init__(self, side: Side, spans: Spans) -> None:
        self.side, self.spans = side, spans
        self.first, self.last = spans.i, spans.i + spans.m - 1
        self.rows = range(spans.i.min(), self.last.max() + 1)
        self.columns = range(spans.j.min(), (spans.j + spans.n).max())

    def total(self, values: ArrayLike, *, but_last: bool = False) -> Floats:
        """The sum of a value of each sentence."""
        sums = np.concatenate(([0], np.cumsum(np.asarray(values)[self.rows.start : self.rows.stop])))
        ends = (np.arange(len(self.rows))[:, None] + np.arange(LONGEST) + (not but_last)).clip(
            max=len(self.rows)
        )
        total: Floats = (sums[ends] - sums[:-1, None]).astype(np.float32).take(self._runs)
        return total

    def members(self, table: Floats) -> Floats:
        """From a table by row, column and size of the other side, each member's value. The last repeats."""
        values: Floats = table.take(self._cells)
        return values

    def sum(self, members: Floats) -> Floats:
        total: Floats = np.einsum("km,km->m", members, self._is_member)
        return total

    @cached_property
    def sentences(self) -> Ints:
        sentences: Ints = np.minimum(self.first + np.arange(self.spans.m.max())[:, None], self.last)
        return sentences

    @cached_property
    def _runs(self) -> Ints:
        runs: Ints = (self.first - self.rows.start) * LONGEST + self.spans.m - 1
        return runs

    @cached_property
    def _is_member(self) -> Floats:
        return (np.arange(self.spans.m.max())[:, None] < self.spans.m).astype(np.float32)

    @cached_property
    def _cells(self) -> Ints:
        rows, columns = self.sentences - self.rows.start, self.spans.j - self.columns.start
        cells: Ints = (rows * len(self.columns) + columns) * LONGEST + self.spans.n - 1
        return cells


def group_features(evidence: Evidence, spans: Spans) -> Features:
    """The features of some groups. They should lie close together: their whole rectangle is measured."""
    a, b = _View(evidence.a, spans), _View(evidence.b, spans.swapped())
    features = [
        *_shape(evidence, spans),
        *_length(evidence, a, b),
        *_breaks(evidence, a, b),
        *_cues(evidence, a, b),
    ]
    if evidence.a.embeddings is not None:
        features += _meaning(evidence, a, b)
    return Features.of(features)


def _shape(evidence: Evidence, spans: Spans) -> _Yielded:
    m, n = spans.m, spans.n
    yield "joined", m + n > 2, "it has more than one sentence on a side"
    yield "further sentences", m + n - 2, "its sentences beyond the first two"
    yield "crossed", np.minimum(m, n) - 1, "the sentences beyond the first on its smaller side"
    if (shares := evidence.habits.shares) is not None:
        table = np.zeros((LONGEST + 1, LONGEST + 1))
        table[*SHAPES.T] = np.log(shares[len(SKIPS) :])
        yield "usual shape", table[m, n], "the log share of its shape in the pass before"


def _length(evidence: Evidence, a: _View, b: _View) -> _Yielded:
    spans = a.spans
    x, y = evidence.lengths(spans)
    ratio, factor = mismatch(x, y)
    spread = evidence.habits.spread * factor
    fit = -(_TAILS + 1) / 2 * np.log1p((ratio / spread) ** 2 / _TAILS)
    yield "length fit", fit, "the log likelihood of its ratio of lengths, from the peak"
    yield "length spread", np.log(spread), "the log of the spread that this ratio may have"
    yield "length gap", np.abs(x - y) / np.sqrt(x + y), "the difference in length, over the root of the sum"
    for_chance = np.zeros(len(x))
    for own, size, places in (x, spans.m, evidence.places[0]), (y, spans.n, evidence.places[1]):
        for_chance += np.log((own + 0.1) / (size * places[-1] / (len(places) - 1) + 0.1)) ** 2 * size
    yield "unusual length", np.log1p(for_chance), "how unusual its lengths are for so many sentences"
    yield "length", np.log(x + y), "the log of its length"
    fragments = sum((view.spans.m > 1) * view.total(view.side.brevity) for view in (a, b))
    yield "fragments", fragments, "how short the sentences are that it joins to others"


def _breaks(evidence: Evidence, a: _View, b: _View) -> _Yielded:
    ours, theirs = a.side, b.side
    x, y = ours.endings[a.last], theirs.endings[b.last]
    yield "same ending", x == y, "both sides end in the same kind of mark"
    yield "question", (x == _QUESTION) != (y == _QUESTION), "only one side ends in a question mark"
    yield "no ending", (x == _NONE) != (y == _NONE), "only one side ends without a mark"
    closes = ours.closes_quote[a.last], theirs.closes_quote[b.last]
    opens = ours.opens_quote[a.first], theirs.opens_quote[b.first]
    yield "both close", closes[0] & closes[1], "both sides end a quotation"
    yield "one closes", closes[0] != closes[1], "only one side ends a quotation"
    yield "one opens", opens[0] != opens[1], "only one side opens with a quotation"
    clauses = a.total(ours.clauses), b.total(theirs.clauses)
    excess = np.log(clauses[1] / clauses[0] / evidence.clause_ratio)
    yield "clauses", np.abs(excess), "the log ratio of the sides' clauses, against the texts' own"
    lacking = (a.spans.m - clauses[1]).clip(0) + (b.spans.m - clauses[0]).clip(0)
    yield "unmarked breaks", lacking, "sentences on one side beyond the clauses on the other"

    def inside(x: Flags, y: Flags) -> Floats:
        return a.total(x, but_last=True) + b.total(y, but_last=True)

    yield (
        "soft breaks",
        inside(ours.ends_softly, theirs.ends_softly),
        "breaks within it at a colon, a semicolon or a comma",
    )
    yield "bare breaks", inside(ours.ends_barely, theirs.ends_barely), "breaks within it that have no mark"
    yield (
        "running on",
        inside(ours.runs_on, theirs.runs_on),
        "breaks within it before a small letter, a comma or the like",
    )
    yield "in brackets", inside(ours.in_brackets, theirs.in_brackets), "breaks within it inside brackets"
    soft = ours.ends_softly[a.last], theirs.ends_softly[b.last]
    yield "both soft", soft[0] & soft[1], "both sides end at a colon, a semicolon or a comma"
    yield (
        "quotes closed",
        inside(ours.closes_quote, theirs.closes_quote),
        "breaks within it at the end of a quotation",
    )
    ends = ours.ends_paragraph[a.last], theirs.ends_paragraph[b.last]
    known = bool(ours.paragraphs and theirs.paragraphs)
    yield (
        "paragraphs within",
        inside(ours.ends_paragraph, theirs.ends_paragraph),
        "breaks within it between paragraphs",
    )
    yield "both paragraphs", ends[0] & ends[1], "both sides end a paragraph"
    yield "one paragraph", known * (ends[0] != ends[1]), "only one side ends a paragraph, and both have some"


def _cues(evidence: Evidence, a: _View, b: _View) -> _Yielded:
    views = a, b
    nothing: Floats = np.zeros(len(a.first), np.float32)
    totals = [np.zeros(view.sentences.shape, np.float32) for view in views]
    for kind, both in evidence.cues.items():
        met = missed = nothing
        for view, cues, total in zip(views, both, totals, strict=True):
            if cues.wanted.indptr[view.rows.start] < cues.wanted.indptr[view.rows.stop]:
                gains = view.members(cues.gains(view.rows, view.columns))
                met, missed = met + view.sum(gains), missed + view.total(cues.missed)
                total += gains
        yield f"{kind} met", met, f"the log likelihood ratio that {kind} gain by being on both sides"
        yield f"{kind} expected", missed, f"the log likelihood ratio of its {kind} if none were"
    hopes = (view.total(hope) for view, hope in zip(views, evidence.hopes, strict=True))
    yield "support expected", sum(hopes), "the sum over its sentences of the log of all that each expects"
    x, y = (np.log(1 + total) for total in totals)
    yield "support", a.sum(x) + b.sum(y), "the sum over its sentences of the log of all that each gains"
    yield (
        "least support",
        x.min(axis=0) + y.min(axis=0),
        "that log for the sentence that gains least, on each side",
    )


def _meaning(evidence: Evidence, a: _View, b: _View) -> _Yielded:
    cosines = a.side.vectors[a.rows.start : a.rows.stop] @ b.side.vectors[b.rows.start : b.rows.stop].T
    cosines /= evidence.habits.cosine
    whole = each = weighted = weakest = best = np.zeros(len(a.first))
    for view, other, table in (a, b, cosines), (b, a, cosines.T):
        columns = slice(view.columns.start, view.columns.stop)
        sums = _runs(table * other.side.masses[columns].astype(np.float32), np.add)
        members = view.members(sums / other.side.norms[columns])
        masses = view.side.masses[view.sentences]
        whole = view.sum(members * masses) / view.side.norms[view.first, view.spans.m - 1]
        each, weighted = each + view.sum(members), weighted + view.sum(members * masses)
        weakest = weakest + members.min(axis=0)
        best = best + view.sum(view.members(_runs(table, np.maximum)))
    size = (a.spans.m + b.spans.m) / 2
    x, y = evidence.lengths(a.spans)
    yield "meaning", whole, "the cosine of the sides' summed embeddings, over the usual cosine"
    yield "meaning by size", whole * size, "meaning, times its sentences"
    yield "meaning by length", whole * (x + y) / 2, "meaning, times its length"
    yield "meaning squared", whole * np.abs(whole), "meaning, squared"
    yield "members", each, "the sum of each sentence's cosine with the other side"
    yield "members by length", weighted, "members, with long sentences counting for more"
    yield "weakest member", weakest, "the lowest such cosine, on each side"
    yield "best partners", best, "the sum of each sentence's cosine with its nearest on the other side"
    firsts = cosines[a.first - a.rows.start, b.first - b.rows.start]
    lasts = cosines[a.last - a.rows.start, b.last - b.rows.start]
    yield "corners", firsts + lasts, "the cosine of the first sentences, plus that of the last"


def _runs(table: Floats, join: np.ufunc) -> Floats:
    """At ``[i, j, n - 1]``, the ``n`` values from ``table[i, j]`` on, joined."""
    padded = np.pad(table, ((0, 0), (0, LONGEST)))
    runs = [table]
    for n in range(1, LONGEST):
        runs.append(join(runs[-1], padded[:, n : n + table.shape[1]]))
    return np.stack(runs, axis=-1)


def lone_features(evidence: Evidence) -> Features:
    """The features of leaving out each sentence of a, and then each of b."""
    return Features.of(_lone(evidence))


def _lone(evidence: Evidence) -> _Yielded:
    a, b = evidence.a, evidence.b
    lengths = np.concatenate([np.diff(places) for places in evidence.places])
    yield "log length", np.log(lengths + 0.1), "the log of its length"
    yield "length", lengths.clip(max=4), "its length"
    yield "letters", np.concatenate((a.letter_shares, b.letter_shares)), "the share of letters in it"
    yield "no ending", np.concatenate((a.endings, b.endings)) == _NONE, "it ends without a mark"
    if (shares := evidence.habits.shares) is not None:
        usual = np.repeat(np.log(shares[:2]), (len(a), len(b)))
        yield "usual", usual, "the log share of lone sentences on its side in the pass before"


def move_features() -> Features:
    """The features of going from the state of each row to that of each column."""
    before, after = np.indices((PASSAGE_B + 1, PASSAGE_B + 1))
    opens = (before == GROUP) & (after != GROUP)
    return Features.of(
        [
            ("gap", opens & (after <= LONE_B), "sentences start to be left out"),
            ("passage", opens & (after >= PASSAGE_A), "a passage starts to be left out"),
            ("both", (before == LONE_A) & (after == LONE_B), "both sides leave out sentences at one place"),
        ]
    )
