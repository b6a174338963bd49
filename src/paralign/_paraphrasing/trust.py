"""How far each rule can be trusted: by its support, its meaning, its grammar and how usual it is.

The ranges of the ramps were set by reading rules learned from the benchmark's corpora.
"""

import math
from collections import Counter
from collections.abc import Iterator

from paralign._induction.lattice import TEXT
from paralign._induction.masking import EDGES, Keys, is_minor
from paralign._induction.tokens import is_word
from paralign._paraphrasing.evidence import Evidence, Rule, support
from paralign._paraphrasing.usage import Usage
from paralign._text.terms import term_of

DEBUG = {}


def weigh(rules: list[Rule], evidence: Evidence) -> Iterator[Rule]:
    """The rules in both directions, with a score from 0 to 1 in place of their support."""
    paths = (
        path
        for rule in rules
        for keys in (rule.source.keys, rule.target.keys, *_cores(rule.source.keys, rule.target.keys))
        for path in rule.spellings(keys)
    )
    lattices = {path.lattice for rule in rules for path in (rule.source, rule.target) if TEXT in path.keys}
    usage = Usage(paths, lattices, evidence)
    for rule in rules:
        quality = (
            _support(rule, evidence) * _meaning(rule, usage, evidence.lang) * _grammar(rule, usage, evidence)
        )
        for way in rule, rule.reversed():
            DEBUG[way.spellings(way.source.keys)[0], way.spellings(way.target.keys)[0]] = (
                rule.score,
                _support(rule, evidence),
                _habit(way, usage),
                _meaning(rule, usage, evidence.lang),
                _grammar(rule, usage, evidence),
            )
            yield way._replace(score=quality * _habit(way, usage))


def _support(rule: Rule, evidence: Evidence) -> float:
    """Sightings that share an argument may all be one fact, so those of the commonest argument count once."""
    arguments = Counter(
        value
        for i, j in rule.links
        for value in set(evidence.sentences[i].values).intersection(evidence.sentences[j].values)
        if value[0] == "<" and value not in EDGES
    )
    repeats = (max(arguments.values(), default=1) - 1) / len(rule.links)
    varied = max(min(1.0, rule.score), rule.score * (1 - repeats))
    doubt = 0.375 * math.log10(max(2, len(evidence.links)))  # With more links, more rules turn up by chance.
    return 1 - math.exp(-varied / doubt)


def _habit(rule: Rule, usage: Usage) -> float:
    """Whether writers choose the target often enough where another chose the source."""
    sources, targets = (usage.count(rule.spellings(path.keys)) for path in (rule.source, rule.target))
    return _ramp(math.log10(rule.score / sources**0.7 / targets**0.3), -2.3, -1)


def _meaning(rule: Rule, usage: Usage, lang: str) -> float:
    """Whether each side conveys the words that only the other has.

    If two wordings say the same, their partner sentences have such a word equally often. If one says "pub"
    and the other "café", they don't.
    """
    x, y = rule.source.keys, rule.target.keys
    ratios = [1.0]
    for ours, theirs in (x, y), (y, x):
        kept = {term_of(key, lang).stem for key in theirs}
        for key in ours:
            if is_word(key) and term_of(key, lang).stem not in kept:
                slack = 0.3 if is_minor(key, lang) else 0.2
                without, within = (usage.echo(rule.spellings(keys), key) for keys in (theirs, ours))
                ratios.append((without + slack) / (within + slack))
    ours, theirs = (_content_words(keys, lang) for keys in _cores(x, y))
    if not ours and not theirs:  # Tense and prepositions hide in small differences.
        return _ramp(min(ratios), 0.7, 0.95)
    return _ramp(min(ratios), 0.4, 0.7) * math.pow(0.95, (ours - theirs) ** 2)


def _grammar(rule: Rule, usage: Usage, evidence: Evidence) -> float:
    """Whether the two sides have the same neighbours, and so the same part in a sentence.

    Margins can hide a difference, as in "number is" and "number of", so the bare change must pass too,
    unless it was often all that two sentences differed by.
    """
    x, y = rule.source.keys, rule.target.keys
    if x[0] in EDGES and x[-1] in EDGES:
        return 1.0
    cores, sentences = _cores(x, y), evidence.sentences
    framed, bare = (usage.likeness(*map(rule.spellings, sides)) for sides in ((x, y), cores))
    alone = support([(i, j) for i, j in rule.links if _cores(sentences[i].keys, sentences[j].keys) == cores])
    proof = alone / (alone + 1 + rule.score / 10)
    likeness = proof * framed + (1 - proof) * min(framed, bare + 0.03)
    return _ramp(likeness, 0.7, 0.9) * (0.5 if _inflections_differ(*cores, evidence.lang) else 1)


def _inflections_differ(one: Keys, other: Keys, lang: str) -> bool:
    """Whether single English words differ in an ending that their neighbours say little about."""
    if lang != "en" or len(one) + len(other) > 2 or is_minor(one[0], lang):
        return False
    return any(one[0].endswith(ending) != other[0].endswith(ending) for ending in ("s", "ing"))


def _cores(one: Keys, other: Keys) -> tuple[Keys, Keys]:
    """Two paths without what they share at each end; a key of each at least."""
    shortest = min(len(one), len(other)) - 1
    head = next((n for n in range(shortest) if one[n] != other[n]), shortest)
    tail = next((n for n in range(shortest - head) if one[~n] != other[~n]), shortest - head)
    return one[head : len(one) - tail], other[head : len(other) - tail]


def _content_words(keys: Keys, lang: str) -> int:
    return sum(1 + key.count("-") for key in keys if is_word(key) and not is_minor(key, lang))


def _ramp(value: float, low: float, high: float) -> float:
    """0 up to ``low``, then a parabola that levels off at ``high``, just short of certainty."""
    share = min(1.0, max(0.0, (value - low) / (high - low)))
    return 0.99 * share * (2 - share)
