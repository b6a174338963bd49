"""Whether a rewrite suits the place where it matches."""

import math

from paralign._paraphrase.apply.fluency import Fluency, Joint
from paralign._paraphrase.apply.index import Match
from paralign._paraphrase.scoring import Scalar
from paralign._paraphrase.templates.masking import Keys

_FLAWLESS = Joint(pairs=1, triples=(1, 1), by_left_word=0.0, by_right_word=0.0)


def context_features(keys: Keys, match: Match, fluency: Fluency) -> list[Scalar]:
    """What speaks against a match, at its two joints with the rest of a sentence; nothing if it is the whole.

    ``keys`` are the sentence's, as the n-gram models know them.
    """
    old_left = old_right = left = right = _FLAWLESS
    if match.extent != (0, len(keys)):
        start, end = match.core
        rewritten = (*keys[:start], *match.replacement(keys), *keys[end:])
        new_end = end + len(rewritten) - len(keys)
        old_left, old_right = _joint(keys, start, fluency), _joint(keys, end, fluency)
        left, right = _joint(rewritten, start, fluency), _joint(rewritten, new_end, fluency)
    unseen = (*left.triples, *right.triples).count(0)
    # These triples reach two words into what stays, and so show a sense or an idiom that a pair does not.
    rarer = _shortfall(old_left, left, 0) + _shortfall(old_right, right, 1)
    before = max(0.0, old_left.by_left_word - left.by_left_word)
    after = max(0.0, old_right.by_right_word - right.by_right_word)
    within = max(0.0, -left.by_right_word) + max(0.0, -right.by_left_word)
    return [
        ("unseen pairs", (not left.pairs) + (not right.pairs), "new bigrams that the corpora lack"),
        ("unseen triples", unseen, "new trigrams that the corpora lack"),
        ("rarer triples", rarer, "how much less often the two words on either side go with the new words"),
        ("neighbours unsuited", before + after, "how much less the words around suit the new words' classes"),
        ("new words unsuited", within, "how far the new words avoid the classes of the words around"),
    ]


def _shortfall(old: Joint, new: Joint, triple: int) -> float:
    """The log of how much rarer a new triple is than its pair and the old triple would suggest."""
    expected = old.triples[triple] * new.pairs / max(1, old.pairs)
    return max(0.0, math.log1p(expected) - math.log1p(new.triples[triple]))


def _joint(keys: Keys, cut: int, fluency: Fluency) -> Joint:
    return fluency.joint(keys[max(0, cut - 2) : cut], keys[cut : cut + 2])
