"""Other numbers, months and weekdays. A few examples show only some, and the language has them all."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import regex

from paralign._paraphrase.augment.frames import Value
from paralign._text.lang import language

_PART = regex.compile(r"[0-9]+|[\p{L}\p{M}]+|\s+|.")
_FIGURED = 0.5  # With fewer values that hold a figure, a label holds names such as "Studio 54".
_CHANGED = 0.7  # The share of figures that are drawn anew.
_LATE_DAYS = range(29, 32)  # Not every month has these.
_MOST_DIGITS = 4  # A longer number is a code, with rules of its own.


class _Number(NamedTuple):
    """A number in a value: the index of its part, what it is worth, and the parts beside it."""

    place: int
    worth: int
    setting: tuple[str, str]


class Figures:
    """For each label that holds figures, the range of its numbers in each setting, such as before "pm"."""

    def __init__(self, values: Mapping[str, Sequence[Value]], lang: str, rng: Random) -> None:
        self._language = known = language(lang)
        self._rng = rng
        self._spellings = {worth: word for word, worth in _uninflected(known.numbers).items()}
        self._series = [list(_uninflected(series)) for series in (known.months, known.weekdays)]
        self._seen: dict[tuple[str, tuple[str, str]], list[int]] = defaultdict(list)
        self._in_words: dict[tuple[str, tuple[str, str]], list[bool]] = defaultdict(list)
        self.labels: set[str] = set()
        for label, own in values.items():
            parted = [_PART.findall(value.text) for value in own]
            if sum(map(self._has_figure, parted)) >= _FIGURED * len(own):
                self.labels.add(label)
                for parts in parted:
                    for place, worth, setting in self._numbers(parts):
                        self._seen[label, setting].append(worth)
                        self._in_words[label, setting].append(parts[place].isalpha())

    def varied(self, value: Value, label: str) -> Value:
        """The value with other figures. One whose fields may spell out its meaning stays as it is."""
        parts = _PART.findall(value.text)
        if label not in self.labels or value.fields or self._is_range(parts):
            return value
        for number in list(self._numbers(parts)):
            if self._rng.random() < _CHANGED:
                parts[number.place] = self._drawn(label, number, parts)
        if not any(f"{day}" in parts for day in _LATE_DAYS):
            for place, part in enumerate(parts):
                for series in self._series:
                    if part.lower() in series and self._rng.random() < _CHANGED:
                        parts[place] = _cased_like(self._rng.choice(series), part)
        return value._replace(text="".join(parts))

    def _drawn(self, label: str, number: _Number, parts: list[str]) -> str:
        """A number in the range of those in its setting, in digits or words as those are."""
        old, seen = parts[number.place], self._seen[label, number.setting]
        worth = self._rng.randint(min(seen), max(seen))
        if len(parts) > 1 and (1 in (worth, number.worth) or worth in _LATE_DAYS):
            return old  # "1 hour" would not agree with another number.
        if worth in self._spellings and self._rng.choice(self._in_words[label, number.setting]):
            return _cased_like(self._spellings[worth], old)
        if old.isalpha() and all(self._in_words[label, number.setting]):
            return old
        is_padded = old[0] == "0" or number.setting[0] == ":"
        return str(worth).zfill(len(old) if is_padded else 1)

    def _numbers(self, parts: list[str]) -> Iterator[_Number]:
        """Those that stand alone: not in "3rd", "B12" or "twenty five"."""
        known, padded = self._language, ["", "", *map(str.lower, parts), "", ""]
        for place, part in enumerate(padded[2:-2]):
            if part in known.numbers or (part.isascii() and part.isdigit() and len(part) <= _MOST_DIGITS):
                far_left, left, _, right, far_right = padded[place : place + 5]
                beside = (left.strip(" -") or far_left, right.strip(" -") or far_right)
                if not (left.isalnum() or right.isalnum() or any(x in known.numbers for x in beside)):
                    before = left.strip() if left in ":.,/" else ""
                    after = "0" if beside[1].isdigit() else beside[1]
                    yield _Number(
                        place, known.numbers[part] if part.isalpha() else int(part), (before, after)
                    )

    def _has_figure(self, parts: list[str]) -> bool:
        named = (part.lower() in series for part in parts for series in self._series)
        return any(self._numbers(parts)) or any(named)

    def _is_range(self, parts: list[str]) -> bool:
        """Whether a value's figures may have to stay in order, as in "3 to 5"."""
        return any(part.lower() in self._language.range_words or part in "-–" for part in parts[1:-1])


def _uninflected(words: Mapping[str, int]) -> dict[str, int]:
    """The words that are the only form of their meaning, and so fit wherever another does."""
    forms = Counter(words.values())
    return {word: worth for word, worth in words.items() if forms[worth] == 1}


def _cased_like(word: str, model: str) -> str:
    return word.capitalize() if model[0].isupper() else word
