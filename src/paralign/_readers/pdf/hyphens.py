"""Hyphens at line ends: which ones only broke a word, and which belong to it."""

import re
from collections.abc import Iterable

_COMPOUND = re.compile(r"(?<![\w-])[^\W\d_]+(?:-[^\W\d_]+)*(?![\w-])")
_HEAD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-$")
_TAIL = re.compile(r"[^\W\d_]+")


class Hyphens:
    """Judges a hyphen by how the document spells its words elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        broken = False
        for line in lines:
            self._words.update(_COMPOUND.findall(line.lower())[broken:])
            broken = line.endswith("-")

    def mend(self, line: str, following: str) -> str:
        """A line that ends in a hyphen, without it if it only broke a word."""
        head, tail = _HEAD.search(line), _TAIL.match(following)
        if not head or not tail or (tail[0][0].isupper() and not head[1].isupper()):
            return line
        first, second = head[1].lower(), tail[0].lower()
        if first + second in self._words:
            return line[:-1]
        two_words = min(len(first), len(second)) > 3 and {first, second} <= self._words
        return line if two_words or f"{first}-{second}" in self._words else line[:-1]
