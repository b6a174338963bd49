"""Commands that answer each of some short texts, given as arguments or as the lines of a file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from paralign._cli.output import deliver, destination
from paralign._errors import ParalignError
from paralign._files import write_stdout
from paralign._limits import check_sentence_length
from paralign._progress import progress
from paralign._readers.files import label, read_text
from paralign._render.batches import write_all
from paralign._render.export import choose_format, show
from paralign._results.base import Result


def texts_given(
    given: list[str] | None, file: Path | None, encoding: str | None, verb: str, plural: str
) -> list[str]:
    """A blank line counts, so that the answers stay level with the lines."""
    if file is None:
        if not given:
            raise ParalignError(f"Nothing to {verb}. Give {plural} in quotes, or --input FILE.")
        return given
    if given:
        raise ParalignError(f"Give either {plural} or --input {file}, not both.")
    text = read_text(file, encoding)
    end = "\n" if "\n" in text else "\r"
    lines = [line.removesuffix("\r") for line in text.removesuffix(end).split(end)] if text else []
    for number, line in enumerate(lines, 1):
        check_sentence_length(len(line), f"{label(file)}, line {number},")
    return lines


def deliver_each(
    answer: Callable[[str], Result],
    texts: Sequence[str],
    doing: str,
    result_type: type[Result],
    output: Path | None,
    format: str | None,
    *,
    as_lines: bool,
) -> None:
    """Save or print the answers as one document. With ``as_lines``, even one is JSON on one line."""
    path = destination(output)
    format = choose_format(path, format, result_type)
    if format == "html" and len(texts) != 1:
        raise ParalignError("A page shows one answer. For several, use text, json, csv, tsv or md.")
    results = []
    with progress(doing, len(texts)) as advance:
        for text in texts:
            results.append(answer(text))
            advance(1)
    if len(results) == 1 and not (as_lines and format == "json"):
        deliver(lambda: results[0], output, format, result_type=result_type)
    elif path is None and format == "text":
        for number, result in enumerate(results):
            write_stdout(b"\n" * bool(number))
            show(result)
    else:
        write_all([(str(n), result) for n, result in enumerate(results, 1)], path, format)
