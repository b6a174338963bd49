"""Each result as lines for people to read."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from itertools import zip_longest

from paralign._render.bitext import numbers
from paralign._render.claim_lines import citation_lines
from paralign._render.claims import Checklist
from paralign._render.headline import headline
from paralign._render.hits import hit_lines
from paralign._render.lines import EXCERPT_LENGTH, Line
from paralign._render.outline import Outline
from paralign._render.outline_lines import alignment_lines, segmentation_lines
from paralign._render.tables import slot_fillers
from paralign._render.template_pairs import best_pairs, target_pattern
from paralign._render.wording import counted, dotted, numbered, one_line, percent, shortened
from paralign._results.alignment import Alignment, Citations, Segmentation
from paralign._results.base import Result
from paralign._results.evaluation import Evaluation, Metric
from paralign._results.groups import is_in_order
from paralign._results.hits import Hits
from paralign._results.model import Model
from paralign._results.pairs import Pairs
from paralign._results.paraphrases import Paraphrases
from paralign._results.templates import Templates

_MOST_TEMPLATES = 100


def plain_text(result: Result) -> str:
    """A result without colour or wrapping, for files and pipes."""
    return "".join(f"{line.indent}{line.lead}{line.text}".rstrip() + "\n" for line in lines(result))


def lines(result: Result) -> Iterator[Line]:
    """The lines that show a result."""
    title, tally, chosen = headline(result)
    yield Line(title, "heading")
    if not isinstance(
        result, Paraphrases | Hits
    ):  # These come by the hundred, and are only a few lines each.
        yield Line(dotted([tally, f"method: {one_line(result.signature.method)}"]), "aside")
    if chosen:
        yield Line(f"Chosen: {chosen}", "aside")
    yield from _body(result)


@singledispatch
def _body(result: Result) -> Iterator[Line]:
    raise NotImplementedError(type(result))


_body.register(Hits, hit_lines)


@_body.register
def _alignment(alignment: Alignment) -> Iterator[Line]:
    return alignment_lines(Outline(alignment))


@_body.register
def _citations(citations: Citations) -> Iterator[Line]:
    return citation_lines(Checklist(Outline(citations)))


@_body.register
def _segmentation(segmentation: Segmentation) -> Iterator[Line]:
    return segmentation_lines(Outline(segmentation))


@_body.register
def _pairs(pairs: Pairs) -> Iterator[Line]:
    if is_in_order(pairs):
        yield from _groups(pairs)
        return
    for pair in pairs.pairs:
        yield Line()
        yield Line(f"sentences {pair.a + 1} and {pair.b + 1}", "place", percent(pair.score))
        yield Line(one_line(pair.a_text), label="a")
        yield Line(one_line(pair.b_text), label="b")


def _groups(pairs: Pairs) -> Iterator[Line]:
    """Each group, and between them the numbers of the sentences that are in none."""
    reached = [0, 0]
    for group in pairs.groups:
        yield from _left_out(pairs, reached, (group.a[0], group.b[0]))
        reached = [group.a[-1] + 1, group.b[-1] + 1]
        yield Line()
        yield Line(f"sentences {numbers(group.a)} and {numbers(group.b)}", "place", percent(group.score))
        yield Line(one_line(group.a_text), label="a")
        yield Line(one_line(group.b_text), label="b")
    yield from _left_out(pairs, reached, [len(side) for side in pairs.sentences or ((), ())])


def _left_out(pairs: Pairs, starts: Sequence[int], ends: Sequence[int]) -> Iterator[Line]:
    for name, texts, start, end in zip(pairs.names, pairs.sentences or (), starts, ends, strict=False):
        if any(text.strip() for text in texts[start:end]):
            yield Line()
            yield Line(
                f"no counterpart: {numbered('sentence', start + 1, end)} of {one_line(name)}", "aside", ""
            )


@_body.register
def _templates(templates: Templates) -> Iterator[Line]:
    for template in templates.templates[:_MOST_TEMPLATES]:
        yield Line()
        yield Line(one_line(template.pattern), "heading", f"{template.support}×")
        for fillers in slot_fillers(template):
            yield Line(shortened(fillers, EXCERPT_LENGTH), "aside", "")
    yield from _rest(len(templates.templates), "template")


@_body.register
def _model(model: Model) -> Iterator[Line]:
    if model.stages:
        yield Line(" → ".join(f"{count:,} {one_line(name)}" for name, count in model.stages.items()), "aside")
    for pair in best_pairs(model)[:_MOST_TEMPLATES]:
        yield Line()
        yield Line(one_line(model.templates[pair.source].pattern), "heading", f"{pair.support}×")
        if pair.source == pair.target:
            yield Line("itself, with other alternatives", "aside", "→")
        else:
            yield Line(one_line(target_pattern(model, pair)), label="→")
    yield from _rest(len(model.pairs), "template pair")


def _rest(total: int, noun: str) -> Iterator[Line]:
    if total > _MOST_TEMPLATES:
        yield Line()
        more = counted(total - _MOST_TEMPLATES, f"more {noun}")
        yield Line(f"… and {more}. Save as .html or .csv to see them all.", "aside")


@_body.register
def _paraphrases(result: Paraphrases) -> Iterator[Line]:
    for paraphrase in result.paraphrases:
        yield Line(one_line(paraphrase.text), label=f"{paraphrase.score:.2f}")
        for step in paraphrase.steps:
            basis = f"grammar: {one_line(step.grammar)}" if step.grammar else f"seen {step.support}×"
            yield Line(f"{one_line(step.template)} → {one_line(step.partner)} · {basis}", "place", "")
            for before, after in step.examples:
                yield Line(f"“{one_line(before)}” → “{one_line(after)}”", "aside", "")
    if not result.paraphrases:
        yield Line("No paraphrase: nothing that the model has learned applies safely.", "aside", "–")


@_body.register
def _evaluation(evaluation: Evaluation) -> Iterator[Line]:
    header = ["metric", "value", "95% interval"]
    if any(metric.against for metric in evaluation.metrics.values()):
        header += ["other", "difference", "95% interval", "p"]
    rows = [[one_line(name), *_figures(metric)] for name, metric in evaluation.metrics.items()]
    widths = [max(map(len, column)) for column in zip_longest(header, *rows, fillvalue="")]
    yield Line()
    for row in [header, *rows]:
        yield Line("  ".join(map(str.ljust, row, widths)), "heading" if row is header else "plain")


def _figures(metric: Metric) -> list[str]:
    figures = [f"{metric.value:.3f}", _interval(metric.interval, ".3f")]
    if other := metric.against:
        p_value = "–" if other.p_value is None else f"{other.p_value:.2g}"
        figures += [
            f"{other.value:.3f}",
            f"{other.difference:+.3f}",
            _interval(other.interval, "+.3f"),
            p_value,
        ]
    return figures


def _interval(interval: tuple[float, float] | None, style: str) -> str:
    return f"{interval[0]:{style}} to {interval[1]:{style}}" if interval else "–"
