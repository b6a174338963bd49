"""Finding each gold document's result, and checking that the two are about the same text."""

import logging

from paralign._errors import ParalignError
from paralign._metrics.records import Placed, Record

_log = logging.getLogger("paralign")


def matched_results(gold: list[Placed], results: list[Placed]) -> list[Record]:
    """A result for each gold document: by id if all have one of their own, otherwise by order."""
    matched = _by_id(gold, results) or _by_order(gold, results)
    for wanted, found in zip(gold, matched, strict=True):
        _check_comparable(wanted, found)
    if failed := [found.place for found in matched if found.record.error is not None]:
        _log.warning("Failed documents count as having found nothing: %d, from %s.", len(failed), failed[0])
    return [found.record for found in matched]


def _by_id(gold: list[Placed], results: list[Placed]) -> list[Placed] | None:
    wanted, found = _indexed(gold), _indexed(results)
    if wanted is None or found is None:
        return None
    for key, document in wanted.items():
        if key not in found:
            raise ParalignError(
                f"No result has the id {key!r} of {document.place}. "
                "Score only gold that has results, and give both the same ids."
            )
    if len(found) > len(wanted):
        _log.info("Results with no gold are left out: %d.", len(found) - len(wanted))
    return [found[key] for key in wanted]


def _indexed(documents: list[Placed]) -> dict[str, Placed] | None:
    index = {str(document.record.id): document for document in documents if document.record.id is not None}
    return index if len(index) == len(documents) else None


def _by_order(gold: list[Placed], results: list[Placed]) -> list[Placed]:
    if len(gold) != len(results):
        raise ParalignError(
            f"Cannot match the gold with the results: their numbers of documents are {len(gold)} and "
            f"{len(results)}. Give each document an id of its own, or list both in the same order."
        )
    for wanted, found in zip(gold, results, strict=True):
        if len({str(side.record.id) for side in (wanted, found) if side.record.id is not None}) > 1:
            raise ParalignError(
                f"{wanted.place} and {found.place} have different ids. "
                "Give each document an id of its own, or list both in the same order."
            )
    return results


def _check_comparable(gold: Placed, result: Placed) -> None:
    wanted, found = gold.record, result.record
    if wanted.error is not None:
        raise ParalignError(f"{gold.place} holds an error, so it cannot be gold. Leave that line out.")
    if found.error is not None:
        return
    if wanted.claims is not None and not wanted.has_segments:
        _check_claims(gold, result)
    elif _shape(wanted) != _shape(found):
        raise ParalignError(
            f"{gold.place} has {_shape(wanted)}, but {result.place} has {_shape(found)}. "
            "Run the same task on the gold's own sentences, for example by giving them in a batch."
        )


def _check_claims(gold: Placed, result: Placed) -> None:
    wanted, found = gold.record, result.record
    if found.claims is None or any(isinstance(claim, str) for claim in found.claims):
        raise ParalignError(
            f"{gold.place} has claims, but {result.place} has no verdicts on any. "
            "Score the output of cite, or of align with --claims."
        )
    sizes, found_sizes = _sizes(wanted), _sizes(found)
    if sizes != found_sizes[: len(sizes)] and found_sizes:
        raise ParalignError(
            f"The notes and sources of {gold.place} have {' + '.join(map(str, sizes))} sentences, but those "
            f"of {result.place} have {' + '.join(map(str, found_sizes))}. Give the gold's own in a batch."
        )
    if not found.parts and len(found.claims) != len(wanted.claims or []):
        raise ParalignError(
            f"{gold.place} has {len(wanted.claims or [])} claims, but {result.place} has "
            f"{len(found.claims)}. Give a verdict on each, in the same order."
        )


def _sizes(record: Record) -> list[int]:
    """The numbers of sentences in the notes and then in the sources, as far as they are known."""
    if sizes := [part.ends[-1] for part in record.parts]:
        return [sizes.pop(record.guide), *sizes]
    if not record.evidence:
        return []
    return [len(record.evidence), *([len(record.source)] if record.source is not None else [])]


def _shape(record: Record) -> str:
    if record.has_pairs:
        return "pairs"
    if not record.has_segments:
        return "claims"
    return f"segments over {' + '.join(str(part.ends[-1]) for part in record.parts)} sentences"
