"""The ``cite`` function: read the notes, and check each claim against their sources or an archive."""

from pathlib import Path

from paralign._archive.database import connected, is_archive_name
from paralign._claims.api import batch_task
from paralign._errors import ParalignError
from paralign._limits import check_part_count
from paralign._readers.api import Source, read_notes_and_transcript
from paralign._readers.files import label
from paralign._readers.together import read_together
from paralign._results.alignment import Citations


def cite(
    notes: Source,
    *sources: Source,
    verify: bool = False,
    lang: str | None = None,
    encoding: str | None = None,
    speaker_notes: bool = False,
) -> Citations:
    """Find where each claim of some notes was said, and whether it was.

    Args:
        notes: A ``str`` is text and a ``Path`` is a file: its bullets and sentences are the claims, but not
            its headings or boilerplate. In a list of strings, each is one claim.
        sources: What the notes are about, such as a transcript, or the ``Path`` of one archive. With none,
            ``notes`` must hold both.
        verify: Add the opinion of two small cross-encoders, which are downloaded once. They know English.
        lang: A language tag for all texts. Detected if not given.
        encoding: The encoding of text files. Detected if not given.
        speaker_notes: Read the speaker notes of slides too.

    Raises:
        ParalignError: A text cannot be read, the notes claim nothing, or a source is in another language.

    >>> talk = ["The fence fell.", "A new fence costs 300 euros.", "We need tomato seeds too."]
    >>> [claim] = cite(["A new fence costs 3,000 euros."], talk).claims
    >>> claim.verdict, claim.evidence[0].sentence
    ('doubtful', 1)
    """
    check = batch_task(verify=verify)
    check_part_count(1 + len(sources))
    if not sources:
        return check([*read_notes_and_transcript(notes, lang=lang, encoding=encoding)])
    if archives := [source for source in sources if isinstance(source, Path) and is_archive_name(source)]:
        from paralign._archive.citing import cite_archive
        from paralign._archive.store import Store

        if len(sources) > 1:
            raise ParalignError(f"{label(archives[0])} must be the only source. Index the others into it.")
        [own] = read_together([notes], lang=lang, encoding=encoding, speaker_notes=speaker_notes)
        with connected(archives[0]) as connection:
            return cite_archive(Store(connection), label(Path(archives[0].name)), own, verify=bool(verify))
    return check(read_together([notes, *sources], lang=lang, encoding=encoding, speaker_notes=speaker_notes))
