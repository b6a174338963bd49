"""The common words and pairs of words with which speakers open a topic and close one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np
from scipy.sparse import csr_array

from paralign._arrays import Floats
from paralign._scoring.files import Weights, load_weights
from paralign._segment.nearby import moved
from paralign._text.document import Document

WEIGHTS = "openings.words"
START = "^"  # Stands before the first word of a sentence.
# A wording has a weight for each of these runs of sentences, which are counted from the start of a topic.
PLACES = ((-3, -2), (-1,), (0,), (1, 2))

_WIDE_MARK = re.compile(r"[^\x00-\x7f](?<![^\W\d])")  # No letter, and not ASCII.
_ASCII_MARKS = bytes(code for code in range(128) if not re.match(r"[^\W\d]|\^", chr(code)))
_TO_SPACES = bytes.maketrans(_ASCII_MARKS, b" " * len(_ASCII_MARKS))
_HEAD_CHARS = 200  # What comes later in a long turn is about its subject.
_PSEUDO_WORDINGS = 4


def tokens(sentences: list[str]) -> list[str]:
    """The first words of each sentence in lower case, after ``START``."""
    heads = "".join([f" {START} {text[:_HEAD_CHARS].replace(START, ' ')}" for text in sentences]).lower()
    return _WIDE_MARK.sub(" ", heads).encode().translate(_TO_SPACES).decode().split()


class Wordings:
    """Finds some words, and pairs of words with a space between them."""

    def __init__(self, names: Sequence[str]) -> None:
        known = dict.fromkeys([START, *" ".join(names).split()])
        self._numbers = {word: number for number, word in enumerate(known, 1)}
        self._size = len(names)
        self._words = np.full(len(known) + 1, -1)
        self._pairs = np.full((len(known) + 1, len(known) + 1), -1, np.int32)
        for column, name in enumerate(names):
            numbers = tuple(self._numbers[word] for word in name.split())
            (self._words if len(numbers) == 1 else self._pairs)[numbers] = column

    def __call__(self, sentences: list[str]) -> csr_array:
        """A row for each sentence and a column for each wording. Each counts for less among many."""
        ids = np.fromiter(map(self._numbers.get, tokens(sentences), repeat(0)), np.int64)
        rows = np.cumsum(ids == self._numbers[START]) - 1
        columns = np.concatenate((self._words[ids], self._pairs[ids[:-1], ids[1:]]))
        cells = np.sort((np.concatenate((rows, rows[1:])) * self._size + columns)[columns >= 0])
        rows, columns = np.divmod(cells[np.diff(cells, prepend=-1) > 0], self._size)
        sizes = np.bincount(rows, minlength=len(sentences))
        values, offsets = (sizes + _PSEUDO_WORDINGS) ** -0.5, np.cumulative_sum(sizes, include_initial=True)
        return csr_array((values[rows], columns, offsets), (len(sentences), self._size))


def wording_odds(document: Document, weights: Weights | None = None) -> Floats:
    """For each of ``PLACES``, the log odds that the words there add to a start at each sentence."""
    model = (weights or load_weights(WEIGHTS)).linear.get(document.lang)
    if model is None:
        return np.zeros((len(PLACES), len(document)))
    odds = wordings_of(model.names)(document.sentence_texts) @ model.weights
    places = zip((odds - odds.mean(axis=0)).T, PLACES, strict=True)
    return np.array([sum(moved(row, offset) for offset in run) / len(run) for row, run in places])


wordings_of = lru_cache(maxsize=4)(Wordings)
