"""Each metric as counts for one document, and a formula over the sum of any documents' counts."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from paralign._arrays import Floats
from paralign._metrics.claims import claim_counts
from paralign._metrics.groups import group_counts
from paralign._metrics.links import calibration_counts, click_errors, link_counts
from paralign._metrics.ranks import auc, median
from paralign._metrics.records import Part, Record, Segment
from paralign._metrics.segments import NEAR_SECONDS, boundary_f1, chapter_f1, window_errors

Formula = Callable[[Floats], Floats]
"""Takes counts along the first axis, and gives NaN where the metric is undefined."""


def _ratio(top: Floats, bottom: Floats, *, empty: float = np.nan) -> Floats:
    return np.where(bottom > 0, top / np.where(bottom > 0, bottom, 1), empty)


def _share(counts: Floats, *, empty: float = np.nan) -> Floats:
    return _ratio(counts[0], counts[1], empty=empty)


def _f1(counts: Floats) -> Floats:
    hits, wanted, seen = counts
    return _ratio(2 * hits, wanted + seen, empty=1.0)


def _harmonic_mean(counts: Floats) -> Floats:
    precision, recall = _share(counts[:2], empty=0.0), _share(counts[2:], empty=1.0)
    return _ratio(2 * precision * recall, precision + recall, empty=0.0)


def _calibration_error(counts: Floats) -> Floats:
    return _ratio(np.abs(counts[3:]).sum(axis=0), counts[0])


def _confidence_skill(counts: Floats) -> Floats:
    """One minus the Brier score over that of the best constant confidence."""
    sentences, right, squared_error = counts[:3]
    return 1 - _ratio(squared_error * sentences, right * (sentences - right))


FORMULAS: dict[str, Formula] = {
    "link_f1": _share,
    "link_f1_micro": _f1,
    "landed": _share,
    "dropped": _share,
    "pk": _share,
    "windowdiff": _share,
    "boundary_f1": _share,
    "chapter_f1": _share,
    "count_ratio": median,
    "calibration_error": _calibration_error,
    "confidence_skill": _confidence_skill,
    "precision": partial(_share, empty=0.0),
    "recall": _share,
    "f1": _f1,
    "strict_f1": _harmonic_mean,
    "lax_f1": _harmonic_mean,
    "top_hit": _share,
    "evidence_f1": _share,
    "true_passed": _share,
    "true_rejected": _share,
    "faulty_passed": _share,
    "faulty_auc": auc,
}
RANKED = ("count_ratio", "faulty_auc")
"""For these a document has no counts of its own, but (value, weight) pairs for ``histograms``."""


def count(gold: Record, result: Record) -> dict[str, ArrayLike]:
    """One document's counts for each metric that applies to it."""
    if gold.has_pairs:
        return _count_pairs(gold.index_pairs(), result.index_pairs()) | group_counts(gold, result)
    has_claims = gold.claims is not None and (result.claims is not None or not gold.has_segments)
    counts = claim_counts(gold, result) if has_claims else {}
    if not gold.has_segments:
        return counts
    if result.error is not None:
        result = Record(parts=[_nothing_found(part) for part in gold.parts])
    given = [_was_given(wanted, seen, result) for wanted, seen in zip(gold.parts, result.parts, strict=True)]
    counts |= _count_segments(gold.parts, result.parts, given)
    return counts | _count_links(gold.parts, result.parts, given)


def _was_given(gold: Part, found: Part, result: Record) -> bool:
    """A part that the gold offers as input may still have been segmented by the program."""
    return gold.given and gold.ends == found.ends and (found.given or not result.is_ours)


def _nothing_found(gold: Part) -> Part:
    if gold.given:
        return Part([Segment(segment.start, segment.end) for segment in gold.segments])
    return Part([Segment(0, gold.ends[-1])])


def _count_pairs(wanted: set[tuple[int, int]], seen: set[tuple[int, int]]) -> dict[str, ArrayLike]:
    hits = len(wanted & seen)
    return {
        "precision": (hits, len(seen)),
        "recall": (hits, len(wanted)),
        "f1": (hits, len(wanted), len(seen)),
    }


def _count_segments(gold: list[Part], found: list[Part], given: list[bool]) -> dict[str, ArrayLike]:
    scored = [
        (wanted.ends, seen.ends, wanted.clock())
        for wanted, seen, fixed in zip(gold, found, given, strict=True)
        if not fixed and wanted.ends[-1] > 1
    ]
    if not scored:
        return {}
    scores = [
        (*window_errors(wanted, seen), boundary_f1(wanted, seen), chapter_f1(wanted, seen, clock))
        for wanted, seen, clock in scored
    ]
    totals = zip(("pk", "windowdiff", "boundary_f1", "chapter_f1"), np.sum(scores, axis=0), strict=True)
    counts: dict[str, ArrayLike] = {name: (total, len(scores)) for name, total in totals}
    return counts | {"count_ratio": [(len(seen) / len(wanted),) * 2 for wanted, seen, _ in scored]}


def _count_links(gold: list[Part], found: list[Part], given: list[bool]) -> dict[str, ArrayLike]:
    if len(gold) < 2:
        return {}
    links = np.array(link_counts(gold, found, given), dtype=float)
    counts: dict[str, ArrayLike] = {"link_f1": (float(_f1(links)), 1), "link_f1_micro": links}
    if not any(given):
        return counts
    errors = np.array(list(click_errors(gold, found, given.index(True))))
    counts["landed"] = (errors <= NEAR_SECONDS).sum(), len(errors)
    counts["dropped"] = np.isinf(errors).sum(), len(errors)
    if (calibration := calibration_counts(gold, found, given.index(True))) is not None:
        counts |= {"calibration_error": calibration, "confidence_skill": calibration}
    return counts
