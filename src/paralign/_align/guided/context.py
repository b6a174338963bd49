"""A table of matches, by sentence and piece, seen against its surroundings."""

from collections.abc import Iterator

import numpy as np

from paralign._align.guided.overlap import TINY
from paralign._arrays import Floats
from paralign._compiled import kernel
from paralign._features.named import Feature


def in_context(feature: Feature, span: float, *, wide: bool = True) -> Iterator[Feature]:
    """A match, and its running means before and after, against the piece's mean and against its rivals."""
    match = np.asarray(feature.values, np.float32)
    usual = match.mean(axis=0)
    relative = np.ascontiguousarray(match / (usual + 0.1 * usual.mean() + TINY))
    yield feature.derive("relative", own := np.log(1 + relative), "log ratio to the piece's mean")
    rival = np.log(1 + _best_rival(relative))
    yield feature.derive("margin", own - rival, "log ratio to the best other piece")
    for scale, reach in ({"near": span / 16, "far": span / 3} if wide else {"near": span / 8}).items():
        before, after = running_means(relative, reach)
        yield feature.derive(f"{scale} before", np.log(before + 0.3), "running mean before the sentence")
        yield feature.derive(f"{scale} after", np.log(after + 0.3), "running mean after the sentence")
    around = before + after
    margin = np.log((around + 0.6) / (_best_rival(around) + 0.6))
    yield feature.derive("margin around", margin, "running means against the best other piece's")


def running_means(values: Floats, reach: float) -> tuple[Floats, Floats]:
    """Means of the rows before and of the rows after each row, with weights that fade with distance."""
    values = np.ascontiguousarray(values, np.float32)
    return _fading_means(values, float(np.exp(-1 / (0.5 + reach))))


@kernel
def _fading_means(values: Floats, keep: float) -> tuple[Floats, Floats]:
    """Each row weighs ``keep`` times the nearer one. Beyond the ends, rows are as usual."""
    before, after = np.empty_like(values), np.empty_like(values)
    last, width = len(values) - 1, values.shape[1]
    usual = np.zeros(width)
    for row in range(last + 1):
        for column in range(width):
            usual[column] += values[row, column]
    for column in range(width):
        before[0, column] = after[last, column] = usual[column] / (last + 1)
    for row in range(last):
        for column in range(width):
            before[row + 1, column] = keep * before[row, column] + (1 - keep) * values[row, column]
    for row in range(last, 0, -1):
        for column in range(width):
            after[row - 1, column] = keep * after[row, column] + (1 - keep) * values[row, column]
    return before, after


@kernel
def _best_rival(match: Floats) -> Floats:
    """The best match among the other pieces, and at least 1, which is chance."""
    rivals = np.empty_like(match)
    for row in range(len(match)):
        best = second = 1.0
        holder = -1
        for column in range(match.shape[1]):
            value = match[row, column]
            if value > best:
                best, second, holder = value, best, column
            elif value > second:
                second = value
        for column in range(match.shape[1]):
            rivals[row, column] = second if column == holder else best
    return rivals
