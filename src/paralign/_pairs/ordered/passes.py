"""The passes over two texts. Each learns from the groups of the one before."""

from dataclasses import replace

import numpy as np

from paralign._pairs.ordered.anchors import anchors_of, band_round, ratio_between
from paralign._pairs.ordered.doubt import order_probability
from paralign._pairs.ordered.evidence import Evidence, Habits, Texts
from paralign._pairs.ordered.lattice import Search, search
from paralign._pairs.ordered.steps import Reading
from paralign._progress import progress
from paralign._scoring.files import Weights

_MOST_PASSES = 8  # Most texts settle in three. With no word in common, a few right groups must spread first.
_SETTLED = 0.9  # If a pass keeps this share of its groups, another would change next to nothing.
_OTHER_RATIO = np.log(1.25)  # Two guesses at the ratio of lengths that differ less are as good as one.


def last_pass(texts: Texts, weights: Weights) -> tuple[Search, float]:
    """Search again and again, until the groups settle. Also, the probability that chance didn't make them."""
    with progress("Aligning", None) as advance:
        evidence, found = first_pass(texts, weights)
        reading, trust = found.reading, order_probability(evidence, found, weights)
        for _ in range(1, _MOST_PASSES):
            advance(1)
            del found  # Its posterior is the largest thing in memory.
            evidence = texts.evidence_after(evidence, reading)
            found = search(evidence, band_round(anchors_of(evidence, reading), evidence), weights)
            if _is_settled(reading, reading := found.reading):
                break
    return found, trust


def first_pass(texts: Texts, weights: Weights) -> tuple[Evidence, Search]:
    """The search with the ratio of lengths that anchors show, or else with the likelier of two guesses.

    The ratio of the whole texts is wrong if one lacks much of the other, and that of their mean sentences
    if one splits many.
    """
    evidence = texts.first_evidence()
    anchors = anchors_of(evidence, None)
    whole, mean = evidence.habits.ratio, texts.b.lengths.mean() / texts.a.lengths.mean()
    if ratio := ratio_between(anchors, evidence):
        ratios = [ratio]
    else:
        ratios = [whole, mean] if abs(np.log(whole / mean)) > _OTHER_RATIO else [whole]
    band, guesses = band_round(anchors, evidence), [replace(evidence, habits=Habits(each)) for each in ratios]
    tried = ((guess, search(guess, band, weights)) for guess in guesses)
    return max(tried, key=lambda each: each[1].posterior.log_normaliser)


def _is_settled(before: Reading, after: Reading) -> bool:
    earlier, later = (set(map(tuple, np.column_stack(each.groups).tolist())) for each in (before, after))
    return not later or len(earlier & later) >= _SETTLED * len(later)
