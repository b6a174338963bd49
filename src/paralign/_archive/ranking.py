"""From a query to its moments in order: the index finds candidates, and the models rank them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from paralign._archive.candidates import Candidates, Reader
from paralign._archive.features import moment_features
from paralign._archive.filters import Scope
from paralign._archive.postings import Postings
from paralign._claims.values import values_in
from paralign._features.named import Feature, Features
from paralign._scoring.files import load_weights
from paralign._text.lang import language
from paralign._text.terms import words

WEIGHTS, VERIFYING_WEIGHTS = "search.words", "search.english"
SHORTLIST = 12  # Moments that the relevance model reads.
_LONGEST = 1000  # Characters of a moment that it reads.
_ALIKE = 0.8  # The share of their words that near-duplicates have in common.
_TELLING_WORDS = 10  # Shorter quotations are alike only if what stands round them is too.


@dataclass
class Moment:
    """The ``places`` of some sentences, of which ``quoted`` answers best. ``repeats`` are like that one."""

    reader: Reader
    lang: str
    places: range
    quoted: int
    log_odds: float
    repeats: list[int] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.reader[place].searched for place in self.places)

    @cached_property
    def _words(self) -> tuple[set[str], set[str]]:
        return {*words(self.reader[self.quoted].searched.lower())}, {*words(self.text.lower())}

    @cached_property
    def _facts(self) -> set[object]:
        """A quotation with another figure, name or negation says something else, however alike the rest."""
        text = self.reader[self.quoted].text
        names = {word for word in words(text)[1:] if not word.islower()}
        negations = self._words[0] & language(self.lang).negations
        return {value.key for value in values_in(text, self.lang)} | names | negations

    def is_like(self, other: "Moment") -> bool:
        alike = [len(a & b) >= _ALIKE * len(a | b) for a, b in zip(self._words, other._words, strict=True)]
        is_telling = len(self._words[0]) >= _TELLING_WORDS
        return alike[0] and (is_telling or alike[1]) and self._facts == other._facts


def candidates_of(postings: Postings, reader: Reader, scope: Scope) -> Candidates | None:
    if not postings.keys:
        return None
    sentences, scores = postings.likeliest()
    allowed = scope.allows(sentences)
    return Candidates(postings, reader, sentences[allowed], scores[allowed]) if allowed.any() else None


def ranked(candidates: Candidates) -> Iterator[Moment]:
    """Moments that don't overlap, the best first."""
    features, networks = moment_features(candidates), load_weights(WEIGHTS).networks
    log_odds, quotable = networks["moment"](features), networks["quotation"](features)
    places, taken = candidates.places, list[range]()
    for n in np.argsort(-log_odds, kind="stable").tolist():
        own = candidates.moments[n]
        if not any(own.start < other.stop and other.start < own.stop for other in taken):
            taken.append(own)
            is_inside = (places >= own.start) & (places < own.stop)
            quoted = int(places[np.where(is_inside, quotable, -np.inf).argmax()])
            repeats = list(candidates.copies[quoted])
            yield Moment(
                candidates.reader, candidates.postings.lang, own, quoted, float(log_odds[n]), repeats
            )


def merged(moments: list[Moment]) -> list[Moment]:
    """A near-duplicate becomes a repeat of the better moment."""
    kept: list[Moment] = []
    for moment in moments:
        if first := next(filter(moment.is_like, kept), None):
            first.repeats += [moment.quoted, *moment.repeats]
        else:
            kept.append(moment)
    return kept


def opinion_features(query: str, moments: list[Moment]) -> Features:
    """What the relevance model makes of some moments, beside their odds by words."""
    from paralign._encoders import relevance_model

    relevance = relevance_model().score([(query, moment.text[:_LONGEST]) for moment in moments])
    lexical = np.array([moment.log_odds for moment in moments])
    return Features.of(
        [
            Feature("lexical odds", lexical, "the log odds by words alone"),
            Feature("relevance", relevance / 4, "the relevance model's logit"),
            Feature("relevance lead", (relevance - relevance.max()) / 4, "that, less the most relevant's"),
        ]
    )


def verified(query: str, moments: list[Moment]) -> list[Moment]:
    """The best moments in a new order. One that was not read stays below those that were."""
    read, rest = moments[:SHORTLIST], moments[SHORTLIST:]
    log_odds = load_weights(VERIFYING_WEIGHTS).linear["reranking"](opinion_features(query, read)).tolist()
    read = [replace(moment, log_odds=odds) for moment, odds in zip(read, log_odds, strict=True)]
    rest = [replace(moment, log_odds=min(moment.log_odds, *log_odds)) for moment in rest]
    return sorted([*read, *rest], key=lambda moment: -moment.log_odds)
