"""The ``segment`` function: read a text, find its segments and name each."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np

from paralign._checks import factor, whole_number
from paralign._encoders import Embeddings, check_embeddings, choose_encoder
from paralign._errors import ParalignError
from paralign._features.keywords import keywords
from paralign._features.tfidf import count_matrix
from paralign._readers.api import Source, read
from paralign._results.alignment import Part, Segment, Segmentation
from paralign._results.base import Signature
from paralign._scoring.files import weight_digests
from paralign._segment.evidence import gather_evidence
from paralign._segment.lengths import Length, LengthLike, check_order, length_bounds
from paralign._segment.search import Found, search, subdivide
from paralign._segment.titles import titles
from paralign._segment.wording import WEIGHTS as WORDING
from paralign._text.document import Document
from paralign._text.lexicon import Lexicon, build_lexicon

_DIGITS = 3


@dataclass(frozen=True)
class Settings:
    """The options of ``segment`` that are not about reading, checked once."""

    segments: int | None = None
    granularity: float = 1.0
    embeddings: Embeddings = False
    levels: int = 1
    min_length: LengthLike | None = None
    max_length: LengthLike | None = None

    @property
    def limits(self) -> tuple[Length | None, Length | None]:
        return Length.of("min_length", self.min_length), Length.of("max_length", self.max_length)

    def __post_init__(self) -> None:
        if whole_number("levels", self.levels) > 2:
            raise ParalignError(f"levels is {self.levels}; give 1 for chapters, or 2 for their sections too.")
        check_order(*self.limits)
        factor("granularity", self.granularity)
        if self.segments is None:
            return
        whole_number("segments", self.segments)
        if self.granularity != 1:
            raise ParalignError("Give either segments or granularity: each sets the number of segments.")


def segment(
    text: Source,
    *,
    segments: int | None = None,
    granularity: float = 1.0,
    levels: int = 1,
    min_length: int | str | timedelta | None = None,
    max_length: int | str | timedelta | None = None,
    lang: str | None = None,
    encoding: str | None = None,
    embeddings: Embeddings = False,
) -> Segmentation:
    """Cut one text where its topic changes.

    Args:
        text: A ``str`` is text, a ``Path`` is a file and a list of strings is a list of sentences.
        segments: The number of segments. Inferred from the text if not given.
        granularity: A factor on the inferred number of segments: 2 gives twice as many.
        levels: With 2, each segment has ``sections`` that tile it. The segments themselves stay the same.
        min_length: No segment is shorter: a number of sentences, or a time such as ``"90s"``, ``"5m"`` or
            ``"1:30"``, which runs from one segment's start to the next. Sections may be shorter.
        max_length: No segment is longer, in the same units.
        lang: A language tag. Detected if not given.
        encoding: The encoding of a text file. Detected if not given.
        embeddings: ``True`` for the default model, a model's hub name or folder, or a function from a list
            of sentences to their vectors.

    Raises:
        ParalignError: The text cannot be read, or the options contradict each other or the text.

    >>> talk = ["Sow tomato seeds.", "Water the seeds.", "The fence fell.", "Repair the fence."]
    >>> [(found.start, found.end) for found in segment(talk, segments=2).segments]
    [(0, 2), (2, 4)]
    """
    settings = Settings(segments, granularity, embeddings, levels, min_length, max_length)
    return segment_documents([read(text, lang=lang, encoding=encoding, n_segments=segments)], settings)


def batch_task(**options: Any) -> Callable[[list[Document]], Segmentation]:
    """What segments the part of one line of a batch. The options are those of ``Settings``."""
    settings = Settings(**options)
    check_embeddings(settings.embeddings)
    return partial(segment_documents, settings=settings)


def segment_documents(documents: list[Document], settings: Settings) -> Segmentation:
    """Segment the one part of a batch line. Its own segments or count come before the settings."""
    if len(documents) != 1:
        raise ParalignError(f"segment takes one part, not {len(documents)}. Give each a line, or use align.")
    [document] = documents
    if document.segments is None and document.n_segments is None:
        document = read(document, n_segments=settings.segments)
    lexicon = build_lexicon(documents)
    levels, signature = _levels(document, lexicon, settings)
    segments = _described(document, lexicon, levels[0])
    if settings.levels > 1:
        sections = _described(document, lexicon, levels[1])
        firsts = pairwise(np.searchsorted(levels[1].edges, levels[0].edges))
        segments = [
            _with_sections(each, sections[a:b]) for each, (a, b) in zip(segments, firsts, strict=True)
        ]
    given = document.segments is not None
    part = Part(
        name=document.name,
        lang=document.lang,
        text=document.text,
        sentences=list(document.sentences),
        segments=segments,
        given=given,
        boundaries=None if given else levels[0].boundaries.round(_DIGITS).tolist(),
    )
    return Segmentation(signature=signature, parts=[part])


def _levels(document: Document, lexicon: Lexicon, settings: Settings) -> tuple[list[Found], Signature]:
    """The chapters, their sections if those are asked for, and how they were found."""
    count, limits = document.n_segments, settings.limits
    options: dict[str, Any] = {
        "segments": count,
        "granularity": float(settings.granularity),
        "embeddings": None,
    }
    options |= {"levels": int(settings.levels)} if settings.levels > 1 else {}
    levels, chosen = [], {}
    if document.segments is not None:
        edges = np.array([0, *(end for _, end in document.segments)])
        levels.append(Found(edges, np.ones(len(edges) - 1), np.zeros(0), {}))
        if settings.levels == 1:
            return levels, Signature(method="exact", settings=options, chosen={}, weights={})
    bounds = length_bounds(document, *limits) if any(limits) and not levels else None
    encoder = choose_encoder(settings.embeddings, [document.lang])
    evidence = gather_evidence(
        lexicon, 0, document, encoder.encode(document.sentence_texts) if encoder else None
    )
    options |= {"embeddings": encoder.name} if encoder else {}
    if not levels:
        levels.append(search(evidence, count, settings.granularity, bounds=bounds))
        options |= {limit.option: limit.setting for limit in limits if limit}
        chosen = {"segments": len(levels[0].confidences)} if count is None else {}
    if settings.levels > 1:
        levels.append(subdivide(evidence, levels[0].edges))
    pruning = levels[-1].pruning | levels[0].pruning
    searched = {"search": "pruned", **pruning} if pruning else {"search": "full"}
    weights = weight_digests(evidence.weights_name, WORDING)
    return levels, Signature(method="exact", settings=options, chosen={**chosen, **searched}, weights=weights)


def _described(document: Document, lexicon: Lexicon, found: Found) -> list[Segment]:
    counts = count_matrix(lexicon.parts[0].grouped(found.edges), len(lexicon))
    described = zip(
        pairwise(found.edges.tolist()),
        found.confidences.round(_DIGITS).tolist(),
        keywords(lexicon, counts),
        titles(document, lexicon, 0, found.edges, range(len(found.confidences))).values(),
        strict=True,
    )
    return [Segment(start, end, None, sure, words, title) for (start, end), sure, words, title in described]


def _with_sections(chapter: Segment, sections: list[Segment]) -> Segment:
    """A chapter that does not divide is its own one section."""
    return msgspec.structs.replace(chapter, sections=tuple(sections) if len(sections) > 1 else (chapter,))
