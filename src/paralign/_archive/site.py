"""An archive as a static site: ``index.html``, a page for each document, and the scripts of its search."""

import hashlib
import logging
import re
from collections.abc import Iterator
from pathlib import Path

from paralign._archive.database import transaction
from paralign._archive.entries import ArchivedDocument, Texts, lines_of
from paralign._archive.keys import folded
from paralign._archive.listing import facts, tally
from paralign._archive.site_index import SiteIndex
from paralign._archive.store import Store
from paralign._errors import ParalignError
from paralign._files import real_path, write_errors, write_whole
from paralign._progress import progress
from paralign._readers.corpora.folders import opening
from paralign._readers.files import label
from paralign._render.media import is_web_address, media_for, media_of
from paralign._render.outline import Outline
from paralign._render.pages.page import page_html
from paralign._render.pages.site import MARK, data_script, home_html
from paralign._render.wording import counted, one_line

_OURS = {"pages": re.compile(r".*-[0-9a-f]{8}\.html"), "search": re.compile(r"(?:words|text)-\w+\.js")}

_log = logging.getLogger("paralign")


def write_site(store: Store, archive: Path, folder: Path, media: str | None) -> None:
    """Files of an earlier export that belong to no document now are deleted, and no others."""
    _prepare(folder)
    documents, index, written = store.documents(), SiteIndex(), set[Path]()
    rows: list[dict[str, object]] = []
    shown: list[ArchivedDocument] = []
    recordings: list[str] = []

    def write(name: str, text: str) -> None:
        write_whole(folder / name, text.encode())
        written.add(folder / name)

    with progress("Exporting", len(documents)) as advance:
        for document, result, part in _results(store, [each.id for each in documents.values()]):
            outline, code = Outline(result), hashlib.sha256(document.id.encode()).hexdigest()[:8]
            name = f"pages/{re.sub('[^a-z0-9]+', '-', folded(document.id)).strip('-')}-{code}.html"
            recording = _recording(document, archive, media) if outline.timed_part == part else None
            recordings += [recording] if recording else []
            playing = media_for(folder / name, recording) if recording else None
            write(name, page_html(result, playing, home="../index.html", title=_title(document)))
            lines = lines_of(outline, part)
            index.add(lines, document.lang)
            write(f"search/text-{code}.js", data_script(f"text-{code}", lines))
            chapters = [*dict.fromkeys(line.chapter for line in lines if line.chapter)]
            about = {"id": one_line(document.id), "date": document.date, "facts": facts(document)}
            place = {"page": name, "part": part, "code": code, "sentences": len(lines)}
            rows.append(about | place | {"chapters": chapters})
            shown.append(document)
            advance(1)
    for shard, words in enumerate(index.shards()):
        write(f"search/words-{shard}.js", data_script(f"words-{shard}", words))
    write("index.html", home_html(label(Path(archive.stem)), tally(shown), rows, index.settings()))
    with write_errors(folder):
        for inner, pattern in _OURS.items():
            for path in {*(folder / inner).iterdir()} - written:
                if pattern.fullmatch(path.name):
                    path.unlink()
    _warn_of_outsiders(recordings, folder)


def _prepare(folder: Path) -> None:
    home = folder / "index.html"
    if folder.is_file() or (home.exists() and MARK not in opening(home)):
        cause = "it is a file" if folder.is_file() else "it has an index.html of another's"
        raise ParalignError(f"Cannot write the site to {label(folder)}: {cause}. Name a new folder.")
    with write_errors(folder):
        for inner in _OURS:
            (folder / inner).mkdir(parents=True, exist_ok=True)


def _results(store: Store, ids: list[str]) -> Iterator[tuple[ArchivedDocument, Texts, int]]:
    """One transaction for each, so that indexing need not wait. What is replaced meanwhile is still found."""
    for id in ids:
        with transaction(store.connection):
            found = [(store.document(n), *store.result(n)) for n in store.stamps("id", [id])]
        yield from found


def _title(document: ArchivedDocument) -> str:
    is_dated = document.date and str(document.date) not in document.id
    return one_line(f"{document.id} · {document.date}" if is_dated else document.id)


def _recording(document: ArchivedDocument, archive: Path, pattern: str | None) -> str | None:
    recording = media_of(pattern, document.id) if pattern else document.recording
    if recording is None or is_web_address(recording):
        return recording
    path = Path(recording) if pattern else real_path(archive).parent / recording
    if not path.is_file():
        _log.warning("Cannot find %s, so the page of %s has no player.", label(path), document.id)
        return None
    return str(path)


def _warn_of_outsiders(recordings: list[str], folder: Path) -> None:
    files = [Path(each) for each in recordings if not is_web_address(each)]
    if outside := sum(not real_path(file).is_relative_to(real_path(folder)) for file in files):
        _log.warning(
            "The site refers to %s outside its folder, which a web host would lack. "
            "To publish them, give their place, as in --media 'https://example.org/{stem}.mp3'.",
            counted(outside, "recording"),
        )
