"""New words must have been seen in the company that they would keep.

That is how sense, agreement and construction are kept in any language: the corpora have no "not would like",
no "ich aber spricht" and no "said the sugar".
"""

from collections.abc import Iterator, Mapping

from paralign._paraphrase.apply.guards import negations
from paralign._paraphrase.apply.index import Match
from paralign._paraphrase.templates.masking import DATE, MASKS, NUMBER, Keys, is_content, is_minor
from paralign._paraphrase.templates.tokens import is_word
from paralign._text.lang import language

_NEGATED = 3  # A negation governs the form of a verb across this many tokens.
_COUNTED = 0.02  # A noun that can be counted follows "a" in more than this share of its uses.


def keeps_company(keys: Keys, known: Keys, match: Match, counts: Mapping[Keys, int], lang: str) -> bool:
    """Whether the corpora have each n-gram that binds a match to the rest of a sentence.

    ``known`` are the keys as the n-grams have them. An argument may be there as itself or as its mask.
    """
    if match.copied and match.extent == (0, len(keys)):
        return True
    start, end = match.core
    plain, valued = ((*x[:start], *match.replacement(x), *x[end:]) for x in (keys, known))
    new_end = end + len(plain) - len(keys)
    bonds = (*_before(plain, start, keys[start], lang), *_after(plain, new_end, keys[end - 1], lang))
    if not all(plain[bond] in counts or valued[bond] in counts for bond in bonds):
        return False
    # A date that the corpora know is governed as they have it: "on Monday", but not "on last month".
    dates = (
        n for n in range(start, new_end + 1) if plain[n] == DATE and _is_function_word(plain[n - 1], lang)
    )
    if any(valued[n - 1 : n + 1] not in counts for n in dates):
        return False
    # A noun agrees with its article, whatever lies between: "a farm law" is not "a farm legislation".
    if end != start + 1 or new_end != end or is_content(keys[end], lang):
        return True
    article = _article(keys, start, lang)
    if not article:
        return not _is_counted(plain[start], counts, lang) or _is_counted(keys[start], counts, lang)
    if article in language(lang).before_vowel.values() and _is_counted(keys[start], counts, lang):
        return _is_counted(plain[start], counts, lang)
    return (article, keys[start]) not in counts or (article, plain[start]) in counts


def _is_counted(word: str, counts: Mapping[Keys, int], lang: str) -> bool:
    """Whether a word often follows "a", and so can't stand bare: "new legislation" is not "new bill"."""
    uses = sum(counts.get((article, word), 0) for article in language(lang).before_vowel.values())
    return uses > _COUNTED * counts.get((word,), 0)


def joins_up(keys: Keys, known: Keys, match: Match, counts: Mapping[Keys, int], lang: str) -> bool:
    """Whether the corpora have each pair that a match makes with a stop word, and each triple with two.

    It is all that restrains a slot which takes any phrase.
    """
    plain, valued = ((*x[: match.core[0]], *match.replacement(x), *x[match.core[1] :]) for x in (keys, known))
    old = {keys[n : n + size] for size in (2, 3) for n in range(len(keys))}
    grams = (slice(n, n + size) for size in (2, 3) for n in range(len(plain) - size + 1))
    return all(
        plain[gram] in old or plain[gram] in counts or valued[gram] in counts
        for gram in grams
        if sum(_is_function_word(key, lang) for key in plain[gram]) >= len(plain[gram]) - 1
    )


def _article(keys: Keys, start: int, lang: str) -> str:
    """The article of the run of content words that a token ends, if it has one."""
    opener = next(key for key in reversed(keys[:start]) if not is_content(key, lang))
    return opener if opener in language(lang).articles else ""


def _before(keys: Keys, start: int, old: str, lang: str) -> Iterator[slice]:
    if keys[start] in MASKS:
        return
    if _binds(keys[start - 1], old, keys[start], lang):
        yield slice(start - 1, start + 1)
    window = keys[max(0, start - 2) : start]
    if all(_is_function_word(key, lang) for key in window) and window[-1] not in language(lang).articles:
        yield slice(start - 2, start + 1)
    if negations(keys[max(0, start - _NEGATED) : start], lang):
        yield slice(start - 2, start + 1)


def _after(keys: Keys, end: int, old: str, lang: str) -> Iterator[slice]:
    new = keys[end - 1]
    if new not in MASKS and _binds(keys[end], old, new, lang):
        opens_object = keys[end] in language(lang).articles or keys[end] in language(lang).anaphors
        has_object = opens_object and is_content(old, lang) and is_content(new, lang)
        yield slice(end - 1, end + 1 + has_object)
    # A number tells nothing of a verb's sense, but what it counts does: "found 3 hotels", "have 3 children".
    if keys[end] == NUMBER and is_content(new, lang) and is_content(keys[end + 1], lang):
        yield slice(end - 1, end + 2)


def _binds(neighbour: str, old: str, new: str, lang: str) -> bool:
    """A function word governs any neighbour. Others tell the sense of a content word."""
    if neighbour in MASKS or is_content(neighbour, lang):
        return is_content(old, lang) and is_content(new, lang)
    return True


def _is_function_word(key: str, lang: str) -> bool:
    return is_word(key) and is_minor(key, lang)
