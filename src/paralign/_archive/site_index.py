"""The index of a site's search, in shards, so that a query loads only what its words need.

A shard is an object. The key of a word leads to the stems that it has, in the site's languages. The key of a
stem, which starts with ``=``, leads to the sentences that have it, counted through the site, as differences.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from paralign._archive.entries import Line
from paralign._archive.keys import folded, key_of, written_keys
from paralign._render.pages.forms import forms_of
from paralign._text.lang import language

_POSTINGS = 30_000  # In one shard, on average: some 100 kB.
_HASHED = 3  # Characters. A word's forms mostly share these, and so a shard.


class SiteIndex:
    def __init__(self) -> None:
        self._sentences: dict[str, array[int]] = defaultdict(lambda: array("I"))
        self._stems: dict[str, set[str]] = defaultdict(set)
        self._written: dict[str, set[str]] = defaultdict(set)
        self._count = 0

    def add(self, lines: Sequence[Line], lang: str) -> None:
        for number, line in enumerate(lines, self._count):
            found = set(written_keys(line.searched, lang))
            for key, written in found:
                self._written[lang].add(written)
                if key_of(written, lang) == key:  # Or it is a number, which is asked for in figures.
                    self._stems[folded(written)].add(_stem(key))
            for stem in {_stem(key) for key, _ in found}:
                self._sentences[stem].append(number)
        self._count += len(lines)

    @property
    def _shard_count(self) -> int:
        return 1 + sum(map(len, self._sentences.values())) // _POSTINGS

    def shards(self) -> Iterator[dict[str, list[str] | list[int]]]:
        count = self._shard_count
        members: list[list[str]] = [[] for _ in range(count)]
        for word in sorted({*self._stems, *self._sentences}):
            members[_hash(word) % count].append(word)
        for own in members:
            shard: dict[str, list[str] | list[int]] = {}
            for word in own:
                shard[word] = sorted(self._stems.get(word) or [word])
                if word in self._sentences:
                    shard[f"={word}"] = [b - a for a, b in pairwise([0, *self._sentences[word]])]
            yield shard

    def settings(self) -> dict[str, object]:
        """What the page must know before it can ask for a shard."""
        forms = forms_of((" ".join(own), lang) for lang, own in self._written.items())
        stops = {folded(word) for lang in self._written for word in language(lang).stop_words}
        return {
            "shards": self._shard_count,
            "endings": sorted(set(map(folded, forms.endings))),
            "stops": sorted(stops - self._stems.keys()),
        }


def _stem(key: str) -> str:
    return key.partition("_")[2]


def _hash(word: str) -> int:
    """The page's script has the same function."""
    return sum(ord(sign) * 31**place for place, sign in enumerate(word[:_HASHED]))
