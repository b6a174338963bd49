"""The sentences of two corpora that say the same."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from paralign._arrays import Floats, Ints
from paralign._readers.corpora import Corpus
from paralign._similarity.embeddings import Embeddings
from paralign._similarity.neighbours import nearest, products
from paralign._similarity.tfidf import count_matrix, inverse_frequency, unit_vectors
from paralign._text.document import Document, Sentence
from paralign._text.lexicon import build_lexicon


@dataclass(frozen=True)
class Matches:
    """``a[n]`` and ``b[n]`` index ``Corpus.sentences``, and say the same with probability ``scores[n]``.

    They are sorted by ``a`` and then ``b``, and no pair occurs twice.
    """

    a: Ints
    b: Ints
    scores: Floats

    def __len__(self) -> int:
        return len(self.scores)


def matched_sentences(
    a: Corpus,
    b: Corpus,
    *,
    min_score: float = 0.3,
    parallel: bool = False,
    embeddings: Embeddings = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Matches:
    """Find the articles that cover the same event, then the sentences in them that say the same."""
    if parallel:
        return Matches(np.arange(len(a)), np.arange(len(a)), np.ones(len(a)))
    documents = []
    for corpus in a, b:
        ends = np.cumsum([0, *map(len, corpus.sentences)]).tolist()
        documents.append(
            Document("", "".join(corpus.sentences), tuple(map(Sentence, ends, ends[1:])), corpus.lang)
        )
    lexicon = build_lexicon(documents)
    counts = [count_matrix(lexicon.content(n), len(lexicon)) for n in (0, 1)]
    x, y = (unit_vectors(matrix, inverse_frequency(*counts)) for matrix in counts)
    groups = defaultdict(list)
    for n, article in enumerate(b.articles):
        groups[article.group].extend(range(b.offsets[n], b.offsets[n + 1]))
    grouped = None not in groups
    if grouped:
        rows, columns = np.array(
            [
                (i, j)
                for n, article in enumerate(a.articles)
                for i in range(a.offsets[n], a.offsets[n + 1])
                for j in groups[article.group]
            ]
        ).T
    else:
        rows, columns = nearest(x, y, 5)
    cosines = products(x, y, rows, columns)
    best_a, best_b = np.zeros(len(a)), np.zeros(len(b))
    np.maximum.at(best_a, rows, cosines)
    np.maximum.at(best_b, columns, cosines)
    bias = 1 if grouped or len(a) < 100 else 5
    scores = 1 / (1 + np.exp(bias - 8 * cosines + 8 * (best_a[rows] + best_b[columns] - 2 * cosines)))
    order = np.lexsort((columns, rows))
    order = order[scores[order] >= min_score]
    return Matches(rows[order], columns[order], scores[order])
