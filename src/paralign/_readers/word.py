"""Word files. The XML is walked here because python-docx skips tracked insertions and content controls."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

import docx
from docx.oxml.ns import qn

from paralign._readers.draft import Draft, Kind
from paralign._readers.extracts import Extract, assemble, from_paragraph, from_row
from paralign._readers.markers import could_be_title

Element = Any

_PARAGRAPH, _RUN, _TEXT, _ROW, _CELL, _BOX = map(qn, ("w:p", "w:r", "w:t", "w:tr", "w:tc", "w:txbxContent"))
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = {qn("w:del"), qn("w:moveFrom"), _FALLBACK}
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_HEADING_STYLE = re.compile(r"heading (\d)|title")
_LIST_STYLE = re.compile(r"list (?:bullet|number) ?(\d)?")


class _Role(NamedTuple):
    kind: Kind
    level: int


def parse(data: bytes) -> Draft:
    """The body of a document, with tracked changes accepted."""
    document = docx.Document(BytesIO(data))
    styles = {style.get(qn("w:styleId")): style for style in document.styles.element.iter(qn("w:style"))}
    return assemble(_Body(styles).extracts(document.element.body))


def _outermost(parent: Element, *tags: str) -> Iterator[Element]:
    """The elements with these tags, through any wrappers but not within each other."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _outermost(child, *tags)


def _setting(element: Element, *path: str) -> str | None:
    """The value of a property, which is "1" for one that is merely present."""
    found = element.find("/".join(qn(f"w:{step}") for step in path))
    return None if found is None else str(found.get(qn("w:val"), "1"))


def _is_on(run: Element, name: str) -> bool:
    return _setting(run, "rPr", name) in ("1", "true", "on")


def _run_text(run: Element) -> str:
    if _is_on(run, "vanish"):
        return ""
    return "".join(
        child.text or "" if child.tag == _TEXT else _CHARACTERS.get(child.tag, "") for child in run
    )


class _Body:
    """Paragraphs and tables to extracts, in the light of the document's styles."""

    def __init__(self, styles: dict[str, Element]) -> None:
        self._styles = styles

    def extracts(self, parent: Element) -> Iterator[Extract]:
        for block in _outermost(parent, _PARAGRAPH, _ROW):
            yield from self._paragraph(block) if block.tag == _PARAGRAPH else self._row(block)

    def _row(self, row: Element) -> Iterator[Extract]:
        """A row of simple cells is one item. Cells that hold more lay out a page, and keep their blocks."""
        cells = [[piece for piece in self.extracts(cell) if piece.text] for cell in _outermost(row, _CELL)]
        pieces = [piece for cell in cells for piece in cell]
        if len(cells) > 1 and all(len(cell) <= 1 for cell in cells):
            yield from_row(piece.text for piece in pieces)
        else:
            yield from pieces

    def _paragraph(self, paragraph: Element) -> Iterator[Extract]:
        runs = [(run, _run_text(run)) for run in _outermost(paragraph, _RUN)]
        text = "".join(piece for _, piece in runs).strip()
        if text and (role := self._role(paragraph)):
            bold = all(_is_on(run, "b") for run, piece in runs if piece.strip())
            if role.kind == "paragraph" and bold and "\n" not in text and could_be_title(text):
                role = _Role("heading", 6)
            yield from from_paragraph(text, *role)
        for box in _outermost(paragraph, _BOX):
            yield from self.extracts(box)

    def _role(self, paragraph: Element) -> _Role | None:
        """What a paragraph is, by its own properties and then its styles'. None for a table of contents."""
        lineage = [paragraph]
        style = self._styles.get(_setting(paragraph, "pPr", "pStyle") or "")
        while style is not None and style not in lineage:
            lineage.append(style)
            style = self._styles.get(_setting(style, "basedOn") or "")
        names = [(_setting(style, "name") or "").lower() for style in lineage[1:]]

        def inherited(*path: str) -> str | None:
            return next(filter(None, (_setting(owner, "pPr", *path) for owner in lineage)), None)

        if any(name.startswith("toc ") for name in names):
            return None
        if heading := next(filter(None, map(_HEADING_STYLE.fullmatch, names)), None):
            return _Role("heading", int(heading[1] or 1))
        if (outline := inherited("outlineLvl")) not in (None, "9"):
            return _Role("heading", int(outline or 0) + 1)
        listed = next(filter(None, map(_LIST_STYLE.fullmatch, names)), None)
        if listed or inherited("numPr", "numId") not in (None, "0"):
            by_style = int(listed[1] or 1) if listed else 1
            return _Role("item", max(by_style, int(inherited("numPr", "ilvl") or 0) + 1))
        return _Role("paragraph", 0)
