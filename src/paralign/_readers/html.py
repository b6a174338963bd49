"""HTML, without its scripts, navigation and other furniture."""

import re
from collections.abc import Iterator
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from paralign._errors import ParalignError
from paralign._limits import MAX_HTML_DEPTH
from paralign._readers.draft import Draft, Kind
from paralign._readers.extracts import Extract, assemble, from_paragraph, from_row

_FURNITURE = """
    script, style, template, noscript, nav, aside, dialog, iframe, object, svg, canvas, audio, video,
    button, select, textarea, rt, rp, annotation, [hidden], [aria-hidden=true], [role=navigation],
    [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=doc-noteref],
    [style*="display:none"], [style*="display: none"], footer
"""
# Pages also give these names to the wrapper of their whole content.
_LIKELY_FURNITURE = """
    #footer, .footer, #nav, .nav, .navbar, .navigation, #navigation, #sidebar, .sidebar, .breadcrumb,
    .breadcrumbs, #toc, .toc, .headerlink
"""
_BLOCKS = """
    address article blockquote body caption center dd details div dl dt fieldset figcaption figure form
    h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul
"""
_IS_BLOCK = frozenset(_BLOCKS.split())
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINER = re.compile(r"<(/?)(?:div|[uod]l|section|article|blockquote|center|table)\b", re.IGNORECASE)
_SPACE = re.compile(r"\s+")


def parse(text: str, where: str) -> Draft:
    """The prose of a page, or of its ``main`` element if it has one."""
    _check_depth(text, where)
    page = LexborHTMLParser(text)
    mains = [main for main in page.css("main, [role=main]") if main.text(strip=True)]
    root = next((main for main in mains if "hidden" not in main.attributes), page.body)
    if root is None:
        return assemble([])
    furniture = {node.mem_id for node in root.css(_FURNITURE)} - {root.mem_id}
    furniture |= {node.mem_id for node in root.css("body > header") if node.css_first("nav")}
    half = len(root.text()) / 2
    furniture |= {node.mem_id for node in root.css(_LIKELY_FURNITURE) if len(node.text()) < half}
    return assemble(_extracts(root, furniture))


def _check_depth(text: str, where: str) -> None:
    """The parser's time grows with the square of the depth."""
    depths = accumulate(-1 if closing else 1 for closing in _CONTAINER.findall(text))
    if max(depths, default=0) > MAX_HTML_DEPTH:
        raise ParalignError(
            f"{where} nests elements deeper than the limit of {MAX_HTML_DEPTH:,}; save it as text or PDF."
        )


def _walk(root: LexborNode, furniture: set[int]) -> Iterator[tuple[LexborNode, bool]]:
    """Each node as it opens (true) and closes, without recursion: pages can nest very deep."""
    pending = [(root, True)]
    while pending:
        node, opens = pending.pop()
        if node.mem_id in furniture:
            continue
        yield node, opens
        if opens and node.is_element_node:
            pending.append((node, False))
            pending += [(child, True) for child in reversed(list(node.iter(include_text=True)))]


def _extracts(root: LexborNode, furniture: set[int]) -> list[Extract]:
    reader = _Reader()
    for node, opens in _walk(root, furniture):
        if node.is_text_node:
            reader.write(node.text_content or "")
        elif node.tag == "br" and opens:
            reader.pieces.append("\n")
        elif node.tag in _IS_BLOCK:
            reader.edge(node.tag, opens)
    reader.flush()
    return reader.extracts


class _Reader:
    """Gathers text until the edge of a block, and knows what kind of block it is in."""

    def __init__(self) -> None:
        self.extracts: list[Extract] = []
        self.pieces: list[str] = []
        self._heading = self._depth = self._preformatted = 0
        self._opens_item = False
        self._rows: list[list[int]] = []  # For each open row, where its cells start among the extracts.

    def write(self, text: str) -> None:
        self.pieces.append(text if self._preformatted else _SPACE.sub(" ", text))

    def edge(self, tag: str, opens: bool) -> None:
        self.flush()
        step = 1 if opens else -1
        if tag in _HEADINGS:
            self._heading = _HEADINGS[tag] if opens else 0
        elif tag in ("ul", "ol"):
            self._depth += step
        elif tag == "li":
            self._opens_item = opens
        elif tag == "pre":
            self._preformatted += step
        elif tag == "tr" and opens:
            self._rows.append([])
        elif tag == "tr":
            self._close_row(self._rows.pop())
        elif tag in ("td", "th") and opens and self._rows:
            self._rows[-1].append(len(self.extracts))

    def flush(self) -> None:
        text = "".join(self.pieces).strip()
        self.pieces.clear()
        if not text:
            return
        kind: Kind = "heading" if self._heading else "item" if self._depth else "paragraph"
        level = self._heading or (self._depth and self._depth + (not self._opens_item))
        self.extracts += from_paragraph(text, kind, level)
        self._opens_item = False

    def _close_row(self, starts: list[int]) -> None:
        """A row of simple cells is one item. Cells that hold more lay out a page, and keep their blocks."""
        ends = [*starts[1:], len(self.extracts)]
        if len(starts) > 1 and all(end - start <= 1 for start, end in zip(starts, ends, strict=True)):
            self.extracts[starts[0] :] = [from_row(cell.text for cell in self.extracts[starts[0] :])]
