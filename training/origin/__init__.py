"""Citing an archive: how much of a claim's match with its likeliest document is luck."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch

from benchmarks.archive import SETS, citing, indexed
from benchmarks.gold import Row, gold_sets, read_rows
from paralign import read
from paralign._archive.citing import Trial, likeliest
from paralign._archive.database import connected
from paralign._archive.origin import discount
from paralign._archive.store import Store
from paralign._claims.check import claims_against
from paralign._claims.selection import find_statements
from paralign._features.named import Features
from paralign._scoring.files import Weights
from paralign._text.document import Document
from training.claims.examples import Example, Labelled, shortened, terse_claims
from training.optimise import joined, log_loss, minimise, new_linear, squares
from training.recipe import GoldSet, Options, Recipe, Sets

# The documents in an archive, whether they are whole, and the reports that are checked against it.
_ARCHIVES = (4, False, 2), (16, False, 2), (4, True, 2), (30, True, 3)
_TRUE, _FALSE = 20, 8  # Claims in a report: its own, and those of each false kind.
# The probability that the document speaks of a claim. One from a sibling document is sometimes true here too.
_TARGETS = {"own": 1.0, "sibling": 0.1, "foreign": 0.0}
# Most of a real report is true. A claim that is tried in the wrong document of its own archive is not scored.
_WEIGHTS = {"own": 1.0, "sibling": 0.25, "foreign": 1.0}
_PENALTY = 0.01


class Case(NamedTuple):
    """Some claims in one document."""

    features: Features
    spoken_of: np.ndarray
    among: int
    kinds: list[str]


def cases_of(own: list[Example], others: list[Example], options: Options, rng) -> Iterator[Case]:
    for size, whole, reports in _ARCHIVES:
        order = [own[n] for n in rng.permutation(len(own))]
        size = min(size, len(own) * 3 // 4)
        held = [each if whole else _brief(each, others or own, rng) for each in order[:size]]
        true = [(claim.text, str(n)) for n, each in enumerate(held) for claim in _linked(each)]
        false = {
            kind: [(claim.text, kind) for each in donors for claim in _linked(_varied(each, whole, rng))]
            for kind, donors in {"sibling": order[size:], "foreign": others}.items()
        }
        with indexed(map(_row, held)) as archive, connected(archive) as connection:
            for _ in range(options.scaled(reports, 1)):
                asked = _some(true, _TRUE, rng) + [x for y in false.values() for x in _some(y, _FALSE, rng)]
                notes = read([text for text, _ in asked], lang=own[0].lang)
                for trial in likeliest(Store(connection), notes, find_statements(notes)):
                    yield from _tried(trial, notes, [origin for _, origin in asked])


def _tried(trial: Trial, notes: Document, origins: list[str]) -> list[Case]:
    cases = []

    def record(statements, verdicts, spoken_of):
        kinds = (origins[each.start] for each in statements)
        kinds = ["own" if x == trial.source.name else "other" if x.isdigit() else x for x in kinds]
        cases.append(
            Case(trial.features(statements, verdicts, spoken_of), spoken_of.copy(), trial.among, kinds)
        )
        return 0

    claims_against(notes, [*trial.leads], [trial.source], record, verify=False)
    return cases


def _brief(example: Example, donors: list[Example], rng) -> Example:
    """A short meeting, with claims of a few words among its own."""
    short = shortened(example, rng)
    short.claims.extend(x for x in terse_claims(short, donors, rng) if rng.random() < 0.3)
    return short


def _varied(example: Example, whole: bool, rng) -> Example:
    return example if whole else _brief(example, [example], rng)


def _linked(example: Example) -> list[Labelled]:
    return [claim for claim in example.claims if claim.evidence]


def _row(example: Example) -> Row:
    return {key: value for key, value in vars(example).items() if value is not None}


def _some(items: list, count: int, rng) -> list:
    return [items[n] for n in sorted(rng.permutation(len(items))[:count])]


def fit(sets: Sets, options: Options) -> Weights:
    rng, cases = np.random.default_rng(0), []
    examples = [list(map(Example.of, gold.rows)) for gold in sets.values()]
    for own in examples:
        cases += cases_of(own, [x for y in examples if y is not own for x in y], options, rng)
    features, kinds = joined([case.features for case in cases]), [x for case in cases for x in case.kinds]
    among = np.repeat([case.among for case in cases], [len(case.kinds) for case in cases])
    spoken_of = torch.as_tensor(np.concatenate([case.spoken_of for case in cases]))
    truth = [_TARGETS.get(kind, 0) for kind in kinds]
    weights = np.array([_WEIGHTS.get(kind, 0) for kind in kinds])

    def loss(model: Weights) -> torch.Tensor:
        log_odds = spoken_of - discount(model, features, among, torch)
        return log_loss(log_odds, truth, weights / weights.sum()) + _PENALTY * squares(
            model.linear["luck"].weights
        )

    return minimise(Weights({"luck": new_linear(features)}), loss)


def score(gold: GoldSet, options: Options) -> dict[str, float]:
    """The archive holds the whole set, and the foreign claims are those of another set of its folder."""
    others = {
        name: path for name, path in gold_sets(gold.path.parents[1], "claims").items() if path != gold.path
    }
    nearest = [others[name] for name in (*SETS, *others) if name in others]
    return citing(read_rows(gold.path), gold.rows, read_rows(nearest[0])) if nearest else {}


RECIPE = Recipe({"claims": SETS}, fit, score, variants=("words",), needs=("rarity", "claims", "search"))
