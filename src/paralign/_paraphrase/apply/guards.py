"""What no rewrite may do, whatever the evidence says. Word lists only forbid; they supply no word."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import pairwise

import regex

from paralign._paraphrase.apply.index import Match
from paralign._paraphrase.grammar.notation import PLURAL, contrasts, grammar
from paralign._paraphrase.templates.masking import (
    DATE,
    EDGES,
    END,
    MASKS,
    MONEY,
    NAME,
    NUMBER,
    TIME,
    Keys,
    is_content,
)
from paralign._paraphrase.templates.tokens import is_word
from paralign._text.lang import language, pattern
from paralign._text.terms import term_of

_BRACKETS = regex.compile(r"[\p{Ps}\p{Pe}\p{Pi}\p{Pf}\"']")
_CLAUSE_MARKS = frozenset(",;:.!?()—，；：。")
_FACT = "$fact_words|$ordinals|(?!$stop_words$)(?:$months|$weekdays|$relative_days)"
_AMOUNTS = frozenset({NUMBER, MONEY, TIME})
_RESPELLED = 0.8
_SHORT_TAIL = 4


def is_fair_exchange(source: Sequence[str], target: Sequence[str], lang: str) -> bool:
    """Whether two paths agree in negations and facts, keep brackets in pairs, and truly differ.

    Writers disagree on times, amounts and directions, which makes those look like synonyms.
    """
    return (
        negations(source, lang) == negations(target, lang)
        and _numbers(source, lang) == _numbers(target, lang)
        and _facts(source, lang) == _facts(target, lang)
        and not _are_contrasted(source, target, lang)
        and list(filter(_BRACKETS.fullmatch, source)) == list(filter(_BRACKETS.fullmatch, target))
        and _name_lists(source) == _name_lists(target)
        and "".join(source).replace("-", "") != "".join(target).replace("-", "")
        and _is_reworded(_stems(source, lang), _stems(target, lang))
    )


def is_fair_in_phrase(source: Keys, target: Keys, lang: str) -> bool:
    """Whether two phrases may be exchanged whatever else a sentence says.

    They must do more than change an ending or a tense. A word keeps its number, since what agrees with it may
    be far away. "It" may not stand in for a noun, nor a comma for the verb.
    """
    ours, theirs = ([key for key in keys if is_content(key, lang)] for keys in (source, target))
    if ours != theirs and _stems(ours, lang) == _stems(theirs, lang):
        return False
    if len(source) == len(target) and _changes_number(source, target, lang):
        return False
    known = language(lang)
    if len(ours) != len(theirs) and len({known.neuter_pronouns.isdisjoint(x) for x in (source, target)}) > 1:
        return False
    if not ours + theirs and len({known.past_auxiliaries.isdisjoint(x) for x in (source, target)}) > 1:
        return False
    openings = {source[0], target[0]}
    return not ("," in openings and openings & known.auxiliaries)


def _changes_number(source: Keys, target: Keys, lang: str) -> bool:
    """Whether two phrases differ in just one word, which has the form of a plural in just one of them."""
    changed = [pair for pair in zip(source, target, strict=True) if pair[0] != pair[1]]
    if len(changed) != 1 or not all(is_content(word, lang) for word in changed[0]):
        return False
    known = grammar(lang)
    shape, listed = pattern(known.shapes.get(PLURAL, ""), lang), known.lists.get("plural", ())
    return len({word in listed or bool(shape.fullmatch(word)) for word in changed[0]}) > 1


def negations(keys: Sequence[str], lang: str) -> int:
    """How many of the words negate; none in a language whose negations are not listed."""
    return sum(_is_one_of(key, "$negations|$negative_words", lang) for key in keys)


@lru_cache(maxsize=1 << 16)
def _is_one_of(key: str, words: str, lang: str) -> bool:
    return bool(pattern(words, lang).fullmatch(key))


def _facts(keys: Sequence[str], lang: str) -> list[str]:
    return sorted(key for key in keys if _is_one_of(key, _FACT, lang))


def _are_contrasted(source: Sequence[str], target: Sequence[str], lang: str) -> bool:
    """Whether a meaning gives way to one that the language's file lists as excluding it."""
    ours, theirs = ({x for key in keys for x in _meanings(key, lang)} for keys in (source, target))
    return not {field for field, _ in ours - theirs}.isdisjoint(field for field, _ in theirs - ours)


@lru_cache(maxsize=1 << 16)
def _meanings(key: str, lang: str) -> list[tuple[int, int]]:
    return [
        meaning for part in key.split("-") for meaning in _contrasts(lang).get(term_of(part, lang).stem, ())
    ]


@cache
def _contrasts(lang: str) -> dict[str, list[tuple[int, int]]]:
    """For each stem, the lines that it is on, and its place in each."""
    meanings: dict[str, list[tuple[int, int]]] = {}
    for field, line in enumerate(contrasts(lang)):
        for place, words in enumerate(line.split()):
            for word in words.split("/"):
                meanings.setdefault(term_of(word, lang).stem, []).append((field, place))
    return meanings


def _numbers(keys: Sequence[str], lang: str) -> set[int]:
    """The values that no mask covers, as in "five-year". Words for one also serve as articles."""
    known = language(lang)
    parts = (part for key in keys for part in key.split("-") if part not in known.stop_words)
    return {known.numbers.get(part, 1) for part in parts} - {1}


def suits_place(keys: Keys, match: Match, lang: str) -> bool:
    """Whether a match leaves the rest of a sentence with what it relies on, and moves only what can move."""
    start, end = match.core
    before, after = keys[max(0, start - 2) : start], keys[end : end + 2]
    old, new = before + keys[start:end] + after, before + match.replacement(keys) + after
    neutral = language(lang).neutral_words
    if neutral.isdisjoint(new) and not neutral.isdisjoint(old):
        return False
    if neutral.isdisjoint(old) and not neutral.isdisjoint(new) and not _opens_report(keys[end:], lang):
        return False
    # In "a talk about {1}", a phrase such as "3 reefs" is not rounded.
    takes_phrases = any(last - first > 1 for first, last in match.slots)
    if not (takes_phrases or _AMOUNTS.isdisjoint(old)) and _roundings(old, lang) != _roundings(new, lang):
        return False
    if NAME in old and _name_settings(old, lang) != _name_settings(new, lang):
        return False
    for piece in match.pieces:
        if not isinstance(piece, str) and not _is_one_phrase(keys[slice(*piece)], lang):
            return False
    if _asks_otherwise(keys[start:end], match.replacement(keys), keys[end:], lang):
        return False
    if match.extent == (0, len(keys)):
        return True
    if _has_object(keys[start:end], lang) != _has_object(match.replacement(keys), lang):
        return False
    if NUMBER in old and any(
        x == NUMBER and y not in new and _may_be_unit(y, lang) for x, y in pairwise(old)
    ):
        return False
    if language(lang).name_articles.intersection(old) and _attributes(new, lang) < _attributes(old, lang):
        return False
    # With a new subject, "X was built by Y and has a dome" would give the dome to the builder.
    recasts = start == 1 and sum(key in MASKS for key in keys[1 : end + 1]) > 1
    recasts |= start == 2 and (old[2] == "'s") != (new[2] == "'s")
    return not recasts or len(keys) - end <= _SHORT_TAIL


def _opens_report(rest: Keys, lang: str) -> bool:
    """Whether "said" can come before some keys: one announces a sale, but says that there is one."""
    after_date = rest.index(DATE) + 1 if DATE in rest[:2] else 0
    first = (*rest, END)[after_date]
    return first in language(lang).clause_words or first in EDGES or first in _CLAUSE_MARKS


def _has_object(keys: Keys, lang: str) -> bool:
    """Whether a phrase has "it" after a verb. "See it" is about something that "go" is not."""
    return any(is_content(x, lang) and y in language(lang).neuter_pronouns for x, y in pairwise(keys))


def _asks_otherwise(old: Keys, new: Keys, rest: Keys, lang: str) -> bool:
    """Whether a question word changes while its verb stays: "how does it look" is not "what does it look"."""
    lists = grammar(lang).lists
    ours, theirs = (lists.get("question_word", frozenset()).intersection(keys) for keys in (old, new))
    verbs = lists.get("auxiliary", frozenset())
    return bool(ours and theirs and ours != theirs and not verbs.isdisjoint((*old[-1:], *rest[:1])))


def echoes(words: Sequence[str], lang: str) -> int:
    """How often a word follows itself in any form, as in "book the booking" once its article is left out."""
    return sum(x == y for x, y in pairwise(term_of(word, lang).stem for word in words))


def _roundings(keys: Keys, lang: str) -> list[int]:
    """How many amounts are only about right, how many are a least, and how many a most."""
    known = language(lang)
    leads = [word for word, following in pairwise(keys) if following in _AMOUNTS]
    kinds = known.approximations, known.lower_bounds, known.upper_bounds
    return [sum(word in kind for word in leads) for kind in kinds]


def _attributes(keys: Keys, lang: str) -> int:
    """Arguments as in "the Welsh coast", which may be adjectives, and so can't stand alone."""
    triples = zip(keys, keys[1:], keys[2:], strict=False)
    return sum(
        x in language(lang).name_articles and y in MASKS and is_content(z, lang) for x, y, z in triples
    )


def _may_be_unit(word: str, lang: str) -> bool:
    return is_content(word, lang) or (
        len(word) == 1 and word.isalpha() and word not in language(lang).articles
    )


def _is_one_phrase(keys: Keys, lang: str) -> bool:
    return len(keys) == 1 or (
        _CLAUSE_MARKS.isdisjoint(keys)
        and not negations(keys, lang)
        and language(lang).clause_words.isdisjoint(keys)
    )


@lru_cache(maxsize=1 << 16)
def _name_settings(keys: Keys, lang: str) -> tuple[int, int]:
    """How many names have "the", and how many stand in lists. Some names take it and others don't."""
    triples = zip(keys, keys[1:], keys[2:], strict=False)
    articles = language(lang).name_articles
    return sum(x in articles and y == NAME and not is_content(z, lang) for x, y, z in triples), _name_lists(
        keys
    )


def _name_lists(keys: Sequence[str]) -> int:
    """Two names around a comma may be one place or two, so nothing may join or part them."""
    return sum(tuple(keys[n : n + 3]) == (NAME, ",", NAME) for n in range(len(keys)))


def _is_reworded(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether it takes more than adding words, or respelling them, to get from the shorter to the longer."""
    shorter, longer = sorted((one, other), key=len)
    remaining = iter(longer)
    return not all(any(_are_one_word(word, later) for later in remaining) for word in shorter)


@lru_cache(maxsize=1 << 16)
def _are_one_word(one: str, other: str) -> bool:
    if one == other or not (one.isalpha() and other.isalpha() and one[0] == other[0]):
        return one == other
    return min(len(one), len(other)) > 2 and SequenceMatcher(None, one, other).ratio() >= _RESPELLED


def _stems(keys: Sequence[str], lang: str) -> list[str]:
    """Another ending, article or comma is no paraphrase, and often changes the number or the tense."""
    base_forms = language(lang).base_forms
    return [
        term_of(base_forms.get(part, part), lang).stem
        for key in keys
        if (is_word(key) or key.startswith("<") or key == "'s") and key not in language(lang).articles
        for part in key.split("-")
    ]
