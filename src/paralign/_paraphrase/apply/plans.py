"""Combine the rewrites that a sentence allows: each one more is more change, and more risk."""

from collections.abc import Iterator
from typing import NamedTuple

from paralign._paraphrase.apply.index import Match

_STARTS = 6
_ENOUGH = 3.15  # Words replaced or moved. More than this is worth no further risk.
_NOVELTY = 0.45  # The power of the change in a plan's worth: twice the change is worth a risk of a quarter.
_REPEATED = 0.25  # What is left of a change that an earlier plan has made.
_ONE_SIDED = 0.05  # What a word counts for that only goes or only comes.


class Option(NamedTuple):
    """A match, the probability that it is right, and how many words leave their place and take a new one."""

    match: Match
    probability: float
    gone: float
    come: float


class Plan(NamedTuple):
    """Options to apply together, with the product of their probabilities and the sums of their words."""

    options: frozenset[int] = frozenset()
    probability: float = 1.0
    gone: float = 0.0
    come: float = 0.0

    def plus(self, number: int, option: Option) -> "Plan":
        """The plan with one more option."""
        probability = self.probability * option.probability
        return Plan(self.options | {number}, probability, self.gone + option.gone, self.come + option.come)

    @property
    def worth(self) -> float:
        """The probability, lowered if little changes."""
        change = min(self.gone, self.come) + _ONE_SIDED * abs(self.gone - self.come)
        return float(self.probability * min(1.0, change / _ENOUGH) ** _NOVELTY)


def plans(options: list[Option], min_score: float, least_words: float) -> Iterator[tuple[float, list[Match]]]:
    """Probabilities and matches, the worthiest first. What a plan has changed counts less in later ones.

    A plan grows until ``least_words`` have gone or come, if it can.
    """
    fresh, given = list(options), set()
    while True:
        singles = sorted((Plan().plus(*pair) for pair in enumerate(fresh)), key=lambda plan: -plan.worth)
        grown = (x for one in singles[:_STARTS] for x in _grown(one, options, fresh, min_score, least_words))
        unseen = [plan for plan in (*singles, *grown) if plan.options not in given]
        if not unseen:
            return
        best = max(unseen, key=lambda plan: (_words(plan, options) >= least_words, plan.worth))
        given.add(best.options)
        for n in best.options:
            fresh[n] = fresh[n]._replace(gone=fresh[n].gone * _REPEATED, come=fresh[n].come * _REPEATED)
        matches = (options[n].match for n in best.options)
        yield (
            best.probability,
            sorted(matches, key=lambda x: (x.core[0], -x.core[1], isinstance(x.origin, int))),
        )


def _words(plan: Plan, options: list[Option]) -> float:
    return sum(options[n].gone + options[n].come for n in plan.options)


def _grown(
    plan: Plan, options: list[Option], fresh: list[Option], min_score: float, least_words: float
) -> Iterator[Plan]:
    """Add the best option that fits, again and again, while that raises the worth or more change is due."""
    [latest], free = plan.options, list(range(len(options)))
    while free := [
        n
        for n in free
        if plan.probability * options[n].probability >= min_score
        and _go_together(options[n].match, options[latest].match)
    ]:
        larger, latest = max(((plan.plus(n, fresh[n]), n) for n in free), key=lambda pair: pair[0].worth)
        if larger.worth <= plan.worth and _words(plan, options) >= least_words:
            return
        yield (plan := larger)


def _go_together(one: Match, other: Match) -> bool:
    """Whether neither touches the words that the other changes, nor changes those that it relies on."""
    if not isinstance(one.origin, int):
        one, other = other, one
    if not isinstance(one.origin, int):
        return False  # What one recast moves may land in the scope of what another moves.
    if not isinstance(other.origin, int) and any(_rides_in(one, *span) for span in other.copied):
        return True
    left, right = (one, other) if one.core < other.core else (other, one)
    return (
        left.core[1] < right.core[0] and left.extent[1] <= right.core[0] and left.core[1] <= right.extent[0]
    )


def _rides_in(match: Match, start: int, end: int) -> bool:
    """Whether a range that a recast moves can take a match along: a rewording, or a template of it all."""
    if match.copied:
        return match.extent == (start, end)
    return start <= match.extent[0] and match.extent[1] <= end
