"""The weights that cut and link parts with no guide. Each model takes the output of those before it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from math import comb

import numpy as np
import torch
from msgspec.structs import asdict
from numpy.typing import ArrayLike

from benchmarks.running import score_batch
from benchmarks.unguided import by_sentence, figures, shares_right
from paralign import ParalignError
from paralign._align.exact import Job
from paralign._align.pins import BodyPins
from paralign._align.settings import Settings
from paralign._align.unguided.chances import comparisons
from paralign._align.unguided.confidence import confidence_features
from paralign._align.unguided.cuts import Cuts, joint_cuts, role_of, second_features
from paralign._align.unguided.features import LONGEST, length_features
from paralign._align.unguided.runs import Runs
from paralign._features.named import Feature, Features
from paralign._scoring.files import Weights, load_weights
from paralign._scoring.models import Linear
from paralign._search.semi_markov import Posterior
from training.cuts.examples import Example, examples_of
from training.optimise import fit_logistic, joined, minimise, new_linear, squares, with_gradient
from training.prose import SETS
from training.recipe import GoldSet, Options, Recipe, Sets

_PENALTY, _STEPS = 0.25, 60
_RELATED_PENALTY, _LINKS_PENALTY = 0.02, 0.01  # Where a document, or all its true links, count for one.


def fit(sets: Sets, options: Options) -> Weights:
    return fit_examples(list(examples_of(sets, options)), options)


def fit_examples(examples: list[Example], options: Options) -> Weights:
    """Retellings and commentaries are fitted apart. A kind that the sets lack keeps the weights in force."""
    if not any(one.related for one in examples):
        raise ParalignError("Cuts are learned from retellings, or from a given part that others expand on.")
    weights = Weights(dict(load_weights(f"cuts.{options.variant}").linear))
    for role in "retelling", "subject":
        kind = [one for one in examples if role_of(one.parts, 0) == role]
        if related := [one for one in kind if one.related]:
            weights.linear.update(_fit_stage("first", related, [one.own for one in related]))
            pooled = [second_features(weights, one.parts, one.own) for one in related]
            weights.linear.update(_fit_stage("second", related, pooled))
            found = [(one, [cuts.found for cuts in joint_cuts(weights, one.parts, one.own)]) for one in kind]
            weights.linear.update(_fit_links(found) if role == "retelling" else {})
            weights.linear[f"{role} confidence"] = _calibrate(weights, found)
    return weights


def _fit_stage(stage: str, examples: list[Example], features: list[list[list[Feature]]]) -> dict[str, Linear]:
    by_role, models = defaultdict(list), {}
    for one, own in zip(examples, features, strict=True):
        for part, edges in enumerate(one.edges):
            if np.diff(edges).max() <= LONGEST:
                by_role[role_of(one.parts, part)].append((Features.of(own[part]), edges, one.share))
    for role, parts in by_role.items():
        fitted = _fit_cuts(*zip(*parts, strict=True))
        models[f"{role}, {stage} starts"], models[f"{role}, {stage} lengths"] = fitted
    return models


def _fit_cuts(
    features: Sequence[Features], edges: Sequence[np.ndarray], shares: Sequence[float]
) -> tuple[Linear, Linear]:
    """Minimise the negative log probability of the true edges. Centred features converge far sooner."""
    table, by_length = joined(features), Features.of(length_features(LONGEST))
    means = table.table.mean(axis=1)
    centred = replace(table, table=table.table - means[:, None])
    offsets = np.cumsum([0, *(own[-1] for own in edges)])
    true_starts, true_lengths = np.zeros(offsets[-1]), np.zeros(LONGEST)
    for offset, own, share in zip(offsets, edges, shares, strict=False):
        true_starts[offset + own[1:-1]] = share
        np.add.at(true_lengths, np.diff(own) - 1, share)

    def loss(models: tuple[Linear, Linear]) -> torch.Tensor:
        scores = models[0](centred, torch), models[1](by_length, torch)
        starts, lengths = (each.detach().numpy() for each in scores)
        value, gradients = -starts @ true_starts - lengths @ true_lengths, [-true_starts, -true_lengths]
        for (first, end), share in zip(pairwise(offsets), shares, strict=True):
            found = Cuts(starts[first:end], lengths[: end - first]).found
            value += share * found.log_normaliser
            gradients[0][first + 1 : end] += share * found.starts[1:]
            gradients[1][: end - first] += share * found.spans.sum(axis=0)
        return with_gradient(value, scores, gradients) + _PENALTY * squares(models)

    starts, lengths = minimise((new_linear(centred), new_linear(by_length)), loss, _STEPS)
    return replace(starts, bias=starts.bias - means @ starts.weights), lengths


def _fit_links(found: list[tuple[Example, list[Posterior]]]) -> dict[str, Linear]:
    """Whether two parts are related; and if so, the share of two runs' pairs of sentences that are linked."""
    wholes, pairs_of_runs = [], []
    for one, posteriors in found:
        runs, names = [Runs.of(each) for each in posteriors], np.unique(np.concatenate(one.topics))
        held = [
            own.members @ (topics[:, None] == names) for own, topics in zip(runs, one.topics, strict=True)
        ]
        links = sum(a.sum(axis=0) @ b.sum(axis=0) for a, b in combinations(held, 2))
        for a, b, pairs in comparisons(one.parts, runs):
            related = np.isin(one.topics[a], one.topics[b]).any()
            wholes.append((Features.of(pairs.whole_features()), related, 1 / comb(len(runs), 2)))
            if related:
                sizes = runs[a].sizes[pairs.rows] * runs[b].sizes[pairs.columns]
                shares = (held[a][pairs.rows] * held[b][pairs.columns]).sum(axis=1) / sizes
                pairs_of_runs.append((Features.of(pairs.features()), shares, one.share * sizes / links))
    return {"related": _logistic(wholes, _RELATED_PENALTY), "links": _logistic(pairs_of_runs, _LINKS_PENALTY)}


def _logistic(examples: Sequence[tuple[Features, ArrayLike, ArrayLike]], penalty: float) -> Linear:
    features, truths, weights = zip(*examples, strict=True)
    return fit_logistic(joined(features), np.hstack(truths), np.hstack(weights), penalty)


def _calibrate(weights: Weights, found: list[tuple[Example, list[Posterior]]]) -> Linear:
    features, shares, sizes = [], [], []
    for one, posteriors in found:
        pins = [BodyPins() for _ in posteriors]
        job = Job(one.parts.documents, one.parts.lexicon, one.parts.passages, Settings(), pins)
        segments, _ = job.link(weights, one.parts, posteriors)
        features.append(Features.of(confidence_features(segments, posteriors)))
        topics = by_sentence([[asdict(segment) for segment in part] for part in segments])
        for part, right in zip(segments, shares_right(topics, one.topics), strict=True):
            shares += [right[segment.start : segment.end].mean() for segment in part]
            sizes += [one.share * (segment.end - segment.start) for segment in part]
    return fit_logistic(joined(features), shares, sizes, penalty=10)


def score(gold: GoldSet, options: Options) -> dict[str, float]:
    if len(gold.rows[0]["parts"]) < 2:
        return {}
    return figures(
        gold.rows, score_batch("align", gold.rows, *["--embeddings"] * options.embeddings, free=True)
    )


RECIPE = Recipe(SETS, fit, score, needs=("segment", "prose"))
