"""A result as one HTML file that needs nothing else, and may fetch nothing but its recording."""

import base64
import hashlib
from functools import cache, singledispatch
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import msgspec
from markupsafe import Markup

from paralign._errors import ParalignError
from paralign._render import wording
from paralign._render.claims import Checklist
from paralign._render.headline import headline
from paralign._render.media import Media
from paralign._render.outline import Outline
from paralign._render.pages import items
from paralign._render.pages.forms import Forms, forms_of
from paralign._render.pages.pairs import pair_rows
from paralign._render.pages.parts import parts_data
from paralign._render.pages.solving import file_stem, solving_data
from paralign._render.tables import cell_text, table_of, without_empty_columns
from paralign._render.text import plain_text
from paralign._results.alignment import Alignment, Citations, Segmentation
from paralign._results.base import Result
from paralign._results.groups import is_in_order
from paralign._results.model import Model
from paralign._results.pairs import Pairs
from paralign._results.saved import kind_of
from paralign._results.templates import Templates

_HUES = (255, 50, 160, 330, 95, 205, 20, 295, 135)  # Neighbours in this order lie far apart.
_SHARED_SCRIPTS = ("dom", "find", "query", "address")
_LIST_SCRIPTS = (*_SHARED_SCRIPTS, "list")
_PARTS_SCRIPTS = (
    *("text", "state", "edits", "journal", "topics"),  # What there is to show,
    *("prose", "claims", "segments", "columns", "layout", "overview", "contents", "ribbons"),  # its drawing,
    *("words", "selection", "places", "pointer", "keys", "checking", "search", "table"),  # moving about,
    *("recording", "player", "editor", "actions", "dragging", "saving", "start"),  # playing and correcting.
)
_PARTS_STYLES = ("layout", "overview", "columns", "contents", "claims", "editor", "windows")


class _Page(NamedTuple):
    """``name`` picks the markup, and by default the style sheet. The scripts share one scope, in order."""

    name: str
    scripts: tuple[str, ...]
    context: dict[str, Any]
    styles: tuple[str, ...] = ()


def page_html(
    result: Result,
    media: Media | None = None,
    pictures: Path | None = None,
    *,
    home: str | None = None,
    title: str | None = None,
) -> str:
    """The page of a result. It plays and follows ``media``, and shows the slides of the PDF ``pictures``.

    In a site, it has a ``title`` of its own and a link to ``home``.
    """
    outline = Outline(result) if isinstance(result, Alignment | Citations | Segmentation) else None
    if media and (outline is None or outline.timed_part is None):
        raise ParalignError(
            "A recording needs a text with times to follow it, such as captions or a timed transcript, "
            "and this result has none. Leave the recording out."
        )
    if pictures and not isinstance(result, Alignment):
        raise ParalignError("Only the page of an alignment shows pictures, of its guide. Leave them out.")
    page = _parts_page(outline, media, pictures) if outline else _page(result)
    heading = headline(result)._replace(title=title) if title else headline(result)
    return filled(page, headline=heading, signature=result.signature, media=media, home=home)


def filled(page: _Page, **frame: object) -> str:
    """A page's markup, with its scripts and styles inside. ``frame`` is what all pages show."""
    script = "\n".join(_asset(f"scripts/{name}.js") for name in page.scripts)
    style = "".join(_asset(f"styles/{name}.css") for name in ("base", *(page.styles or [page.name])))
    return (
        _environment()
        .get_template(f"{page.name}.html")
        .render(
            page.context,
            **frame,
            style=Markup(style),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


def _parts_page(outline: Outline, media: Media | None, pictures: Path | None) -> _Page:
    result, checklist = outline.result, Checklist(outline)
    data = parts_data(outline, checklist) | {
        "hues": _HUES,
        "stem": file_stem(outline),
        "solving": solving_data(outline, media, pictures),
    }
    if pictures:
        from paralign._render.pages.pictures import pictures_of

        data["pictures"] = pictures_of(outline, pictures)
    context = {
        "outline": outline,
        "checklist": checklist,
        "kind": kind_of(type(result)),
        "data": data,
        "forms": forms_of((part.text, part.lang) for part in result.parts),
        "plain": plain_text(result),
    }
    scripts = (*_SHARED_SCRIPTS, *(f"parts/{name}" for name in _PARTS_SCRIPTS))
    return _Page("parts", scripts, context, tuple(f"parts/{name}" for name in _PARTS_STYLES))


def table_html(result: Result) -> str:
    """A result's table as an element without styles."""
    return _environment().get_template("cells.html").render(table=without_empty_columns(table_of(result)))


@singledispatch
def _page(result: Result) -> _Page:
    return _Page("table", (), {"table": Markup(table_html(result))})


@_page.register
def _pairs_page(pairs: Pairs) -> _Page:
    rows = pair_rows(pairs)
    context = {
        "names": pairs.names,
        "items": rows,
        "forms": _forms(pairs, ["".join(side[1]) for row in rows for side in row["sides"] if side]),
        "has_texts": pairs.sentences is not None,
        "in_order": is_in_order(pairs),
    }
    return _Page("pairs", (*_LIST_SCRIPTS, "pairs"), context)


@_page.register
def _templates_page(result: Templates | Model) -> _Page:
    wordings = [branch.text for each in result.templates for node in each.nodes for branch in node.branches]
    forms = _forms(result, wordings + [example for each in result.templates for example in each.examples])
    context = {"items": items.of_templates(result), "forms": forms}
    return _Page("templates", (*_LIST_SCRIPTS, "lattice", "templates"), context)


def _forms(result: Pairs | Templates | Model, texts: list[str]) -> Forms:
    chosen = result.signature.chosen
    langs = [result.lang] if isinstance(result, Model) else chosen.get("langs") or [chosen.get("lang", "en")]
    return forms_of(("\n".join(texts), str(lang)) for lang in langs)


@cache
def _asset(name: str) -> str:
    return files("paralign._render.pages").joinpath(name).read_text(encoding="utf-8")


def _embedded(value: object) -> Markup:
    """JSON that cannot end the script element that holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: _asset(f"markup/{name}")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(one_line=wording.one_line, cell_text=cell_text, embedded=_embedded)
    environment.globals.update(hues=_HUES)
    return environment
