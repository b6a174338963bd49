"""What rules are learned from, and a rule as it is first found."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from paralign._induction.lattice import WORD, Lattice
from paralign._induction.masking import Keys, Masked

Link = tuple[int, int]
"""Two sentences that say the same, by index."""

_SIBLINGS = 6


@dataclass(frozen=True)
class Evidence:
    """The distinct sentences of both corpora, and the links between them with the lower index first."""

    lang: str
    sentences: list[Masked]
    links: list[Link]


class Path(NamedTuple):
    """Some wording, with each slot's type in the slot's place, and the lattice that it runs through."""

    keys: Keys
    lattice: Lattice


class Rule(NamedTuple):
    """The target's ``n``-th slot takes the source's ``order[n]``-th. Links put the source's sentence first.

    ``words`` are those that may fill a ``WORD`` slot.
    """

    source: Path
    target: Path
    order: tuple[int, ...]
    links: list[Link]
    score: float
    words: tuple[str, ...] = ()

    def reversed(self) -> "Rule":
        """The same rule in the other direction."""
        links = [(j, i) for i, j in self.links]
        return self._replace(source=self.target, target=self.source, order=inverse(self.order), links=links)

    def spellings(self, keys: Keys) -> list[Keys]:
        """Some keys of this rule, once for each word that can fill their ``WORD`` slot."""
        if WORD not in keys:
            return [keys]
        return [tuple(word if key == WORD else key for key in keys) for word in self.words]


def inverse(order: tuple[int, ...]) -> tuple[int, ...]:
    """The permutation that undoes another."""
    return tuple(map(order.index, range(len(order))))


def support(links: list[Link]) -> int:
    """The number of different sentences on the poorer side: one typo with ten partners counts once."""
    return min(len({i for i, _ in links}), len({j for _, j in links}))


def with_siblings(matches: Iterable[Link]) -> list[Link]:
    """The matches, and links between sentences that match the same sentence, so that a corpus teaches itself."""
    links = {(min(link), max(link)) for link in matches if link[0] != link[1]}
    partners = defaultdict(list)
    for i, j in sorted(links):
        partners[i].append(j)
        partners[j].append(i)
    siblings = (
        pair for group in partners.values() if len(group) <= _SIBLINGS for pair in combinations(group, 2)
    )
    return sorted(links.union(siblings))
