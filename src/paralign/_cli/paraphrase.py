"""``paralign paraphrase``: other ways to say some sentences."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from paralign._cli import options
from paralign._errors import ParalignError
from paralign._results.model import MIN_SCORE, Model


def command(
    model: Annotated[Path, Argument(help="A model that 'paralign learn' saved.")],
    sentences: Annotated[list[str] | None, Argument(metavar="[SENTENCE]...", help="Each in quotes.")] = None,
    input: Annotated[Path | None, Option(metavar="FILE", help="A file with a sentence a line.")] = None,
    output: options.Output = None,
    format: options.Format = None,
    keep: Annotated[
        list[str] | None, Option(metavar="TEXT", help="Leave this phrase as it is. May be repeated.")
    ] = None,
    min_score: Annotated[float, Option(help="Higher gives fewer and safer paraphrases.")] = MIN_SCORE,
    min_change: Annotated[float, Option(help="The least share of words to replace or move.")] = 0.0,
    top: Annotated[int, Option(help="The most paraphrases of one sentence.")] = 5,
    explain: Annotated[
        bool, Option("--explain", help="Show the templates, and the sentences behind them.")
    ] = False,
    verify: options.Verify = False,
    encoding: options.Encoding = None,
) -> None:
    """Say sentences in other words, or abstain."""
    from paralign._cli.each import deliver_each, texts_given
    from paralign._paraphrase.apply.request import Request
    from paralign._results.paraphrases import Paraphrases

    request = Request(keep or [], min_score, top, min_change, verify)
    texts = texts_given(sentences, input, encoding, "paraphrase", "sentences")
    answer = partial(load_model(model).paraphrase, explain=explain, **asdict(request))
    deliver_each(answer, texts, "Paraphrasing", Paraphrases, output, format, as_lines=input is not None)


def load_model(path: Path) -> Model:
    from paralign._results.saved import kind_of, load

    model = load(path)
    if not isinstance(model, Model):
        raise ParalignError(
            f"{path} is of the kind {kind_of(type(model))}, not a model. "
            "Make one with 'paralign learn A B -o MODEL.json'."
        )
    return model
