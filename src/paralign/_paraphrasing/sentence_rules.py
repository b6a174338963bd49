"""Rules for whole sentences: lattices whose slots hold the same values in sentences that say the same."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, product

import numpy as np
from scipy.optimize import linear_sum_assignment

from paralign._arrays import Floats
from paralign._induction.lattice import SLOT_TYPES, SYNONYM_SHARE, TEXT, Lattice
from paralign._induction.masking import MASKS, Masked, is_minor
from paralign._induction.presets import Preset
from paralign._paraphrasing.evidence import Evidence, Link, Path, Rule
from paralign._paraphrasing.guards import is_fair_exchange

_LEAST_AGREEMENT = 0.5
_OTHER_PATHS = 0.25


def sentence_rules(evidence: Evidence, lattices: list[Lattice], preset: Preset) -> list[Rule]:
    """Each rule once, in one direction. Its score is its weighted support, to be weighed later."""
    home = {sentence: n for n, lattice in enumerate(lattices) for sentence in lattice.cuts}
    between: dict[tuple[int, int], list[Link]] = defaultdict(list)
    for i, j in evidence.links:
        one, other = evidence.sentences[i], evidence.sentences[j]
        if one in home and other in home and one.keys[-1] == other.keys[-1]:
            m, n = home[one], home[other]
            between[min(m, n), max(m, n)].append((i, j) if m <= n else (j, i))
    rules = [
        rule
        for (m, n), links in between.items()
        if len(links) > 1 and sum(lattices[m].is_slot) == sum(lattices[n].is_slot)
        for rule in _pair(lattices[m], lattices[n], links, evidence, preset)
    ]
    return [
        rule
        for rule in rules
        if _keeps_types(rule) and is_fair_exchange(rule.source.keys, rule.target.keys, evidence.lang)
    ]


def _pair(
    source: Lattice, target: Lattice, links: list[Link], evidence: Evidence, preset: Preset
) -> Iterator[Rule]:
    """The rules between two lattices, if one mapping of their slots fits the linked sentences."""
    sentences = evidence.sentences
    overlaps = np.array(
        [_overlaps(source, sentences[i], target, sentences[j], evidence.lang) for i, j in links]
    )
    slots, mapping = linear_sum_assignment(overlaps.sum(axis=0), maximize=True)
    by_slot = overlaps[:, slots, mapping]
    if not len(slots) or by_slot.max(axis=0).min() < _LEAST_AGREEMENT:
        return
    agreements = dict(zip(links, by_slot.mean(axis=1).tolist(), strict=True))
    links = [link for link in links if agreements[link] >= _LEAST_AGREEMENT]
    if len(links) < 2:
        return
    order = tuple(mapping.tolist())
    if preset.published:
        for one, other in product(_common_paths(source), _common_paths(target)):
            yield Rule(one, other, order, links, len(links))
        return

    routes: dict[tuple[Path, Path], list[Link]] = defaultdict(list)
    for i, j in links:
        routes[Path(source.path(sentences[i]), source), Path(target.path(sentences[j]), target)].append(
            (i, j)
        )
    total = sum(map(agreements.__getitem__, links))
    rules = []
    for (one, other), group in routes.items():
        own = sum(map(agreements.__getitem__, group))
        rules.append(Rule(one, other, order, group, own + _OTHER_PATHS * min(2, total - own)))
    yield from rules
    yield from _synonyms(rules)
    yield from _synonyms([rule.reversed() for rule in rules])


def _synonyms(rules: list[Rule]) -> Iterator[Rule]:
    """Two paths of one lattice say the same if they have the same partner, as "rose" and "fell" would not."""
    for one, other in combinations(rules, 2):
        if one.target == other.target:
            link = one.links[0][0], other.links[0][0]
            yield Rule(
                one.source, other.source, tuple(sorted(one.order)), [link], min(one.score, other.score)
            )


def _keeps_types(rule: Rule) -> bool:
    ours, theirs = ([key for key in path.keys if key in SLOT_TYPES] for path in (rule.source, rule.target))
    return [ours[n] for n in rule.order] == theirs


def _overlaps(source: Lattice, one: Masked, target: Lattice, other: Masked, lang: str) -> Floats:
    """For a slot of the target and one of the source, Dice's coefficient of their values."""
    ours, theirs = _values(source, one, lang), _values(target, other, lang)
    dice = [2 * (x & y).total() / max(1, x.total() + y.total()) for y in theirs for x in ours]
    return np.reshape(dice, (len(theirs), len(ours)))


def _values(lattice: Lattice, sentence: Masked, lang: str) -> list[Counter[str]]:
    """The words in each slot. Names and numbers count twice, and stop words not at all."""
    values, keys = sentence.values, sentence.keys
    return [
        Counter({values[n]: 1 + (keys[n] in MASKS) for n in range(*span) if not is_minor(keys[n], lang)})
        for span in lattice.slots(sentence)
    ]


def _common_paths(lattice: Lattice) -> list[Path]:
    """The paths that take, at each place, a branch that enough of the sentences take."""
    choices = []
    for n, is_slot in enumerate(lattice.is_slot):
        branches = Counter(sentence.keys[cuts[n] : cuts[n + 1]] for sentence, cuts in lattice.cuts.items())
        common = [keys for keys, count in branches.items() if count >= SYNONYM_SHARE * len(lattice.cuts)]
        choices.append([(TEXT,)] if is_slot else common)
    return [Path(sum(path, ()), lattice) for path in product(*choices)]
