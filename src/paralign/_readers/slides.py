"""PowerPoint files: what the audience sees on each slide."""

from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import pptx
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from paralign._readers.draft import Draft
from paralign._readers.extracts import Extract, assemble, from_paragraph, from_row

Element = Any

_TITLES, _FURNITURE = ("title", "ctrTitle"), ("dt", "ftr", "hdr", "sldNum")
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"


def parse(data: bytes) -> Draft:
    """The slides that are not hidden, each under its title and with its own number."""
    numbered = enumerate(pptx.Presentation(BytesIO(data)).slides, 1)
    slides = [
        _slide(slide, page) for page, slide in numbered if slide.element.get("show") not in ("0", "false")
    ]
    footers = _typed_footers(slides)
    return assemble(extract for slide in slides for extract in slide if extract[:2] not in footers)


def _typed_footers(slides: list[list[Extract]]) -> set[tuple[str, str]]:
    """The text and kind of what stands in a text box on nearly every slide."""
    counts = Counter(found for slide in slides for found in {extract[:2] for extract in slide})
    return {
        (text, kind)
        for (text, kind), count in counts.items()
        if kind == "paragraph" and count >= max(4, 0.8 * len(slides))
    }


def _slide(slide: Any, page: int) -> list[Extract]:
    extracts: list[Extract] = []
    for shape in slide.element.iter(qn("p:sp"), qn("a:tr"), _DIAGRAM):
        if next(shape.iterancestors(_FALLBACK), None) is not None:
            continue
        if shape.tag == qn("a:tr"):
            cells = (" ".join(map(_text, cell.iter(qn("a:p")))) for cell in shape.iter(qn("a:tc")))
            extracts.append(from_row(cells, page))
        elif shape.tag == _DIAGRAM:
            diagram = parse_xml(slide.part.related_part(shape.get(qn("r:dm"))).blob)
            extracts += _paragraphs(diagram, page, listed=True)
        else:
            extracts += _shape(shape, page)
    return sorted(extracts, key=lambda extract: extract.kind != "heading")


def _shape(shape: Element, page: int) -> list[Extract]:
    placeholder = next(shape.iter(qn("p:ph")), None)
    role = None if placeholder is None else placeholder.get("type", "body")
    if role in _FURNITURE:
        return []
    if role in _TITLES:
        return from_paragraph(" ".join(map(_text, shape.iter(qn("a:p")))).strip(), "heading", 1, page)
    return list(_paragraphs(shape, page, listed=role in ("body", "obj")))


def _paragraphs(shape: Element, page: int, *, listed: bool) -> Iterator[Extract]:
    for paragraph in shape.iter(qn("a:p")):
        properties = paragraph.find(qn("a:pPr"))
        bulleted = next(paragraph.iter(qn("a:buChar"), qn("a:buAutoNum")), None) is not None
        if listed or bulleted:
            level = 1 if properties is None else int(properties.get("lvl", 0)) + 1
            yield from from_paragraph(_text(paragraph), "item", level, page)
        else:
            yield from from_paragraph(_text(paragraph), page=page)


def _text(paragraph: Element) -> str:
    pieces = paragraph.iter(qn("a:t"), qn("a:br"))
    return "".join("\n" if piece.tag == qn("a:br") else piece.text or "" for piece in pieces).strip()
