"""``paralign search``."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from paralign._cli import options

_FILTERS = "Filters"


def command(
    archive: Annotated[Path, Argument(metavar="ARCHIVE.db", help="An archive that 'paralign index' made.")],
    queries: Annotated[list[str] | None, Argument(metavar="[QUERY]...", help="Each in quotes.")] = None,
    input: Annotated[Path | None, Option(metavar="FILE", help="A file with a query a line.")] = None,
    output: options.Output = None,
    format: options.Format = None,
    top: Annotated[int, Option(help="The most hits for one query.")] = 10,
    speaker: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Quote only this speaker. May be repeated.", rich_help_panel=_FILTERS),
    ] = None,
    document: Annotated[
        list[str] | None,
        Option(
            metavar="ID", help="Only this document, or pattern. May be repeated.", rich_help_panel=_FILTERS
        ),
    ] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", help="From this year, month or day.", rich_help_panel=_FILTERS)
    ] = None,
    until: Annotated[
        str | None, Option(metavar="DATE", help="Up to the end of this one.", rich_help_panel=_FILTERS)
    ] = None,
    verify: options.Verify = False,
    encoding: options.Encoding = None,
) -> None:
    """Find the moments of an archive that best answer a question."""
    from paralign._archive.api import open_archive
    from paralign._cli.each import deliver_each, texts_given
    from paralign._results.hits import Hits

    search = partial(
        open_archive(archive).search,
        top=top,
        speaker=speaker or (),
        document=document or (),
        since=since,
        until=until,
        verify=verify,
    )
    texts = texts_given(queries, input, encoding, "search for", "queries")
    deliver_each(search, texts, "Searching", Hits, output, format, as_lines=input is not None)
