"""Labelled claims, and variations that give them what real notes have and the sets lack.

No set of speech has false claims, names for its speakers, or a short meeting.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np

from benchmarks.gold import Row
from paralign import read
from paralign._claims.evidence import matches
from paralign._claims.matching import Match
from paralign._claims.rarity import general_rarity
from paralign._claims.selection import find_statements
from paralign._claims.sources import Sources
from paralign._text.lang import pattern
from paralign._text.terms import content_terms, words

_SYLLABLES = ("ba", "dor", "el", "fi", "gan", "ko", "lu", "mir", "na", "os", "ri", "tev")  # For names.
_SUBJECT_ODDS = 4  # A decision names what was already being discussed, more than what is new.
_LONG = 40  # Sentences. A longer source also teaches as a short one.


@dataclass(frozen=True)
class Labelled:
    """``label`` is the set's own, "unknown", or says how a false claim was made."""

    text: str
    evidence: frozenset[int]
    label: str


@dataclass(frozen=True)
class Example:
    id: object
    claims: list[Labelled]
    source: list[str]
    lang: str
    speakers: list[str] | None
    seconds: list[float] | None

    @staticmethod
    def of(row: Row) -> "Example":
        labels = row.get("label") or ["supported" if found else "unknown" for found in row["evidence"]]
        claims = list(map(Labelled, row["claims"], map(frozenset, row["evidence"]), labels))
        return Example(
            row.get("id"), claims, row["source"], row["lang"], row.get("speakers"), row.get("seconds")
        )

    def matched(self) -> Iterator[tuple[Match, list[Labelled]]]:
        notes = read([claim.text for claim in self.claims], lang=self.lang)
        source = read(self.source, lang=self.lang, speakers=self.speakers, seconds=self.seconds)
        for match in matches(Sources(notes, [source]), find_statements(notes)):
            yield match, [self.claims[statement.start] for statement in match.statements]


def variations(example: Example, own: list[Example], others: list[Example], rng) -> Iterator[Example]:
    """The example with false claims among its own, and shorter ones if it is long."""
    yield _with_false_claims(example, own, others, rng)
    if len(example.source) > _LONG and len(example.claims) > 1:
        for _ in range(2):
            short = _with_false_claims(shortened(example, rng), own, others, rng)
            if short.speakers and rng.random() < 0.75:
                yield replace(_with_names(short, rng), seconds=short.seconds if rng.random() < 0.7 else None)
            else:
                yield replace(short, speakers=None, seconds=None)
        [rng] = rng.spawn(1)
        talk = example if rng.random() < 0.3 else shortened(example, rng)
        if (terse := replace(talk, claims=list(terse_claims(talk, others or own, rng)))).claims:
            yield _with_names(terse, rng) if terse.speakers else terse
        if (
            others and rng.random() < 0.4
        ):  # Notes of another meeting, so that no claim passes for being usual.
            claims = _any(others, rng).claims[: rng.integers(2, 9)]
            yield replace(talk, claims=[Labelled(claim.text, frozenset(), "foreign") for claim in claims])


def terse_claims(example: Example, donors: list[Example], rng) -> Iterator[Labelled]:
    """Claims of a few words, as decisions and actions are.

    A true one takes its words from a statement that was cited, and what that calls "it" from the talk before.
    A false one takes them from far-apart places, or partly from another document.
    """
    source, some = example.source, partial(some_words, lang=example.lang, rng=rng)
    cited = {n for claim in example.claims for n in claim.evidence if "?" not in source[n]}
    commits = pattern(r"(?i)\b(?:$first_person|$undertakings)\b", example.lang)
    refers = pattern(r"(?i)\b$neuter_pronouns\b", example.lang)
    for n in sorted(sorted(cited), key=lambda n: rng.random() * (0.4 if commits.search(source[n]) else 1))[
        :14
    ]:
        label = str(rng.choice(["supported", "scattered", "half foreign"], p=(0.65, 0.15, 0.2)))
        is_whole = label == "supported" and not refers.search(source[n]) and rng.random() < 0.8
        taken = some(source[n : n + 1], rng.integers(1, 3) + 2 * is_whole, " ".join(source[:n]))
        if label == "scattered":
            more = some([text for k, text in enumerate(source) if abs(k - n) > 15], rng.integers(2, 4))
        elif label == "half foreign":
            more = some([_any(_any(donors, rng).claims, rng).text], rng.integers(2, 5))
        else:
            more = [] if is_whole else some(source[max(0, n - 6) : n], 1, " ".join(source[: max(0, n - 6)]))
        if taken and len(taken + more) > 1 and (more or is_whole):
            yield Labelled(" ".join(taken + more), frozenset([n] * (label == "supported")), label)


def some_words(texts: list[str], count: int, earlier: str = "", *, lang: str, rng) -> list[str]:
    """Content words in their order. Rare ones are likelier, and so are those of the earlier talk."""
    found = [word for text in texts for word in words(text) if len(word) > 2 and content_terms(word, lang)]
    if not found:
        return []
    odds = (general_rarity(found, lang) ** 2 + 0.05) * [_SUBJECT_ODDS if x in earlier else 1 for x in found]
    return [
        found[n] for n in sorted(rng.choice(len(found), min(count, len(found)), False, odds / odds.sum()))
    ]


def _with_false_claims(example: Example, own: list[Example], others: list[Example], rng) -> Example:
    """Add claims from another set, from a sibling in this one, and true claims with a sibling's ending."""
    claims = list(example.claims)
    siblings = [one for one in own if one.source[:5] != example.source[:5]]
    true = [claim for claim in claims if claim.label == "supported"]
    for label in rng.choice(
        ["foreign", "sibling", "spliced"], rng.binomial(len(claims), 0.3), p=(0.45, 0.4, 0.15)
    ):
        donors = others if label == "foreign" and others else siblings
        if not donors:
            continue
        text, evidence = _any(_any(donors, rng).claims, rng).text, frozenset()
        if label == "spliced" and true:
            kept = _any(true, rng)
            ending = text.split()[-rng.integers(6, 14) :]
            text, evidence = f"{kept.text.rstrip(' .')}, {' '.join(ending)}", kept.evidence
        made = Labelled(text, evidence, "sibling" if label == "spliced" and not true else str(label))
        claims.insert(rng.integers(len(claims) + 1), made)
    return replace(example, claims=claims)


def shortened(example: Example, rng) -> Example:
    """A few of the claims, with the talk round their evidence and some other talk."""
    linked = [claim for claim in example.claims if claim.evidence] or example.claims
    chosen = rng.permutation(len(linked))[: rng.choice([1, 3, 6, 10])]
    claims = [linked[n] for n in (sorted(chosen) if rng.random() < 0.7 else chosen)]
    centres = [*chain(*(claim.evidence for claim in claims)), *rng.integers(len(example.source), size=6)]
    reach = rng.choice([1, 3, 8])
    kept = np.unique(np.clip(np.add.outer(centres, np.arange(-reach, reach + 1)), 0, len(example.source) - 1))
    places = {int(old): new for new, old in enumerate(kept)}
    return Example(
        example.id,
        [replace(claim, evidence=frozenset(map(places.get, claim.evidence))) for claim in claims],
        [example.source[n] for n in kept],
        example.lang,
        example.speakers and [example.speakers[n] for n in kept],
        example.seconds and np.cumsum(np.minimum(np.diff(example.seconds, prepend=0), 30)[kept]).tolist(),
    )


def _with_names(example: Example, rng) -> Example:
    """Name the speakers where they have only codes, and credit some claims to whoever said most of them."""
    codes = list(dict.fromkeys(example.speakers))
    if max(len(code.split()) for code in codes) > 1:
        return example
    names = {code: "".join(rng.choice(_SYLLABLES, 3)).title() for code in codes}
    claims = []
    for claim in example.claims:
        said = Counter(example.speakers[n] for n in sorted(claim.evidence)) or Counter([_any(codes, rng)])
        credit = f"{names[said.most_common(1)[0][0]]}: " if rng.random() < 0.4 else ""
        claims.append(replace(claim, text=credit + claim.text))
    return replace(example, claims=claims, speakers=[names[code] for code in example.speakers])


def _any(items, rng):
    return items[rng.integers(len(items))]
