"""The models of ``pairs --order same``: one for the first pass, and one for the passes that learn from it."""

from random import Random

from benchmarks.gold import Row
from benchmarks.groups import METRICS, MODELS
from benchmarks.running import score_batch
from paralign import ParalignError
from paralign._encoders import choose_encoder
from paralign._pairs.ordered.evidence import Evidence, Texts
from paralign._pairs.ordered.passes import BOLD, first_pass
from paralign._scoring.files import Weights
from training.groups.crf import example, fit_models
from training.groups.problems import Problem, problem_of, variations
from training.recipe import GoldSet, Options, Recipe, Sets

_STEPS = {"first": 120, "later": 400}
_EMBEDDINGS = {"words": False, "embeddings": True, "labse": "LaBSE"}


def fit(sets: Sets, options: Options) -> Weights:
    rows = [row for gold in sets.values() for row in gold.rows]
    if not all("beads" in row for row in rows):
        raise ParalignError('Groups are learned from sets whose documents have "beads".')
    rng = Random(0)
    problems = [each for row in rows for each in variations(_problem(row, options), rng)]
    texts = [Texts(problem.a, problem.b) for problem in problems]
    first = _fit_stage("first", problems, [each.first_evidence() for each in texts], options)
    passes = (first_pass(each, first, BOLD) for each in texts)
    later = [
        each.evidence_after(seen, found.reading) for each, (seen, found) in zip(texts, passes, strict=True)
    ]
    return Weights(first.linear | _fit_stage("later", problems, later, options).linear)


def _problem(row: Row, options: Options) -> Problem:
    langs = row.get("langs") or [row["lang"]] * 2
    return problem_of(row, langs, choose_encoder(_EMBEDDINGS[options.variant], langs))


def _fit_stage(stage: str, problems: list[Problem], evidence: list[Evidence], options: Options) -> Weights:
    fitted = fit_models(list(map(example, problems, evidence)), options.scaled(_STEPS[stage], least=40))
    return Weights(
        {
            f"{kind} {stage} {name}": model
            for kind, models in fitted.items()
            for name, model in models._asdict().items()
        }
    )


def score(gold: GoldSet, options: Options) -> dict[str, float]:
    run = score_batch("pairs", gold.rows, "--order", "same", *MODELS[options.variant])
    return {metric: run[metric] for metric in METRICS}


RECIPE = Recipe({"bitext": ("textberg", "mac"), "pairs": ("ablit",)}, fit, score, variants=tuple(_EMBEDDINGS))
