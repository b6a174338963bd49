"""The sentences worth a close look, with the passages round them, as the evidence model reads them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from msgspec import structs

from paralign._archive.entries import BLOCK, Line
from paralign._archive.keys import key_of
from paralign._archive.postings import Postings
from paralign._archive.store import Store, split_place
from paralign._arrays import Floats, Ints
from paralign._claims.matching import Match
from paralign._claims.selection import Statement
from paralign._claims.sources import Sources
from paralign._readers.api import read

_CANDIDATES = 72
_MOST_LOOKED_AT = 1200  # Most of the likeliest may be copies, as of a sponsor's message in every episode.
_MOST_NEAR = 5  # Candidates in one block, so that the best few passages don't take all the places.
_COPY_CHARACTERS = 60  # A shorter sentence can be said twice by chance.
_LONGEST = 2000  # Characters of a sentence that the evidence model reads.
_RAREST = 9.0  # The evidence model was fitted to single documents, and knows no rarer word.
_BEFORE, _AFTER = 3, 4  # A moment's sentences round its quotation,
_SIDE_CHARACTERS = 400  # and the length at which either side is enough.


class Reader:
    """Sentences by their places. Each block is read once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._blocks: dict[int, list[Line]] = {}

    def get(self, place: int) -> Line | None:
        block, offset = divmod(place, BLOCK)
        if block not in self._blocks:
            number, index = split_place(place)
            self._blocks[block] = self._store.block(number, index // BLOCK)
        return self._blocks[block][offset] if offset < len(self._blocks[block]) else None

    def __getitem__(self, place: int) -> Line:
        line = self.get(place)
        assert line is not None
        return line

    def moment(self, place: int) -> range:
        """The passage round a sentence."""
        return range(place - self._reach(place, -1, _BEFORE), place + self._reach(place, 1, _AFTER) + 1)

    def _reach(self, place: int, step: int, most: int) -> int:
        taken = length = 0
        while taken < most and length < _SIDE_CHARACTERS and (line := self.get(place + step * (taken + 1))):
            taken, length = taken + 1, length + len(line.text)
        return taken


class Candidates:
    """``places`` are in order, with their ``rough`` scores. ``copies`` has where else each was said."""

    def __init__(self, postings: Postings, reader: Reader, sentences: Ints, scores: Floats) -> None:
        self.postings, self.reader = postings, reader
        self.copies: dict[int, list[int]] = {}
        chosen = sorted(self._choose(sentences, np.argsort(-scores, kind="stable")[:_MOST_LOOKED_AT]))
        self.places, self.rough = sentences[chosen], scores[chosen]
        self.moments = [reader.moment(place) for place in self.places.tolist()]

    def _choose(self, sentences: Ints, order: Ints) -> Iterator[int]:
        firsts: dict[str, int] = {}
        taken: dict[int, int] = {}
        for n, place in zip(order.tolist(), sentences[order].tolist(), strict=True):
            if len(self.copies) == _CANDIDATES:
                return
            if taken.get(place // BLOCK, 0) == _MOST_NEAR:
                continue
            text = self.reader[place].searched
            if len(text) < _COPY_CHARACTERS:
                text = " ".join([text, *(self.reader[near].text for near in self.reader.moment(place))])
            if (first := firsts.setdefault(text, place)) == place:
                taken[place // BLOCK] = taken.get(place // BLOCK, 0) + 1
                self.copies[place] = []
                yield n
            else:
                self.copies[first].append(place)

    @cached_property
    def match(self) -> Match:
        """The query as a claim, against all the moments as one source. A sentence brings its note along."""
        places = sorted({place for moment in self.moments for place in moment})
        lines, lang = [self.reader[place] for place in places], self.postings.lang
        source = read([line.searched[:_LONGEST] for line in lines], lang=lang)
        said = zip(source.sentences, lines, strict=True)
        source = replace(source, sentences=tuple(structs.replace(s, speaker=x.speaker) for s, x in said))
        match = Match(Sources(read([self.postings.query], lang=lang), [source]), [Statement(0, 1)])
        # The passages were chosen for having these words, so only the index knows how rare they are.
        rarity = self.postings.rarity_of([key_of(word, lang) for word in match.spellings])
        match.rarity = (1 + np.minimum(rarity, _RAREST)).astype(np.float32)
        match.candidates = np.searchsorted(places, self.places)[None]
        return match
