"""Groups from pairs: for texts in any order, and for results that were saved without groups."""

from collections.abc import Iterable, Sequence
from math import prod

import regex

from paralign._results.pairs import Group, Pair, Pairs
from paralign._text.terms import UNSPACED

_LARGEST = 8  # Sentences. In a text that repeats itself, pairs would chain hundreds together.
_NEEDS_NO_SPACE = regex.compile(
    rf"[{UNSPACED}。！？；：，」』][\p{{Pf}}\p{{Pe}}]*\0[{UNSPACED}\p{{Pi}}\p{{Ps}}]"
)

_Sentence = tuple[int, int]  # Its side and its number.


def groups_of(result: Pairs) -> list[Group]:
    """A result's groups, whether or not it was saved with them."""
    return result.groups or connected_groups(result.pairs)


def is_in_order(result: Pairs) -> bool:
    """Whether the groups were found first, along both texts, and the pairs are only theirs."""
    return bool(result.signature.settings.get("order") == "same")


def connected_groups(pairs: Sequence[Pair]) -> list[Group]:
    """Join sentences by their pairs, the surest first, for as long as a group stays small.

    A group is right if the pairs that joined it are, and those that lead out of it are not.
    """
    members: dict[_Sentence, list[_Sentence]] = {}
    texts: dict[_Sentence, str] = {}
    factors: dict[_Sentence, list[float]] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.score):
        x, y = (0, pair.a), (1, pair.b)
        texts[x], texts[y] = pair.a_text, pair.b_text
        ours, theirs = members.setdefault(x, [x]), members.setdefault(y, [y])
        if ours is theirs:
            continue
        if len(ours) + len(theirs) <= _LARGEST:
            ours += theirs
            members |= dict.fromkeys(theirs, ours)
            factors.setdefault(x, []).append(pair.score)
        else:
            for sentence in x, y:
                factors.setdefault(sentence, []).append(1 - pair.score)
    groups = []
    for own in sorted(sorted(own) for first, own in members.items() if own[0] == first and len(own) > 1):
        a, b = (tuple(number for side, number in own if side == wanted) for wanted in (0, 1))
        score = round(prod(factor for sentence in own for factor in factors.get(sentence, ())), 4)
        groups.append(Group(a, b, score, joined(texts[0, i] for i in a), joined(texts[1, j] for j in b)))
    return groups


def joined(sentences: Iterable[str]) -> str:
    """Sentences as one text, with a space between them unless their script has none."""
    text = ""
    for sentence in filter(None, sentences):
        is_tight = not text or _NEEDS_NO_SPACE.search(f"{text[-4:]}\0{sentence[0]}")
        text += sentence if is_tight else f" {sentence}"
    return text
