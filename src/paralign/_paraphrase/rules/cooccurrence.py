"""How the corpora use some wording: how often, between which words, and what its partner sentences say."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from paralign._arrays import Floats, Ints
from paralign._paraphrase.apply.fluency import known_keys
from paralign._paraphrase.apply.word_classes import WordClasses
from paralign._paraphrase.rules.evidence import Evidence
from paralign._paraphrase.rules.kernels import partner_shares
from paralign._paraphrase.rules.rivals import incidence
from paralign._paraphrase.templates.masking import Keys, is_content
from paralign._text.terms import term_of

_CONTEXT_WORDS = 100
_SUBJECT_WORDS = 400  # Rarer words are too seldom seen beside a path to show that it avoids them.
_SAMPLE = 500
_NOWHERE = np.empty(0, np.int32)

Wanted = Keys | str
"""A path, or the stem of a word."""


class Neighbours(NamedTuple):
    """What comes before a path and after it, with all but the commonest words by class.

    ``covered`` is, for each side, the share of the neighbours that were seen more than once.
    """

    shares: Floats
    covered: list[float]


class Cooccurrence:
    """Statistics of some paths, and of every stem."""

    def __init__(self, paths: Iterable[Keys], evidence: Evidence) -> None:
        sentences = [sentence.keys for sentence in evidence.sentences]
        links = np.array(evidence.links, np.int32).reshape(-1, 2)
        ends = np.unique(np.vstack((links, links[:, ::-1])), axis=0)
        self._starts = ends[:, 0].searchsorted(np.arange(len(sentences) + 1))
        self._partners = ends[:, 1].copy()
        self._is_linked = np.diff(self._starts) > 0

        known = {(gram,) for gram in evidence.wording.ngrams if " " not in gram}
        tokens = [key for sentence in evidence.sentences for key in known_keys(sentence, known)]
        self._homes = np.repeat(np.arange(len(sentences), dtype=np.int32), list(map(len, sentences)))
        self._places = _places(set(paths), sentences, evidence.lang)
        classes = WordClasses(evidence.wording.classes)
        commonest = [key for key, _ in Counter(tokens).most_common()]
        frequent = {key: n for n, key in enumerate(commonest[:_CONTEXT_WORDS])}
        kinds = (frequent.get(key, _CONTEXT_WORDS + classes[key]) for key in tokens)
        self._kinds = np.fromiter(chain(kinds, [0]), np.int16)
        self._kind_count = _CONTEXT_WORDS + classes.count
        content = (key for key in commonest if is_content(key, evidence.lang))
        self._subjects = {key: n for n, key in enumerate(islice(content, _SUBJECT_WORDS))}
        rows = ({self._subjects[key] for key in keys if key in self._subjects} for keys in sentences)
        self._about = incidence(rows, _SUBJECT_WORDS)
        self._subject_shares = lru_cache(1 << 10)(self._find_subject_shares)
        self._hosts, self._sample = cache(self._find_hosts), cache(self._find_sample)
        self.in_partners, self.neighbours = cache(self._in_partners), lru_cache(1 << 14)(self._neighbours)

    def count(self, wanted: Wanted) -> int:
        """The number of sentences that have something, and that have a partner."""
        return len(self._hosts(wanted))

    def together(self, one: Wanted, other: Wanted) -> int:
        """How many of those have both of two things."""
        fewer, more = sorted((self._hosts(one), self._hosts(other)), key=len)
        return int(np.count_nonzero(more.take(more.searchsorted(fewer), mode="clip") == fewer))

    def unsuited(self, old: Keys, new: Keys) -> float:
        """The share of one path's neighbours, on both sides, that another has under a third as often."""
        allowance = 3 * (self.neighbours(new).shares + 1 / max(1, len(self._places.get(new, _NOWHERE))))
        return float(np.maximum(0, self.neighbours(old).shares - allowance).sum())

    def off_subject(self, old: Keys, new: Keys) -> float:
        """The same for the common words anywhere in their sentences. A bus "arrives", and never "lands"."""
        ours, theirs = self._subject_shares(old).copy(), self._subject_shares(new)
        ours[[self._subjects[key] for key in (*old, *new) if key in self._subjects]] = 0
        allowance = 3 * (theirs + 1 / max(1, len(self._sample(new))))
        return float(np.maximum(0, ours - allowance).sum() / max(1, ours.sum()))

    def _find_subject_shares(self, path: Keys) -> Floats:
        sample = self._sample(path)
        return np.bincount(self._about[sample].indices, minlength=_SUBJECT_WORDS) / max(1, len(sample))

    def _in_partners(self, given: Wanted, wanted: Wanted) -> float:
        """How often the partner of a sentence that has one thing has another."""
        sample = self._sample(given)
        return partner_shares(sample, self._hosts(wanted), self._starts, self._partners) / max(1, len(sample))

    def _neighbours(self, path: Keys) -> Neighbours:
        places = self._places.get(path, _NOWHERE)
        sides = self._kinds[places - 1], self._kinds[places + len(path)]
        counts = np.array([np.bincount(side, minlength=self._kind_count) for side in sides], np.float32)
        size = max(1, len(places))
        return Neighbours(counts / size, (1 - np.count_nonzero(counts == 1, axis=1) / size).tolist())

    def _find_hosts(self, wanted: Wanted) -> Ints:
        hosts = np.unique(self._homes[self._places.get(wanted, _NOWHERE)])
        return hosts[self._is_linked[hosts]]

    def _find_sample(self, wanted: Wanted) -> Ints:
        hosts = self._hosts(wanted)
        return np.ascontiguousarray(hosts[:: 1 + len(hosts) // _SAMPLE])


def _places(paths: set[Keys], sentences: list[Keys], lang: str) -> dict[Wanted, Ints]:
    """Where each path and each stem starts, counting tokens through all sentences."""
    prefixes = {path[:n]: path[:n] in paths for path in paths for n in range(1, len(path) + 1)}
    places: dict[Wanted, array[int]] = defaultdict(lambda: array("i"))
    place = 0
    for keys in sentences:
        for start, key in enumerate(keys):
            places[term_of(key, lang).stem].append(place)
            for end in range(start + 1, len(keys) + 1):
                is_path = prefixes.get(path := keys[start:end])
                if is_path is None:
                    break
                if is_path:
                    places[path].append(place)
            place += 1
    return {wanted: np.array(found, np.int32) for wanted, found in places.items()}
