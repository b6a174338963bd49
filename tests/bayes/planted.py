"""Documents drawn from the model, with known segments and links."""

from itertools import combinations, pairwise

import numpy as np

from paralign._readers.api import read

N_TERMS = 600


def plant(layouts, *, given=(), seed=0, words=30):
    """Each layout lists a part's topics: a letter for a shared one, ``-`` for a part-specific one.

    Returns the documents, and each part's segments as (start, end, letter or None).
    """
    rng = np.random.default_rng(seed)
    shared = {letter: _language_model(rng) for letter in sorted(set("".join(layouts)))}
    documents, truth = [], []
    for k, layout in enumerate(layouts):
        sizes = rng.integers(3, 7, len(layout))
        models = [_language_model(rng) if letter == "-" else shared[letter] for letter in layout]
        sentences = [
            " ".join(f"w{term}" for term in rng.choice(N_TERMS, words, p=model))
            for model, size in zip(models, sizes, strict=True)
            for _ in range(size)
        ]
        spans = list(pairwise(np.cumsum([0, *sizes]).tolist()))
        documents.append(read(sentences, name=f"part{k}", lang="en", segments=spans if k in given else None))
        truth.append(
            [(*span, None if letter == "-" else letter) for span, letter in zip(spans, layout, strict=True)]
        )
    return documents, truth


def _language_model(rng):
    return rng.dirichlet(np.full(N_TERMS, 0.04))


def structure(parts):
    """The spans of each part, and the linked pairs of spans, whatever the topics are called."""
    spans = [(k, start, end, topic) for k, part in enumerate(parts) for start, end, topic in part]
    links = {(a[:3], b[:3]) for a, b in combinations(spans, 2) if a[3] is not None and a[3] == b[3]}
    return [span[:3] for span in spans], links


def found(solution):
    return [[(segment.start, segment.end, segment.topic) for segment in part] for part in solution.segments]
