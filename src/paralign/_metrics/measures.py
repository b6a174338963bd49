"""Each metric as counts for one document, and a formula over the sum of any documents' counts."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from paralign._arrays import Floats
from paralign._metrics.links import calibration_counts, link_counts
from paralign._metrics.records import Part, Record, Segment
from paralign._metrics.segments import boundary_f1, window_errors

Formula = Callable[[Floats], Floats]
"""Takes counts along the first axis, and gives NaN where the metric is undefined."""


def _ratio(top: Floats, bottom: Floats, *, empty: float = np.nan) -> Floats:
    return np.where(bottom > 0, top / np.where(bottom > 0, bottom, 1), empty)


def _share(counts: Floats, *, empty: float = np.nan) -> Floats:
    return _ratio(counts[0], counts[1], empty=empty)


def _f1(counts: Floats) -> Floats:
    hits, wanted, seen = counts
    return _ratio(2 * hits, wanted + seen, empty=1.0)


def _calibration_error(counts: Floats) -> Floats:
    return _ratio(np.abs(counts[3:]).sum(axis=0), counts[0])


def _confidence_skill(counts: Floats) -> Floats:
    """One minus the Brier score over that of the best constant confidence."""
    sentences, right, squared_error = counts[:3]
    return 1 - _ratio(squared_error * sentences, right * (sentences - right))


FORMULAS: dict[str, Formula] = {
    "link_f1": _share,
    "link_f1_micro": _f1,
    "pk": _share,
    "windowdiff": _share,
    "boundary_f1": _share,
    "calibration_error": _calibration_error,
    "confidence_skill": _confidence_skill,
    "precision": partial(_share, empty=0.0),
    "recall": _share,
    "f1": _f1,
}


def count(gold: Record, result: Record) -> dict[str, ArrayLike]:
    """One document's counts for each metric that applies to it."""
    if gold.pairs is not None:
        return _count_pairs(gold.index_pairs(), result.index_pairs())
    if result.error is not None:
        result = Record(parts=[_nothing_found(part) for part in gold.parts])
    given = [_was_given(wanted, seen, result) for wanted, seen in zip(gold.parts, result.parts, strict=True)]
    return _count_segments(gold.parts, result.parts, given) | _count_links(gold.parts, result.parts, given)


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
    scores = [
        (*window_errors(wanted.ends, seen.ends), boundary_f1(wanted.ends, seen.ends))
        for wanted, seen, fixed in zip(gold, found, given, strict=True)
        if not fixed and wanted.ends[-1] > 1
    ]
    if not scores:
        return {}
    totals = zip(("pk", "windowdiff", "boundary_f1"), np.sum(scores, axis=0), strict=True)
    return {name: (total, len(scores)) for name, total in totals}


def _count_links(gold: list[Part], found: list[Part], given: list[bool]) -> dict[str, ArrayLike]:
    if len(gold) < 2:
        return {}
    links = np.array(link_counts(gold, found, given), dtype=float)
    counts: dict[str, ArrayLike] = {"link_f1": (float(_f1(links)), 1), "link_f1_micro": links}
    if any(given) and (calibration := calibration_counts(gold, found, given.index(True))) is not None:
        counts |= {"calibration_error": calibration, "confidence_skill": calibration}
    return counts
