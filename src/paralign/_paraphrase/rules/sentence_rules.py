"""Rules for whole sentences: lattices whose slots hold the same values in sentences that say the same."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from paralign._arrays import Floats
from paralign._paraphrase.apply.guards import is_fair_exchange
from paralign._paraphrase.rules.evidence import Evidence, Link, Path, Rule, support
from paralign._paraphrase.templates.lattice import SLOT_TYPES, TEXT, Lattice
from paralign._paraphrase.templates.masking import MASKS, NAME, Keys, Masked, is_content, is_minor

_LEAST_AGREEMENT = 0.5
_DOUBT = 0.09
_SURPLUS = 0.85  # What is left of a score for each extra word after the second.
_LONE = 0.85  # And for a branch that no partner vouches for.


class _Pairing(NamedTuple):
    """Two lattices, the mapping of their slots as in a rule, and the links that agree with it."""

    source: Lattice
    target: Lattice
    order: tuple[int, ...]
    links: list[Link]


def sentence_rules(evidence: Evidence, lattices: list[Lattice]) -> list[Rule]:
    """Paths that linked sentences took through paired lattices, and the synonyms within a lattice."""
    linked = {evidence.sentences[n] for link in evidence.links for n in link}
    sizes = {lattice: len(linked.intersection(lattice.cuts)) for lattice in lattices}
    # Among more lattices, more rules turn up by chance.
    doubt = _DOUBT * math.sqrt(len(lattices))
    routes = []
    for pairing in paired(evidence, lattices):
        total = support(pairing.links)
        share = min(1.0, total / min(sizes[pairing.source], sizes[pairing.target]))
        for rule in routes_of(pairing, evidence.sentences, Lattice.path):
            weight = min(total, support(rule.links) + 1)
            balance = _SURPLUS ** max(0, imbalance(rule, evidence.lang) - 2)
            routes.append(rule._replace(score=weight / (weight + doubt) * math.sqrt(share) * balance))
    leaving = defaultdict(list)
    for rule in both_ways(routes, evidence.lang):
        leaving[rule.source].append(rule)
    numbers = {sentence: n for n, sentence in enumerate(evidence.sentences)}
    lone = (
        rule._replace(score=rule.score * _LONE * 2 / (2 + doubt))
        for lattice in lattices
        for rule in _lone_branches(lattice, leaving, numbers)
    )
    synonyms = (rule for rules in leaving.values() for rule in _synonyms(rules))
    return both_ways([*routes, *synonyms, *lone], evidence.lang)


def both_ways(rules: list[Rule], lang: str) -> list[Rule]:
    """The rules that are fair exchanges, in both directions."""
    fair = (rule for rule in filter(None, map(_typed, rules)) if is_fair_exchange(*rule.sides(), lang))
    return [way for rule in fair for way in (rule, rule.reversed())]


def paired(evidence: Evidence, lattices: list[Lattice]) -> Iterator[_Pairing]:
    """The pairs of lattices for which one mapping of the slots fits two or more links."""
    sentences = evidence.sentences
    homes = {sentence: n for n, lattice in enumerate(lattices) for sentence in lattice.cuts}
    between: dict[tuple[int, int], list[Link]] = defaultdict(list)
    for i, j in evidence.links:
        one, other = sentences[i], sentences[j]
        if one in homes and other in homes and one.keys[-1] == other.keys[-1]:
            m, n = homes[one], homes[other]
            between[min(m, n), max(m, n)].append((i, j) if m <= n else (j, i))
    for (m, n), links in between.items():
        source, target = lattices[m], lattices[n]
        if support(links) < 2 or not 0 < sum(source.is_slot) == sum(target.is_slot):
            continue
        overlaps = np.array(
            [_overlaps(source, sentences[i], target, sentences[j], evidence.lang) for i, j in links]
        )
        slots, mapping = linear_sum_assignment(overlaps.sum(axis=0), maximize=True)
        by_slot = overlaps[:, slots, mapping]
        agreeing = [links[n] for n in np.flatnonzero(by_slot.mean(axis=1) >= _LEAST_AGREEMENT)]
        if (
            support(agreeing) > 1
            and np.quantile(by_slot, 0.75, axis=0, method="higher").min() >= _LEAST_AGREEMENT
        ):
            yield _Pairing(source, target, tuple(mapping.tolist()), agreeing)


def routes_of(
    pairing: _Pairing, sentences: list[Masked], path: Callable[[Lattice, Masked], Keys]
) -> Iterator[Rule]:
    """A rule for each two paths that a link took."""
    source, target, order, links = pairing
    routes: dict[tuple[Keys, Keys], list[Link]] = defaultdict(list)
    for i, j in links:
        routes[path(source, sentences[i]), path(target, sentences[j])].append((i, j))
    for (ours, theirs), group in routes.items():
        yield Rule(Path(ours, source), Path(theirs, target), order, group)


def _synonyms(rules: list[Rule]) -> Iterator[Rule]:
    """Two paths of one lattice say the same if one path leads to both, as to "rose" and "fell" none would."""
    for one, other in combinations(rules, 2):
        if one.target.lattice is other.target.lattice and one.order == other.order:
            link = one.links[0][1], other.links[0][1]
            score = min(one.score, other.score) ** 1.5
            yield Rule(one.target, other.target, tuple(sorted(one.order)), [link], score)


def _lone_branches(
    lattice: Lattice, leaving: dict[Path, list[Rule]], numbers: dict[Masked, int]
) -> Iterator[Rule]:
    """A branch that is seen once beside a repeated one may be its synonym, if no partner says otherwise."""
    takers = defaultdict(list)
    for sentence in lattice.cuts:
        takers[Path(lattice.path(sentence), lattice)].append(numbers[sentence])
    if len(takers) != 2:
        return
    lone, usual = sorted(takers, key=lambda path: len(takers[path]))
    if len(takers[lone]) == 1 < len(takers[usual]) and lone not in leaving:
        link = takers[lone][0], takers[usual][0]
        yield Rule(lone, usual, tuple(range(sum(lattice.is_slot))), [link], 1.0)
        yield from (rule._replace(source=lone) for rule in leaving.get(usual, ()))


def _typed(rule: Rule) -> Rule | None:
    """The rule with one type for each slot, unless the sides disagree. A name narrows any phrase."""
    ours, theirs = list(rule.source.keys), list(rule.target.keys)
    sources, targets = ([n for n, key in enumerate(keys) if key in SLOT_TYPES] for keys in (ours, theirs))
    for slot, j in zip(rule.order, targets, strict=True):
        if {ours[i := sources[slot]], theirs[j]} == {NAME, TEXT}:
            ours[i] = theirs[j] = NAME
        elif ours[i] != theirs[j]:
            return None
    return rule._replace(
        source=rule.source._replace(keys=tuple(ours)), target=rule.target._replace(keys=tuple(theirs))
    )


def imbalance(rule: Rule, lang: str) -> int:
    """How many more words one side has, without stop words. They may be a fact that the other lacks."""
    ours, theirs = (sum(is_content(key, lang) for key in keys) for keys in rule.sides())
    return abs(ours - theirs)


def _overlaps(source: Lattice, one: Masked, target: Lattice, other: Masked, lang: str) -> Floats:
    """For a slot of the target and one of the source, the share of the shorter value that both have."""
    ours, theirs = _values(source, one, lang), _values(target, other, lang)
    shares = [(x & y).total() / max(1, min(x.total(), y.total())) for y in theirs for x in ours]
    return np.reshape(shares, (len(theirs), len(ours)))


def _values(lattice: Lattice, sentence: Masked, lang: str) -> list[Counter[str]]:
    """The words in each slot. Names and numbers count twice, and stop words not at all."""
    values, keys = sentence.values, sentence.keys
    return [
        Counter({values[n]: 1 + (keys[n] in MASKS) for n in range(*span) if not is_minor(keys[n], lang)})
        for span in lattice.slots(sentence)
    ]
