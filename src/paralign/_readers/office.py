"""The zip archive around a Word or PowerPoint file."""

import zipfile
from io import BytesIO

from paralign import _limits
from paralign._errors import ParalignError
from paralign._readers.draft import Draft
from paralign._readers.speech.transcript import as_transcript


def parse(data: bytes, where: str) -> Draft:
    """The prose of a DOCX or PPTX file, whichever the archive holds."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
        _check_unpacked_size(members, where)
        folders = {member.filename.split("/")[0] for member in members}
        if "word" in folders:
            from paralign._readers import word

            return as_transcript(word.parse(data))
        if "ppt" in folders:
            from paralign._readers import slides

            return slides.parse(data)
    except (ParalignError, ImportError, MemoryError):
        raise
    except Exception as error:  # A damaged archive fails in zlib, lxml or either library, in any manner.
        raise ParalignError(
            f"{where} is damaged, or not an ordinary DOCX or PPTX file ({type(error).__name__}). "
            "Open it in Word or PowerPoint and save it again."
        ) from error
    raise ParalignError(
        f"{where} is a zip archive, but not DOCX or PPTX. Save it as one of those, or as text."
    )


def _check_unpacked_size(members: list[zipfile.ZipInfo], where: str) -> None:
    """The stated sizes can be trusted, because ``zipfile`` yields no more than they say."""
    whole = sum(member.file_size for member in members)
    xml = sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels")))
    for size, limit, what in (whole, _limits.MAX_UNPACKED_BYTES, ""), (xml, _limits.MAX_XML_BYTES, " of XML"):
        if size > limit:
            raise ParalignError(
                f"{where} unpacks to {size // 10**6:,} MB{what}, and the limit is {limit // 10**6:,} MB. "
                "Split it, or save it as text or PDF."
            )
