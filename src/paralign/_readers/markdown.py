"""Markdown. The text stays as it is, and sentences leave out the markers of blocks."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from paralign._errors import ParalignError
from paralign._limits import MAX_MARKDOWN_DEPTH
from paralign._readers.draft import Draft, Kind, Passage
from paralign._readers.markers import COLOUR_CODE, blank
from paralign._text.sentences import Span
from paralign._text.wrapping import ends_sentence, runs_on

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_FRONT_MATTER = re.compile(
    r"\A---[ \t]*(?:\r\n?|\n)[\w-]+:.*?[\r\n](?:---|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL
)
_NOT_PROSE = re.compile(
    r"<!--(?:(?!<!--).)*?-->"
    r"|<(script|style)\b(?:(?!<script|<style).)*?</\1>"
    r"|</?(?:a|br|center|details|div|img|li|ol|p|span|summary|table|t[dhr]|ul|h[1-6])\b[^<>]*>"
    r"|!\[[^\[\]\r\n]*\]\([^()\r\n]*\)",
    re.DOTALL,
)
_QUOTE_MARKS = re.compile(r"(?<![^\r\n])(?:[ \t]*>)+")
_CHECKBOX = re.compile(r"\[[ xX]\]\s+")
_BOLD_LINE = re.compile(r"(\*\*|__)([^*_\r\n]{1,70})\1:?")
_LEAVES = ("inline", "tr_open", "fence", "code_block", "html_block")


def parse(text: str, where: str) -> Draft:
    """The passages of a Markdown text."""
    source = _FRONT_MATTER.sub(blank, COLOUR_CODE.sub(blank, text)).replace("\xa0", " ")
    prose = _QUOTE_MARKS.sub(blank, _NOT_PROSE.sub(blank, source))
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_MARKDOWN_DEPTH}).enable("table").disable("inline")
    tokens = parser.parse(source)
    if any(token.level >= MAX_MARKDOWN_DEPTH - 1 for token in tokens):
        raise ParalignError(f"{where} nests lists or quotes too deeply to read; flatten them.")
    lines = _Lines(source, prose)
    return Draft(text, prose, [lines.passage(*leaf) for leaf in _leaves(tokens)])


def _leaves(tokens: list[Token]) -> Iterator[tuple[Token, Kind, int]]:
    """Each token that holds text, with its kind and level. An item's later paragraphs hang under it."""
    depth, opens_item = 0, False
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.tag == "li":
            depth += token.nesting
            opens_item = token.nesting > 0
        elif token.type in _LEAVES and not (before and before.tag in ("th", "td")):
            if before and before.type == "heading_open":
                yield token, "heading", int(before.tag[1])
            elif token.type == "tr_open":
                yield token, "item", depth + 1
            elif depth:
                yield token, "item", depth + (not opens_item)
            else:
                yield token, "paragraph", 0
            opens_item = False


class _Lines:
    """The lines of the source, to find where a token's text lies."""

    def __init__(self, source: str, prose: str) -> None:
        self._source = source
        self._spans = [line.span(1) for line in _LINE.finditer(source)]
        self._runs_on = runs_on([prose[start:end] for start, end in self._spans])

    def passage(self, token: Token, kind: Kind, level: int) -> Passage:
        first, last = token.map or (0, 0)
        if token.type == "tr_open":
            start, end = self._spans[first]
            return Passage([self._find(self._source[start:end].strip("|> \t"), first)], kind, level)
        first += token.type == "fence"
        lines = token.content.split("\n")
        runs: list[Span] = []
        for number, line in zip(range(first, last), lines, strict=False):
            start, end = self._find(line.strip(), number)
            if runs and token.type != "fence" and self._joins(number - 1, kind):
                start = runs.pop()[0]
            runs.append((start, end))
        if kind == "item" and runs and (checkbox := _CHECKBOX.match(self._source, *runs[0])):
            runs[0] = checkbox.end(), runs[0][1]
        bold = _BOLD_LINE.fullmatch(token.content) if kind == "paragraph" and runs else None
        if bold and not ends_sentence(bold[2]):
            return Passage([self._find(bold[2], first)], "heading", 6)
        return Passage(runs, kind, level)

    def _joins(self, number: int, kind: Kind) -> bool:
        """Whether a line goes on in the next. Notes often have a thought a line, with no blank between."""
        line = self._source[slice(*self._spans[number])]
        broken = line.endswith(("  ", "\\"))
        return self._runs_on[number] or (kind != "paragraph" and not broken)

    def _find(self, content: str, number: int) -> Span:
        start, end = self._spans[number]
        found = self._source.rfind(content, start, end)
        return (start, end) if found < 0 else (found, found + len(content))
