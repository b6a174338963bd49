"""Find a sentence's clauses, and the other ways in which each could be built."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate

from paralign._paraphrase.apply.index import Match, Piece
from paralign._paraphrase.apply.surface import opens_with_title
from paralign._paraphrase.grammar.notation import MARK, MINOR, PLURAL, PRESENT, WORD, Recast, grammar
from paralign._paraphrase.templates.masking import (
    MASKS,
    NAME,
    QUESTION,
    Keys,
    Masked,
    Span,
    is_content,
    is_minor,
)
from paralign._paraphrase.templates.tokens import is_word
from paralign._text.lang import language, pattern

_MOST_TOKENS = 80  # Patterns backtrack, and a longer sentence is seldom built as they expect.
_USUAL = 0.05  # A made form needs this share of its uses before the next word: "sold by", not "fled by".
_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
_COUNTED = "(?i:$numbers) .*"  # "Two Ohio men" is masked as one name.
_DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}


class Recaster:
    """A language's grammar, and the n-grams of some corpora to tell verbs and to check inflections."""

    def __init__(self, lang: str, counts: Mapping[Keys, int]) -> None:
        self._lang = lang
        self._grammar = grammar(lang)
        self._counts = counts
        self._letter = lru_cache(maxsize=1 << 16)(self._find_letter)

    def clauses(self, sentence: Masked) -> list[Span]:
        """The ranges of tokens that could each be a sentence, other than the whole."""
        letters = self._letters(sentence)
        found = (clause.fullmatch(letters) for clause in self._grammar.clauses)
        return sorted({_span(match, "part") for match in found if match})

    def matches(self, sentence: Masked, clauses: list[Span]) -> Iterator[Match]:
        """Every recast of a sentence, or of one of its clauses."""
        letters = self._letters(sentence)
        if not letters or self._is_headline(sentence):
            return
        interjections = self._grammar.lists.get("interjection", ())
        for clause in (1, len(letters) + 1), *clauses:
            is_first = all(key == "," or key in interjections for key in sentence.keys[1 : clause[0]])
            for recast, pieces in self._recasts(sentence.keys, letters, clause, is_first=is_first):
                if any(_parts_brackets(sentence.keys, piece) for piece in pieces):
                    continue
                if not (_displaces_opener(pieces) and self._has_doubtful_capital(sentence, letters)):
                    yield _trimmed(recast, clause, pieces)

    def _recasts(
        self, keys: Keys, letters: str, clause: Span, *, is_first: bool
    ) -> Iterator[tuple[Recast, list[Piece]]]:
        offset, own = clause[0] - 1, letters[clause[0] - 1 : clause[1] - 1]
        for recast, source in self._grammar.recasts:
            applies = (is_first or not recast.first) and (recast.questions or keys[-1] != QUESTION)
            found = source.fullmatch(own) if applies else None
            if not (found and (pieces := self._pieces(recast, found, keys, offset))):
                continue
            yield recast, pieces
            if recast.inner:
                start, end = (offset + n for n in _span(found, recast.inner))
                place = pieces.index((start, end))
                for other, within in self._recasts(keys, letters, (start, end), is_first=True):
                    if not other.inner:
                        yield recast.around(other), [*pieces[:place], *within, *pieces[place + 1 :]]

    def _letters(self, sentence: Masked) -> str:
        if len(sentence.keys) > _MOST_TOKENS:
            return ""
        keys = list(sentence.keys)
        if (opener := sentence.written(1, 2).lower()) in self._grammar.letters:
            keys[1] = opener  # Small corpora take any unseen first word for a name.
        return "".join(
            self._letter(key, f"{key} {sentence.written(n, n + 1)}" if key in MASKS else key)
            for n, key in enumerate(keys[1:-1], 1)
        )

    def _find_letter(self, key: str, text: str) -> str:
        letters = self._grammar.letters
        if key in MASKS:
            return letters.get(self._shape(text) or key, letters[WORD])
        if key in letters:
            return letters[key]
        if is_minor(key, self._lang):
            return letters[MINOR if is_word(key) else MARK]
        shape = self._shape(key) or WORD
        return letters[PRESENT if shape == PLURAL and self._is_verb(key) else shape]

    def _shape(self, text: str) -> str | None:
        shapes = self._grammar.shapes.items()
        return next((shape for shape, form in shapes if pattern(form, self._lang).fullmatch(text)), None)

    def _is_verb(self, word: str) -> bool:
        as_verb, as_noun = (
            sum(self._counts.get((before, word), 0) for before in words)
            for words in (self._grammar.before_verbs, self._grammar.before_nouns)
        )
        return as_verb > as_noun

    def _is_headline(self, sentence: Masked) -> bool:
        """Headlines have no final stop and leave out auxiliaries, so their participles look like verbs."""
        has_stop = sentence.text.rstrip().endswith((".", "!", "?"))
        return sentence.headline or (
            not has_stop and language(self._lang).auxiliaries.isdisjoint(sentence.keys)
        )

    def _pieces(self, recast: Recast, found: re.Match[str], keys: Keys, offset: int) -> list[Piece]:
        """The target, filled in; nothing if a word has no such form as it asks for."""
        pieces: list[Piece] = []
        items = recast.target.split()
        for item, following in zip(items, [*items[1:], ""], strict=True):
            if not (placeholder := _PLACEHOLDER.fullmatch(item)):
                pieces.append(item)
                continue
            start, end = (offset + n for n in _span(found, placeholder[1]))
            if placeholder[2]:
                if not (word := self._inflected(keys[start], placeholder[2], following)):
                    return []
                pieces.append(word)
            elif start < end:
                pieces.append((start, end))
        return pieces

    def _inflected(self, word: str, form: str, following: str) -> str | None:
        for old, inflected in self._grammar.forms[form]:
            if found := old.fullmatch(word):
                new = found.expand(inflected)
                uses = self._counts.get((new,), 0)
                if following.isalpha():
                    return new if self._counts.get((new, following), 0) > _USUAL * uses else None
                if new == word or uses or new in self._grammar.letters:
                    return new
        return None

    def _has_doubtful_capital(self, sentence: Masked, letters: str) -> bool:
        """Whether it is unknown if the first word would keep its capital anywhere else."""
        lang, opener = self._lang, sentence.written(1, 2)
        if sentence.keys[1] != NAME:
            is_doubtful = sentence.keys[2] == NAME or bool(self._grammar.doubtful_opening.match(letters))
            return is_doubtful and is_content(sentence.keys[1], lang) and not opens_with_title(sentence, lang)
        if pattern(_COUNTED, lang).fullmatch(opener):
            return True
        looks_common = pattern("$common_opener_pattern", lang).fullmatch(opener)
        is_listed = opener.lower() in self._grammar.letters
        return (sentence.values[1],) not in self._counts and bool(looks_common or is_listed)


def _parts_brackets(keys: Keys, piece: Piece) -> bool:
    own = () if isinstance(piece, str) else keys[slice(*piece)]
    depths = list(accumulate((_DEPTH.get(key, 0) for key in own), initial=0))
    return min(depths) < 0 or depths[-1] > 0


def _displaces_opener(pieces: list[Piece]) -> bool:
    return any(not isinstance(piece, str) and piece[0] == 1 for piece in pieces[1:])


def _span(found: re.Match[str], group: str) -> Span:
    """A group's range of tokens, counting the start of the sentence."""
    return found.start(group) + 1, found.end(group) + 1


def _trimmed(recast: Recast, clause: Span, pieces: list[Piece]) -> Match:
    """A recast as a match whose core leaves out what stays in place at each end."""
    start, end = clause
    while not isinstance(first := pieces[0], str) and first[0] == start:
        start, pieces = first[1], pieces[1:]
    while not isinstance(last := pieces[-1], str) and last[1] == end:
        end, pieces = last[0], pieces[:-1]
    return Match((start, end), (start, end), tuple(pieces), (), recast.score, recast)
