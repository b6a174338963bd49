"""Fit the weights of the guided aligner, and write them into the package.

    python -m benchmarks.fit_align DATA [--embeddings]

The shipped layer is fitted to all documents. Two more are fitted to half of them each: the printed figures,
and the calibration of confidences, come from each of those on the half that it did not see.
"""

import argparse
import json
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.align_examples import Example, load_examples, translated, unrelated, vary, with_digressions
from benchmarks.align_gradients import Lesson, fit_layer
from benchmarks.gold import gold_sets
from benchmarks.tables import print_table
from paralign._alignment.guided.evidence import gather_evidence
from paralign._alignment.guided.scoring import Gate, Layer, Weights, weights_path
from paralign._alignment.guided.stretches import label_edges, traits
from paralign._alignment.guided.trellis import UNLINKED
from paralign._alignment.guided.walk import walk_whole
from paralign._metrics.segments import window_errors

Sets = dict[str, list[Example]]

FOLDS = 2
_VARIATIONS = 5  # For each document, up to _ENOUGH documents of a set.
_ENOUGH = 50  # A set with this many documents has its full say.
_VARIED_SAY = 0.35
_STRANGERS = 1000
_GATE_HIDDEN = 8
_RELATED_ODDS = 1.5  # Log odds, beforehand, that the texts that a user brings are related.


def load_sets(data: Path, embeddings: bool) -> Sets:
    """Every set of guides with bodies or of segmented texts."""
    paths = gold_sets(data, "align") | gold_sets(data, "segment")
    return {name: load_examples(path, embeddings=embeddings) for name, path in paths.items()}


def fit(sets: Sets, embeddings: bool) -> Weights:
    rng = np.random.default_rng(0)
    real = {name: examples for name, examples in sets.items() if examples[0].pieces}
    lessons = {name: _by_fold(examples) for name, examples in real.items()}
    varied = {name: _by_fold(_variations(examples, embeddings, rng)) for name, examples in sets.items()}
    positives = [one for folds in (*lessons.values(), *varied.values()) for fold in folds for one in fold]
    strangers = [_lesson(unrelated(list(sets.values()), rng)).evidence.overall for _ in range(_STRANGERS)]
    gate = _fit_gate(np.array([lesson.evidence.overall for lesson in positives]), np.array(strangers), rng)

    def layer_without(fold: int | None) -> Layer:
        sources = [(_without(lessons[name], fold), _say(real[name])) for name in real]
        sources += [(_without(varied[name], fold), _VARIED_SAY * _say(sets[name])) for name in sets]
        return fit_layer(sources, rng)

    unseen = [Weights(layer_without(fold), gate, np.zeros(0)) for fold in range(FOLDS)]
    return Weights(layer_without(None), gate, _calibrate(real, unseen))


def _variations(examples: list[Example], embeddings: bool, rng: np.random.Generator) -> list[Example]:
    """Dealt like the documents, so that the variations of a document fall into its fold."""
    count = max(_VARIATIONS * min(len(examples), _ENOUGH), len(examples))
    variations = []
    for n in range(count):
        fold = examples[n % FOLDS :: FOLDS]
        one, other = (fold[index] for index in rng.integers(len(fold), size=2))
        varied = vary(one, rng)
        if one.terms is not other.terms and rng.random() < 0.35:
            varied = with_digressions(varied, other, rng)
        variations.append(translated(varied, rng) if embeddings and rng.random() < 0.25 else varied)
    return variations


def _lesson(example: Example) -> Lesson:
    return Lesson(gather_evidence(example.guide, example.body), example.labels)


def _by_fold(examples: list[Example]) -> list[list[Lesson]]:
    return [[_lesson(one) for one in examples[fold::FOLDS] if one.pieces] for fold in range(FOLDS)]


def _without(folds: list[list[Lesson]], left_out: int | None) -> list[Lesson]:
    return [lesson for fold, lessons in enumerate(folds) if fold != left_out for lesson in lessons]


def _say(examples: list[Example]) -> float:
    """How often a set is drawn from. One with many pieces teaches more at a time, and is drawn less."""
    pieces = np.mean([len(example.stretches) for example in examples])
    return float(np.sqrt(min(1, len(examples) / _ENOUGH) * min(1, 6 / pieces) ** 1.5) + 0.05)


def _fit_gate(related: np.ndarray, strangers: np.ndarray, rng: np.random.Generator) -> Gate:
    measures = np.vstack([related, strangers])
    truth = np.repeat([1.0, 0.0], [len(related), len(strangers)])
    weight = np.where(truth, np.exp(_RELATED_ODDS) * len(strangers) / len(related), 1)
    measures = np.column_stack([measures, np.ones(len(measures))])

    def unpack(flat: np.ndarray) -> Gate:
        return Gate(flat[_GATE_HIDDEN:].reshape(_GATE_HIDDEN, -1), flat[:_GATE_HIDDEN])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        gate = unpack(flat)
        hidden = np.tanh(measures @ gate.measures.T)
        odds = hidden @ gate.head
        error = weight * (expit(odds) - truth)
        inner = (np.outer(error, gate.head) * (1 - hidden**2)).T @ measures
        value = weight @ (np.logaddexp(0, odds) - truth * odds) + 2 * flat @ flat
        return value, np.concatenate([error @ hidden, inner.ravel()]) + 4 * flat

    start = rng.normal(0, 0.3, _GATE_HIDDEN * (measures.shape[1] + 1))
    return unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 400}).x)


def _calibrate(sets: Sets, unseen: list[Weights]) -> np.ndarray:
    """A logistic fit of each segment's share of right sentences. Prints the held-out accuracy."""
    rows, table = [], []
    for name, examples in sets.items():
        accuracy, size = [], sum(len(example.labels) for example in examples)
        for n, example in enumerate(examples):
            walk = walk_whole(example.guide, example.body, unseen[n % FOLDS], "auto", 1.0)
            edges, right = label_edges(walk.labels), walk.labels == example.labels
            for start, end in pairwise(edges):
                weight = (end - start) / size * min(1, len(examples) / _ENOUGH)
                rows.append([right[start:end].mean(), weight, *traits(walk, start, end, walk.labels[start])])
            links = np.count_nonzero(np.array([walk.labels, example.labels]) != UNLINKED)
            ends = np.cumsum([len(passage) for passage, _ in example.stretches])
            pk, _ = window_errors(ends.tolist(), edges[1:].tolist())
            accuracy.append((2 * np.sum(right & (walk.labels != UNLINKED)) / max(1, links), pk))
        table.append({"set": name} | dict(zip(("link F1", "Pk"), np.mean(accuracy, axis=0), strict=True)))
    print_table("One layer, on documents that it was not fitted to", table)

    share, weight, measures = (array := np.array(rows))[:, 0], array[:, 1], array[:, 2:]

    def loss(coefficients: np.ndarray) -> float:
        odds = measures @ coefficients
        return weight @ (np.logaddexp(0, odds) - share * odds) + 1e-3 * coefficients @ coefficients

    return minimize(loss, np.zeros(measures.shape[1])).x


def save(weights: Weights, path: Path) -> None:
    """Write JSON with one row of a table on each line."""
    text = json.dumps(asdict(weights), default=lambda table: np.round(table.astype(float), 4).tolist())
    path.write_text(text.replace("], ", "],\n").replace("}, ", "},\n") + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--embeddings", action="store_true")
    arguments = parser.parse_args()
    fitted = fit(load_sets(arguments.data, arguments.embeddings), arguments.embeddings)
    save(fitted, weights_path(embeddings=arguments.embeddings))
