"""Claims against an archive: a search finds each one's likeliest documents, and it is checked in each, whole.

Checking against all documents as one text would let a claim pass on words from several meetings.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from paralign._archive import origin, ranking
from paralign._archive.database import transaction
from paralign._archive.origin import Lead, leads, origin_features
from paralign._archive.postings import Postings
from paralign._archive.store import Store
from paralign._arrays import Floats
from paralign._claims.api import statements_in, whole_part
from paralign._claims.check import claims_against, warn_if_traceless
from paralign._claims.selection import Statement
from paralign._claims.verify import cross_encoders
from paralign._errors import ParalignError
from paralign._features.named import Features
from paralign._progress import progress
from paralign._readers.together import in_language_of
from paralign._results.alignment import Citations
from paralign._results.base import Signature
from paralign._results.claims import Claim
from paralign._scoring.files import load_weights, weight_digests
from paralign._text.document import Document

_VERDICTS = ("unsupported", "doubtful", "supported")


@dataclass(frozen=True)
class Trial:
    """A document, of how many in its language it is one, and the claims that a search led to it."""

    source: Document
    among: int
    leads: dict[Statement, Lead]

    def features(self, statements: Sequence[Statement], verdicts: Features, spoken_of: Floats) -> Features:
        return origin_features([self.leads[each] for each in statements], verdicts, spoken_of)

    def discount(self, statements: Sequence[Statement], verdicts: Features, spoken_of: Floats) -> Floats:
        features = self.features(statements, verdicts, spoken_of)
        return origin.discount(load_weights(origin.WEIGHTS), features, self.among)


def cite_archive(store: Store, name: str, notes: Document, *, verify: bool) -> Citations:
    """The parts are the notes, and the documents that hold evidence."""
    notes, statements = _in_a_language_of(store, name, notes), statements_in(notes)
    verify_now = verify and bool(cross_encoders(notes.lang))
    trials = likeliest(store, notes, statements)
    best: dict[int, tuple[Claim, int]] = {}
    with progress("Checking claims", len(trials)) as advance:
        for number, trial in enumerate(trials):
            checked = claims_against(notes, [*trial.leads], [trial.source], trial.discount, verify=verify_now)
            for claim in checked.claims:
                rivals = [best.get(claim.start, (claim, number)), (claim, number)]
                best[claim.start] = max(rivals, key=lambda pair: _standing(pair[0]))
            advance(1)
    found = [best[statement.start] for statement in statements]
    cited = [*dict.fromkeys(n for claim, n in found if claim.verdict != "unsupported")] or [found[0][1]]
    claims = [_in_part(claim, cited.index(n) + 1 if n in cited else None) for claim, n in found]
    warn_if_traceless(claims, notes, name)
    signature = Signature(
        method="ranking",
        settings={"verify": verify},
        chosen={"archive": name, **checked.chosen},
        weights=checked.weights | weight_digests(ranking.WEIGHTS, origin.WEIGHTS),
    )
    parts = [whole_part(document) for document in (notes, *(trials[n].source for n in cited))]
    return Citations(signature=signature, parts=parts, claims=claims)


def _in_a_language_of(store: Store, name: str, notes: Document) -> Document:
    with transaction(store.connection):
        sizes = store.sizes()
        if notes.lang not in sizes and sizes:
            commonest = max(sizes.values(), key=lambda own: sum(own.values()))
            notes = in_language_of(_source(store, max(commonest, key=commonest.__getitem__)), notes)
    if notes.lang not in sizes:
        held = f"has texts only in {', '.join(map(repr, sizes))}" if sizes else "has no documents"
        raise ParalignError(
            f"{notes.name} seems to be in {notes.lang!r}, and {name} {held}. "
            "Index texts in the language of the notes, or correct the guess with --lang."
        )
    return notes


def likeliest(store: Store, notes: Document, statements: Sequence[Statement]) -> list[Trial]:
    """Some documents, and the claims to check in each. One with no match goes to the latest."""
    trials: dict[int, Trial] = {}
    with progress("Searching", len(statements)) as advance:
        for statement in statements:
            query = " ".join(notes.sentence_texts[statement.start : statement.end])
            with transaction(store.connection):
                sizes = store.sizes().get(notes.lang, {})
                found = leads(store, Postings(store, query, notes.lang, sizes)) or {max(sizes): Lead()}
                for number, lead in found.items():
                    if number not in trials:
                        trials[number] = Trial(_source(store, number), len(sizes), {})
                    trials[number].leads[statement] = lead
            advance(1)
    return list(trials.values())


def _source(store: Store, number: int) -> Document:
    """What was said, without the notes on it, which prove nothing."""
    result, index = store.result(number)
    part = result.parts[index]
    return Document(store.document(number).id, part.text, tuple(part.sentences), part.lang)


def _standing(claim: Claim) -> tuple[int, bool, float]:
    """A doubt that can name the figure or the name in question goes before one that can't."""
    is_pointed = claim.verdict == "doubtful" and any(conflict.source for conflict in claim.conflicts)
    return _VERDICTS.index(claim.verdict), is_pointed, claim.support


def _in_part(claim: Claim, part: int | None) -> Claim:
    """An unsupported claim loses its nearest sentences if nothing cites their document."""
    return replace(
        claim,
        evidence=tuple(replace(each, part=part) for each in claim.evidence if part),
        conflicts=tuple(replace(each, part=each.part and part) for each in claim.conflicts),
    )
