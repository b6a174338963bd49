"""Checking each claim of some notes against the documents that they are about."""

from collections.abc import Callable, Sequence
from functools import partial

from paralign._checks import flag
from paralign._claims.check import check_claims
from paralign._claims.selection import Statement, find_statements
from paralign._encoders import check_verify
from paralign._errors import ParalignError
from paralign._readers.together import in_language_of
from paralign._results.alignment import Citations, Part, Segment
from paralign._results.base import Signature
from paralign._text.document import Document
from paralign._text.terms import words


def batch_task(*, verify: bool = False) -> Callable[[list[Document]], Citations]:
    """What checks the parts of one line of a batch."""
    if flag("verify", verify):
        check_verify()
    return partial(cite_documents, verify=bool(verify))


def cite_documents(documents: Sequence[Document], *, verify: bool) -> Citations:
    notes, *sources = documents
    if not sources:
        raise ParalignError(f"Nothing was given to check {notes.name} against. Give its source after it.")
    notes = in_language_of(max(sources, key=len), notes)
    statements = statements_in(notes)
    for source in sources:
        if not words(source.text):
            raise ParalignError(f"{source.name} has no words, so nothing can be checked against it.")
        if in_language_of(notes, source).lang != notes.lang:
            raise ParalignError(
                f"{notes.name} seems to be in {notes.lang!r} and {source.name} in {source.lang!r}, so they "
                "share too few words to check a claim. Translate one, or correct the guess with --lang."
            )
    checked = check_claims(notes, statements, sources, verify=verify)
    signature = Signature(
        method="ranking", settings={"verify": verify}, chosen=checked.chosen, weights=checked.weights
    )
    return Citations(signature=signature, parts=[*map(whole_part, [notes, *sources])], claims=checked.claims)


def statements_in(notes: Document) -> list[Statement]:
    if not (statements := find_statements(notes)):
        raise ParalignError(
            f"{notes.name} has no claims, only headings and lines such as attendees or links. "
            "Give the notes first and their source second; `paralign read` shows what a file became."
        )
    return statements


def whole_part(document: Document) -> Part:
    segments = [Segment(0, len(document), None, 1.0)]
    return Part(
        name=document.name,
        lang=document.lang,
        text=document.text,
        sentences=[*document.sentences],
        segments=segments,
    )
