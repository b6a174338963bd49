"""A descent on the loss of the true segmentations, for each of the segmenter's passes."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from paralign._arrays import Floats
from paralign._scoring.files import Weights, load_weights
from paralign._scoring.models import Linear
from paralign._segment.model import Potentials, Scorer, scorer_inputs
from paralign._segment.search import first_estimate
from paralign._segment.text_features import Estimate
from training.optimise import (
    descend,
    joined,
    minimise,
    new_linear,
    parameters,
    squares,
    with_gradient,
)
from training.recipe import Options, Sets
from training.segment.adapting import restrained, widened, with_embeddings
from training.segment.examples import Example, training_examples

CONTEXT_UNITS, START_UNITS = 10, 24
STEPS = {"first": 1400, "inferred": 700, "given": 700}
BATCH, RATE, DROPOUT = 12, 0.015, 0.1
SIMILAR = 6  # A batch is scored in groups of this many texts, by size, so that little of it is padding.
RIDGE = 0.003
ADAPTING_STEPS, ADAPTING_RATE = 250, 0.012  # For embeddings, which see few texts.
FAINT = -2  # A weight of cohesion, before the softplus.


def forced(example: Example, random: np.random.Generator) -> Example:
    """A text of one segment, cut at random: if a count is forced on it, no place is better than another."""
    size = len(example.evidence)
    if len(example.edges) > 2 or size < 8:
        return example
    cuts = random.choice(np.arange(2, size - 1), random.integers(1, 4), replace=False)
    return replace(example, edges=np.sort([0, *cuts, size]), share=2 * example.share)


def fit_mean_length(examples: list[Example]) -> Linear:
    """Ridge regression of the log mean segment length on the profile."""
    profiles = joined([each.evidence.profile for each in examples])
    shares, logs = torch.tensor([(each.share, np.log(each.mean_length)) for each in examples]).T

    def loss(model: Linear) -> Tensor:
        errors = (model(profiles, torch) - logs).square()
        return errors @ shares / shares.sum() + RIDGE * squares(model.weights)

    return minimise(new_linear(profiles), loss)


def new_scorer(example: Example) -> Scorer:
    """Small random hidden units, faint cohesion, and a prior that favours the expected length."""
    text, starts, lengths = scorer_inputs(example.evidence, Estimate(1))
    scorer = Scorer(
        new_linear(text, CONTEXT_UNITS, spread=0.15),
        new_linear(starts, START_UNITS, spread=0.04),
        np.zeros((CONTEXT_UNITS, START_UNITS)),
        np.zeros((1 + CONTEXT_UNITS, START_UNITS)),
        *(
            new_linear(each, 1 + CONTEXT_UNITS)
            for each in (example.spans.cohesion, lengths, lengths, lengths)
        ),
    )
    scorer.outputs[0], scorer.cohesion.weights[:, 0] = np.resize([0.2, -0.2], START_UNITS), FAINT
    scorer.length.weights[np.isin(lengths.names, ("log ratio", "squared log ratio", "segment")), 0] = -1
    return scorer


def penalty(scorer: Scorer) -> Tensor:
    """On squared weights: light where all texts share them, and heavier where they follow the context."""
    ends = torch.vstack(parameters((scorer.first_length, scorer.last_length)))
    spans = torch.vstack(parameters((scorer.cohesion, scorer.length)))
    return (
        0.075 * squares((scorer.starts.weights, scorer.outputs))
        + 0.05 * squares((scorer.shifts, scorer.outputs[1:]))
        + 0.005 * squares((scorer.text.weights, ends))
        + 0.01 * squares(ends[:, 1:])
        + 0.0015 * squares(spans[:, 1:])
    )


def padded(arrays: list[Floats], axis: int = 0) -> Floats:
    """Stack arrays whose last axes differ in length."""
    shape = max(np.shape(array) for array in arrays)
    stack = np.zeros((*shape[:axis], len(arrays), *shape[axis:]), np.float32)
    rows = stack.swapaxes(0, axis)
    for row, array in enumerate(arrays):
        rows[row, *map(slice, np.shape(array))] = array
    return stack


def fit_pass(
    scorer: Scorer, examples: list[Example], estimates: list[Estimate], steps: int, *, adapting: bool
) -> Scorer:
    """Minimise the penalised loss per segment, with start features dropped at random.

    When ``adapting``, few weights may move, and the penalty is on their change.
    """
    inputs = [scorer_inputs(each.evidence, seen) for each, seen in zip(examples, estimates, strict=True)]
    roots = np.sqrt([len(each.edges) - 1 for each in examples])
    odds, random = np.array([each.share for each in examples]) / roots, np.random.default_rng(steps)

    def group_loss(live: Scorer, batch: list[int]) -> Tensor:
        text, starts, lengths = (
            replace(group[0], table=padded([each.table for each in group], axis=1))
            for group in zip(*(inputs[n] for n in batch), strict=True)
        )
        starts.table[:] *= np.float32(random.random((len(starts.names), SIMILAR, 1)) > DROPOUT) / (
            1 - DROPOUT
        )
        scores = live(text, starts, lengths, torch)
        rows = zip(batch, *(each.detach().numpy() for each in scores), strict=True)
        losses = ([each / roots[n] for each in examples[n].loss(Potentials(*row))] for n, *row in rows)
        values, *gradients = map(padded, zip(*losses, strict=True))
        return with_gradient(values.sum(), scores, gradients)

    def loss(live: Scorer) -> Tensor:
        batch = random.choice(len(examples), BATCH, p=odds / odds.sum())
        groups = np.reshape(sorted(batch, key=lambda n: len(examples[n].evidence)), (-1, SIMILAR))
        live, cost = restrained(live, scorer) if adapting else (live, penalty(live))
        return cost + sum(group_loss(live, group) for group in groups) * odds.sum() / BATCH

    return descend(scorer, loss, steps, ADAPTING_RATE if adapting else RATE)


def fit(sets: Sets, options: Options) -> Weights:
    """The first pass, and then the second, given what the first one finds.

    With embeddings, each pass starts from its weights for words, and keeps most of them.
    """
    random, scorers = np.random.default_rng(0), {}
    examples = list(training_examples(sets, options, random))
    uncounted = [each if each.teaches_count else replace(each, share=0) for each in examples]
    if options.embeddings:
        words = load_weights("segment.words")
        mean_length = widened(words.linear["mean_length"], examples[0].evidence.profile)
    else:
        mean_length = fit_mean_length(uncounted)
    scorer = new_scorer(examples[0])

    def fit_stage(stage: str, examples: list[Example], estimates: list[Estimate]) -> Scorer:
        steps = options.scaled(ADAPTING_STEPS if options.embeddings else STEPS[stage])
        start = with_embeddings(Scorer.of(words, stage), examples[0]) if options.embeddings else scorer
        scorers[stage] = fit_pass(start, examples, estimates, steps, adapting=options.embeddings)
        return scorers[stage]

    guesses = [first_estimate(each.evidence, mean_length) for each in examples]
    scorer = fit_stage("first", uncounted, guesses)
    seen = [
        Estimate.of(each.boundaries(scorer(*scorer_inputs(each.evidence, guess))))
        for each, guess in zip(examples, guesses, strict=True)
    ]
    scorer = fit_stage("inferred", uncounted, seen)
    examples = [forced(each, random) for each in examples]
    told = [one._replace(mean_length=each.mean_length) for one, each in zip(seen, examples, strict=True)]
    fit_stage("given", examples, told)
    weights = Weights({"mean_length": mean_length})
    for stage, scorer in scorers.items():
        for name, part in vars(scorer).items():
            (weights.linear if isinstance(part, Linear) else weights.matrices)[f"{stage}.{name}"] = part
    return weights
