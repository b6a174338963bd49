"""Everything that is measured in a text before any weight is applied."""

from dataclasses import dataclass

import numpy as np

from paralign._arrays import Floats
from paralign._segmentation.cohesion import products
from paralign._segmentation.gaps import gap_signs
from paralign._segmentation.views import Vectors, Views, build_views
from paralign._text.document import Document
from paralign._text.layout import break_strengths
from paralign._text.lexicon import Lexicon

_LAGS = {"near": slice(2, 4), "far": slice(8, 16)}
_PSEUDO_PAIRS = 10
_FAINT = 0.003
_LONGEST_FITTED = 1000  # Beyond this many sentences, a longer text is not taken to have longer segments.


@dataclass(frozen=True)
class Evidence:
    """A text's views, its signs and breaks by sentence, and a profile of the whole."""

    views: Views
    signs: dict[str, Floats]
    breaks: Floats
    profile: dict[str, float]

    def __len__(self) -> int:
        return len(self.breaks)

    @property
    def embedded(self) -> bool:
        """Whether embeddings are among the views."""
        return "meaning" in self.views.vectors


def gather_evidence(lexicon: Lexicon, part: int, document: Document, embeddings: Floats | None) -> Evidence:
    """Measure one part of a lexicon."""
    views = build_views(lexicon, part, document, embeddings)
    profile = {
        "constant": 1.0,
        "sentences": float(np.log(min(len(document), _LONGEST_FITTED))),
        "terms": float(np.log1p(views.bags["terms"].nnz / len(document))),
    }
    for name, vectors in views.vectors.items():
        profile |= {f"{name} {lag}": value for lag, value in _similarity_by_lag(vectors).items()}
    return Evidence(views, gap_signs(views, lexicon, part, document), break_strengths(document), profile)


def _similarity_by_lag(vectors: Vectors) -> dict[str, float]:
    """Log mean cosine of near, far and any two sentences. How it fades tells how long topics last."""
    size = vectors.shape[0]
    sums = products(vectors, _LAGS["far"].stop).sum(axis=0, dtype=np.float64)
    pairs = np.maximum(size - np.arange(len(sums)), 0)
    overall = (np.square(vectors.sum(axis=0)).sum() - sums[0]) / max(1, size * (size - 1))
    means = {
        name: (sums[lags].sum() + _PSEUDO_PAIRS * overall) / (pairs[lags].sum() + _PSEUDO_PAIRS)
        for name, lags in _LAGS.items()
    }
    return {name: float(np.log(max(mean, 0) + _FAINT)) for name, mean in (means | {"any": overall}).items()}
