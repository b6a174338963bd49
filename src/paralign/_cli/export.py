"""``paralign export``."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from paralign._cli import options
from paralign._cli.output import deliver, destination
from paralign._errors import ParalignError
from paralign._files import check_writable, write_errors

if TYPE_CHECKING:
    from paralign._render.batches import Identified

_FILE_ENDINGS = (".html", ".json", ".jsonl", ".csv", ".md", ".txt")


def command(
    result: Annotated[
        Path,
        Argument(metavar="RESULT", help="A saved result or model, the output of a batch, or an archive."),
    ],
    output: options.Output = None,
    format: options.Format = None,
    media: options.Media = None,
    pictures: options.Pictures = None,
    id: Annotated[str | None, Option(help="Of a batch, export only the result with this id.")] = None,
    match: Annotated[
        str | None,
        Option(metavar="TEXT", help="Of templates or a model, export only patterns with this text."),
    ] = None,
) -> None:
    """Write a saved result in another format.

    Formats: text, json, html, csv, tsv, md, schema; claims, topics and groups for those tables; vtt,
    chapters, podcast and ffmetadata for times; tmx and moses for translations; dot and svg for lattices.

    For a file for each result of a batch, put {id} in the name, as in -o 'pages/{id}.html'.

    An archive becomes a static site, in the folder after -o.
    """
    from paralign._archive.database import is_archive_name
    from paralign._render.batches import ID_FIELD, load_all, write_all
    from paralign._render.export import choose_format
    from paralign._render.lattices import matching

    if is_archive_name(result):
        others = {"--format": format, "--pictures": pictures, "--id": id, "--match": match}
        _export_site(result, output, media, [flag for flag, value in others.items() if value is not None])
        return
    results = load_all(result, id)
    if match is not None:
        results = [(id, matching(each, match)) for id, each in results]
    if output is not None and ID_FIELD in str(output):
        _export_each(results, output, format, media, pictures)
    elif len(results) > 1:
        path = destination(output)
        write_all(results, path, choose_format(path, format, type(results[0][1]), media, pictures), media)
    else:
        ((_, only),) = results
        deliver(lambda: only, output, format, result_type=type(only), media=media, pictures=pictures)


def _export_site(archive: Path, folder: Path | None, media: str | None, unfit: list[str]) -> None:
    from paralign._archive.api import open_archive

    if unfit or folder is None or str(folder) == "-" or folder.suffix.lower() in _FILE_ENDINGS:
        without = f", without {unfit[0]}" if unfit else ""
        raise ParalignError(f"An archive is exported as a site. Name a folder for it{without}: -o site/")
    open_archive(archive).export(folder, media=media)
    logging.getLogger("paralign").info("Open %s in a browser.", folder / "index.html")


def _export_each(
    results: "Identified", pattern: Path, format: str | None, media: str | None, pictures: Path | None
) -> None:
    from paralign._progress import progress
    from paralign._render.batches import ID_FIELD, paths_for
    from paralign._render.export import choose_format, save

    paths = paths_for(results, pattern)
    recordings = [media and media.replace(ID_FIELD, id) for id, _ in results]
    decks = [pictures and Path(str(pictures).replace(ID_FIELD, id)) for id, _ in results]
    for recording, deck in zip(recordings, decks, strict=True):
        format = choose_format(pattern, format, type(results[0][1]), recording, deck)
    for path in filter(Path.exists, paths):
        check_writable(path)
    with progress("Exporting", len(results)) as advance:
        for (_, result), path, recording, deck in zip(results, paths, recordings, decks, strict=True):
            with write_errors(path):
                path.parent.mkdir(parents=True, exist_ok=True)
            save(result, path, format=format, media=recording, pictures=deck)
            advance(1)
