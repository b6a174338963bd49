"""Checking claims: rank the evidence, look for conflicts, and give a verdict."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from paralign._arrays import Floats
from paralign._claims import rarity
from paralign._claims.conflicts import Checker, Findings
from paralign._claims.evidence import cited, matches, rank
from paralign._claims.evidence_features import first_features
from paralign._claims.matching import Match, best_few
from paralign._claims.selection import Statement
from paralign._claims.sources import Sources
from paralign._claims.verdict_features import verdict_features
from paralign._claims.verdicts import discounted, judge, verdict_odds
from paralign._claims.verify import Opinion, cross_encoders, reranked
from paralign._features.named import Features
from paralign._progress import progress
from paralign._results.claims import Claim, Evidence
from paralign._scoring.files import load_weights, weight_digests
from paralign._text.document import Document

WEIGHTS, VERIFYING_WEIGHTS = "claims.words", "verify.english"
_COMPARED = 6  # The best candidates, in which conflicts are looked for.

# From some claims, their features and the log odds that the sources speak of them, what to take from those.
Discount = Callable[[Sequence[Statement], Features, Floats], Floats]


@dataclass(frozen=True)
class Checked:
    """The claims, with what a signature says of them under ``chosen`` and ``weights``."""

    claims: list[Claim]
    chosen: dict[str, Any]
    weights: dict[str, str]


def check_claims(
    notes: Document, statements: Sequence[Statement], documents: Sequence[Document], *, verify: bool
) -> Checked:
    """Check some statements of the notes against sources in their language, which count as parts from 1."""
    checked = claims_against(notes, statements, documents, verify=verify)
    warn_if_traceless(checked.claims, notes, " or ".join(document.name for document in documents))
    return checked


def warn_if_traceless(claims: Sequence[Claim], notes: Document, sources: str) -> None:
    if len(claims) > 1 and all(claim.verdict == "unsupported" for claim in claims):
        logging.getLogger("paralign").warning(
            "Nothing in %s has a trace in %s. Check that they belong together, and are in one language.",
            *(notes.name, sources),
        )


def claims_against(
    notes: Document,
    statements: Sequence[Statement],
    documents: Sequence[Document],
    discount: Discount | None = None,
    *,
    verify: bool,
) -> Checked:
    """The same with no warning, for sources that are only some of those to be tried."""
    models = cross_encoders(notes.lang) if verify else []
    checker = Checker(notes, documents)
    claims: list[Claim] = []
    with progress("Checking claims", len(statements)) as advance:
        for match in matches(Sources(notes, documents), statements):
            claims += _claims(match, checker, discount, verify=bool(models))
            advance(len(match))
    chosen = {"verified by": [model.name for model in models]} if models else {}
    return Checked(
        claims, chosen, weight_digests(WEIGHTS, rarity.WEIGHTS, *[VERIFYING_WEIGHTS] * bool(models))
    )


def find_conflicts(match: Match, log_odds: Floats, checker: Checker) -> list[Findings]:
    """Compare each claim with its best candidates."""
    best = np.take_along_axis(match.candidates, best_few(log_odds, _COMPARED), axis=1)
    return [
        checker.check(statement.start, statement.end, list(map(match.sources.place, sentences)))
        for statement, sentences in zip(match.statements, best, strict=True)
    ]


def _claims(match: Match, checker: Checker, discount: Discount | None, *, verify: bool) -> Iterator[Claim]:
    weights = load_weights(WEIGHTS)
    log_odds = rank(weights, match, first_features(match))
    findings = find_conflicts(match, log_odds, checker)
    features = verdict_features(match, log_odds, findings)
    odds = verdict_odds(weights, features)
    luck = discount(match.statements, features, odds[:, 0]) if discount else np.zeros(len(match))
    kept: Floats = np.ones(len(match))
    if verify:
        weights, opinion = load_weights(VERIFYING_WEIGHTS), Opinion(match, log_odds)
        log_odds, odds = reranked(weights, opinion), verdict_odds(weights, opinion.claim_features(odds))
        kept = opinion.support_kept()
    spoken_of, supports = discounted(odds, luck)
    for row, statement in enumerate(match.statements):
        conflicts = findings[row].conflicts
        support, verdict = judge(spoken_of[row], float(supports[row] * kept[row]), conflicts=bool(conflicts))
        evidence = []
        for sentence, probability in cited(match, row, expit(log_odds[row])):
            source, index = match.sources.place(sentence)
            evidence.append(Evidence(source + 1, index, round(probability, 3)))
        if verdict == "unsupported":  # What the sources don't speak of, they don't contradict either.
            conflicts = tuple(conflict for conflict in conflicts if conflict.source is None)
        yield Claim(statement.start, statement.end, support, verdict, tuple(evidence), conflicts)
