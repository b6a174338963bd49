"""The recording that a page plays. The page refers to it, and does not hold it."""

import mimetypes
import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from paralign._errors import ParalignError
from paralign._readers.files import label

_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_SOUND_ONLY = (".m4a", ".m4b", ".oga", ".ogg", ".opus", ".flac", ".weba")  # Beyond what every system knows.


class Media(NamedTuple):
    """A recording's address as seen from the page, and its file's name or its URL as people write it."""

    address: str
    name: str
    is_audio: bool


def check_media(media: str | Path | None, page: Path | None) -> None:
    """Refuse a recording that is missing, or that has no page to play in."""
    if media is None:
        return
    if page is None:
        raise ParalignError(
            f"Only a page or a Markdown file can link to {media}. Write one with -o PAGE.html or -o NOTES.md."
        )
    if not is_web_address(media) and not os.path.isfile(media):  # noqa: PTH113
        raise ParalignError(f"Cannot find the recording {media}; name an audio or video file, or its URL.")


def is_web_address(media: str | Path) -> bool:
    """Whether a recording is named by a URL, and not by a path."""
    return bool(_WEB_ADDRESS.match(str(media)))


def media_of(pattern: str, id: str) -> str:
    """A document's recording, from a path or a URL with ``{id}`` or ``{stem}``, the id without its ending."""
    names = {"{id}": id, "{stem}": re.sub(r"\.[A-Za-z]\w{1,7}$", "", id)}
    fitted = quote if is_web_address(pattern) else str
    return re.sub(r"\{(?:id|stem)\}", lambda field: fitted(names[field[0]]), pattern)


def media_for(page: Path, media: str | Path) -> Media:
    """A file gets a relative address, so that it can be moved together with the page."""
    if is_web_address(media):
        address = name = str(media)
    else:
        name = label(Path(Path(media).name))
        try:
            address = quote(os.fsencode(Path(os.path.relpath(media, page.parent)).as_posix()))
        except ValueError:  # They are on different drives.
            address = Path(media).resolve().as_uri()
    path = urlsplit(address).path.lower()
    kind = mimetypes.MimeTypes().guess_type(path)[0] or ""
    return Media(address, name, kind.startswith("audio/") or path.endswith(_SOUND_ONLY))
