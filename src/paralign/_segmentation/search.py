"""From a text's evidence to its segments: exactly where the text is short, and pruned where it is long."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np

from paralign._arrays import Floats, Ints
from paralign._segmentation.decode import DRIFT, expected_overlaps, least_risk_edges
from paralign._segmentation.evidence import Evidence, gather_evidence
from paralign._segmentation.model import (
    Weights,
    fitted_weights,
    likely_scale,
    model_name,
    span_scores,
    start_scores,
)
from paralign._segmentation.posterior import Posterior, posterior, tilted_posterior
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon


@dataclass(frozen=True)
class Effort:
    """Where pruning sets in. A cell is a sentence, or a run of them where segments are very long."""

    full_cells: int = 1500  # Up to this many cells, every span is scored.
    width: int = 768  # Beyond it, spans of up to this many cells are,
    cells_per_segment: int = 64  # and cells grow until the mean segment has no more than this.
    counted_steps: int = 200_000_000  # The most steps spent on conditioning exactly on a count.
    drift: int = DRIFT


@dataclass(frozen=True)
class Found:
    """Segments' edges and confidences, the chance of a start at each sentence, and any pruning."""

    edges: Ints
    confidences: Floats
    boundaries: Floats
    pruning: dict[str, int | bool]


_USUAL = Effort()
_QUICK = Effort(full_cells=192, width=192)


def boundary_probabilities(lexicon: Lexicon, part: int, document: Document, vectors: Floats | None) -> Floats:
    """For each sentence of one part, the probability that a segment starts there, for use as evidence."""
    evidence = gather_evidence(lexicon, part, document, vectors)
    cells, found, _ = _infer(evidence, document.n_segments, _QUICK, fitted_weights())
    return _by_sentence(found, cells)


def segment_edges(
    lexicon: Lexicon, part: int, document: Document, vectors: Floats | None, count: int | None = None
) -> Ints:
    """The edges of one part's segments, from 0 to its number of sentences."""
    return search(gather_evidence(lexicon, part, document, vectors), count).edges


def search(
    evidence: Evidence,
    count: int | None = None,
    granularity: float = 1.0,
    effort: Effort = _USUAL,
    models: dict[str, Weights] | None = None,
) -> Found:
    """Find ``count`` segments, or ``granularity`` times as many as the text is expected to have."""
    models = models or fitted_weights()
    cells, found, pruning = _infer(evidence, count, effort, models)
    if count is None:
        count = max(1, round(min(granularity * float(found.starts.sum()), len(evidence))))
        if granularity != 1:
            del found  # Its table is large.
            return search(evidence, count, effort=effort, models=models)
    if count > effort.drift:
        pruning["count_drift"] = effort.drift
    edges = least_risk_edges(found, count, effort.drift)
    return Found(cells[edges], expected_overlaps(found.spans, edges), _by_sentence(found, cells), pruning)


def _infer(
    evidence: Evidence, count: int | None, effort: Effort, models: dict[str, Weights]
) -> tuple[Ints, Posterior, dict[str, int | bool]]:
    """The edges of the cells, the posterior over spans of cells, and what was pruned."""
    weights = models[model_name(counted=count is not None, embedded="meaning" in evidence.views.vectors)]
    size = len(evidence)
    scale = size / count if count else likely_scale(evidence, weights.scale)
    pruning: dict[str, int | bool] = {}

    cells = np.arange(size + 1)
    cell_size = min(ceil(scale / effort.cells_per_segment), ceil(size / effort.full_cells))
    if cell_size > 1:
        cells = _likeliest_cuts(start_scores(evidence, weights, scale), cell_size)
        pruning["cell_sentences"] = cell_size
    width = rows = len(cells) - 1
    if rows > effort.full_cells:
        width = pruning["longest_span"] = effort.width

    scores = span_scores(evidence, weights, scale, cells, width)
    if count is not None and count * scores.size > effort.counted_steps:
        return cells, tilted_posterior(scores, count), pruning | {"count_in_expectation": True}
    return cells, posterior(scores, count), pruning


def _likeliest_cuts(starts: Floats, cell_size: int) -> Ints:
    """The ends of the text, and the best start in each run of ``cell_size`` sentences after the first run."""
    runs = pairwise([*range(cell_size, len(starts), cell_size), len(starts)])
    return np.array([0, *(low + starts[low:high].argmax() for low, high in runs), len(starts)])


def _by_sentence(found: Posterior, cells: Ints) -> Floats:
    boundaries = np.zeros(cells[-1])
    boundaries[cells[:-1]] = np.minimum(found.starts, 1)
    return boundaries
