"""The rules of ``--preset paper``, whose slots take any phrase and so need guards of their own."""

from collections import Counter
from itertools import pairwise

from paralign._paraphrase.rules.evidence import Evidence, Rule, support
from paralign._paraphrase.rules.sentence_rules import both_ways, imbalance, paired, routes_of
from paralign._paraphrase.templates.lattice import SLOT_TYPES, TEXT, Lattice
from paralign._paraphrase.templates.masking import Masked, is_content
from paralign._paraphrase.templates.published import widened
from paralign._text.lang import language
from paralign._text.terms import term_of

_DOUBT = 0.5  # With this, the least support reaches the default score.


def published_rules(evidence: Evidence, lattices: list[Lattice], stages: dict[str, int]) -> list[Rule]:
    """As Barzilay and Lee have it: a common path of a lattice may give way to one of its partner's."""
    lattices, paths = widened(lattices, evidence.sentences, evidence.lang)
    pairings = list(paired(evidence, lattices))
    stages["lattice pairs"] = len(pairings)
    rules = []
    for pairing in pairings:
        for rule in routes_of(pairing, evidence.sentences, lambda _, sentence: paths[sentence]):
            count = support(rule.links)
            is_fair = _has_same_matter(rule, evidence.lang) and _keeps_articles(rule, evidence.lang)
            if count > 1 and is_fair and not _hides_words(rule, evidence.sentences):
                rules.append(rule._replace(score=count / (count + _DOUBT)))
    return both_ways(rules, evidence.lang)


def _has_same_matter(rule: Rule, lang: str) -> bool:
    """Whether the sides have the same pronouns, and neither has two content words that the other lacks.

    More words may differ if most of a lattice's sentences show the change.
    """
    ours, theirs = ({term_of(x, lang).stem for x in keys if is_content(x, lang)} for keys in rule.sides())
    is_usual = 2 * support(rule.links) > min(len(path.lattice.cuts) for path in (rule.source, rule.target))
    differing = imbalance(rule, lang) if is_usual else max(len(ours - theirs), len(theirs - ours))
    return differing < 2 and language(lang).anaphors.isdisjoint({*rule.source.keys} ^ {*rule.target.keys})


def _hides_words(rule: Rule, sentences: list[Masked]) -> bool:
    """Whether a word that only one side has is often in a slot of the other, so that it would be doubled."""
    ours, theirs = ({*keys} - SLOT_TYPES for keys in rule.sides())
    hidden = Counter(
        word
        for i, j in rule.links
        for word in (ours ^ theirs).intersection(sentences[i].keys, sentences[j].keys)
    )
    return 2 * max(hidden.values(), default=0) >= len(rule.links)


def _keeps_articles(rule: Rule, lang: str) -> bool:
    """Whether a slot for text has an article on both sides or on neither: "told {1}", "said in a {1}"."""
    ours, theirs = (
        [
            key == TEXT and before in language(lang).articles
            for before, key in pairwise(keys)
            if key in SLOT_TYPES
        ]
        for keys in rule.sides()
    )
    return [ours[slot] for slot in rule.order] == theirs
