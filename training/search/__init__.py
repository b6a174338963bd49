"""Searching an archive: the networks that rank moments and choose their quotations, and ``--verify``."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import torch

from benchmarks.archive import SETS, accuracy, indexed, linked_claims
from benchmarks.gold import Row, read_rows
from paralign._archive.candidates import Candidates, Reader
from paralign._archive.database import connected
from paralign._archive.features import moment_features
from paralign._archive.filters import Filters, Scope
from paralign._archive.postings import Postings
from paralign._archive.ranking import SHORTLIST, candidates_of, opinion_features, ranked
from paralign._archive.store import SHIFT, Store
from paralign._scoring.files import Weights
from training.claims.examples import some_words
from training.claims.ranking import fit_ranking
from training.optimise import joined, log_loss, minimise, new_linear
from training.recipe import GoldSet, Options, Recipe, Sets

_UNITS, _STEPS = (48,), 800
_TERSE = 0.5  # The share of claims that are also asked for in a few words, as people type them.
_VERIFIED = 80  # Queries of each set. The relevance model is slow, and there are few weights to fit.


@dataclass(frozen=True)
class Case:
    """A query's candidates, and the places of its evidence."""

    candidates: Candidates
    evidence: set[int]


def cases_of(rows: list[Row], rng: np.random.Generator) -> Iterator[Case]:
    """The documents of a set make one archive, and its linked claims are the queries, in a random order."""
    queries = []
    for number, row in enumerate(rows):
        for text, evidence in linked_claims(row):
            terse = " ".join(some_words([text], rng.integers(2, 6), lang=row["lang"], rng=rng))
            queries += [(query, number, evidence) for query in [text, terse][: 1 + (rng.random() < _TERSE)]]
    with indexed(rows) as archive, connected(archive) as connection:
        store = Store(connection)
        numbers, sizes = {int(each.id): n for n, each in store.documents().items()}, store.sizes()
        for query, number, evidence in map(queries.__getitem__, rng.permutation(len(queries))):
            lang = store.document(numbers[number]).lang
            postings = Postings(store, query, lang, sizes[lang])
            if candidates := candidates_of(postings, Reader(store), Scope(store, Filters())):
                yield Case(candidates, {(numbers[number] << SHIFT) + n for n in evidence})


def fit_rankings(sets: Sets, options: Options) -> Weights:
    """A set weighs as the square root of its queries."""
    rng, features, weights = np.random.default_rng(0), [], []
    truths: dict[str, list[np.ndarray]] = {"moment": [], "quotation": []}
    for gold in sets.values():
        before = len(features)
        for case in cases_of(gold.rows, rng):
            own = moment_features(case.candidates)
            features.append(replace(own, table=own.table[:, None]))
            truths["moment"].append(
                np.array([[not case.evidence.isdisjoint(x) for x in case.candidates.moments]])
            )
            truths["quotation"].append(np.isin(case.candidates.places, list(case.evidence))[None])
        weights += [(len(features) - before) ** -0.5 for _ in features[before:]]
    steps = options.scaled(_STEPS)
    return Weights(
        networks={
            name: fit_ranking([features], truth, np.array(weights), _UNITS, steps, rng)
            for name, truth in truths.items()
        }
    )


def fit_reranking(sets: Sets, options: Options) -> Weights:
    """The loss asks for calibrated odds, and for a true moment first."""
    rng, features, truths = np.random.default_rng(0), [], []
    for gold in sets.values():
        for case in islice(cases_of(gold.rows, rng), options.scaled(_VERIFIED)):
            moments = list(islice(ranked(case.candidates), SHORTLIST))
            features.append(opinion_features(case.candidates.postings.query, moments))
            truths.append(torch.tensor([not case.evidence.isdisjoint(moment.places) for moment in moments]))
    table, sizes = joined(features), list(map(len, truths))

    def loss(model) -> torch.Tensor:
        log_odds = model(table, torch)
        queries = zip(log_odds.split(sizes), truths, strict=True)
        firsts = sum(odds.log_softmax(0)[true].logsumexp(0) for odds, true in queries if true.any())
        return log_loss(log_odds, torch.cat(truths)) - firsts + model.weights.square().sum()

    return Weights({"reranking": minimise(new_linear(table), loss)})


def fit(sets: Sets, options: Options) -> Weights:
    return (fit_rankings if options.variant == "words" else fit_reranking)(sets, options)


def score(gold: GoldSet, options: Options) -> dict[str, float]:
    """The archive holds the whole set, and the queries are those of the documents under test."""
    return accuracy(read_rows(gold.path), gold.rows, *["--verify"] * (options.variant == "english"))


RECIPE = Recipe({"claims": SETS}, fit, score, variants=("words", "english"), needs=("rarity", "claims"))
