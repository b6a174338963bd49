"""From features to the score of every choice, by the weights that ``python -m training guided`` writes."""

from dataclasses import replace
from types import ModuleType

import numpy as np
from scipy.special import expit

from paralign._align.guided.features import Evidence, gather_evidence
from paralign._align.guided.passage import Guide, Passage
from paralign._arrays import Ints
from paralign._scoring.files import Weights
from paralign._search.trellis import PHASES, Choices, Move

OUTPUTS = PHASES + 3  # The phases, then opening, closing and pausing.
# Nats for a linked and for an unlinked segment, times the logarithm of the granularity. The first is the
# smaller, or asking for finer segments would invent support for pieces that have none.
_SEGMENT_BONUS = 1.0, 1.5
# Most labelled talk files a digression under the topic that it interrupts. Readers of notes want it left out,
# so on brief subjects the words count for more than the fit says, and after full notes a pause gains nats.
_MATCH_GAIN, _PAUSE_BONUS = 0.45, 6.5
_HANDFUL = 3  # With so few pieces, the words count for more however long the stretches are.
_FULL_NOTES, _BRIEF_SPAN, _FEW_PIECES = 0.3, 20, 8  # Words for each of the body's, sentences and pieces.
# Nats for leaving out a mean stretch. The fit's variations do so too often, but a lone piece has no rival.
_IDLE_PRICE, _LONE_BONUS = 1.0, 5.0
_MENTION_WEIGHT, _MENTION_BAR = 2.0, 0.75  # Nats for each that a piece's odds of a stretch fall short by.
_DOUBT, _FEW_WORDS = 0.25, 100  # Nats against relatedness, for a guide too short to tell much either way.
_SHARPNESS = 2.0  # The penalty of their fit leaves the log odds of relatedness half of what they should be.
_ORDER_BY_CHANCE, _ORDER_NATS = 2.0, 3.0  # Standard deviations of a correlation, and nats for each one more.


def score(weights: Weights, guide: Guide, body: Passage, granularity: float = 1.0) -> tuple[Choices, float]:
    """The score of every choice, and the probability that the two texts are related at all."""
    evidence = gather_evidence(guide, body)
    scores = link_scores(weights, evidence)
    opens, pauses = (np.r_[0, body.breaks[1:] + nats * np.log(granularity)] for nats in _SEGMENT_BONUS)
    bonus = _PAUSE_BONUS * _fullness(guide, evidence) * np.isfinite(body.breaks).all()
    # Left to the search, a piece that the body hardly mentions gets whatever its neighbours want least.
    shortfall = np.maximum(_MENTION_BAR - weights.networks["mentioned"](evidence.pieces), 0)
    scores = replace(
        scores,
        inside=_match_weight(guide, evidence) * scores.inside,
        idle=scores.idle + (_LONE_BONUS / len(guide) ** 2 - _IDLE_PRICE) / (1 + evidence.span),
        opens=scores.opens + opens[:, None] - _MENTION_WEIGHT * shortfall,
        pauses=scores.pauses + pauses[:, None] + bonus,
    )
    return scores, 0.0 if evidence.blank else float(expit(_SHARPNESS * _related(weights, evidence, guide)))


def _match_weight(guide: Guide, evidence: Evidence) -> float:
    """Among many long stretches, more weight on the words only breaks them up."""
    return 1 + _MATCH_GAIN * max(_brevity(evidence), min(1, _HANDFUL / len(guide))) ** 2


def _brevity(evidence: Evidence) -> float:
    """From 0 to 1, which it is where each piece has few sentences."""
    return min(1, _BRIEF_SPAN / evidence.span)


def _fullness(guide: Guide, evidence: Evidence) -> float:
    """From 0 to 1. Long notes on a few brief subjects leave little out, so their silence says much."""
    ratio = float(np.exp(2 * evidence.pieces["size ratio"][0] - 2))
    return (min(1, ratio / _FULL_NOTES) * _brevity(evidence) * min(1, _FEW_PIECES / len(guide))) ** 2


def _related(weights: Weights, evidence: Evidence, guide: Guide) -> float:
    """Log odds. Long texts share much wording by chance, but not in the same order."""
    is_short = len(guide.passage.tokens.ids) < _FEW_WORDS
    odds = float(weights.networks["related"](evidence.overall))
    if wording := weights.networks.get("related by words"):  # It has seen more texts than were encoded.
        odds = max(odds, float(wording(evidence.overall.only(wording.inputs[0].names))))
    odds -= _DOUBT * is_short
    matches = evidence.cells["cosine, relative"] + evidence.cells["cosine, near after"]
    places, strengths = matches.argmax(axis=0), evidence.pieces["best place"]
    matched = evidence.cells["cosine"].any(axis=0)
    clearest = matched & (strengths >= np.median(strengths))  # Many of the others may be unmentioned.
    deviations = max(_orderliness(places[matched]), _orderliness(places[clearest]))
    return odds + _ORDER_NATS * max(0, deviations - _ORDER_BY_CHANCE)


def _orderliness(places: Ints) -> float:
    """The correlation of some places with their order, in standard deviations of that by chance."""
    if len(np.unique(places)) < 2:
        return 0.0
    return float(np.corrcoef(places, np.arange(len(places)))[0, 1] * np.sqrt(len(places) - 1))


def link_scores(weights: Weights, evidence: Evidence, xp: ModuleType = np) -> Choices:
    """The fitted part of the scores."""
    outputs = weights.networks["links"](evidence.cells, evidence.sentences, evidence.pieces, xp=xp)
    # Sentences of one long segment tend to say the same, so each counts for less than in a short one.
    inside = outputs[..., :PHASES] * (2 / (1 + evidence.span) ** 0.5)
    moves = weights.linear["moves"](evidence.pieces, xp)
    moves[:, Move.PLAIN] = 0
    return Choices(inside, xp.zeros(len(inside)), outputs[..., -3], outputs[..., -2], outputs[..., -1], moves)
