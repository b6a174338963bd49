"""The common words and pairs of words round the start of a topic in writing."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from paralign._arrays import Floats
from paralign._scoring.files import Weights
from paralign._segment.wording import wordings_of
from paralign._text.document import Document

WEIGHTS = "prose.words"
_OPENING_WORDS = 6


def openings_of(sentences: Sequence[str]) -> list[str]:
    """The first words of each."""
    return [" ".join(text.split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS]) for text in sentences]


def wording_table(names: tuple[str, ...], sentences: Sequence[str]) -> csr_array:
    """A row for each sentence, and a block of columns for each place in which a wording has a weight.

    They are the sentence before, the sentence itself, the next two, and the openings of the first three.
    """
    whole = wordings_of(names)(list(sentences))
    openings = wordings_of(names)(openings_of(sentences))
    before, after, later = (np.clip(np.arange(len(sentences)) + n, 0, len(sentences) - 1) for n in (-1, 1, 2))
    places = [whole[before], whole, (whole[after] + whole[later]) / 2, openings[before], openings]
    places.append(openings[after])
    return csr_array(hstack(places, "csr"))


def wording_odds(weights: Weights, document: Document) -> Floats:
    """The log odds that wording adds to a start at each sentence. None, in a language without weights."""
    if (model := weights.linear.get(document.lang)) is None:
        return np.zeros(len(document))
    odds: Floats = wording_table(model.names, document.sentence_texts) @ model.weights.T.ravel()
    return odds - float(odds.mean())
