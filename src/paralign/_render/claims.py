"""Claims as people read them: what was claimed, where it was said, and how the two differ."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from paralign._render.outline import Outline
from paralign._render.passages import Passage, Quote, as_shown, joined
from paralign._render.wording import counted, dotted, one_line
from paralign._results.alignment import Segment
from paralign._results.claims import Claim, Conflict

STANDINGS = ("supported", "doubtful", "unsupported", "accepted", "rejected")
NO_SUPPORT = "Nothing supports this."
NO_STRETCH = "No stretch is linked to this"

_REACH = 5  # The sentences on either side of some evidence are taken to be about the same matter.
_NOTABLE_CHARACTERS = 2000  # Some two minutes of speech.
_NOTABLE_SHARE = 0.15  # In a short source, less than that is notable too.


@dataclass(frozen=True)
class Difference:
    """A conflict in words. ``quote`` is the sentence of the source that differs, if one does."""

    conflict: Conflict
    claimed: str
    said: str = ""
    quote: Quote | None = None

    @property
    def wording(self) -> str:
        if self.quote is None:
            return f"the notes say “{self.claimed}”, which no source gives"
        return f"the notes say “{self.claimed}”, {one_line(self.quote.part.name)} “{self.said}”"


@dataclass(frozen=True)
class Remark:
    """Sentences that one speaker said in a row. ``rank`` is that of the best of them, from 0."""

    quotes: list[Quote]
    rank: int

    @property
    def text(self) -> str:
        return joined(self.quotes)


@dataclass(eq=False)
class Check:
    """A claim with what was found for it. Numbers count from 1, and ``evidence`` has the best first.

    An unsupported claim has no ``evidence`` here, whatever came nearest to it.
    """

    number: int
    claim: Claim
    quotes: list[Quote]
    heading: str
    evidence: list[Quote]
    differences: list[Difference]

    @property
    def text(self) -> str:
        return joined(self.quotes)

    @property
    def standing(self) -> str:
        """One of ``STANDINGS``: a person's word if there is one, and otherwise the verdict."""
        return self.claim.review or self.claim.verdict

    @property
    def finding(self) -> str:
        """Its standing in words, with its conflicts."""
        reason = "; ".join(each.wording for each in self.differences)
        if self.standing == "unsupported":
            return "; ".join(filter(None, ["unsupported: nothing supports this", reason]))
        if self.standing == "doubtful":
            return f"doubtful: {reason or 'this came up, but not all of it may have been said'}"
        standing = f"{self.standing} on review" if self.claim.review else self.standing
        return f"{standing}: {reason}" if reason else standing

    @property
    def remarks(self) -> list[Remark]:
        """Its evidence and what it conflicts with, the best first, but neighbours as they were said.

        The best sentence opens a remark, so that its own time is shown.
        """
        differing = [each.quote for each in self.differences if each.quote]
        ranked = [*dict.fromkeys(self.evidence + differing)] if self.standing != "rejected" else []
        in_order = enumerate(sorted(ranked, key=lambda quote: (quote.part_index, quote.index)))
        runs = groupby(in_order, lambda pair: (pair[1].part_index, pair[1].index - pair[0]))
        exchanges = [[quote for _, quote in run] for _, run in runs]
        exchanges.sort(key=lambda quotes: min(map(ranked.index, quotes)))
        turns: list[list[Quote]] = []
        for quotes in exchanges:
            for n, quote in enumerate(quotes):
                if n == 0 or quote.speaker != quotes[n - 1].speaker or quote == self.best:
                    turns.append([])
                turns[-1].append(quote)
        return [Remark(turn, min(map(ranked.index, turn))) for turn in turns]

    @property
    def needs_look(self) -> bool:
        return self.standing in ("doubtful", "unsupported")

    @property
    def best(self) -> Quote | None:
        """Where to send the reader: nowhere if nothing was found, or if a person rejected it."""
        return self.evidence[0] if self.evidence and self.standing != "rejected" else None


class Checklist:
    """The claims of a result. ``checked`` is false if it has none because nobody asked for them."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.parts = outline.result.parts
        self._in_archive = "archive" in outline.result.signature.chosen
        self.notes: int = getattr(outline.result, "guide", 0)
        claims: list[Claim] | None = getattr(outline.result, "claims", None)
        self.checked = claims is not None
        self.checks = [self._check(number, claim) for number, claim in enumerate(claims or [], 1)]
        self._starts = [check.claim.start for check in self.checks]

    def within(self, piece: Passage) -> list[Check]:
        """The claims that start in a piece of the guide."""
        start, end = (bisect_left(self._starts, edge) for edge in (piece.segment.start, piece.segment.end))
        return self.checks[start:end] if piece.part_index == self.notes else []

    def source_of(self, quote: Quote) -> str:
        """The name of its source, if there are several to choose from."""
        return self.outline.names[quote.part_index] if len(self.parts) > 2 or self._in_archive else ""

    def place(self, quote: Quote) -> str:
        """Where it was said."""
        return ", ".join(filter(None, [self.source_of(quote), quote.place]))

    def credit(self, quote: Quote) -> str:
        """Who said it, and where."""
        return dotted([quote.speaker, self.place(quote)])

    @property
    def tally(self) -> str:
        """How many claims there are, and how they stand."""
        counts = Counter(check.standing for check in self.checks)
        each = ", ".join(f"{counts[standing]:,} {standing}" for standing in STANDINGS if counts[standing])
        return f"{counted(len(self.checks), 'claim')}: {each}" if each else "no claims"

    @cached_property
    def uncovered(self) -> list[Passage]:
        """The long stretches of the sources that no claim cites, and that no piece is linked to."""
        if self._in_archive:  # A report is not meant to cover each meeting.
            return []
        sources = (index for index in range(len(self.parts)) if index != self.notes and self.checked)
        return [passage for index in sources for passage in self._uncovered(index)]

    def _uncovered(self, index: int) -> list[Passage]:
        part = self.parts[index]
        linked = (passage.segment for passage in self.outline.passages[index] if passage.topic)
        covered = {n for segment in linked for n in range(segment.start, segment.end)}
        for quote in (quote for check in self.checks if check.best for quote in check.evidence):
            if quote.part_index == index:
                covered.update(range(quote.index - _REACH, quote.index + _REACH + 1))
        sentences = groupby(range(len(part.sentences)), covered.__contains__)
        runs = (list(run) for is_covered, run in sentences if not is_covered)
        gaps = (Segment(run[0], run[-1] + 1, None, 0.0) for run in runs)
        least = min(_NOTABLE_CHARACTERS, _NOTABLE_SHARE * len(part.text))
        return [self.outline.passage(index, gap) for gap in gaps if len(part.text_of(gap)) >= least]

    def _check(self, number: int, claim: Claim) -> Check:
        quotes = [self.outline.quote(self.notes, index) for index in range(claim.start, claim.end)]
        above = bisect_left(self._headings, claim.start)
        heading = self.outline.quote(self.notes, self._headings[above - 1]).text if above else ""
        found = claim.evidence if claim.verdict != "unsupported" or claim.review == "accepted" else ()
        evidence = [self.outline.quote(each.part, each.sentence) for each in found]
        return Check(number, claim, quotes, heading, evidence, [*map(self._difference, claim.conflicts)])

    @cached_property
    def _headings(self) -> list[int]:
        return [index for index, each in enumerate(self.parts[self.notes].sentences) if each.heading]

    def _difference(self, conflict: Conflict) -> Difference:
        claimed = as_shown(self.parts[self.notes], *conflict.claim)
        if conflict.part is None or conflict.source is None:
            return Difference(conflict, claimed)
        source = self.parts[conflict.part]
        index = bisect_right(source.sentences, conflict.source[0], key=lambda sentence: sentence.start)
        quote = self.outline.quote(conflict.part, max(index - 1, 0))
        return Difference(conflict, claimed, as_shown(source, *conflict.source), quote)
