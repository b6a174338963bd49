"""The door for every corpus."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from paralign import _limits
from paralign._errors import ParalignError
from paralign._readers.api import Source, check_not_a_path, read
from paralign._readers.corpora.corpus import Article, Corpus
from paralign._readers.corpora.dates import read_dates
from paralign._readers.corpora.folders import folder_records, opening
from paralign._readers.corpora.records import (
    Record,
    array_records,
    line_records,
    mapping_records,
    split_lines,
)
from paralign._readers.corpora.tables import table_records
from paralign._readers.encodings import decode
from paralign._readers.files import label, read_bytes, read_text
from paralign._readers.speech.loops import loops_kept
from paralign._text.language import detect_language, language_code
from paralign._text.sentences import sentence_spans

CorpusSource = Source | Sequence[Mapping[str, Any]] | Corpus

_PARSERS = {".jsonl": line_records, ".ndjson": line_records, ".csv": table_records, ".tsv": table_records}
# Fields of JSON objects. Within a string, the quotation marks would be escaped.
_TIME_FIELD = re.compile(r'"(?:start|begin|offset)\w*"\s*:\s*"?\d++(?![-/])', re.IGNORECASE)
_ARTICLE_FIELD = re.compile(r'"(?:group|date|sentences)"\s*:')


@loops_kept()
def read_corpus(
    source: CorpusSource,
    *,
    name: str | None = None,
    lang: str | None = None,
    encoding: str | None = None,
    parallel: bool = False,
) -> Corpus:
    """Read a folder, JSON, a table or a list of dictionaries; any other text is a single article.

    With ``parallel``, each line of a plain text counts as one sentence, blank or not. Repeated
    lines are always kept.
    """
    if isinstance(source, Corpus):
        return source
    if isinstance(source, str):
        check_not_a_path(source, or_folder=True)
    if isinstance(source, Path) and (source.is_dir() or _parser(source)):
        name = name or Path(label(source)).name or label(source)
        return _corpus(list(_path_records(source, lang, encoding)), name, lang)
    if isinstance(source, Sequence) and source and isinstance(source[0], Mapping):
        name = name or "articles"
        return _corpus(list(mapping_records(cast(Sequence[Mapping[str, Any]], source), name)), name, lang)
    if parallel and isinstance(source, Path):
        name, source = name or Path(label(source)).name, read_text(source, encoding)
    if parallel and isinstance(source, str):
        source = [line.strip() for line in split_lines(source.rstrip())]
    document = read(cast(Source, source), name=name, lang=lang, encoding=encoding)
    paragraphs = tuple(block.start for block in document.blocks)
    return Corpus(document.name, document.lang, (Article(tuple(document.sentence_texts)),), paragraphs)


def _parser(path: Path) -> Callable[[str, str], Iterable[Record]] | None:
    """What reads a file of many articles; None for a file that is one text."""
    if path.suffix.lower() == ".json" and path.is_file():
        start = opening(path)
        is_transcript = _TIME_FIELD.search(start) and not _ARTICLE_FIELD.search(start)
        return array_records if start.startswith("[") and not is_transcript else None
    return _PARSERS.get(Path(path.name.lower().removesuffix(".gz")).suffix)


def _path_records(path: Path, lang: str | None, encoding: str | None) -> Iterable[Record]:
    def records(file: Path) -> list[Record]:
        if parse := _parser(file):
            return list(parse(_unpacked_text(file, encoding), str(file)))
        sentences = read(file, lang=lang, encoding=encoding).sentence_texts
        return [Record(str(file), sentences, Path(label(file.relative_to(path))).as_posix())]

    return folder_records(path, records) if path.is_dir() else records(path)


def _unpacked_text(path: Path, encoding: str | None) -> str:
    if path.suffix.lower() != ".gz":
        return read_text(path, encoding)
    try:
        with gzip.open(io.BytesIO(read_bytes(path))) as archive:
            data = archive.read(_limits.MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ParalignError(f"{path} cannot be unpacked ({error}). Compress or download it again.") from None
    _limits.check_size(len(data), f"{path}, unpacked,")
    return decode(data, encoding, str(path))


def _corpus(records: list[Record], name: str, lang: str | None) -> Corpus:
    lang = language_code(lang) if lang else detect_language(_sample(records))
    articles = tuple(
        Article(tuple(_sentences(record.content, lang)), record.id, record.group, date)
        for record, date in zip(records, read_dates(records), strict=True)
    )
    if not any(sentence.strip() for article in articles for sentence in article.sentences):
        raise ParalignError(f"{name}: there is no text in it. Give a corpus with at least one sentence.")
    return Corpus(name, lang, articles)


def _sample(records: list[Record]) -> str:
    """The openings of some hundred articles from all over the corpus."""
    contents = (record.content for record in records[:: len(records) // 100 + 1])
    return "\n".join((text if isinstance(text, str) else " ".join(text))[:2000] for text in contents)


def _sentences(content: str | list[str], lang: str) -> Iterable[str]:
    if isinstance(content, list):
        return content
    return (content[start:end] for start, end in sentence_spans(content, lang))
