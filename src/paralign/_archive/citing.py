"""Claims against an archive: a search finds each one's likeliest documents, and it is checked in each, whole.

Checking against all documents as one text would let a claim pass on words from several meetings.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from paralign._archive import ranking
from paralign._archive.candidates import Reader
from paralign._archive.database import transaction
from paralign._archive.filters import Filters, Scope
from paralign._archive.postings import Postings
from paralign._archive.store import Store, split_place
from paralign._claims.api import statements_in, whole_part
from paralign._claims.check import claims_against, warn_if_traceless
from paralign._claims.selection import Statement
from paralign._claims.verify import cross_encoders
from paralign._errors import ParalignError
from paralign._progress import progress
from paralign._readers.together import in_language_of
from paralign._results.alignment import Citations
from paralign._results.base import Signature
from paralign._results.claims import Claim
from paralign._scoring.files import weight_digests
from paralign._text.document import Document

_DOCUMENTS = 3  # That a claim is checked in. Each more is another chance for a false claim to pass.
_BEHIND = 2.0  # In log odds. A document that is further behind the best is not checked.
_VERDICTS = ("unsupported", "doubtful", "supported")


def cite_archive(store: Store, name: str, notes: Document, *, verify: bool) -> Citations:
    """The parts are the notes, and the documents that hold evidence."""
    notes, statements = _in_a_language_of(store, name, notes), statements_in(notes)
    verify_now = verify and bool(cross_encoders(notes.lang))
    sources, asked = _likeliest(store, notes, statements)
    best: dict[int, tuple[Claim, int]] = {}
    with progress("Checking claims", len(asked)) as advance:
        for number, own in asked.items():
            checked = claims_against(notes, own, [sources[number]], verify=verify_now)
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
        weights=checked.weights | weight_digests(ranking.WEIGHTS),
    )
    parts = [whole_part(document) for document in (notes, *map(sources.__getitem__, cited))]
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


def _likeliest(
    store: Store, notes: Document, statements: Sequence[Statement]
) -> tuple[dict[int, Document], dict[int, list[Statement]]]:
    """Some documents, and the claims to check in each. One with no match goes to the latest."""
    sources: dict[int, Document] = {}
    asked: dict[int, list[Statement]] = defaultdict(list)
    with progress("Searching", len(statements)) as advance:
        for statement in statements:
            query = " ".join(notes.sentence_texts[statement.start : statement.end])
            with transaction(store.connection):
                sizes = store.sizes().get(notes.lang, {})
                for number in _documents(store, Postings(store, query, notes.lang, sizes)) or [max(sizes)]:
                    asked[number].append(statement)
                    sources[number] = sources.get(number) or _source(store, number)
            advance(1)
    return sources, asked


def _documents(store: Store, postings: Postings) -> list[int]:
    candidates = ranking.candidates_of(postings, Reader(store), Scope(store, Filters()))
    moments = list(ranking.ranked(candidates)) if candidates else []
    near = (moment for moment in moments if moment.log_odds >= moments[0].log_odds - _BEHIND)
    return [*dict.fromkeys(split_place(moment.quoted)[0] for moment in near)][:_DOCUMENTS]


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
