"""What is measured of each text by itself: lengths, the breaks between sentences, terms and vectors."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import regex
from scipy.sparse import csr_array

from paralign._arrays import Flags, Floats, Ints
from paralign._features.tfidf import count_matrix
from paralign._pairs.ordered.steps import LONGEST
from paralign._text.lexicon import Tokens
from paralign._text.terms import UNSPACED, words

_UNSPACED_LETTER = regex.compile(rf"[{UNSPACED}]")
_LETTER = regex.compile(r"\p{L}")
_CLAUSE_MARK = regex.compile(r"[,;:，；：、،؛—–]+(?!\d)")
_CLOSERS = r"[\s\p{Pe}\p{Pf}\p{Pi}\"']*$"
_ENDINGS = {
    "question": r"[?？؟]",
    "exclamation": r"[!！]",
    "colon": r"[:：]",
    "pause": r"[,;，；،؛]",
    "stop": r"[\p{Sentence_Terminal}…]",
}
ENDINGS = (*_ENDINGS, "none")
_ENDING = regex.compile(f"(?r)(?:{'|'.join(f'({mark})' for mark in _ENDINGS.values())}){_CLOSERS}")
_CONTINUATION = regex.compile(r"\s*[\p{Ll},;)]")
_BRACKET = regex.compile("[()（）]")
_QUOTES = "\"'“”„‘’«»‹›「」『』"
_SHRINKAGE = 3  # Of the mean vector towards zero, or one or two sentences would be left with nothing.


@dataclass(frozen=True)
class Side:
    """A text's sentences, those that open a paragraph, and their embeddings if there are any."""

    texts: list[str]
    lang: str
    paragraphs: tuple[int, ...] = ()
    embeddings: Floats | None = None

    def __len__(self) -> int:
        return len(self.texts)

    def backwards(self) -> "Side":
        """The same sentences and paragraphs, from the last to the first."""
        paragraphs = tuple(len(self) - start for start in reversed(self.paragraphs))
        embeddings = None if self.embeddings is None else self.embeddings[::-1]
        return Side(self.texts[::-1], self.lang, paragraphs, embeddings)

    @cached_property
    def lengths(self) -> Floats:
        """Characters, without spaces, and at least one."""
        return np.array([max(sum(map(len, text.split())), 1) for text in self.texts], float)

    @cached_property
    def places(self) -> Floats:
        """The length of the text before each sentence, and then of all."""
        return np.concatenate(([0], np.cumsum(self.lengths)))

    @cached_property
    def brevity(self) -> Floats:
        """Near one for a word or two, and near nothing for a sentence of usual length."""
        brevity: Floats = np.exp(-4 * self.lengths / self.lengths.mean())
        return brevity

    @cached_property
    def letter_shares(self) -> Floats:
        shares: Floats = np.array([len(_LETTER.findall(text)) for text in self.texts]) / self.lengths
        return shares

    @cached_property
    def clauses(self) -> Floats:
        """One more than the commas and the like within each sentence."""
        return np.array([1 + len(_CLAUSE_MARK.findall(text.rstrip()[:-1])) for text in self.texts], float)

    @cached_property
    def endings(self) -> Ints:
        """The place in ``ENDINGS`` of each sentence's last mark."""
        found = (_ENDING.match(text) for text in self.texts)
        return np.array([mark.lastindex - 1 if mark and mark.lastindex else len(_ENDINGS) for mark in found])

    @cached_property
    def ends_softly(self) -> Flags:
        return np.isin(self.endings, [ENDINGS.index("colon"), ENDINGS.index("pause")])

    @cached_property
    def ends_barely(self) -> Flags:
        return np.isin(self.endings, ENDINGS.index("none"))

    @cached_property
    def runs_on(self) -> Flags:
        """Whether the next sentence starts as none should: with a small letter, a comma or the like."""
        return np.array([bool(_CONTINUATION.match(text)) for text in [*self.texts[1:], ""]])

    @cached_property
    def in_brackets(self) -> Flags:
        """Whether a bracket is open at the end of each sentence, and the next one closes it."""
        marks = [_BRACKET.findall(text) or [""] for text in [*self.texts, ""]]
        return np.array(
            [own[-1] in ("(", "（") and after[0] in (")", "）") for own, after in pairwise(marks)]
        )

    @cached_property
    def opens_quote(self) -> Flags:
        return np.array([text.lstrip().startswith((*_QUOTES, "—", "–")) for text in self.texts])

    @cached_property
    def closes_quote(self) -> Flags:
        return np.array([text.rstrip(" .,。").endswith(tuple(_QUOTES)) for text in self.texts])

    @cached_property
    def ends_paragraph(self) -> Flags:
        """The last sentence does not count, since both texts must end together."""
        return np.isin(np.arange(1, len(self) + 1), self.paragraphs)

    @cached_property
    def words(self) -> tuple[list[str], Tokens]:
        """The distinct words as written, and each sentence's. Unspaced letters count singly and in pairs."""
        numbers: dict[str, int] = {}
        ids: list[int] = []
        offsets = [0]
        for text in self.texts:
            ids += [numbers.setdefault(word, len(numbers)) for word in words(text)]
            if not text.isascii():
                ids += [numbers.setdefault(letter, len(numbers)) for letter in _UNSPACED_LETTER.findall(text)]
            offsets.append(len(ids))
        return list(numbers), Tokens(np.array(ids, np.int64), np.array(offsets))

    @cached_property
    def vectors(self) -> Floats:
        """Unit embeddings without what the whole text shares: its subject, its style and its language."""
        assert self.embeddings is not None
        rest = self.embeddings - self.embeddings.sum(axis=0) / (len(self) + _SHRINKAGE)
        rest *= self.embeddings.any(axis=1, keepdims=True)
        unit: Floats = rest / np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-12)
        return unit

    @cached_property
    def masses(self) -> Floats:
        """How much each sentence's vector counts in the vector of a group."""
        masses: Floats = np.sqrt(self.lengths / self.lengths.mean())
        return masses

    @cached_property
    def norms(self) -> Floats:
        """At ``[i, m - 1]``, the length of the weighted sum of ``m`` vectors from ``i`` on."""
        weighted = np.pad(self.vectors * self.masses[:, None].astype(np.float32), ((0, LONGEST), (0, 0)))
        total, norms = np.zeros_like(self.vectors), []
        for m in range(LONGEST):
            total += weighted[m : m + len(self)]
            norms.append(np.linalg.norm(total, axis=1))
        return np.column_stack(norms).clip(1e-6)


def holdings(tokens: Tokens, n_keys: int) -> csr_array:
    """Which sentences hold which keys, as ones. Negative keys are none."""
    return csr_array(count_matrix(tokens.where(tokens.ids >= 0), n_keys).sign())
