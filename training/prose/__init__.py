"""The wording round the start of a topic in writing: logistic regression on common words and pairs."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from benchmarks.gold import Row
from paralign import read
from paralign._align.unguided.wording import WEIGHTS, openings_of, wording_odds, wording_table
from paralign._scoring.files import Weights, load_weights
from paralign._scoring.models import Linear
from paralign._segment.wording import START, tokens
from training.recipe import GoldSet, Options, Recipe, Sets, fold_of
from training.wording import OTHERS, fit_wording

FEWEST_SOURCES = 3  # With fewer in a language, its common wording can't be told from their subjects.
USES, USES_IN_ALL = 2, 20  # Of a wording: in each of most sources, and in all together.
AMPLE = 3000  # A source with more sentences drawn counts by the root of their number.
PENALTY, BIAS_SCALE = 0.6, 0.1
FOLDS = 4
LONG_SENTENCE, SHARED = 100, 3  # Texts with so many sentences of so many characters in common overlap.


class Text(NamedTuple):
    """One part of a document. The given parts of a set are a source, and its other parts another."""

    source: tuple[str, bool]
    fold: int
    sentences: list[str]
    starts: list[int]


class Examples(NamedTuple):
    """A row for each sentence drawn: the wording round it, whether it is a start, its source and its text."""

    names: tuple[str, ...]
    table: csr_array
    truth: np.ndarray
    sources: np.ndarray
    texts: np.ndarray


def fit(sets: Sets, _: Options) -> Weights:
    """A model for each language that has enough sources."""
    return Weights({lang: _fitted(_examples(own), [True] * len(own)) for lang, own in _texts(sets).items()})


def cross_fit(sets: Sets) -> Callable[[Row], Weights]:
    """For models that build on this one: from a document, weights that saw neither it nor a copy of it."""
    in_force = load_weights(WEIGHTS)
    fits = [dict(in_force.linear) for _ in range(FOLDS)]
    for lang, texts in _texts({name: sets[name] for name in sets if name in in_force.fitted_to}).items():
        examples = _examples(texts)
        for fold, models in enumerate(fits):
            hidden = {
                s for text in texts if text.fold == fold for s in text.sentences if len(s) > LONG_SENTENCE
            }
            kept = [text.fold != fold and len(hidden.intersection(text.sentences)) < SHARED for text in texts]
            if any(kept):
                models[lang] = _fitted(examples, kept)
    return lambda row: Weights(fits[fold_of(row, 0, FOLDS)])


def _texts(sets: Sets) -> dict[str, list[Text]]:
    found = defaultdict(list)
    for name, gold in sets.items():
        for row in gold.rows:
            for part in row["parts"]:
                starts = [segment["start"] for segment in part["segments"][1:]]
                text = Text((name, part["given"]), fold_of(row, 0, FOLDS), part["sentences"], starts)
                found[row["lang"]] += [text] if starts else []
    return {lang: own for lang, own in found.items() if len({text.source for text in own}) >= FEWEST_SOURCES}


def _examples(texts: list[Text]) -> Examples:
    random, sources = np.random.default_rng(0), sorted({text.source for text in texts})
    names, rows = _common(texts), []
    for number, text in enumerate(texts):
        others = np.setdiff1d(np.arange(1, len(text.sentences)), text.starts)
        drawn = np.r_[text.starts, random.permutation(others)[: OTHERS * len(text.starts)]]
        labels = np.full((2, len(drawn)), [[sources.index(text.source)], [number]])
        rows.append((wording_table(names, text.sentences)[drawn], np.isin(drawn, text.starts), *labels))
    tables, *others = zip(*rows, strict=True)
    return Examples(names, vstack(tables, "csr", np.float32), *map(np.concatenate, others))


def _common(texts: list[Text]) -> tuple[str, ...]:
    """Words, and the pairs of words that open sentences."""
    uses: dict[object, Counter[str]] = defaultdict(Counter)
    for text in texts:
        pairs = map(" ".join, pairwise(tokens(openings_of(text.sentences))))
        uses[text.source].update(chain(tokens(text.sentences), pairs))
    holders = Counter(name for own in uses.values() for name, count in own.items() if count >= USES)
    shared = (name for name, count in holders.items() if count > len(uses) / 2 and name[-1] != START)
    return tuple(sorted(name for name in shared if sum(own[name] for own in uses.values()) >= USES_IN_ALL))


def _fitted(examples: Examples, kept_texts: list[bool]) -> Linear:
    kept = np.array(kept_texts)[examples.texts]
    table, truth, sources = examples.table[kept], examples.truth[kept], examples.sources[kept]
    sizes = np.bincount(sources)
    shares = np.minimum(1, np.sqrt(AMPLE / sizes[sources]))
    weights = fit_wording(table, truth, sources, shares, BIAS_SCALE, PENALTY)
    weights = weights.reshape(-1, len(examples.names)).T
    meanings = tuple("first word" if START in name else "written" for name in examples.names)
    return Linear(examples.names, meanings, weights, np.zeros(weights.shape[1]))


def score(gold: GoldSet, _: Options) -> dict[str, float]:
    """How often a start has higher odds than another sentence of its text."""
    shares = []
    for row in gold.rows:
        for part in row["parts"]:
            odds = wording_odds(load_weights(WEIGHTS), read(part["sentences"], lang=row["lang"]))
            starts = [segment["start"] for segment in part["segments"]]
            shares += [
                np.mean(np.sign(odds[start] - np.delete(odds, starts))) / 2 + 0.5 for start in starts[1:]
            ]
    return {"AUC": float(np.nanmean(shares))}


SETS = {"align": ("gospels", "kings", "kings_mixed", "henry"), "segment": ("wiki", "clinical")}
RECIPE = Recipe(SETS, fit, score, variants=("words",))
