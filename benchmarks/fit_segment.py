"""Fit the segmenter's weights by conditional likelihood: ``python -m benchmarks.fit_segment DATA``.

With ``--leave-out`` nothing is written. The named set is scored by weights that saw none of it, or each half
of all documents by weights that saw only the other half.
"""

import argparse
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import minimize

from benchmarks.segment_examples import Text, abridged, excerpt, load_texts, medleys, recounted
from benchmarks.tables import print_table
from paralign._arrays import Floats, Ints
from paralign._metrics.segments import boundary_f1, window_errors
from paralign._readers.api import read
from paralign._segmentation import model
from paralign._segmentation.cohesion import cohesion_tables
from paralign._segmentation.evidence import Evidence, gather_evidence
from paralign._segmentation.posterior import posterior
from paralign._segmentation.search import first_look, search, second_outlook
from paralign._similarity.embeddings import choose_encoder
from paralign._text.lexicon import build_lexicon

# Each set's share of the loss, the most texts taken from it, and the most sentences taken from a text.
SETS = {
    "choi": (1.3, 184, 400),
    "clinical": (1.5, 115, 400),
    "wiki": (1.2, 159, 300),
    "barnes": (0.4, 40, 250),
    "henry": (0.4, 40, 300),
    "qmsum": (0.5, 24, 500),
    "vcsum": (0.4, 21, 450),
    "mavils": (0.1, 3, 500),
}
MOST_EMBEDDED = 70  # Encoding is slow, so the model with embeddings sees fewer texts of each set.
MADE_SHARE = 0.5
# The penalties on squared coefficients: that of the constant in the context, and those of its traits.
PENALTIES = {
    "cohesion": (0.01, 0.03),
    "signs": (0.03, 0.3),
    "lengths": (0.001, 0.01),
    "first": (0.01, 0.1),
    "last": (0.01, 0.1),
}
SCALE_PENALTY = 0.003
SOLVER = {"maxcor": 30, "ftol": 1e-4}
END_SHAPES = ["log", "log squared"]


@dataclass(frozen=True)
class Example:
    """A text's evidence and true edges, with its share of the loss."""

    evidence: Evidence
    edges: Ints
    share: float

    @property
    def scale(self) -> float:
        return len(self.evidence) / (len(self.edges) - 1)


def measured(texts: list[Text], share: float, embedded: bool) -> list[Example]:
    """Examples that divide a share among them, evenly on the scale of the square root of their counts."""
    total = sum(np.sqrt(text.count) for text in texts)
    examples = []
    for text in texts:
        document = read(text.sentences, lang=text.lang)
        encoder = choose_encoder(embedded, [text.lang])
        vectors = encoder.encode(text.sentences) if encoder else None
        evidence = gather_evidence(build_lexicon([document]), 0, document, vectors)
        examples.append(Example(evidence, np.array(text.edges), share * np.sqrt(text.count) / total))
    return examples


def training_examples(sets: dict[str, list[Text]], embedded: bool) -> list[Example]:
    """Excerpts of the sets, and texts made from them so that no count or length is a safe bet."""
    random = np.random.default_rng(0)
    examples = []
    for name, texts in sets.items():
        share, most_texts, most_sentences = SETS[name]
        examples += measured(
            [excerpt(t, most_sentences, random) for t in texts[:most_texts]], share, embedded
        )
    if "choi" in sets:
        examples += measured(recounted(sets["choi"], 80, random), MADE_SHARE, embedded)
    talks = [text for name in ("qmsum", "vcsum", "mavils") for text in sets.get(name, [])]
    examples += measured(
        [excerpt(abridged(talk, random), 200, random) for talk in talks], MADE_SHARE, embedded
    )
    sectioned = sets.get("clinical", []) + sets.get("wiki", [])
    return examples + measured(medleys(sectioned, 50, random), MADE_SHARE, embedded)


def fit_scale(examples: list[Example]) -> dict[str, float]:
    """Ridge regression of the log mean segment length on the profile."""
    names = list(examples[0].evidence.profile)
    profiles = np.array([list(example.evidence.profile.values()) for example in examples])
    targets = np.log([example.scale for example in examples])
    shares = np.array([example.share for example in examples])
    weighted = profiles.T * shares / shares.sum()
    ridge = np.diag([0 if name == "constant" else SCALE_PENALTY for name in names])
    solution = np.linalg.solve(weighted @ profiles + ridge, weighted @ targets)
    return dict(zip(names, solution.round(4).tolist(), strict=True))


class Problem:
    """One example as arrays. Weights and feature totals are vectors in the order of ``names``."""

    def __init__(self, example: Example, outlook: model.Outlook) -> None:
        size, edges = len(example.evidence), example.edges
        self.count, self.cells = len(edges) - 1, np.arange(size + 1)
        self.share = example.share / self.count
        self.traits = model.context(example.evidence, outlook)
        self.is_span = np.tri(size, dtype=bool)
        tables = cohesion_tables(example.evidence.views, self.cells, size)
        cohesion = {name: table[self.is_span] for name, table in tables}
        shapes = model.length_shapes(size, outlook.scale)
        ends = {name: shapes[name] for name in END_SHAPES}
        groups = dict(zip(PENALTIES, (cohesion, example.evidence.signs, shapes, ends, ends), strict=True))
        self.names = [(group, name) for group, features in groups.items() for name in features]
        self.features = [np.array(list(features.values()), np.float32) for features in groups.values()]
        self.gold = self.totals_of(edges)

    def totals(self, spans: Floats, starts: Floats) -> Floats:
        """Each feature's sum, given how much of each span and start a segmentation has."""
        amounts = (
            spans[self.is_span],
            np.append(0, starts[1:]),
            spans.sum(axis=0),
            spans.diagonal(),
            spans[-1],
        )
        return np.concatenate([rows @ amount for rows, amount in zip(self.features, amounts, strict=True)])

    def totals_of(self, edges: Ints) -> Floats:
        spans = np.zeros(self.is_span.shape, np.float32)
        spans[edges[1:] - 1, np.diff(edges) - 1] = 1
        return self.totals(spans, np.bincount(edges[:-1], minlength=len(spans)))

    def loss(self, coefficients: Floats) -> tuple[float, Floats]:
        """The negative log probability of the true segmentation, and its gradient."""
        weights = coefficients @ self.traits
        by_group = np.split(weights.astype(np.float32), np.cumsum([len(rows) for rows in self.features[:-1]]))
        cohesion, starts, *priors = (each @ rows for each, rows in zip(by_group, self.features, strict=True))
        scores = np.zeros(self.is_span.shape, np.float32)
        scores[self.is_span] = cohesion
        model.add_priors(starts.astype(float), np.array(priors, float), self.cells, scores)
        found = posterior(scores)
        excess = self.totals(found.spans, found.starts) - self.gold
        loss = found.log_normaliser - weights @ self.gold
        return self.share * loss, self.share * np.outer(excess, self.traits)

    def spread(self, random: np.random.Generator, draws: int = 6) -> Floats:
        """How the totals vary among random segmentations: rows whose Gram matrix resembles the Hessian."""
        size = len(self.is_span)
        cuts = np.clip(self.count - 1 + random.integers(-1, 2, draws), 0, size - 1)
        totals = np.array(
            [self.totals_of(np.r_[0, np.sort(random.choice(size - 1, n, False)) + 1, size]) for n in cuts]
        )
        return np.kron(totals - totals.mean(axis=0), self.traits) * np.sqrt(self.share / (2 * draws))


def fit(examples: list[Example], outlooks: list[model.Outlook], start: model.Weights | None) -> model.Weights:
    """L-BFGS on the penalised loss, which is convex, in coordinates in which it is nearly round."""
    problems = list(map(Problem, examples, outlooks))
    names, width = problems[0].names, len(problems[0].traits)
    penalties = np.array([np.repeat(PENALTIES[group], (1, width - 1)) for group, _ in names])
    random = np.random.default_rng(0)
    spread = np.concatenate([problem.spread(random) for problem in problems])
    steps = np.linalg.inv(np.linalg.cholesky(spread.T @ spread + np.diag(penalties.ravel()))).T
    origin = np.array([getattr(start, group)[name] if start else np.zeros(width) for group, name in names])

    def objective(point: Floats) -> tuple[float, Floats]:
        coefficients = origin + (steps @ point).reshape(origin.shape)
        losses, gradients = zip(*(problem.loss(coefficients) for problem in problems), strict=True)
        gradient = sum(gradients) + penalties * coefficients
        return sum(losses) + (penalties * coefficients**2).sum() / 2, steps.T @ gradient.ravel()

    best = minimize(objective, np.zeros(origin.size), jac=True, method="L-BFGS-B", options=SOLVER)
    groups = {group: {} for group in PENALTIES}
    for (group, name), row in zip(names, origin + (steps @ best.x).reshape(origin.shape), strict=True):
        groups[group][name] = row.round(3).tolist()
    return model.Weights(**groups)


def fit_model(examples: list[Example]) -> model.Model:
    """The weights for the first look, then those for the second, given what the first one shows."""
    scale = fit_scale(examples)
    first = fit(examples, [model.first_outlook(example.evidence, scale) for example in examples], None)
    seen = [second_outlook(first_look(example.evidence, scale, first)) for example in examples]
    inferred = fit(examples, seen, first)
    told = [outlook._replace(scale=example.scale) for outlook, example in zip(seen, examples, strict=True)]
    return model.Model(scale, first, inferred, fit(examples, told, inferred))


def scores(examples: list[Example], fitted: model.Model) -> Floats:
    """Mean Pk and boundary F1 with the count given, then inferred."""
    rows = []
    for example, counted in product(examples, (True, False)):
        gold = example.edges[1:].tolist()
        found = search(example.evidence, len(gold) if counted else None, model=fitted).edges[1:].tolist()
        rows.append((window_errors(gold, found)[0], boundary_f1(gold, found)))
    return np.reshape(rows, (-1, 4)).mean(axis=0)


def check(sets: dict[str, list[Text]], embedded: bool, leave_out: str) -> None:
    """Print the accuracy on documents, or on a whole set, that the weights were not fitted to."""
    tests = {
        name: measured(texts, 1, embedded) for name, texts in sets.items() if leave_out in (name, "documents")
    }
    columns = ("Pk, given", "F1, given", "Pk, inferred", "F1, inferred")

    def fitted_to(some: dict[str, list[Text]]) -> model.Model:
        return fit_model(training_examples(some, embedded))

    if leave_out == "documents":
        even, odd = (fitted_to({name: texts[half::2] for name, texts in sets.items()}) for half in (0, 1))
        figures = {
            name: (scores(test[1::2], even) + scores(test[::2], odd)) / 2 for name, test in tests.items()
        }
    else:
        others = fitted_to({name: texts for name, texts in sets.items() if name != leave_out})
        figures = {leave_out: scores(tests[leave_out], others)}
    rows = ({"Set": name, **dict(zip(columns, row, strict=True))} for name, row in figures.items())
    print_table(f"Segmentation, fitted without the {leave_out} that it is scored on", rows)


def write(fitted: model.Model, path: Path) -> None:
    """Save a model with one line for each feature."""
    text = msgspec.json.format(msgspec.json.encode(fitted), indent=1).decode()
    compact = text.replace(",\n    ", ", ").replace("[\n    ", "[").replace("\n   ]", "]")
    path.write_text(compact + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit_segment", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--embeddings", action="store_true", help="the model that uses embeddings")
    parser.add_argument("--leave-out", choices=["documents", *SETS])
    arguments = parser.parse_args()
    sets = {
        name: load_texts(arguments.data, name)[: MOST_EMBEDDED if arguments.embeddings else None]
        for name in SETS
    }
    if arguments.leave_out:
        check(sets, arguments.embeddings, arguments.leave_out)
    else:
        write(
            fit_model(training_examples(sets, arguments.embeddings)), model.model_path(arguments.embeddings)
        )


if __name__ == "__main__":
    main()
