"""``paralign augment``: more labelled examples."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from paralign._cli import options
from paralign._cli.paraphrase import load_model


def command(
    data: Annotated[Path, Argument(help="Labelled examples: JSON Lines, BIO columns or Rasa's YAML.")],
    model: Annotated[
        Path | None, Argument(help="A model that 'paralign learn' saved. By default, the examples teach.")
    ] = None,
    output: Annotated[Path | None, Option("-o", "--output", help="Write here, in the data's format.")] = None,
    count: Annotated[int, Option(help="The most new examples for each given one.")] = 5,
    seed: Annotated[int, Option(help="The same seed gives the same examples.")] = 0,
    new_values: Annotated[
        bool, Option("--new-values", help="Also make up numbers, dates and names for the labels.")
    ] = False,
    verify: options.Verify = False,
    lang: options.Lang = None,
    encoding: options.Encoding = None,
) -> None:
    """Make more labelled examples, with other wordings and other values."""
    from paralign._cli.output import destination
    from paralign._files import write_stdout
    from paralign._paraphrase.augment.api import augment

    path = destination(output)
    learned = load_model(model) if model else None
    augmented = augment(
        data,
        learned,
        count=count,
        seed=seed,
        new_values=new_values,
        verify=verify,
        lang=lang,
        encoding=encoding,
    )
    if path is None:
        write_stdout(str(augmented).encode())
    else:
        augmented.save(path)
