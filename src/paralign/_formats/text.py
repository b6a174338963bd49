"""Each result as lines for people to read."""

from collections.abc import Iterator
from functools import singledispatch
from typing import Literal, NamedTuple

from paralign._formats.outline import Outline, Passage, Topic, choices
from paralign._formats.rewrites import best_rewrites, target_pattern
from paralign._formats.wording import counted, dotted, one_line, percent, shortened
from paralign._results.alignment import Alignment, Segmentation
from paralign._results.base import Result
from paralign._results.model import Model
from paralign._results.pairs import Pairs
from paralign._results.templates import Templates

MARGIN = 6
_EXCERPT_LENGTH = 200
_MOST_TEMPLATES = 100


class Line(NamedTuple):
    """Printable text and what it is. With a ``label``, even an empty one, it is indented by the margin."""

    text: str = ""
    role: Literal["plain", "heading", "place", "aside"] = "plain"
    label: str | None = None

    @property
    def prefix(self) -> str:
        return "" if self.label is None else f"{self.label:>{MARGIN - 2}}  "


def plain_text(result: Result) -> str:
    """A result without colour or wrapping, for files and pipes."""
    return "".join(f"{line.prefix}{line.text}".rstrip() + "\n" for line in lines(result))


@singledispatch
def lines(result: Result) -> Iterator[Line]:
    """The lines that show a result."""
    yield Line(one_line(repr(result)))


def _head(result: Result, title: str, tally: str) -> Iterator[Line]:
    yield Line(one_line(title), "heading")
    yield Line(dotted([tally, f"method: {one_line(result.signature.method)}"]), "aside")
    if chosen := choices(result.signature):
        yield Line(f"Chosen: {chosen}", "aside")


@lines.register
def _alignment(alignment: Alignment) -> Iterator[Line]:
    outline = Outline(alignment)
    yield from _head(alignment, outline.title, outline.tally)
    for topic in outline.topics:
        yield Line()
        yield from _link(topic)
    if outline.unsupported:
        yield Line()
        yield Line(f"Nothing supports {counted(len(outline.unsupported), 'piece')} of the guide", "heading")
        for piece in outline.unsupported:
            yield Line(shortened(piece.untitled_text, _EXCERPT_LENGTH), label="–")
            yield Line(_whereabouts(piece), "place", "")
    if outline.unlinked:
        yield Line()
        yield Line("Linked to nothing", "heading")
        for passage in outline.unlinked:
            yield Line(_whereabouts(passage), "place", "–")
            yield Line(passage.keywords or passage.opening, "aside", "")


def _link(topic: Topic) -> Iterator[Line]:
    yield Line(topic.title, "heading", str(topic.number))
    for passage in topic.passages[1:] if topic.guide_title else topic.passages:
        yield Line(_whereabouts(passage), "place", "")
    if topic.guide_title and topic.keywords:
        yield Line(f"key words: {topic.keywords}", "aside", "")
    for quote in topic.summary[:1]:
        yield Line(dotted([f"“{shortened(quote.text, _EXCERPT_LENGTH)}”", quote.credit]), label="")


def _whereabouts(passage: Passage) -> str:
    return dotted([f"{passage.name} {passage.place}", f"{percent(passage.segment.confidence)} sure"])


@lines.register
def _segmentation(segmentation: Segmentation) -> Iterator[Line]:
    outline = Outline(segmentation)
    yield from _head(segmentation, outline.title, outline.tally)
    for topic in outline.topics:
        (passage,) = topic.passages
        yield Line()
        yield Line(topic.title, "heading", str(topic.number))
        yield Line(dotted([passage.place, f"{percent(passage.segment.confidence)} sure"]), "place", "")
        if topic.keywords:
            yield Line(shortened(passage.text, _EXCERPT_LENGTH), label="")


@lines.register
def _pairs(pairs: Pairs) -> Iterator[Line]:
    yield from _head(pairs, " ↔ ".join(pairs.names), counted(len(pairs.pairs), "pair"))
    for pair in pairs.pairs:
        yield Line()
        yield Line(f"sentences {pair.a + 1} and {pair.b + 1}", "place", percent(pair.score))
        yield Line(one_line(pair.a_text), label="a")
        yield Line(one_line(pair.b_text), label="b")


@lines.register
def _templates(templates: Templates) -> Iterator[Line]:
    yield from _head(templates, templates.name, counted(len(templates.templates), "template"))
    for template in templates.templates[:_MOST_TEMPLATES]:
        yield Line()
        yield Line(one_line(template.pattern), "heading", f"{template.support}×")
        for node in template.nodes:
            if node.slot is not None and node.branches:
                fillers = " | ".join(branch.text for branch in node.branches[:4])
                yield Line(f"{{{node.slot}}} {shortened(fillers, _EXCERPT_LENGTH)}", "aside", "")
    yield from _rest(len(templates.templates), "template")


@lines.register
def _model(model: Model) -> Iterator[Line]:
    tally = dotted([counted(len(model.templates), "template"), counted(len(model.pairs), "rewrite")])
    yield from _head(model, " ↔ ".join(model.names), tally)
    for pair in best_rewrites(model)[:_MOST_TEMPLATES]:
        yield Line()
        yield Line(one_line(model.templates[pair.source].pattern), "heading", f"{pair.support}×")
        yield Line(one_line(target_pattern(model, pair)), label="→")
    yield from _rest(len(model.pairs), "rewrite")


def _rest(total: int, noun: str) -> Iterator[Line]:
    if total > _MOST_TEMPLATES:
        yield Line()
        more = counted(total - _MOST_TEMPLATES, f"more {noun}")
        yield Line(f"… and {more}. Save as .html or .csv to see them all.", "aside")
