"""``paralign pairs``: the sentences that say the same."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from paralign._checks import probability
from paralign._cli import options
from paralign._errors import ParalignError
from paralign._pairs.defaults import MIN_SCORE


def command(
    files: Annotated[
        list[Path] | None,
        Argument(metavar="A B", help="Two documents, or two corpora: folders, JSON Lines or tables."),
    ] = None,
    output: options.Output = None,
    format: options.Format = None,
    order: Annotated[
        str, Option(help="any; or same, for texts that run in parallel, such as a translation.")
    ] = "any",
    min_score: Annotated[float, Option(help="The lowest probability to report.")] = MIN_SCORE,
    drop_copies: Annotated[
        bool, Option("--drop-copies", help="Leave out pairs that are nearly the same word for word.")
    ] = False,
    parallel: Annotated[bool, Option("--parallel", help="The two sides match line by line.")] = False,
    lang: Annotated[
        str | None, Option(help="Language code, or one for each side, as in de,fr. Detected if not given.")
    ] = None,
    encoding: options.Encoding = None,
    embeddings: options.Embeddings = False,
    model: options.ModelName = None,
    verify: options.Verify = False,
    batch: options.Batch = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    resume: options.Resume = False,
) -> None:
    """Find the sentences that say the same in two documents or corpora, or align a translation."""
    from paralign._cli.output import deliver_files_or_batch
    from paralign._pairs.api import batch_task, find_pairs
    from paralign._results.pairs import Pairs

    if files and len(files) != 2 and batch is None:
        raise ParalignError(
            f"Pairs are found between two texts. Name two files or folders, not {len(files)}."
        )
    settings: dict[str, Any] = {
        "order": order,
        "min_score": probability("--min-score", min_score),
        "drop_copies": drop_copies,
        "parallel": parallel,
        "embeddings": model or embeddings,
        "verify": verify,
    }
    deliver_files_or_batch(
        partial(find_pairs, *files or (), lang=lang, encoding=encoding, **settings),
        batch_task(**settings),
        result_type=Pairs,
        files=files or (),
        batch=batch,
        output=output,
        format=format,
        lang=lang,
        encoding=encoding,
        jobs=jobs,
        scheduler=scheduler,
        resume=resume,
    )
