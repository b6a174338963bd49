"""The guided aligner: the network for links, those that rule links out, and confidences.

The link network is first fitted to half of the documents, and confidences are calibrated on the other half.
Then its fit goes on with all of them. The fit with embeddings starts from the one with words.
"""

from dataclasses import replace
from functools import partial
from itertools import chain, compress

import numpy as np

from benchmarks.align import accuracy
from benchmarks.gold import Row
from benchmarks.running import score_batch
from paralign import ParalignError
from paralign._align.guided.band import follow
from paralign._align.guided.scoring import score
from paralign._align.guided.stretches import confidence_features, label_edges
from paralign._features.named import Features
from paralign._scoring.files import Weights, load_weights
from paralign._scoring.models import Linear
from training.guided import variations
from training.guided.gates import fit_mentioned, fit_related
from training.guided.links import Pool, first_weights, fit_links, widened
from training.guided.pools import ENOUGH, brief_pools, pools_of
from training.guided.variations import Example
from training.openings import cross_fit
from training.optimise import fit_logistic, joined
from training.recipe import GoldSet, Options, Recipe, Sets, fold_of

_FIRST_STEPS, _FIRST_RATE = 900, 0.02  # With half of the documents,
_STEPS, _RATE = 2000, 0.014  # and then with all.
_EMBEDDING_STEPS, _EMBEDDING_RATE = 350, 0.004
_MOST_ENCODED = 1500  # Sentences of each set.
_CONFIDENCE_PENALTY = 0.03
_MOST_LONE_TEXTS = 45  # From a set that has no guides.


def fit(sets: Sets, options: Options) -> Weights:
    if options.embeddings:
        return _fit_with_embeddings(sets, options)
    early, late = _halves(sets, options)
    unseen = [examples for examples in late if examples[0].pieces]
    if not (early and unseen):
        raise ParalignError("The guided aligner needs a set of more documents, with several parts each.")
    first, second = (_pools(half, options) for half in (early, late))
    gates = {
        "related": fit_related(first + second, early + late, options),
        "mentioned": fit_mentioned(first + second),
    }

    weights = fit_links(
        first_weights(first[0][0][0].evidence), first, options.scaled(_FIRST_STEPS), _FIRST_RATE
    )
    confidence = _calibrate(replace(weights, networks=weights.networks | gates), unseen)
    weights = fit_links(weights, first + second, options.scaled(_STEPS), _RATE)
    return Weights(weights.linear | {"confidence": confidence}, weights.networks | gates)


def _fit_with_embeddings(sets: Sets, options: Options) -> Weights:
    """Encoding is slow, so this sees a few documents of each set, and takes small steps."""
    sets = {name: replace(gold, rows=_first_few(gold.rows)) for name, gold in sets.items()}
    examples = [[*chain(*one)] for one in _documents(sets, options)]
    pools = _pools(examples, options)
    gates = {"related": fit_related(pools, examples, options), "mentioned": fit_mentioned(pools)}
    words = load_weights("guided.words")
    gates["related by words"] = words.networks["related"]
    start = widened(words, pools[0][0][0].evidence)
    weights = fit_links(start, pools, options.scaled(_EMBEDDING_STEPS), _EMBEDDING_RATE)
    return Weights(words.linear | weights.linear, weights.networks | gates)


def _pools(sets: list[list[Example]], options: Options) -> list[Pool]:
    return [*(pool for examples in sets for pool in pools_of(examples, options)), *brief_pools(sets, options)]


def _first_few(rows: list[Row]) -> list[Row]:
    sizes = np.cumsum([sum(len(part["sentences"]) for part in row["parts"]) for row in rows])
    return rows[: max(2, np.searchsorted(sizes, _MOST_ENCODED))]


def _halves(sets: Sets, options: Options) -> list[list[list[Example]]]:
    """The examples of each set in each half. They are the folds of two, unless the fit sees only one."""
    halves: list[list[list[Example]]] = [[], []]
    for gold, documents in zip(sets.values(), _documents(sets, options), strict=True):
        folds = [fold_of(row, place, 2) for place, row in enumerate(gold.rows[: len(documents)])]
        folds = folds if len(set(folds)) > 1 else [(place + 1) % 2 for place in range(len(folds))]
        for fold in set(folds):
            halves[1 - fold].append([*chain(*compress(documents, np.equal(folds, fold)))])
    return halves


def _documents(sets: Sets, options: Options) -> list[list[list[Example]]]:
    """The examples of each document of each set, with opening words scored by weights that never saw it."""
    unseen = cross_fit(sets)
    return [
        [
            variations.examples_of(row, options.embeddings, unseen(name, row.get("id")))
            for row in gold.rows[: None if gold.rows[0]["parts"][1:] else _MOST_LONE_TEXTS]
        ]
        for name, gold in sets.items()
    ]


def _calibrate(weights: Weights, sets: list[list[Example]]) -> Linear:
    """A logistic fit of each segment's share of right sentences."""
    rows = []
    for examples in (each[:ENOUGH] for each in sets):
        weight = np.sqrt(len(examples) / ENOUGH) / sum(len(example.labels) for example in examples)
        for example in examples:
            walk = follow(example.guide, example.body, partial(score, weights), "auto")
            edges = label_edges(walk.labels)
            features = Features.of(confidence_features(walk, edges, walk.labels[edges[:-1]]))
            right = np.add.reduceat(walk.labels == example.labels, edges[:-1], dtype=int)
            rows.append((features, right / np.diff(edges), weight * np.diff(edges)))
    features, shares, counts = zip(*rows, strict=True)
    return fit_logistic(joined(features), np.concatenate(shares), np.concatenate(counts), _CONFIDENCE_PENALTY)


def score_alignments(gold: GoldSet, options: Options) -> dict[str, float]:
    if len(gold.rows[0]["parts"]) < 2:
        return {}
    return accuracy(score_batch("align", gold.rows, *["--embeddings"] * options.embeddings))


RECIPE = Recipe(
    {
        "align": (
            "barnes",
            "gospels",
            "henry",
            "mavils",
            "onestop",
            "qmsum",
            "vcsum",
            "syntax",
            "optech",
            "tc39",
            "ami_topics",
            "icsi_topics",
            "mavils_more",
        ),
        "segment": ("choi", "clinical", "wiki"),
    },
    fit,
    score_alignments,
    needs=("openings",),
)
