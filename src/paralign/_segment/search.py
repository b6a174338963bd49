"""From a text's evidence to its segments: exactly where the text is short, and pruned where it is long."""

from dataclasses import dataclass
from functools import partial
from math import ceil, sqrt

import numpy as np

from paralign._arrays import Floats, Ints
from paralign._scoring.files import load_weights
from paralign._scoring.models import Linear
from paralign._search.bounds import Bounds
from paralign._search.least_risk import DRIFT, expected_overlaps, least_risk_edges, likely_count
from paralign._search.semi_markov import posterior, tilted_posterior
from paralign._segment.cells import Starts, runs_of
from paralign._segment.evidence import Evidence
from paralign._segment.model import Scorer, scorer_inputs, span_scores
from paralign._segment.text_features import Estimate

Pruning = dict[str, int | bool]


@dataclass(frozen=True)
class Effort:
    """Where pruning sets in. A cell is a sentence, or a run of them where segments are long.

    The weights were fitted with cells of the usual size, and know nothing of spans shorter than one.
    """

    full_cells: int = 1500  # Up to this many cells, every span is scored.
    width: int = 640  # Beyond it, spans of up to this many cells are.
    usual_cells: int = 160  # Cells grow until there are so few,
    cells_per_segment: int = 10  # or the mean segment has so few.
    counted_steps: int = 200_000_000  # The most steps spent on conditioning exactly on a count.
    drift: int = DRIFT

    def cell_size(self, size: int, mean_length: float) -> int:
        return max(1, min(ceil(size / self.usual_cells), int(mean_length / self.cells_per_segment)))


@dataclass(frozen=True)
class Found:
    """Segments' edges and confidences, the probability of a start at each sentence, and any pruning."""

    edges: Ints
    confidences: Floats
    boundaries: Floats
    pruning: Pruning


@dataclass(frozen=True)
class _Pass:
    """The scores of the spans of some cells, with the edges of the cells and the starts that they pool."""

    cells: Ints
    starts: Starts
    scores: Floats
    pruning: Pruning


_USUAL = Effort()
_QUICK = Effort(full_cells=192, width=192)
_SHORTEST_MEAN = 2.0
_SECTIONS_PER_CHAPTER, _SHORTEST_MEAN_SECTION = 3, 4.0
_LONG_TALK = 0.0  # Twenty minutes, in the profile's units. A shorter talk may well have one subject.
_UNSURE_TO_SURE = 0.2, 0.45  # Mean probabilities of a boundary. They were chosen with whole shows held out.
_ROOM = 1.4  # A mean length any nearer to a limit would leave little choice of where to cut.


def search(
    evidence: Evidence,
    count: int | None = None,
    granularity: float = 1.0,
    effort: Effort = _USUAL,
    bounds: Bounds | None = None,
) -> Found:
    """Find ``count`` segments, or ``granularity`` times as many as the text is expected to have.

    ``bounds`` must allow some tiling, and ``count`` if that is given.
    """
    size, estimate = len(evidence), _first_pass(evidence)
    stage = "given" if count or granularity != 1 else "inferred"
    if count is None:
        found = _solve(evidence, "inferred", estimate, None, effort)
        count = _raised_count(evidence, found)
        if granularity != 1:
            count = max(1, round(min(granularity * (count or len(found.confidences)), size)))
            count = bounds.nearest_count(count) if bounds else count
    if count:
        estimate = estimate._replace(mean_length=size / count)
        found = _solve(evidence, stage, estimate, count, effort)
    if bounds is None or bounds.allow(found.edges):
        return found
    if stage == "inferred":
        roomy = _with_room(count or size / estimate.mean_length, bounds.counts)
        estimate = estimate._replace(mean_length=size / roomy)
        count = bounds.nearest_count(round(roomy)) if count else None
    return _solve(evidence, stage, estimate, count, effort, bounds)


def subdivide(evidence: Evidence, edges: Ints, effort: Effort = _USUAL) -> Found:
    """Finer segments, among whose edges are all of these."""
    length = len(evidence) / (len(edges) - 1)
    finer = max(length / _SECTIONS_PER_CHAPTER, min(length, _SHORTEST_MEAN_SECTION))
    estimate = _first_pass(evidence)._replace(mean_length=finer)
    return _solve(evidence, "given", estimate, None, effort, Bounds.inside(edges))


def first_estimate(evidence: Evidence, log_length: Linear) -> Estimate:
    """A guess from the profile alone."""
    return Estimate(min(max(float(np.exp(log_length(evidence.profile))), _SHORTEST_MEAN), len(evidence)))


def _guess(evidence: Evidence) -> Estimate:
    return first_estimate(evidence, load_weights(evidence.weights_name).linear["mean_length"])


def _first_pass(evidence: Evidence) -> Estimate:
    quick = _score(evidence, "first", _guess(evidence), _QUICK)
    return Estimate.of(quick.starts.spread(posterior(quick.scores).starts))


def _raised_count(evidence: Evidence, found: Found) -> int | None:
    """A higher number of segments than was found, if one is called for.

    Speakers with unfamiliar habits seem never to open a topic, which is no sign that they have few. So the
    less sure the posterior of a long conversation is, the nearer its count comes to the profile's guess.
    """
    if not evidence.profile["talk, speakers"] or evidence.profile["talk, minutes"] < _LONG_TALK:
        return None
    own, guessed = len(found.confidences), len(evidence) / _guess(evidence).mean_length
    doubt = np.interp(Estimate.of(found.boundaries).confidence, _UNSURE_TO_SURE, (1, 0))
    count = round(float(own * (guessed / own) ** doubt))
    return count if count > own else None


def _with_room(count: float, possible: range) -> float:
    low, high = possible[0] * _ROOM, possible[-1] / _ROOM
    return min(max(count, low), high) if low < high else sqrt(low * high)


def _solve(
    evidence: Evidence,
    stage: str,
    estimate: Estimate,
    count: int | None,
    effort: Effort,
    bounds: Bounds | None = None,
) -> Found:
    """Bounds decide where the edges go. They are no evidence, so confidence is reckoned without them."""
    tiling = None
    if bounds:
        about = bounds.nearest_count(round(len(evidence) / estimate.mean_length))
        tiling = bounds.nearest_edges(np.arange(about + 1) * len(evidence) // about)
    scored = _score(evidence, stage, estimate, effort, tiling)
    pruning, summed = scored.pruning, partial(posterior, count=count)
    if count and count * scored.scores.size > effort.counted_steps:
        pruning["count_in_expectation"], summed = True, partial(tilted_posterior, count=count)
    free = summed(scored.scores)
    allowed = bounds.between(scored.cells) if bounds else Bounds.none(len(scored.scores))
    bounded = summed(allowed.masked(scored.scores)) if bounds else free
    count = count or allowed.nearest_count(likely_count(bounded.starts))
    edges = least_risk_edges(bounded, count, effort.drift, allowed)
    pruning |= {"count_drift": effort.drift} if count > effort.drift else {}
    return Found(
        scored.cells[edges], expected_overlaps(free.spans, edges), scored.starts.spread(free.starts), pruning
    )


def _score(
    evidence: Evidence, stage: str, estimate: Estimate, effort: Effort, tiling: Ints | None = None
) -> _Pass:
    """Whatever is pruned, ``tiling`` stays possible."""
    size, scorer = len(evidence), Scorer.of(load_weights(evidence.weights_name), stage)
    potentials = scorer(*scorer_inputs(evidence, estimate))
    run = effort.cell_size(size, estimate.mean_length)
    pruning: Pruning = {"cell_sentences": run} if run > 1 else {}
    runs = runs_of(size, run)
    if tiling is not None:
        runs = np.union1d(runs, np.r_[tiling, tiling[:-1] + 1])
    starts = Starts.pooled(evidence.breaks + potentials.starts, runs)
    cells = starts.likeliest()
    width = len(cells) - 1
    if ceil(size / run) > effort.full_cells:
        needed = 0 if tiling is None else int(np.diff(np.searchsorted(cells, tiling)).max())
        width = pruning["longest_span"] = max(effort.width, needed)
    scores = span_scores(
        evidence, scorer.cohesion, potentials._replace(starts=starts.scores), cells, runs, width
    )
    return _Pass(cells, starts, scores, pruning)
