"""The groups of two corpora that run in the same order."""

import logging
from dataclasses import dataclass

import numpy as np

from paralign._arrays import Flags
from paralign._encoders import Encoder
from paralign._pairs.ordered.evidence import Texts
from paralign._pairs.ordered.lattice import pair_probabilities
from paralign._pairs.ordered.passes import last_pass
from paralign._pairs.ordered.sides import Side
from paralign._pairs.ordered.steps import Reading
from paralign._readers.corpora import Corpus
from paralign._results.groups import joined
from paralign._results.pairs import Group, Pair
from paralign._scoring.files import load_weights, weight_digests

_PARALLEL = 0.3  # Parallel texts have at least this share of the shorter in right groups, by expectation.
_RUN, _SURE, _GAP = 25, 0.8, 3  # Chance gives no run with so many such groups, and only such small gaps.
_LINES = 0.9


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
    found = last_pass(Texts(first, second), load_weights(name))
    reading, probabilities = found.reading, pair_probabilities(found)
    keep = reading.scores >= min_score
    chosen: dict[str, object] = {"model": encoder.name} if encoder else {}
    right = reading.scores @ np.minimum(reading.groups.m, reading.groups.n)
    if right < _PARALLEL * min(len(first), len(second)):
        keep &= _in_long_runs(reading)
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
    # With a sentence to each line or record, the layout says nothing.
    paragraphs = tuple(sorted(starts)) if len(starts) < _LINES * (len(texts) - 1) else ()
    return Side(texts, corpus.lang, paragraphs, encoder.encode(texts) if encoder else None), numbers


def _in_long_runs(reading: Reading) -> Flags:
    i, j, m, n = reading.groups
    gaps = np.maximum(i[1:] - (i + m)[:-1], j[1:] - (j + n)[:-1])
    runs = np.concatenate(([0], np.cumsum(gaps > _GAP)))[: len(i)]
    is_long: Flags = np.bincount(runs, reading.scores > _SURE)[runs] >= _RUN
    return is_long


def _warn(a: Corpus, b: Corpus, kept: int, *, has_model: bool) -> None:
    logging.getLogger("paralign").warning(
        "%s and %s don't seem to run in parallel, so %s. If their order differs, leave out --order same.%s",
        *(a.name, b.name),
        "only their long parallel stretches are reported" if kept else "no groups are reported",
        "" if has_model else " If they share few words, add --embeddings.",
    )
