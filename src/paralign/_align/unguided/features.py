"""Features of a topic's start and length in a part, from itself and from the parts that it matches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logit

from paralign._align.guided.overlap import TINY
from paralign._align.guided.passage import Passage
from paralign._align.unguided.match_features import match_features
from paralign._align.unguided.matches import Matches
from paralign._arrays import Floats, Ints
from paralign._features.named import Feature
from paralign._segment.evidence import gather_evidence
from paralign._segment.nearby import moved
from paralign._segment.search import search
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon, Tokens

LONGEST = 768  # Sentences of one topic, in a part that no guide divides.
_LENDS = 0.5  # The probability of a match from which a sentence lends its terms.
_MARGIN = 4  # Sentences at either end of a part, where a topic may have been cut short.
_UNFINISHED = tuple(",;:，；：")
_QUESTION = re.compile(r"[?？]\W*$")
_QUOTATION_MARK = re.compile(r"(?P<opens>[„「『]|(?<!\w)[\"“«»](?=['‘]?\w))|[\"“”«»」』]")


@dataclass(frozen=True)
class MatchedParts:
    """The parts, with the matches of their sentences."""

    documents: Sequence[Document]
    lexicon: Lexicon
    passages: Sequence[Passage]
    matches: Matches

    def start_features(self, part: int, wording: Floats) -> Iterator[Feature]:
        """Those that need no other part's boundaries."""
        size = len(wording)
        yield from match_features(self.matches.marginals[part])
        yield Feature("wording", wording, "The log odds from common words in and round the sentence")
        yield from _form(self.documents[part].sentence_texts)
        yield Feature("names", _names(self.lexicon, part), "The share of names and numbers, standardised")
        nearness = np.exp(-np.arange(size) / _MARGIN)
        yield Feature("near the start", nearness, "Among the first sentences")
        yield Feature("near the end", nearness[::-1], "Among the last sentences")
        pooled = replace(self.lexicon, parts=[self._pooled_terms(part)])
        words = _segmenter_odds(pooled, self.documents[part], None)
        yield Feature("pooled words", words, "The segmenter's log odds, given the matches' terms too")
        yield Feature("their mean", np.full(size, words.mean()), "The mean of those over the part")
        if (vectors := self._pooled_vectors(part)) is not None:
            change = _segmenter_odds(pooled, self.documents[part], vectors) - words
            yield Feature("pooled meaning", change - change.mean(), "What embeddings add to those log odds")

    def _pooled_terms(self, part: int) -> Tokens:
        """Each sentence with the terms of its matches."""
        lent = []
        for other, table in self.matches.marginals[part].items():
            tokens = self.lexicon.parts[other]
            hosts = np.where(table.max(axis=0).toarray() > _LENDS, table.argmax(axis=0), -1)[tokens.owners]
            lent.append((hosts * len(self.lexicon) + tokens.ids)[hosts >= 0])
        return _with_terms(self.lexicon.parts[part], np.concatenate(lent), len(self.lexicon))

    def _pooled_vectors(self, part: int) -> Floats | None:
        """Each sentence's embedding with those of its matches."""
        if (vectors := self.passages[part].vectors) is None:
            return None
        for other, table in self.matches.marginals[part].items():
            if (theirs := self.passages[other].vectors) is not None:
                vectors = vectors + table @ theirs
        pooled: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + TINY)
        return pooled


def length_features(size: int) -> Iterator[Feature]:
    """Functions of a segment's length, from one up."""
    lengths = np.arange(1.0, min(size, LONGEST) + 1)
    yield Feature("log length", logs := np.log(lengths) - 2, "Log number of sentences")
    yield Feature("its square", logs**2 / 2, "The square of the log length")
    yield Feature("inverse", 1 / lengths, "The inverse of the length")


def _segmenter_odds(lexicon: Lexicon, document: Document, vectors: Floats | None) -> Floats:
    boundaries = search(gather_evidence(lexicon, 0, document, vectors)).boundaries
    odds: Floats = logit(np.clip(boundaries, 0.002, 0.98)) / 2 + 1.5
    return odds


def _with_terms(own: Tokens, lent: Ints, n_terms: int) -> Tokens:
    """Add terms, each coded as sentence × ``n_terms`` + term, but for those that no other sentence has."""
    had = own.owners * n_terms + own.ids
    holders = np.bincount(np.union1d(had, lent) % n_terms, minlength=n_terms)
    rows, terms = np.divmod(np.concatenate([had, lent[holders[lent % n_terms] > 1]]), n_terms)
    order = np.argsort(rows, kind="stable")
    return Tokens(terms[order], np.searchsorted(rows[order], np.arange(len(own) + 1)))


def _form(sentences: list[str]) -> Iterator[Feature]:
    """Signs in the punctuation that a sentence carries on from the one before."""
    signs = {
        "unfinished": ([text.rstrip().endswith(_UNFINISHED) for text in sentences], "ends in mid-sentence"),
        "question": ([_QUESTION.search(text[-8:]) is not None for text in sentences], "is a question"),
        "quotation": (list(_quoting(sentences)), "leaves a quotation open"),
    }
    for name, (flags, meaning) in signs.items():
        yield Feature(name, moved(np.subtract(flags, np.mean(flags)), -1), f"The sentence before {meaning}")


def _quoting(sentences: list[str]) -> Iterator[bool]:
    """Whether a quotation is open at the end of each sentence."""
    is_open = False
    for text in sentences:
        for mark in _QUOTATION_MARK.finditer(text):
            is_open = mark["opens"] is not None
        yield is_open


def _names(lexicon: Lexicon, part: int) -> Floats:
    tokens = lexicon.content(part)
    is_name = np.array([word[0].isupper() or word[0].isdigit() for word in lexicon.spellings], dtype=bool)
    counts = np.bincount(tokens.owners, is_name[tokens.ids], len(tokens))
    shares = np.sqrt(counts / (np.diff(tokens.offsets) + 2))
    standard: Floats = np.clip((shares - shares.mean()) / (shares.std() + TINY), -3, 3)
    return standard
