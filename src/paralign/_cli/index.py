"""``paralign index``."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from paralign._cli import options
from paralign._errors import ParalignError

_SOME_FAILED = 1
_UPKEEP = "Upkeep"


def command(
    sources: Annotated[
        list[Path] | None, Argument(metavar="SOURCE…", help="Texts, folders, saved results and batches.")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="ARCHIVE.db", help="The archive.")
    ] = None,
    date: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help="The day of these texts, if their names lack it.")
    ] = None,
    media: Annotated[
        str | None, Option(metavar="FILE", help="Their recording, file or URL. May hold {id} or {stem}.")
    ] = None,
    lang: options.Lang = None,
    encoding: options.Encoding = None,
    speaker_notes: options.SpeakerNotes = False,
    batch: Annotated[Path | None, Option(help="JSON Lines with one document a line.")] = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    listing: Annotated[
        bool, Option("--list", help="List the archive's documents.", rich_help_panel=_UPKEEP)
    ] = False,
    format: Annotated[
        str | None, Option("--format", help="Of the list: text, json, csv or tsv.", rich_help_panel=_UPKEEP)
    ] = None,
    remove: Annotated[
        list[str] | None,
        Option(metavar="ID", help="Erase this document. May be repeated.", rich_help_panel=_UPKEEP),
    ] = None,
) -> None:
    """Put texts in an archive to search. Run again, it adds what is new and replaces what changed."""
    if format and not listing:
        raise ParalignError("--format is for the list of documents. Add --list, or leave it out.")
    if listing or remove:
        named = [path for path in (output, *(sources or []), batch) if path]
        if len(named) != 1:
            raise ParalignError(
                "--list and --remove take the archive alone: paralign index ARCHIVE.db --list"
            )
        _keep_up(named[0], remove or [], (format or "text") if listing else None)
        return
    if output is None or str(output) == "-":
        raise ParalignError("Name the archive, as in: paralign index FOLDER -o ARCHIVE.db")
    if scheduler is not None and jobs > 1:
        raise ParalignError("Give either --jobs or --scheduler: a scheduler uses all of its workers.")
    from paralign._indexing.api import index

    report = index(
        sources or [],
        output,
        batch=batch,
        date=date,
        media=media,
        lang=lang,
        encoding=encoding,
        speaker_notes=speaker_notes,
        jobs=jobs,
        scheduler=scheduler,
    )
    logging.getLogger("paralign").info("%s: %s.", output, report)
    if report.failed:
        raise Exit(_SOME_FAILED)


def _keep_up(path: Path, remove: list[str], format: str | None) -> None:
    from paralign._archive.api import open_archive
    from paralign._archive.listing import check_format, listing
    from paralign._files import write_stdout

    archive = open_archive(path)
    check_format(format or "text")
    for id in archive.remove(remove) if remove else ():
        logging.getLogger("paralign").info("Removed %s.", id)
    if format:
        write_stdout(listing(archive.documents(), format).encode())
