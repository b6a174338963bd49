"""Accuracy, calibration and cost of ``align`` without a guide."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.align import accuracy, joined, size
from benchmarks.gold import Row, load_set
from benchmarks.running import Scored, score_batch, warm_up
from benchmarks.tables import print_table

_BINS = 10


def main(data: Path) -> None:
    names = "gospels", "kings", "kings_mixed", "henry", "onestop"
    sets = {name: load_set(data, "align", name) for name in names}
    for name in "gospels", "henry":
        warm_up("align", sets[name], free=True)
    for title, options in ("Default options", ()), ("With embeddings", ("--embeddings",)):
        runs = {name: score_batch("align", sets[name], *options, free=True) for name in names}
        rows = [{"set": n} | figures(sets[n], run) | {"seconds": run.cost.seconds} for n, run in runs.items()]
        print_table(title, rows)

    pairs = [("henry", "onestop"), ("onestop", "onestop"), ("henry", "henry"), ("gospels", "kings")]
    print_table("Unrelated texts", [{"sets": f"{a}, {b}"} | _unrelated(sets[a], sets[b]) for a, b in pairs])

    rows = []
    for count in 15, 155:
        book = joined(sets["henry"][:count])
        twice = book | {"parts": [book["parts"][0], _thinned(book["parts"][0])]}
        for case, document in ("verses, twice", twice), ("verses and commentary", book):
            scored = score_batch("align", [document], free=True)
            spent = {"CPU seconds": scored.cost.cpu_seconds, "MB": round(scored.cost.megabytes)}
            rows.append({"case": case, "sentences": size(document)} | accuracy(scored) | spent)
    print_table("Chapters of henry, joined", rows)


def figures(documents: list[Row], scored: Scored) -> Row:
    return accuracy(scored) | calibration(documents, scored.results)


def calibration(documents: list[Row], results: list[Row]) -> Row:
    """The error over ten bins of confidence, and the Brier skill against the best constant."""
    confidences, shares = [], []
    for document, result in zip(documents, results, strict=True):
        true, found = ([part["segments"] for part in each["parts"]] for each in (document, result))
        shares.extend(np.concatenate([*shares_right(by_sentence(found), by_sentence(true))]))
        confidences += [one["confidence"] for part in found for one in part for _ in _sentences(one)]
    gaps = np.subtract(confidences, shares)
    bins = np.minimum(np.multiply(confidences, _BINS), _BINS - 1).astype(int)
    return {
        "calibration error": float(np.abs(np.bincount(bins, gaps)).sum() / len(gaps)),
        "skill": float(1 - np.mean(gaps**2) / np.var(shares)),
    }


def shares_right(found: Sequence[np.ndarray], true: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """For each sentence, the share of its links that are true, or whether it rightly has none."""
    for part, (own, truth) in enumerate(zip(found, true, strict=True)):
        others, other_truths = (np.concatenate([*each[:part], *each[part + 1 :]]) for each in (found, true))
        linked, rightly = own[:, None] == others, truth[:, None] == other_truths
        shares = (linked & rightly).sum(axis=1) / np.maximum(linked.sum(axis=1), 1)
        yield np.where(linked.any(axis=1), shares, ~rightly.any(axis=1))


def by_sentence(parts: Sequence[Sequence[Row]]) -> list[np.ndarray]:
    """From each part's segments to its sentences' topics. None is a negative number, the part's own."""
    numbers: dict[object, int] = {}

    def number(topic: object, part: int) -> int:
        return -1 - part if topic is None else numbers.setdefault(topic, len(numbers))

    return [
        np.array([number(one["topic"], part) for one in segments for _ in _sentences(one)])
        for part, segments in enumerate(parts)
    ]


def _sentences(segment: Row) -> range:
    return range(segment["start"], segment["end"])


def _unrelated(some: list[Row], others: list[Row]) -> Row:
    """The first parts of different documents."""
    pairs = zip(some[:20], (later for _, later in pairwise(others)), strict=False)
    documents = [one | {"parts": [one["parts"][0], other["parts"][0]]} for one, other in pairs]
    results = score_batch("align", documents, free=True).results
    topics = [np.concatenate(by_sentence([part["segments"] for part in one["parts"]])) for one in results]
    return {"pairs": len(topics), "sentences linked": float(np.mean([(own >= 0).mean() for own in topics]))}


def _thinned(part: Row) -> Row:
    """The part without every third word."""
    kept = ([word for n, word in enumerate(text.split(), 1) if n % 3] for text in part["sentences"])
    return part | {"sentences": list(map(" ".join, kept))}
