"""Each result as rows and columns."""

from functools import singledispatch

from paralign._render.bitext import groups_table
from paralign._render.cells import Cell, Table
from paralign._render.hits import hits_table
from paralign._render.outline_tables import claims_table, links_table, segments_table
from paralign._render.template_pairs import best_pairs, target_pattern
from paralign._render.wording import one_line
from paralign._results.alignment import Alignment, Citations, Segmentation
from paralign._results.base import Result
from paralign._results.evaluation import Evaluation, Metric
from paralign._results.groups import is_in_order
from paralign._results.hits import Hits
from paralign._results.model import Model
from paralign._results.pairs import Pairs
from paralign._results.paraphrases import Paraphrases
from paralign._results.templates import Template, Templates


@singledispatch
def table_of(result: Result) -> Table:
    """A result's table. Its columns depend only on the type of result."""
    raise NotImplementedError(type(result))


table_of.register(Alignment, links_table)
table_of.register(Citations, claims_table)
table_of.register(Hits, hits_table)
table_of.register(Segmentation, segments_table)


@table_of.register
def _pairs(pairs: Pairs) -> Table:
    if is_in_order(pairs):
        return groups_table(pairs)
    rows: list[tuple[Cell, ...]] = [
        (pair.a, pair.b, pair.score, pair.a_text, pair.b_text) for pair in pairs.pairs
    ]
    return Table(("a", "b", "score", "a_text", "b_text"), rows)


@table_of.register
def _templates(templates: Templates) -> Table:
    return Table(
        ("pattern", "support", "scope", "fillers", "example"),
        [
            (
                each.pattern,
                each.support,
                each.scope,
                "; ".join(slot_fillers(each)),
                next(iter(each.examples), None),
            )
            for each in templates.templates
        ],
    )


def slot_fillers(template: Template, most: int = 4) -> list[str]:
    """A line for each slot, with its commonest fillers."""
    slots = (node for node in template.nodes if node.slot is not None and node.branches)
    return [f"{{{slot.slot}}} {' | '.join(filler.text for filler in slot.branches[:most])}" for slot in slots]


@table_of.register
def _model(model: Model) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for pair in best_pairs(model):
        source = model.templates[pair.source]
        example = next(iter(pair.examples), (None, None))
        rows.append(
            (source.pattern, target_pattern(model, pair), source.scope, pair.support, pair.score, *example)
        )
    return Table(("source", "target", "scope", "support", "score", "source_example", "target_example"), rows)


@table_of.register
def _paraphrases(result: Paraphrases) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for rank, paraphrase in enumerate(result.paraphrases, 1):
        steps = "; ".join(f"{step.template} → {step.partner}" for step in paraphrase.steps)
        rows.append((result.sentence, rank, paraphrase.text, paraphrase.score, steps or None))
    abstention = (result.sentence, None, None, None, None)
    return Table(("sentence", "rank", "paraphrase", "score", "steps"), rows or [abstention])


@table_of.register
def _evaluation(evaluation: Evaluation) -> Table:
    comparison = ("other", "difference", "difference_low", "difference_high", "t", "p_value")
    return Table(
        ("metric", "value", "low", "high", *comparison),
        [(name, *_figures(metric)) for name, metric in evaluation.metrics.items()],
    )


def _figures(metric: Metric) -> tuple[Cell, ...]:
    own, other = (metric.value, *(metric.interval or (None, None))), metric.against
    if other is None:
        return (*own, *[None] * 6)
    return (*own, other.value, other.difference, *(other.interval or (None, None)), other.t, other.p_value)


def without_empty_columns(table: Table) -> Table:
    """A table for reading rather than for programs."""
    kept = [
        n
        for n in range(len(table.columns))
        if not table.rows or any(row[n] is not None for row in table.rows)
    ]
    return Table(tuple(table.columns[n] for n in kept), [tuple(row[n] for n in kept) for row in table.rows])


def cell_text(cell: Cell) -> str:
    """A cell on one line, with a number to four significant figures at least."""
    if isinstance(cell, float):
        return repr(round(cell, 4)) if abs(cell) >= 0.1 else f"{cell:.4g}"
    return "" if cell is None else one_line(str(cell))
