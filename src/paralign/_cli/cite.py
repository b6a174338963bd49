"""``paralign cite``."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from paralign._cli import options
from paralign._errors import ParalignError
from paralign._files import is_stream
from paralign._results.alignment import Citations

_NOT_SUPPORTED = 3


def command(
    files: Annotated[
        list[Path] | None,
        Argument(
            metavar="NOTES SOURCE [SOURCE…]",
            help="Notes, then what they are about or an archive; or one file with both.",
        ),
    ] = None,
    output: options.Output = None,
    format: options.Format = None,
    strict: Annotated[
        bool, Option("--strict", help="Exit with status 3 if any claim is not supported.")
    ] = False,
    verify: options.Verify = False,
    lang: options.Lang = None,
    encoding: options.Encoding = None,
    speaker_notes: options.SpeakerNotes = False,
    media: options.Media = None,
    batch: options.Batch = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    resume: options.Resume = False,
) -> None:
    """Show where each claim of some notes was said, and whether it was."""
    from paralign._cite import cite
    from paralign._claims.api import batch_task
    from paralign._cli.output import deliver_files_or_batch
    from paralign._results.saved import load_batch

    if strict and batch and (output is None or str(output) == "-" or is_stream(output)):
        raise ParalignError("With --batch, --strict reads the results back. Add -o OUT.jsonl.")
    results: list[Citations] = []

    def make_result() -> Citations:
        results.append(
            cite(*files or [], verify=verify, lang=lang, encoding=encoding, speaker_notes=speaker_notes)
        )
        return results[0]

    deliver_files_or_batch(
        make_result,
        batch_task(verify=verify),
        result_type=Citations,
        files=files or [],
        batch=batch,
        output=output,
        format=format,
        lang=lang,
        encoding=encoding,
        jobs=jobs,
        scheduler=scheduler,
        resume=resume,
        files_only={"--speaker-notes": speaker_notes or None},
        media=media,
    )
    if strict:
        written = load_batch(output) if batch and output else results
        if count := sum(claim.verdict != "supported" for result in written for claim in result.claims):
            logging.getLogger("paralign").error("Claims that are not supported: %d.", count)
            raise Exit(_NOT_SUPPORTED)
