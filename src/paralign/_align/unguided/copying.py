"""How much better a sentence is explained as partly copied from another part's sentence than by chance.

Unlike a guide's, this evidence is absolute, since two parts may have next to nothing in common. The
constants were chosen by hand.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array

from paralign._align.guided.overlap import TINY, Overlap, overlaps
from paralign._align.guided.passage import Guide, Passage
from paralign._arrays import Floats
from paralign._search.trellis import PHASES, Choices, Move

_COPIED_TERMS, _COPIED_PAIRS = 0.25, 0.1  # The shares of a sentence that come from its source.
_PAIRS_WEIGHT = 0.3  # Pairs of terms repeat much of what the terms have said.
_FROM_NEIGHBOURS = 0.35  # Parts end their sentences in different places.
_NEARER = 2.5  # Standard deviations by which the embeddings of counterparts are closer than chance.
_SHARED_VOCABULARY = 0.15, 0.35  # From a translation's, which is names, to that of a loose retelling.
_WITHOUT_TRACE = 0.3, 0.45  # The share of counterparts with no sign of it, rising as a body gets longer.
_STAY, _MOVE_ON = -1.5, -0.6  # Log odds, where the parts are equally long.
_SKIP, _JUMP, _PAUSE, _RESUME = -2.0, -1.0, -3.0, -1.0


def copying_scores(guide: Guide, body: Passage) -> tuple[Choices, float]:
    """Scores for a walk through a guide of single sentences. They need no gate for unrelated texts."""
    terms, pairs = overlaps(guide, body.tokens, longest=2)
    ratios = _copied(terms, _COPIED_TERMS) + _PAIRS_WEIGHT * _copied(pairs, _COPIED_PAIRS)
    if guide.passage.vectors is not None and body.vectors is not None:
        meaning = _near(guide.passage.vectors, body.vectors)
        ratios = _with_meaning(ratios, meaning, in_one_language(terms.in_guide, terms.in_body))

    span = max(1, len(body) / len(guide))
    traceless = np.interp(span, (1.5, 6), _WITHOUT_TRACE)
    inside = np.full((*ratios.shape, PHASES), -np.inf)
    inside[:, :, -1] = np.logaddexp(np.log(traceless), np.log1p(-traceless) + ratios) + _STAY / span
    moves = np.zeros((len(guide), len(Move)))
    moves[:, [Move.SKIP, Move.JUMP, Move.RESUME]] = _SKIP, _JUMP - np.log(len(guide)), _RESUME
    level = np.zeros(ratios.shape)
    opens = level + _MOVE_ON - _STAY / span - np.log(span)
    return Choices(inside, np.zeros(len(body)), opens, level, level + _PAUSE, moves), 1.0


def in_one_language(one: csr_array, other: csr_array) -> float:
    """From 0 to 1, by the share of its terms, in columns, that the side with fewer has in common."""
    a, b = one.sum(axis=0) > 0, other.sum(axis=0) > 0
    return float(np.interp((a & b).sum() / max(1, min(a.sum(), b.sum())), _SHARED_VOCABULARY, (0, 1)))


def _copied(overlap: Overlap, share: float) -> Floats:
    """Σ log(1 - share + share × p(unit | piece) / p(unit)) over the distinct units of each sentence."""
    guide, body = overlap.in_guide.sign(), overlap.in_body.sign()
    usual = (guide.sum(axis=0) + body.sum(axis=0)) / (guide.nnz + body.nnz + 100)
    size, aside = guide.shape[0], _FROM_NEIGHBOURS / 2
    around = diags_array([aside, 1 - 2 * aside, aside], offsets=[-1, 0, 1], shape=(size, size))
    source = csr_array(around @ diags_array(1 / (np.diff(guide.indptr) + 3)) @ guide)
    source.data = np.log1p(share / (1 - share) * source.data / usual[source.indices])
    ratios: Floats = (body @ source.T).toarray() + np.log1p(-share) * np.diff(body.indptr)[:, None]
    return ratios


def _with_meaning(words: Floats, meaning: Floats, alike: float) -> Floats:
    """Words tell a counterpart from a sentence on its subject. Across languages, only meaning is left."""
    either = np.logaddexp(0.6 * (words + meaning), meaning - 1)
    ratios: Floats = alike * (0.7 * words + 0.4 * meaning) + (1 - alike) * either
    return ratios


def _near(guide: Floats, body: Floats) -> Floats:
    """The log ratio of two normal densities of the embeddings' similarity."""
    similarity = (body - body.mean(axis=0)) @ (guide - guide.mean(axis=0)).T
    ratios: Floats = _NEARER * similarity / (similarity.std() + TINY) - _NEARER**2 / 2
    return ratios
