"""How the corpora use some wording: how often, between which words, and what its partner sentences say."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from paralign._induction.lattice import Lattice
from paralign._induction.masking import EDGES, Keys
from paralign._paraphrasing.evidence import Evidence
from paralign._text.terms import term_of

_CONTEXT_WORDS = 150


class Usage:
    """Statistics of some paths. Each method takes a list of paths, and pools them.

    A path with a slot for any phrase cannot be looked for, so it occurs where its lattice has it.
    """

    def __init__(self, paths: Iterable[Keys], lattices: Iterable[Lattice], evidence: Evidence) -> None:
        self._lang = evidence.lang
        self._rows = {path: n for n, path in enumerate(dict.fromkeys(paths))}
        self._before: dict[Keys, Counter[str]] = defaultdict(Counter)
        self._after: dict[Keys, Counter[str]] = defaultdict(Counter)
        hosts = self._find([sentence.keys for sentence in evidence.sentences])
        numbers = {sentence: n for n, sentence in enumerate(evidence.sentences)}
        for lattice in lattices:
            for sentence in lattice.cuts:
                hosts[lattice.path(sentence)].add(numbers[sentence])

        vocabulary = sorted({key for sentence in evidence.sentences for key in sentence.keys})
        stems: dict[str, int] = {}
        self._columns = {
            key: stems.setdefault(term_of(key, self._lang).stem, len(stems)) for key in vocabulary
        }
        says = _incidence(
            [{self._columns[key] for key in each.keys} for each in evidence.sentences], len(stems)
        )
        partners: list[set[int]] = [set() for _ in numbers]
        for i, j in evidence.links:
            partners[i].add(j)
            partners[j].add(i)
        degrees = np.array(list(map(len, partners)))
        linked = sparse.diags_array(1 / np.maximum(1, degrees)) @ _incidence(partners, len(numbers))
        occurs = _incidence([hosts[path] for path in self._rows], len(numbers))
        self._counts: list[float] = (occurs @ (degrees > 0)).tolist()
        self._said = (occurs @ linked @ says).tocsr()
        self._said.sort_indices()

    def count(self, paths: list[Keys]) -> float:
        """The number of linked sentences that have the paths; at least 1."""
        return max(1.0, sum(self._counts[self._rows[path]] for path in paths))

    def echo(self, paths: list[Keys], word: str) -> float:
        """How often the partners of those sentences have a word, in any form."""
        said, column, total = self._said, self._columns[word], 0.0
        for row in map(self._rows.__getitem__, paths):
            start, end = said.indptr[row : row + 2]
            n = start + said.indices[start:end].searchsorted(column)
            if n < end and said.indices[n] == column:
                total += float(said.data[n])
        return total / (self.count(paths) + 1)

    def likeness(self, ours: list[Keys], theirs: list[Keys]) -> float:
        """How alike the neighbours of two lists of paths are, on the side where they are less so."""
        return min(
            1.0 if ours[0][end] in EDGES else _affinity(_pooled(side, ours), _pooled(side, theirs))
            for end, side in ((0, self._before), (-1, self._after))
        )

    def _find(self, sentences: list[Keys]) -> dict[Keys, set[int]]:
        """The sentences that have each path. Its neighbours are noted too, with all rare words as one."""
        counts = Counter(key for keys in sentences for key in keys)
        frequent = {key for key, _ in counts.most_common(_CONTEXT_WORDS)}
        prefixes = {path[:n]: path[:n] in self._rows for path in self._rows for n in range(1, len(path) + 1)}
        hosts: dict[Keys, set[int]] = defaultdict(set)
        for number, keys in enumerate(sentences):
            classes = [*(key if key in frequent else "" for key in keys), ""]
            for start in range(len(keys)):
                for end in range(start + 1, len(keys) + 1):
                    is_path = prefixes.get(path := keys[start:end])
                    if is_path is None:
                        break
                    if is_path:
                        hosts[path].add(number)
                        self._before[path][classes[start - 1]] += 1
                        self._after[path][classes[end]] += 1
        return hosts


def _pooled(neighbours: dict[Keys, Counter[str]], paths: list[Keys]) -> Counter[str]:
    return sum((neighbours[path] for path in paths[1:]), neighbours[paths[0]])


def _affinity(one: Counter[str], other: Counter[str]) -> float:
    """The Bhattacharyya coefficient of two distributions."""
    shared = sum(math.sqrt(count * other[key]) for key, count in one.items() if key in other)
    return shared / math.sqrt(one.total() * other.total() or 1)


def _incidence(rows: Sequence[set[int]], width: int) -> sparse.csr_array:
    columns = np.fromiter((column for row in rows for column in sorted(row)), np.int32)
    ends = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), width))
