"""Which files are texts, and which of them belong together, by their names."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from paralign._archive.database import is_archive_name
from paralign._readers.corpora.folders import files_in, opening
from paralign._readers.files import label
from paralign._readers.formats import RECORDING_ENDINGS, TEXT_ENDINGS
from paralign._render.wording import counted

_RECORDINGS = RECORDING_ENDINGS.split()
_LISTED = 5
# What a file is of an occasion, and not which occasion.
_ROLES = frozenset(
    [
        "notes",
        "note",
        "shownotes",
        "show",
        "minutes",
        "summary",
        "recap",
        "agenda",
        "slides",
        "transcript",
        "transcription",
        "captions",
        "subtitles",
        "recording",
        "audio",
        "video",
        "meeting",
        "lecture",
        "episode",
        "talk",
        "call",
        "notizen",
        "protokoll",
        "transkript",
        "notas",
        "acta",
        "resumen",
        "transcripción",
        "compte",
        "rendu",
        "résumé",
    ]
)
_INNER_ENDING = re.compile(r"\.[a-z]{2}[a-z0-9]?(?:-[a-z]{2,4})?$")  # As in talk.en.vtt and talk.mp3.txt.
_SAVED = re.compile(r'\{\s*"format"\s*:\s*"paralign\.')
_LINES = re.compile(r'"format"\s*:\s*"paralign\.|"parts"\s*:\s*\[')
_OUR_PAGE = '<meta name="generator" content="paralign '


@dataclass(frozen=True)
class File:
    """``name`` is its path below the folder that the user named."""

    path: Path
    name: str


@dataclass(frozen=True)
class Occasion:
    """Texts that by their names are of one meeting or episode, and its recording."""

    files: list[File]
    recording: Path | None


def is_saved_result(path: Path) -> bool:
    return path.suffix.lower() == ".json" and bool(_SAVED.match(opening(path)))


def holds_lines(path: Path) -> bool:
    """Whether a file is a batch or the results of one. A transcript may be JSON Lines too."""
    name = path.name.lower()
    if name.endswith((".jsonl.gz", ".ndjson.gz")):
        return True
    if name.endswith(".json"):
        return is_saved_result(path) and "}\n{" in opening(path)
    return name.endswith((".jsonl", ".ndjson")) and bool(_LINES.search(opening(path)))


def files_of(sources: Sequence[Path]) -> list[File]:
    """The named files, and the texts in the named folders, each once."""
    found: dict[Path, File] = {}
    for source in sources:
        texts = _texts_in(source) if source.is_dir() else [File(source, label(Path(source.name)))]
        for file in texts:
            found.setdefault(file.path.absolute(), file)
    return list(found.values())


def _texts_in(folder: Path) -> Iterator[File]:
    files, strays = files_in(folder), []
    sites = [file.parent for file in files if file.name == "index.html" and _OUR_PAGE in opening(file)]
    for file in files:
        ending, name = file.suffix.lower(), label(file.relative_to(folder)).replace("\\", "/")
        if ending in _RECORDINGS or (ending == ".js" and file.parent.parent in sites):
            continue
        if ending not in TEXT_ENDINGS and not holds_lines(file):
            strays += [] if is_archive_name(file.with_name(file.name.removesuffix("-journal"))) else [name]
        elif not (ending == ".html" and _OUR_PAGE in opening(file)):
            yield File(file, name)
    if strays:
        more = f" and {len(strays) - _LISTED:,} more" if len(strays) > _LISTED else ""
        logging.getLogger("paralign").warning(
            "%s: leaving out %s not named as a text that can be read: %s%s.",
            *(label(folder), counted(len(strays), "file"), ", ".join(strays[:_LISTED]), more),
        )


def occasions(files: Sequence[File]) -> Iterator[Occasion]:
    """Files go together if they share a folder, and a name but for its ending and words such as "notes".

    A file with no other name than those goes with the folder's one occasion, if there is only one.
    """
    folders: dict[Path, dict[str, list[File]]] = defaultdict(lambda: defaultdict(list))
    for file in files:
        folders[file.path.parent][_occasion_of(file.path)].append(file)
    for folder, groups in folders.items():
        if len(groups) == 2 and "" in groups:
            unnamed = groups.pop("")
            next(iter(groups.values())).extend(unnamed)
        recordings = defaultdict(list)
        for path in sorted(folder.glob("*")):
            if path.suffix.lower() in _RECORDINGS:
                recordings[_occasion_of(path)].append(path)
        for group in groups.values():
            stems = {file.path.stem for file in group}
            fitting = [path for file in group for path in recordings.get(_occasion_of(file.path), [])]
            yield Occasion(group, min(fitting, key=lambda path: path.stem not in stems, default=None))


def _occasion_of(path: Path) -> str:
    stem = _INNER_ENDING.sub("", path.stem.lower())
    return " ".join(word for word in re.findall(r"[^\W\d_]+|\d+", stem) if word not in _ROLES)
