"""The models of ``pairs --order same``: one for the first pass, and one for the passes that learn from it."""

from random import Random

from benchmarks.running import score_batch
from paralign._encoders import choose_encoder
from paralign._pairs.ordered.anchors import search_band
from paralign._pairs.ordered.evidence import Texts
from paralign._pairs.ordered.lattice import read_band
from paralign._scoring.files import Weights
from training.groups.crf import Models, example, fit_models
from training.groups.problems import Problem, problem_of, variations
from training.recipe import GoldSet, Options, Recipe, Sets

_STEPS = 300


def fit_problems(wholes: list[Problem], steps: int) -> Weights:
    rng = Random(0)
    problems = [problem for whole in wholes for problem in variations(whole, rng)]
    texts = [Texts(problem.a, problem.b) for problem in problems]
    evidence = [each.first_evidence() for each in texts]
    weights = Weights()
    for stage in "first", "later":
        models = fit_models(list(map(example, problems, evidence)), steps)
        weights.linear.update(
            {f"{stage} {name}": model for name, model in zip(Models._fields, models, strict=True)}
        )
        if stage == "first":
            readings = [read_band(each, search_band(each, None), weights)[2] for each in evidence]
            evidence = list(map(Texts.evidence_after, texts, evidence, readings))
    return weights


def fit(sets: Sets, options: Options) -> Weights:
    rows = [row for gold in sets.values() for row in gold.rows]
    wholes = [problem_of(row, choose_encoder(options.embeddings, row["langs"])) for row in rows]
    return fit_problems(wholes, options.scaled(_STEPS))


def score(gold: GoldSet, options: Options) -> dict[str, float]:
    run = score_batch("pairs", gold.rows, "--order", "same", *["--embeddings"] * options.embeddings)
    return {metric: run[metric] for metric in ("strict_f1", "lax_f1")}


RECIPE = Recipe({"bitext": ("textberg", "mac"), "pairs": ("ablit",)}, fit, score)
