"""A text's sentences, seen as several kinds of features that a topic tends to repeat."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from paralign._arrays import Flags, Floats
from paralign._features.tfidf import count_matrix, inverse_frequency, unit_vectors
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon, Tokens

Vectors = csr_array | Floats

_GRAM = 4
_LONG_WORD = 7  # Long words are rare in any language, so their repeats say more.
_MARK = re.compile(r"[^\w\s]")
_CLEAR, _CLARITY_GAIN = 0.15, 40  # A mean cosine two sentences apart, and the scale for each unit beyond it.
_PSEUDO_PAIRS = 4


class Bag(NamedTuple):
    """One where a sentence has an item. The less the Dirichlet prior's mass, the more a repeat counts."""

    presence: csr_array
    concentration: float
    meaning: str


@dataclass(frozen=True)
class Representations:
    """A row for each sentence: bags of items, unit vectors, and the words of its openings by their size."""

    bags: dict[str, Bag]
    vectors: dict[str, Vectors]
    openings: dict[str, csr_array]
    clarity: float = 1.0  # The scale of the embeddings, for their cohesion.


def represent(lexicon: Lexicon, part: int, document: Document, embeddings: Floats | None) -> Representations:
    """One part of a lexicon, with its sentence embeddings if there are any."""
    tokens = lexicon.parts[part]
    is_long = np.array([len(word) >= _LONG_WORD for word in lexicon.spellings], dtype=bool)
    is_name = np.array([word[0].isupper() or word[0].isdigit() for word in lexicon.spellings], dtype=bool)
    is_stop, places = lexicon.is_stop[tokens.ids], np.arange(len(tokens.ids)) - tokens.offsets[tokens.owners]

    def counts(kept: Flags) -> csr_array:
        return count_matrix(tokens.where(kept), len(lexicon))

    words, terms = count_matrix(tokens, len(lexicon)), counts(~is_stop)
    grams = csr_array(terms @ _counts(map(_grams, lexicon.spellings)))
    bags = {
        "terms": _bag(terms, 300, "stems, without stop words"),
        "long terms": _bag(counts(~is_stop & is_long[tokens.ids]), 300, "stems of long words"),
        "names": _bag(counts(~is_stop & is_name[tokens.ids]), 100, "capitalised words and numbers"),
        "grams": _bag(grams, 5000, "runs of four characters"),
        "stop words": _bag(counts(is_stop), 300, "stop words"),
        "marks": _bag(_counts(map(_MARK.findall, document.sentence_texts)), 50, "punctuation marks"),
    }
    vectors: dict[str, Vectors] = {"words": _weighted(words), "grams": _weighted(grams)}
    openings = {"first word": counts(places < 1), "first four words": counts(places < 4), "all words": words}
    if embeddings is None:
        return Representations(bags, vectors, openings)
    centred = _centred(embeddings)
    return Representations(bags, vectors | {"embeddings": centred}, openings, _clarity(centred))


def _grams(word: str) -> list[str]:
    """Runs of characters, which match inflections and compounds that a stemmer misses."""
    padded = f"<{word.lower()}>"
    return [padded[start : start + _GRAM] for start in range(max(1, len(padded) - _GRAM + 1))]


def _counts(rows: Iterable[list[str]]) -> csr_array:
    listed = list(rows)
    items = list(chain.from_iterable(listed))
    numbers = {item: number for number, item in enumerate(dict.fromkeys(items))}
    ids = np.fromiter(map(numbers.__getitem__, items), np.int64, len(items))
    return count_matrix(Tokens(ids, np.cumsum([0, *map(len, listed)])), len(numbers))


def _bag(counts: csr_array, concentration: float, meaning: str) -> Bag:
    presence = csr_array((np.ones(counts.nnz), counts.indices, counts.indptr), shape=counts.shape)
    return Bag(presence, concentration, meaning)


def _weighted(counts: csr_array) -> csr_array:
    return unit_vectors(counts, inverse_frequency(counts))


def _centred(embeddings: Floats) -> Floats:
    """Without the direction that all sentences share, which differs from one encoder to the next."""
    present = embeddings.any(axis=1, keepdims=True)
    centred = np.where(present, embeddings - embeddings.sum(axis=0) / max(1, present.sum()), 0)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    return np.asarray(centred / np.maximum(lengths, 1e-3), dtype=np.float32)


def _clarity(embeddings: Floats) -> float:
    """Above 1 where the encoder sees a text's topics more clearly than it does in most labelled texts."""
    shared = float(np.vdot(embeddings[:-2], embeddings[2:])) / (len(embeddings) + _PSEUDO_PAIRS)
    return 1 + _CLARITY_GAIN * max(shared - _CLEAR, 0)
