"""Whether two texts run in parallel at all. Some path always fits best, even through unrelated ones."""

import numpy as np
from scipy.special import expit

from paralign._arrays import Flags
from paralign._pairs.ordered.evidence import Evidence
from paralign._pairs.ordered.lattice import Search, search
from paralign._pairs.ordered.sides import Side
from paralign._pairs.ordered.steps import Reading
from paralign._scoring.files import Weights

_PARALLEL = 0.3  # Parallel texts have at least this share of the shorter in right groups, by expectation.
_RUN, _SURE, _GAP = 25, 0.8, 3  # Chance gives no run with so many such groups, and only such small gaps.
# The lead of parallel texts over their decoy is about normal. For each group it has this mean and variance,
# in nats, where there is least to go by. That of other texts has the mean zero.
_LEAD, _VARIANCE = 1.2, 3.0
_BEYOND_CHANCE = (
    2.5  # Standard deviations. That lead will do, since only a part of long texts may be parallel.
)
_PRIOR = np.log(10)  # The log odds that texts are parallel, given that the user says so.


def order_probability(evidence: Evidence, found: Search, weights: Weights) -> float:
    """The probability that a first pass fits by more than chance. A decoy, with b backwards, shows chance."""
    groups = len(found.reading.scores)
    if groups < 2:
        return 1.0
    decoy = search(evidence.with_b_backwards(), found.band, weights)
    lead = found.posterior.log_normaliser - decoy.posterior.log_normaliser
    needed = min(groups * _LEAD / 2, _BEYOND_CHANCE * np.sqrt(groups * _VARIANCE))
    return float(expit(_PRIOR + _LEAD / _VARIANCE * (lead - needed)))


def are_parallel(a: Side, b: Side, reading: Reading) -> bool:
    """Whether enough of the shorter text is in groups that are likely to be right."""
    right = reading.scores @ np.minimum(reading.groups.m, reading.groups.n)
    return bool(right >= _PARALLEL * min(len(a), len(b)))


def in_long_runs(reading: Reading) -> Flags:
    """The groups of stretches that are parallel, whatever the rest is."""
    i, j, m, n = reading.groups
    gaps = np.maximum(i[1:] - (i + m)[:-1], j[1:] - (j + n)[:-1])
    runs = np.concatenate(([0], np.cumsum(gaps > _GAP)))[: len(i)]
    is_long: Flags = np.bincount(runs, reading.scores > _SURE)[runs] >= _RUN
    return is_long
