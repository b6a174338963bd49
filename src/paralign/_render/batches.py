"""The results of a batch in another format: all in one file, or in a file each."""

import logging
import re
from pathlib import Path

from paralign._errors import ParalignError
from paralign._files import write_stdout
from paralign._render.bitext import groups_table, tmx_text, write_lines
from paralign._render.export import render, write_text
from paralign._render.outline_tables import claims_table
from paralign._render.spreadsheets import delimited, joined_table
from paralign._render.tables import table_of
from paralign._results.alignment import Alignment, Citations
from paralign._results.base import Result
from paralign._results.pairs import Pairs
from paralign._results.saved import failure_in, from_json, kind_of, saved_objects

ID_FIELD = "{id}"

Identified = list[tuple[str, Result]]

_SEPARATORS = {"json": "", "text": "\n", "md": "\n"}
_UNFIT_FOR_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]|^\.|\.$')


def load_all(path: Path, only: str | None = None) -> Identified:
    """The results in a file, or those with the id ``only``. One without an id goes by its position from 1."""
    objects = list(saved_objects(path))
    found: Identified = []
    for position, (place, text) in enumerate(objects, 1):
        if len(objects) > 1 and (failure := failure_in(text, place)):
            logging.getLogger("paralign").warning("Skipped %s, a document that failed: %s", place, failure)
            continue
        result = from_json(text, place)
        if found and type(result) is not type(found[0][1]):
            kinds = f"{kind_of(type(result))}, after {kind_of(type(found[0][1]))}"
            raise ParalignError(f"{place} is of another kind: {kinds}. Keep each kind in a file of its own.")
        id = getattr(result, "id", None)
        found.append((str(position if id is None else id), result))
    if not found:
        raise ParalignError(f"{path} holds no result, as every document failed. Run the batch again.")
    chosen = [(id, result) for id, result in found if only in (None, id)]
    if not chosen:
        some = ", ".join(repr(id) for id, _ in found[:5])
        raise ParalignError(f"{path} has no result with the id {only!r}. Its first ids are {some}.")
    return chosen


def write_all(results: Identified, path: Path | None, format: str, media: str | None = None) -> None:
    """Write several results of one type as one document, to standard output if there is no path."""
    if media is not None:
        raise ParalignError(
            f"One recording cannot serve {len(results)} results. Pick one with --id, "
            f"or put {ID_FIELD} in the names after -o and --media."
        )
    if format == "moses" and path is not None:
        write_lines(path, *(result for _, result in results if isinstance(result, Pairs)))
        return
    text = render_all(results, format) if results else ""
    if path is None:
        write_stdout(text.encode())
    else:
        write_text(path, text, format)


def render_all(results: Identified, format: str) -> str:
    """Several results of one type as one document."""
    if format in ("csv", "tsv"):
        return delimited(joined_table([(id, table_of(result)) for id, result in results]), format)
    if format == "claims":
        checked = [(id, result) for id, result in results if isinstance(result, Alignment | Citations)]
        return delimited(joined_table([(id, claims_table(result)) for id, result in checked]), "csv")
    matched = [(id, result) for id, result in results if isinstance(result, Pairs)]
    if format == "groups":
        return delimited(joined_table([(id, groups_table(result)) for id, result in matched]), "csv")
    if format == "tmx":
        return tmx_text(*(result for _, result in matched))
    if format == "schema":
        return render(results[0][1], format)
    if format not in _SEPARATORS:
        raise ParalignError(
            f"One {format} file cannot hold {len(results)} results. Pick one with --id, "
            f"or put {ID_FIELD} in the name after -o for a file each."
        )
    return _SEPARATORS[format].join(render(result, format) for _, result in results)


def paths_for(results: Identified, pattern: Path) -> list[Path]:
    """A path for each result. Whatever an id holds, it fills one name and leads to no other folder."""
    owners: dict[str, str] = {}
    paths = []
    for id, _ in results:
        path = Path(str(pattern).replace(ID_FIELD, _UNFIT_FOR_NAMES.sub("_", id) or "_"))
        key = str(path).casefold()  # Many file systems ignore case.
        if key in owners:
            raise ParalignError(
                f"The ids {owners[key]!r} and {id!r} would both be written to {path}. "
                "Give them distinct ids, or export one at a time with --id."
            )
        owners[key] = id
        paths.append(path)
    return paths
