"""The groups of two corpora that run in the same order."""

import logging
from dataclasses import dataclass, replace

import numpy as np

from paralign._encoders import Encoder
from paralign._pairs.ordered.doubt import are_parallel, in_long_runs
from paralign._pairs.ordered.evidence import Texts
from paralign._pairs.ordered.lattice import pair_probabilities
from paralign._pairs.ordered.passes import last_pass
from paralign._pairs.ordered.sides import Side
from paralign._readers.corpora import Corpus
from paralign._results.groups import joined
from paralign._results.pairs import Group, Pair
from paralign._scoring.files import load_weights, weight_digests

_LINES = 0.9  # If this share of the sentences open a paragraph, the layout says nothing.


@dataclass(frozen=True)
class Found:
    """``chosen`` and ``weights`` are for a result's signature."""

    groups: list[Group]
    pairs: list[Pair]
    chosen: dict[str, object]
    weights: dict[str, str]


def ordered_groups(a: Corpus, b: Corpus, encoder: Encoder | None, min_score: float) -> Found:
    """The groups that reach ``min_score``, and all pairs within them."""
    name = weights_file(encoder)
    (first, a_numbers), (second, b_numbers) = _side(a, encoder), _side(b, encoder)
    found, trust = last_pass(Texts(first, second), load_weights(name))
    reading = replace(found.reading, scores=trust * found.reading.scores)
    probabilities = {pair: trust * p for pair, p in pair_probabilities(found).items()}
    keep = reading.scores >= min_score
    chosen: dict[str, object] = {"model": encoder.name} if encoder else {}
    if not are_parallel(first, second, reading):
        keep &= in_long_runs(reading)
        chosen["same_order"] = False
        _warn(a, b, int(keep.sum()), has_model=encoder is not None)

    groups, pairs = [], []
    spans = np.column_stack(reading.groups)[keep].tolist()
    for (i, j, m, n), score in zip(spans, reading.scores[keep].tolist(), strict=True):
        members = tuple(a_numbers[i : i + m]), tuple(b_numbers[j : j + n])
        texts = joined(first.texts[i : i + m]), joined(second.texts[j : j + n])
        groups.append(Group(*members, round(score, 4), *texts))
        pairs += [
            Pair(a_numbers[x], b_numbers[y], round(probabilities[x, y], 4), first.texts[x], second.texts[y])
            for x in range(i, i + m)
            for y in range(j, j + n)
        ]
    return Found(groups, pairs, chosen, weight_digests(name))


def weights_file(encoder: Encoder | None) -> str:
    """LaBSE was trained on translations, and earns more trust than other models."""
    if encoder is None:
        return "groups.words"
    return "groups.labse" if "labse" in encoder.name.lower() else "groups.embeddings"


def _side(corpus: Corpus, encoder: Encoder | None) -> tuple[Side, list[int]]:
    """The sentences that are not blank, and their numbers. A blank one or a new article ends a paragraph."""
    numbers = [number for number, text in enumerate(corpus.sentences) if text.strip()]
    texts = [corpus.sentences[number] for number in numbers]
    starts = {*np.searchsorted(numbers, [*corpus.paragraphs, *corpus.offsets]).tolist()}
    starts |= {*(np.flatnonzero(np.diff(numbers) > 1) + 1).tolist()}
    starts -= {0, len(texts)}
    paragraphs = tuple(sorted(starts)) if len(starts) < _LINES * (len(texts) - 1) else ()
    return Side(texts, corpus.lang, paragraphs, encoder.encode(texts) if encoder else None), numbers


def _warn(a: Corpus, b: Corpus, kept: int, *, has_model: bool) -> None:
    logging.getLogger("paralign").warning(
        "%s and %s don't seem to run in parallel, so %s. If their order differs, leave out --order same.%s",
        *(a.name, b.name),
        "only their long parallel stretches are reported" if kept else "no groups are reported",
        "" if has_model else " If they share few words, add --embeddings.",
    )
