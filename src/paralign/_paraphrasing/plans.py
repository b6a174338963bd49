"""Combine the rewrites that a sentence allows: each one more is more change, and more risk."""

from typing import NamedTuple

from paralign._paraphrasing.index import Match

_ENOUGH_CHANGE = 0.4
_SPARE_PLANS = 3


class Option(NamedTuple):
    """A match, how far it is trusted in its place, and the share of the sentence's word pairs that it changes."""

    match: Match
    trust: float
    change: float


def best_plans(options: list[Option], count: int) -> list[tuple[float, tuple[Match, ...]]]:
    """About ``count`` sets of matches with their scores, the best first. Each set is in the sentence's order."""
    options = sorted(options, key=lambda option: (-option.trust * option.change**0.3, option.match.core))
    plans = dict.fromkeys(_plan(first, options) for first in options[: count + _SPARE_PLANS])
    return sorted(plans, key=lambda plan: -plan[0])


def _plan(first: Option, options: list[Option]) -> tuple[float, tuple[Match, ...]]:
    """Start from one option, and add each other that fits and that raises the score."""
    chosen, trust, change = [first.match], first.trust, first.change
    for option in options:
        is_gain = option.trust * _novelty(change + option.change) > _novelty(change)
        if is_gain and all(_apart(option.match, match) for match in chosen):
            chosen.append(option.match)
            trust, change = trust * option.trust, change + option.change
    return round(trust * _novelty(change), 3), tuple(sorted(chosen, key=lambda match: match.core))


def _novelty(change: float) -> float:
    return min(1.0, change / _ENOUGH_CHANGE)


def _apart(one: Match, other: Match) -> bool:
    """Whether neither touches the words that the other changes, nor changes those that it relies on."""
    left, right = (one, other) if one.core < other.core else (other, one)
    return (
        left.core[1] < right.core[0] and left.extent[1] <= right.core[0] and left.core[1] <= right.extent[0]
    )
