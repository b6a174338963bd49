"""What heads every view of a result: a title, a few figures, and what was chosen automatically."""

from typing import NamedTuple

from paralign._render.claims import Checklist
from paralign._render.outline import Outline
from paralign._render.wording import counted, dotted, one_line, percent
from paralign._results.alignment import Alignment, Citations, Segmentation
from paralign._results.base import Result, Signature
from paralign._results.evaluation import Evaluation
from paralign._results.groups import is_in_order
from paralign._results.hits import Hits
from paralign._results.model import Model
from paralign._results.pairs import Pairs
from paralign._results.paraphrases import Paraphrases
from paralign._results.templates import Templates

_PLAIN_KEYS = {"lang": "language", "langs": "language"}


class Headline(NamedTuple):
    """Three printable lines, of which ``chosen`` may be empty."""

    title: str
    tally: str
    chosen: str


def headline(result: Result) -> Headline:
    """The headline of any result."""
    names, facts = _names_and_facts(result)
    title = " ↔ ".join(names if len(names) <= 4 else [*names[:3], "…", names[-1]])
    if (id := getattr(result, "id", None)) is not None:
        title = f"{id}: {title}"
    return Headline(one_line(title), one_line(dotted(facts)), one_line(_choices(result.signature)))


def _names_and_facts(result: Result) -> tuple[list[str], list[str]]:
    match result:
        case Alignment():
            return [part.name for part in result.parts], _coverage(Outline(result))
        case Citations():
            return [part.name for part in result.parts], [Checklist(Outline(result)).tally]
        case Segmentation(parts=[part]):
            return [part.name], [
                counted(len(part.segments), "segment"),
                counted(len(part.sentences), "sentence"),
            ]
        case Pairs():
            return list(result.names), _matches(result)
        case Templates():
            return [result.name], [counted(len(result.templates), "template")]
        case Model():
            sizes = [counted(len(result.templates), "template"), counted(len(result.pairs), "template pair")]
            return list(result.names), sizes
        case Paraphrases():
            return [result.sentence], [counted(len(result.paraphrases), "paraphrase")]
        case Hits():
            return [result.query], [counted(len(result.hits), "hit")]
        case Evaluation():
            failed = f"{result.failed:,} failed" if result.failed else ""
            return ["Evaluation"], [counted(result.documents, "document"), failed]
    raise NotImplementedError(type(result))


def _matches(result: Pairs) -> list[str]:
    pairs, groups = counted(len(result.pairs), "pair"), counted(len(result.groups), "group")
    if not (is_in_order(result) and result.sentences):
        return [f"{pairs} in {groups}" if 0 < len(result.groups) < len(result.pairs) else pairs]
    sentences = sum(bool(text.strip()) for side in result.sentences for text in side)
    alone = sentences - sum(len(group.a) + len(group.b) for group in result.groups)
    return [groups, f"{counted(alone, 'sentence')} with no counterpart" if alone else ""]


def _coverage(outline: Outline) -> list[str]:
    bodies = [
        part for part, is_guide in zip(outline.result.parts, outline.guides, strict=True) if not is_guide
    ]
    linked = sum(len(passage.quotes) for topic in outline.topics for passage in topic.body_passages)
    share = linked / max(sum(len(part.sentences) for part in bodies), 1)
    body = bodies[0].name if len(bodies) == 1 else "the text"
    facts = [counted(len(outline.topics), "link"), f"{percent(share)} of {body} linked"]
    return [*facts, checklist.tally] if (checklist := Checklist(outline)).checks else facts


def _choices(signature: Signature) -> str:
    chosen = dict(signature.chosen)
    facts = []
    if "guide" in chosen:
        guide, unit = chosen.pop("guide"), chosen.pop("unit", None)
        cut = f", cut by {unit}" if unit and unit != "given" else ""
        facts.append(f"{_spelt(guide)} as the guide{cut}" if guide else "no guide")
    facts += [
        f"{_PLAIN_KEYS.get(key, key).replace('_', ' ')} = {_spelt(value)}"
        for key, value in chosen.items()
        if value is not None
    ]
    return dotted(facts)


def _spelt(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(dict.fromkeys(map(_spelt, value)))
    if isinstance(value, dict):
        return ", ".join(f"{key} {_spelt(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.3g}" if isinstance(value, float) else str(value)
