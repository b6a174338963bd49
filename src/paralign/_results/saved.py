"""Results as versioned JSON, and back."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from paralign._errors import ParalignError
from paralign._limits import check_json_depth
from paralign._readers.files import label, read_text
from paralign._results.alignment import Alignment, Citations, Segmentation
from paralign._results.base import FORMAT_VERSION, Failure, Result
from paralign._results.consistency import first_fault
from paralign._results.evaluation import Evaluation
from paralign._results.hits import Hits
from paralign._results.model import Model
from paralign._results.pairs import Pairs
from paralign._results.paraphrases import Paraphrases
from paralign._results.templates import Templates

RESULT_TYPES = (Alignment, Citations, Segmentation, Pairs, Templates, Model, Paraphrases, Evaluation, Hits)

_TAG_PREFIX = "paralign."
_BY_TAG: dict[object, type[Result]] = {each.__struct_config__.tag: each for each in RESULT_TYPES}
_LINE_WIDTH = 110


class _Header(msgspec.Struct):
    """The fields that say what a file is, whatever else it holds."""

    format: object = None
    version: object = None
    error: object = None
    id: Any = None

    @property
    def failure(self) -> str | None:
        return self.error if self.format is None and isinstance(self.error, str) else None


def kind_of(result_type: type[Result]) -> str:
    """The short name of a type of result, such as ``alignment``."""
    return str(result_type.__struct_config__.tag).removeprefix(_TAG_PREFIX)


def to_json(result: Result) -> bytes:
    """A result as one line of JSON, with no line end."""
    return msgspec.json.encode(result)


def json_line(result: Result) -> str:
    """A result as one whole line of JSON, for pipes and JSON Lines files."""
    return to_json(result).decode() + "\n"


def readable_json(value: object) -> str:
    """JSON for people: indented, with each short object and each list of plain values on one line."""
    return _laid_out(msgspec.json.encode(value), b"\n").decode() + "\n"


def _laid_out(raw: bytes, margin: bytes) -> bytes:
    inner = margin + b"  "
    if len(raw) + len(margin) > _LINE_WIDTH and raw.startswith(b"{"):
        fields = msgspec.json.decode(raw, type=dict[str, msgspec.Raw])
        lines = [msgspec.json.encode(key) + b": " + _laid_out(bytes(fields[key]), inner) for key in fields]
        return b"{" + inner + (b"," + inner).join(lines) + margin + b"}"
    if len(raw) + len(margin) > _LINE_WIDTH and raw.startswith((b"[{", b"[[", b'["')):
        lines = [_laid_out(bytes(item), inner) for item in msgspec.json.decode(raw, type=list[msgspec.Raw])]
        return b"[" + inner + (b"," + inner).join(lines) + margin + b"]"
    return msgspec.json.format(raw, indent=0)


def load(path: str | Path) -> Any:
    """Read back a result or a model that was saved as JSON. Its type is the one that was saved.

    Raises ``ParalignError``, naming the place, for a file that is damaged, contradicts itself, was not
    written by paralign, or was written by a newer release.
    """
    found = list(saved_objects(Path(path)))
    if len(found) > 1:
        raise ParalignError(
            f"{path} holds {len(found)} results, one a line, as a batch writes them; load reads one. "
            f"Use load_batch, or split them with `paralign export {path} -o FOLDER/{{id}}.json`."
        )
    place, text = found[0]
    return from_json(text, place)


def load_batch(path: str | Path) -> Iterator[Any]:
    """Read back what a batch wrote: for each line, in order, its result or else its ``Failure``."""
    for place, text in saved_objects(Path(path)):
        header = _header(text, place)
        yield Failure(header.id, header.failure) if header.failure else from_json(text, place)


def saved_objects(path: Path) -> Iterator[tuple[str, str]]:
    """The place and the text of each JSON object in a file: the whole file, or each line of a batch's."""
    name, text = label(path), read_text(path)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 1 and (_is_object(lines[0][1]) or _is_object(lines[-1][1])):
        yield from ((f"{name}, line {number}", line) for number, line in lines)
    else:
        yield name, text


def _is_object(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def from_json(text: str, place: str) -> Result:
    """The result that some JSON holds. ``place`` names its source in errors."""
    result_type = _checked_type(text, place)
    try:
        result = msgspec.json.decode(text, type=result_type)
    except msgspec.DecodeError as error:
        fault: str | None = str(error)
    else:
        fault = first_fault(result)
    if fault:
        raise ParalignError(f"{place} is damaged: {fault}. Undo any edit to it, or make it again.")
    return result


def failure_in(text: str, place: str) -> str | None:
    """The error that a batch wrote in place of a result, if that is what some JSON holds."""
    return _header(text, place).failure


def _checked_type(text: str, place: str) -> type[Result]:
    header = _header(text, place)
    if header.failure:
        raise ParalignError(f"{place} holds no result, as that document failed: {header.failure}")
    tag = header.format
    if not isinstance(tag, str) or not tag.startswith(_TAG_PREFIX):
        raise _foreign(place, 'it has no "format" of paralign\'s')
    if type(header.version) is not int or header.version < 1:
        raise ParalignError(f'{place} is damaged: "version" must be a whole number from 1. Make it again.')
    if header.version > FORMAT_VERSION:
        raise ParalignError(
            f"{place} is in version {header.version} of its format, and this release of paralign reads up "
            f"to version {FORMAT_VERSION}. Upgrade paralign."
        )
    if tag not in _BY_TAG:
        raise ParalignError(
            f"{place} has the format {tag!r}, which is new to this release. Upgrade paralign."
        )
    return _BY_TAG[tag]


def _header(text: str, place: str) -> _Header:
    if not text.lstrip().startswith("{"):
        raise _foreign(place, "it is not a JSON object")
    check_json_depth(text, place)
    try:
        return msgspec.json.decode(text, type=_Header)
    except msgspec.DecodeError as error:
        raise ParalignError(
            f"{place} is damaged or cut short: {_syntax_fault(text) or error}. Make it again."
        ) from None


def _syntax_fault(text: str) -> str | None:
    """msgspec counts bytes; the standard parser gives the line and the column."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return f"its JSON breaks off at line {error.lineno}, column {error.colno}"
    return None


def _foreign(place: str, cause: str) -> ParalignError:
    return ParalignError(
        f"{place} is not a saved result or model: {cause}. Name a file that paralign wrote with -o FILE.json."
    )
