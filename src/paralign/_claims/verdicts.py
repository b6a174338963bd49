"""From a claim's features and conflicts to its support and its verdict."""

from types import ModuleType

import numpy as np

from paralign._arrays import Floats
from paralign._features.named import Features
from paralign._results.claims import Verdict
from paralign._scoring.files import Weights

# A supported claim is one that nobody will look at again, so it takes more than even odds.
SUPPORTED = 0.7
SPOKEN_OF = 0.5
_WITH_CONFLICT = (
    0.15  # The share of its support that a claim keeps. About as many conflicts are false alarms.
)
# A match that may be chance leaves a claim in doubt. If all of that counted towards "unsupported", up to a
# third of the true claims about an archive would be called so.
_LUCK_TO_REJECT = 0.5


def verdict_odds(weights: Weights, features: Features, xp: ModuleType = np) -> Floats:
    """For each claim, the log odds that the sources speak of it, and that it is true if they do.

    The second model has what sets talk apart from prose. A network in its place only learned noise.
    """
    is_spoken = xp.asarray(features["spoken"])[:, None]  # From -1 to 1.
    odds: Floats = weights.linear["verdict"](features, xp) + is_spoken * weights.linear["on talk"](
        features, xp
    )
    return odds


def probabilities(odds: Floats, xp: ModuleType = np) -> tuple[Floats, Floats]:
    """That the sources speak of each claim's matter, and that they also bear all of it out."""
    spoken_of, is_true = (1 + xp.tanh(odds.T / 2)) / 2
    return spoken_of, spoken_of * is_true


def discounted(odds: Floats, luck: Floats) -> tuple[Floats, Floats]:
    """The same, where ``luck`` of the log odds that the sources speak of a claim may be due to chance."""
    shift = np.outer(luck, [1, 0])
    return probabilities(odds - _LUCK_TO_REJECT * shift)[0], probabilities(odds - shift)[1]


def judge(spoken_of: float, support: float, *, conflicts: bool) -> tuple[float, Verdict]:
    """A claim's support, given whether it has conflicts, and its verdict."""
    support = round(support * (_WITH_CONFLICT if conflicts else 1), 3)
    return (
        support,
        "supported" if support >= SUPPORTED else "doubtful" if spoken_of >= SPOKEN_OF else "unsupported",
    )
