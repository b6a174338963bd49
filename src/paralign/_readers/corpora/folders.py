"""A folder of articles, and the other things that collect in folders."""

import logging
import mimetypes
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from paralign._errors import ParalignError
from paralign._files import note_input
from paralign._readers.corpora.records import Record
from paralign._readers.files import label

_log = logging.getLogger("paralign")

_OPENING_BYTES = 1 << 16
_BLANK_BYTES = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # With those of byte order marks.
_LISTED = 5
_HIDDEN = (".", "~$", "__MACOSX", "$RECYCLE.BIN", "@eaDir")
# Some of these are text, and would pass for an article.
_LEFTOVER = re.compile(
    r"~$|\.(?:bak|db|desktop|ini|lnk|swp|tmp|url|webloc)$|:Zone\.Identifier$", re.IGNORECASE
)
# A file that is named as a text and can't be read is a fault in the corpus, not a stray.
_NAMED_AS_TEXT = re.compile(
    r"\.(?:te?xt|md|markdown|x?html?|docx|pptx|pdf|srt|vtt|(?:nd)?jsonl?|[ct]sv)(?:\.gz)?$"
)


def files_in(folder: Path) -> list[Path]:
    """The files in and below a folder, but not the hidden ones."""
    return [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and not any(part.startswith(_HIDDEN) for part in file.relative_to(folder).parts)
    ]


def folder_records(folder: Path, records: Callable[[Path], list[Record]]) -> Iterator[Record]:
    """The records of each file in and below a folder. A warning names the files that hold no text."""
    files = files_in(folder)
    for file in files:
        note_input(file)
    types, strays = mimetypes.MimeTypes(), []
    for file in files:
        kind = types.guess_type(f"name{file.suffix}")[0] or ""
        if _LEFTOVER.search(file.name) or kind.startswith(("image/", "audio/", "video/", "font/")):
            strays.append(file)
        elif _is_blank(file):
            _log.warning("%s is empty, and is left out.", label(file))
        else:
            try:
                yield from records(file)
            except ParalignError as error:
                if _NAMED_AS_TEXT.search(file.name.lower()):
                    raise
                _log.warning("Leaving a file out of the corpus. %s", error)
    if strays:
        names = ", ".join(label(file.relative_to(folder)) for file in strays[:_LISTED])
        more = f" and {len(strays) - _LISTED:,} more" if len(strays) > _LISTED else ""
        _log.warning("%s: leaving out what is not an article: %s%s.", label(folder), names, more)


def opening(file: Path) -> str:
    """The ASCII at the start of a file, whichever form of Unicode it is in. Reading it reports any fault."""
    with suppress(OSError), file.open("rb") as stream:
        return stream.read(_OPENING_BYTES).decode("ascii", "ignore").replace("\0", "").lstrip()
    return ""


def _is_blank(file: Path) -> bool:
    with suppress(OSError):
        return file.stat().st_size < _OPENING_BYTES and not file.read_bytes().strip(_BLANK_BYTES)
    return False
