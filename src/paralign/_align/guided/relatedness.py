"""Whether a guide and a body are about the same thing at all.

The evidence for links is relative: some sentence always suits a piece best. These features are absolute.
"""

from collections.abc import Iterator

import numpy as np

from paralign._align.guided.overlap import TINY, Overlap
from paralign._align.guided.passage import Guide, Passage
from paralign._arrays import Flags, Floats
from paralign._features.named import Feature, Features

_SAMPLE = 400  # Sentences of each text whose embeddings are compared.
_PSEUDO_TERMS = 500  # Keeps one use in a short body from seeming frequent.


def relatedness_features(guide: Guide, body: Passage, overlaps: list[Overlap]) -> Features:
    """A number each, for the two whole texts."""
    if guide.passage.vectors is None or body.vectors is None:
        return Features.of(_wording(*overlaps))
    return Features.of([*_wording(*overlaps), *_meaning(guide.passage.vectors, body.vectors)])


def _wording(terms: Overlap, pairs: Overlap, triples: Overlap) -> Iterator[Feature]:
    """How much wording the two texts share, beside their sizes, which tell how much is chance."""
    for overlap in terms, pairs, triples:
        guide, body = np.bincount(overlap.guide.ids, minlength=overlap.n_units), overlap.body_counts
        unit, cosine = overlap.unit, _cosine(np.log1p(guide), np.log1p(body))
        yield Feature(f"shared {unit}", _found(guide > 0, body > 0), "Those of the guide that the body has")
        yield Feature(f"repeated {unit}", _found(guide > 1, body > 1), "The guide's repeats, in the body too")
        yield Feature(f"frequent {unit}", _found(body > 2, guide > 0), "The body's, that the guide has")
        yield Feature(f"cosine of {unit}", np.sqrt(cosine), "Root cosine of the two texts' log counts")
    sizes = len(terms.guide.ids), len(terms.body.ids), len(terms.guide), len(terms.body)
    for name, size in zip(("guide terms", "body terms", "pieces", "sentences"), sizes, strict=True):
        yield Feature(name, np.log1p(size) / 3 - 1, f"Log number of {name}")
    yield from _rates(terms)
    closest = terms.cosine.max(axis=0)
    yield Feature("mean best cosine", 2 * closest.mean(), "Mean cosine of a piece with its closest sentence")
    yield Feature("best cosine", closest.max(), "The highest cosine of any piece and sentence")


def _rates(terms: Overlap) -> Iterator[Feature]:
    """A long talk has most words of a few labels by chance, but keeps using them only if they are its own."""
    rates = 1000 * terms.body_counts[np.unique(terms.guide.ids)] / (len(terms.body.ids) + _PSEUDO_TERMS)
    count = max(1, len(rates))
    line = "uses that a term of the guide has in a thousand of the body's"
    yield Feature("root rate", 2 * np.sqrt(rates).sum() / count - 1, f"Mean root of the {line}")
    yield Feature("log rate", np.log(rates + 0.2).sum() / count + 0.5, f"Mean log of the {line}")


def _meaning(guide: Floats, body: Floats) -> Iterator[Feature]:
    """How near the guide's embeddings lie to the body's, in units of the body's own spread."""
    guide, body = (vectors[:: len(vectors) // _SAMPLE + 1] for vectors in (guide, body))
    across, within = guide @ body.T, body @ body.T
    np.fill_diagonal(within, across.mean())
    typical, spread = within.mean(), within.std() + 0.02
    nearest, neighbour = across.max(axis=1), within.max(axis=1).mean()
    for name, gap, line in (
        ("mean similarity", across.mean() - typical, "Mean cosine across the texts, less that in the body"),
        ("nearest", nearest.mean() - neighbour, "The same for each sentence's nearest neighbour"),
        ("nearest of all", nearest.max() - neighbour, "The same for the nearest two sentences"),
        ("contrast", nearest.mean() - across.mean(), "How far the nearest sentence stands out"),
        ("spread", across.std(), "Standard deviation of the cosines across the texts"),
    ):
        yield Feature(name, gap / spread, line)


def _found(wanted: Flags, present: Flags) -> float:
    """Half the log odds that a wanted unit is present."""
    hits = np.count_nonzero(wanted & present)
    return float(np.log((hits + 0.5) / (np.count_nonzero(wanted) - hits + 2))) / 2


def _cosine(a: Floats, b: Floats) -> float:
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + TINY))
