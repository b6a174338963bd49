"""The wording that opens and closes a topic in talk: logistic regression on common words and pairs."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from benchmarks.segment_texts import Text, texts_of
from paralign import read
from paralign._arrays import Flags, Floats, Ints
from paralign._scoring.files import Weights, load_weights
from paralign._scoring.models import Linear
from paralign._segment.wording import PLACES, START, WEIGHTS, Wordings, tokens, wording_odds
from training.recipe import GoldSet, Options, Recipe, Sets
from training.wording import OTHERS, fit_wording

FEWEST_SETS = 3  # With fewer in a language, its common wording can't be told from their subjects.
COMMON = 0.2  # The share of a set's texts that must have a wording. Half of the sets must agree.
PENALTY = 1.0
FOLDS = 4


class Examples(NamedTuple):
    """A row for each sentence drawn: the wording round it, whether it is a start, its set and its fold."""

    names: tuple[str, ...]
    table: csr_array
    truth: Flags
    sets: Ints
    folds: Ints


def fit(sets: Sets, _: Options) -> Weights:
    """A model for each language that has enough sets."""
    return Weights({lang: _fitted(each, each.sets >= 0) for lang, each in _examples(sets).items()})


def cross_fit(sets: Sets) -> Callable[[str, object], Weights]:
    """For models that build on this one: from a set's name and a document's id, weights that never saw it.

    Without an id, the weights saw nothing of the set, as with a new publisher's talk.
    """
    shipped = load_weights(WEIGHTS)
    seen = {name: gold for name, gold in sets.items() if name in shipped.fitted_to}
    examples, fits = _examples(seen), {}

    def unseen(name: str, document: object = None) -> Weights:
        out = name if document is None else _fold(document)
        if out not in fits:
            number = list(seen).index(out) if out in seen else -1
            fold = -1 if document is None else out
            kept = {lang: (each.sets != number) & (each.folds != fold) for lang, each in examples.items()}
            fits[out] = Weights(shipped.linear | {lang: _fitted(examples[lang], kept[lang]) for lang in kept})
        return fits[out]

    return unseen


def _fold(document: object) -> int:
    """By id, since one meeting may be in two sets. Documents of one parity still fall into every fold."""
    return crc32(str(document).encode()) // 2 % FOLDS


def _examples(sets: Sets) -> dict[str, Examples]:
    random, found = np.random.default_rng(0), {}
    for lang in sorted({row["lang"] for gold in sets.values() for row in gold.rows}):
        groups = [[text for text in texts_of(gold.rows) if text.lang == lang] for gold in sets.values()]
        if sum(map(bool, groups)) < FEWEST_SETS:
            continue
        wordings, rows = Wordings(names := _common(groups)), []
        for number, texts in enumerate(groups):
            for text in texts:
                table, truth = _drawn(text, wordings, random)
                rows.append((table, truth, np.full(len(truth), number), np.full(len(truth), _fold(text.id))))
        tables, *others = zip(*rows, strict=True)
        found[lang] = Examples(names, vstack(tables, "csr", np.float32), *map(np.concatenate, others))
    return found


def _common(groups: list[list[Text]]) -> tuple[str, ...]:
    holders: Counter[str] = Counter()
    for texts in groups:
        uses: Counter[str] = Counter()
        for text in texts:
            said = tokens(text.sentences)
            uses.update({*said, *map(" ".join, set(pairwise(said)))})
        holders.update(name for name, count in uses.items() if count >= max(2, COMMON * len(texts)))
    fewest = max(FEWEST_SETS, sum(map(bool, groups)) / 2)
    return tuple(sorted(name for name, count in holders.items() if count >= fewest and name[-1] != START))


def _drawn(text: Text, wordings: Wordings, random: np.random.Generator) -> tuple[csr_array, Flags]:
    """The starts, and some sentences that are not next to one."""
    found, starts, size = wordings(text.sentences), np.array(text.edges[1:-1], int), len(text.sentences)
    others = np.setdiff1d(np.arange(1, size), [starts - 1, starts, starts + 1])
    rows = np.r_[starts, random.permutation(others)[: OTHERS * len(starts)]]
    places = [sum(found[np.clip(rows + offset, 0, size - 1)] for offset in run) / len(run) for run in PLACES]
    return hstack(places, "csr"), np.arange(len(rows)) < len(starts)


def _fitted(examples: Examples, kept: Flags) -> Linear:
    """Each set counts by the root of its size."""
    table, truth, sets = examples.table[kept], examples.truth[kept], examples.sets[kept]
    sizes = np.bincount(sets)
    shares = sizes[sets] ** -0.5 * len(sets) / np.sqrt(sizes).sum()
    weights = fit_wording(table, truth, sets, shares, 8 / np.sqrt(sizes + 1), PENALTY)
    meanings = tuple("first word" if START in name else "said" for name in examples.names)
    return Linear(examples.names, meanings, weights.reshape(len(PLACES), -1).T, np.zeros(len(PLACES)))


def score(gold: GoldSet, _: Options) -> dict[str, float]:
    """How often a start has higher odds than another sentence, and is among as many best sentences."""
    figures = []
    for text in texts_of(gold.rows):
        if starts := text.edges[1:-1]:
            odds: Floats = wording_odds(read(text.sentences, lang=text.lang)).sum(axis=0)
            ranks = np.argsort(np.argsort(-odds))[starts]
            figures.append(
                (1 - ranks.mean() / len(odds), np.mean(ranks < len(starts)), len(starts) / len(odds))
            )
    return dict(zip(("AUC", "Precision", "By chance"), np.mean(figures, axis=0), strict=True))


SETS = {
    "segment": ("physics", "ai_lectures"),
    "align": ("syntax", "optech", "tc39", "ami_topics", "icsi_topics", "mavils", "mavils_more"),
}
RECIPE = Recipe(SETS, fit, score, variants=("words",))
