"""How likely a rule for a phrase is to be right: by its support, its meaning and its grammar."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, islice

import numpy as np
from scipy.special import expit

from paralign._paraphrase.rules.cooccurrence import Cooccurrence
from paralign._paraphrase.rules.evidence import Evidence, Rule, cores, support
from paralign._paraphrase.rules.rivals import Rivals
from paralign._paraphrase.scoring import WEIGHTS_FILE, Scalar, stacked
from paralign._paraphrase.templates.describe import spread
from paralign._paraphrase.templates.masking import EDGES, MASKS, Keys, is_content, is_minor
from paralign._paraphrase.templates.tokens import is_word
from paralign._scoring.files import load_weights
from paralign._text.lang import language
from paralign._text.terms import term_of

_SAMPLE = 30
_RIVALS = 0.25  # Synonyms are seldom further apart than this in both directions.
_LEAST_COVERED = 0.7
_CHUNK = 500  # Rules scored at once; their features take far more memory before they are stacked.


def weigh(rules: list[Rule], evidence: Evidence, rivals: Rivals) -> Iterator[Rule]:
    """The rules in both directions, each with the probability that it is right where nothing clashes."""
    model, measured = load_weights(WEIGHTS_FILE).linear["rule"], rule_features(rules, evidence, rivals)
    while chunk := list(islice(measured, _CHUNK)):
        scores = expit(model(stacked([row for _, row in chunk]))).tolist()
        yield from (rule._replace(score=score) for (rule, _), score in zip(chunk, scores, strict=True))


def rule_features(
    rules: list[Rule], evidence: Evidence, rivals: Rivals
) -> Iterator[tuple[Rule, list[Scalar]]]:
    """The rules in both directions, with what is known for and against each."""
    counts = Cooccurrence(
        (keys for rule in rules for keys in (*rule.sides(), *cores(*rule.sides()))), evidence
    )
    families = [list(group) for _, group in groupby(rules, key=lambda rule: rule[:3])]
    pooled = defaultdict(set)
    for rule, *_ in families:
        pooled[cores(rule.source.keys, rule.target.keys)].update(rule.links)
    totals = {change: support(links) for change, links in pooled.items()}
    for family in families:
        total = totals[cores(family[0].source.keys, family[0].target.keys)]
        seen = list(_support(family[0], evidence))
        ways = [(way, list(_found_elsewhere(way, evidence))) for way in (family[0], family[0].reversed())]
        for rule in family:
            shared = [*seen, *_grammar(*rule.sides(), counts), *_shape(rule, evidence.lang)]
            agreement = rivals.agreement(*rule.sides())
            shared.append(
                ("agreement", agreement, "log odds that a partner keeps either word, and not switches")
            )
            for way, elsewhere in ways:
                worded = way._replace(word=rule.word)
                rates = _rates(*worded.sides(), total, counts)
                yield worded, [*shared, *elsewhere, *rates, *_meaning(*worded.sides(), counts, evidence.lang)]


def _support(rule: Rule, evidence: Evidence) -> Iterator[Scalar]:
    """Whether the linked sentences differ by little else, and are about more than one thing."""
    pairs = [(evidence.sentences[i], evidence.sentences[j]) for i, j in spread(rule.links, _SAMPLE)]
    common = [set(one.values).intersection(other.values) for one, other in pairs]
    arguments = Counter(
        value for values in common for value in values - EDGES if not is_word(value) and len(value) > 2
    )
    size = sum(map(len, cores(rule.source.keys, rule.target.keys)))
    alone = support((x.text, y.text) for x, y in pairs if sum(map(len, cores(x.keys, y.keys))) <= size)
    overlaps = (
        2 * len(both) / (len(x.keys) + len(y.keys)) for both, (x, y) in zip(common, pairs, strict=True)
    )
    count = support(rule.links)
    repeats = (max(arguments.values(), default=1) - 1) / len(pairs)
    yield (
        "variety",
        math.log(max(1 / count, 1 - repeats)),
        "log share of links about other things",
    )
    yield "alone", math.log1p(alone), "log count of links whose sentences differ by nothing else"
    yield "share alone", alone / (1 + min(count, _SAMPLE)), "those links as a share of all"
    yield "overlap", sum(overlaps) / len(pairs), "the mean Dice coefficient of the linked sentences"


def _found_elsewhere(rule: Rule, evidence: Evidence) -> Iterator[Scalar]:
    ours, theirs = ({key[:4] for key in path.keys if is_content(key, evidence.lang)} for path in rule[:2])
    lost = ours - theirs
    partners = [evidence.sentences[j].keys for _, j in spread(rule.links, _SAMPLE // 3)] if lost else []
    share = sum(any(key[:4] in lost for key in keys) for keys in partners) / max(1, len(partners))
    yield "lost word elsewhere", share, "how often the partner has a form of a dropped word in another place"


def _rates(source: Keys, target: Keys, seen: int, counts: Cooccurrence) -> Iterator[Scalar]:
    """How often writers chose one side where another chose the other, and how usual each is."""
    old, new = (1 + counts.count(keys) for keys in cores(source, target))
    yield "inverse support", 1 / seen, "one over the number of sentences that show the change"
    yield "rate", min(0.0, math.log(seen / old)), "log share of the source's uses that show it"
    yield "reverse rate", min(0.0, math.log(seen / new)), "log share of the target's uses that show it"
    yield "rare source", 1 / math.sqrt(old), "one over the root of the source's count"
    yield "rare target", 1 / math.sqrt(new), "one over the root of the target's count"


def _meaning(source: Keys, target: Keys, counts: Cooccurrence, lang: str) -> Iterator[Scalar]:
    """Whether the two sides say the same.

    If they do, partner sentences have each side's words equally often, whichever side the sentence itself
    has. If one says "pub" and the other "café", they don't.
    """
    old, new = cores(source, target)
    lost, lost_stop = _partner_gaps(source, target, counts, lang)
    gained, gained_stop = _partner_gaps(target, source, counts, lang)
    bare = _partner_gaps(old, new, counts, lang)[0], _partner_gaps(new, old, counts, lang)[0]
    yield "lost word", lost, "how much less often the target's partners have a word that is dropped"
    yield "lost stop word", lost_stop, "the same for a stop word"
    yield "gained word", gained, "how much less often the source's partners have a word that is added"
    yield "gained stop word", gained_stop, "the same for a stop word"
    yield "rivals", max(0.0, min(bare) - _RIVALS), "how far both hold at once, as they do for alternatives"
    yield "longer", _content_words(new, lang) > _content_words(old, lang), "the target has more content words"
    yield "unsuited uses", counts.unsuited(old, new), "the share of the source's neighbours the target avoids"
    yield "off subject", counts.off_subject(source, target), "the same for common words in its sentences"


def _partner_gaps(ours: Keys, theirs: Keys, counts: Cooccurrence, lang: str) -> list[float]:
    """How much more often one path's partners have a word of it than another's do; then a stop word."""
    kept = {term_of(key, lang).stem for key in theirs}
    gaps = [0.0, 0.0]
    for key in filter(is_word, ours):
        if (stem := term_of(key, lang).stem) not in kept:
            kind = is_minor(key, lang)
            gaps[kind] = max(gaps[kind], counts.in_partners(ours, stem) - counts.in_partners(theirs, stem))
    return gaps


def _grammar(source: Keys, target: Keys, counts: Cooccurrence) -> Iterator[Scalar]:
    """Whether the two sides have the same neighbours, but are seldom neighbours themselves."""
    old, new = cores(source, target)
    open_ends = [source[end] != target[end] for end in (0, -1)]
    bare = _unlikeness(old, new, counts)
    at_open_ends = sum(x for x, is_open in zip(bare, open_ends, strict=True) if is_open)
    together = counts.together(old, new) / (1 + min(counts.count(old), counts.count(new)))
    yield "unlike with margins", max(_unlikeness(source, target, counts)), "how far their neighbours differ"
    yield "unlike at open ends", at_open_ends, "the same for the changed words, at ends without a margin"
    yield "open ends", sum(open_ends), "the number of ends without a margin"
    yield "side by side", math.sqrt(together), "root share of the rarer side's sentences that have both"


def _unlikeness(one: Keys, other: Keys, counts: Cooccurrence) -> list[float]:
    """On each side, 1 less the Bhattacharyya coefficient of two paths' neighbours.

    Small samples differ by chance, so it is measured against the share that each covers, by Good and Turing.
    """
    (ours, our_cover), (theirs, their_cover) = counts.neighbours(one), counts.neighbours(other)
    shared = np.sqrt(ours * theirs).sum(axis=1).tolist()
    return [
        max(0.0, 1 - shared[end] / math.sqrt(max(our_cover[end] * their_cover[end], _LEAST_COVERED)))
        * (one[end] not in EDGES)
        for end in (0, -1)
    ]


def _shape(rule: Rule, lang: str) -> Iterator[Scalar]:
    source, target = rule.sides()
    old, new = cores(source, target)
    yield "length", math.log(len(old) + len(new)), "log count of the tokens that change"
    yield "opens", source[0] in EDGES, "the rule starts a sentence"
    yield "closes", source[-1] in EDGES, "the rule ends a sentence"
    yield "whole", source[0] in EDGES and source[-1] in EDGES, "the rule spans a sentence"
    yield "has arguments", not MASKS.isdisjoint(old), "a name or a number stands within the change"
    yield "reorders", list(rule.order) != sorted(rule.order), "slots change places"
    yield "only stop words", not _content_words((*old, *new), lang), "no content word changes"
    yield "commas", old.count(",") != new.count(",") and MASKS.isdisjoint(old), "a comma comes or goes"
    articles = language(lang).articles & (set(old) ^ set(new))
    yield "articles", len(articles), "the number of articles on one side only"
    alike = len(old) == len(new) == 1 and old[0][0] == new[0][0] and max(len(old[0]), len(new[0])) < 7
    yield "spelled alike", alike, "two short words with one initial, which tend to be forms of one word"
    final_s = len(old) == len(new) and sum(x.endswith("s") for x in old) != sum(x.endswith("s") for x in new)
    yield "final s", final_s, "a final s comes or goes, which tends to be an inflection"


def _content_words(keys: Keys, lang: str) -> int:
    return sum(1 + key.count("-") for key in keys if is_content(key, lang))
