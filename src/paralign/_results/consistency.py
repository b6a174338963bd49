"""What a loaded result must satisfy beyond its types, so that nothing later trips over it."""

from collections.abc import Iterator, Sequence
from math import inf

from paralign._results.alignment import Alignment, Citations, Part, Segment, Segmentation
from paralign._results.base import Result
from paralign._results.claims import Claim
from paralign._results.hits import Hits
from paralign._results.model import Model
from paralign._results.pairs import Pairs
from paralign._results.paraphrases import Paraphrases

_LATEST_SECOND = 1e15

Faults = Iterator[tuple[str, str]]
"""Each fault's JSON path and its cause."""


def first_fault(result: Result) -> str | None:
    """The first way in which a result contradicts itself, worded like msgspec's own findings."""
    return next((f"{cause} - at `${path}`" for path, cause in _faults(result)), None)


def _faults(result: Result) -> Faults:
    if isinstance(result, Segmentation) and len(result.parts) != 1:
        yield ".parts", f"a segmentation has one part, not {len(result.parts)}"
    if isinstance(result, Alignment | Citations) and len(result.parts) < 2:
        yield ".parts", f"this kind of result has two parts or more, not {len(result.parts)}"
    if isinstance(result, Alignment | Citations | Segmentation):
        for number, part in enumerate(result.parts):
            for faults in (
                _sentence_faults(part),
                _segment_faults(".segments", part.segments, 0, len(part.sentences)),
            ):
                yield from ((f".parts[{number}]{path}", cause) for path, cause in faults)
    if isinstance(result, Alignment):
        yield from _link_faults(result)
        yield from _claim_faults(result.claims or [], result.parts, result.guide)
        yield from _pin_faults(result)
    if isinstance(result, Citations):
        yield from _claim_faults(result.claims, result.parts, 0)
    if isinstance(result, Pairs):
        yield from _pair_faults(result)
    if isinstance(result, Model):
        yield from _template_pair_faults(result)
    if isinstance(result, Paraphrases):
        yield from _paraphrase_faults(result)
    if isinstance(result, Hits):
        yield from _hit_faults(result)


def _hit_faults(result: Hits) -> Faults:
    for number, hit in enumerate(result.hits):
        if not 0 <= hit.start <= hit.sentence < hit.end == hit.start + len(hit.context):
            yield f".hits[{number}]", "its sentence and its context must lie in its range"
        if hit.seconds and not all(0 <= second < _LATEST_SECOND for second in hit.seconds):
            yield f".hits[{number}].seconds", f"{list(hit.seconds)} are no times in a recording"


def _pair_faults(pairs: Pairs) -> Faults:
    sizes = [len(side) for side in pairs.sentences] if pairs.sentences else [inf, inf]
    for number, pair in enumerate(pairs.pairs):
        if min(pair.a, pair.b) < 0:
            yield f".pairs[{number}]", "sentences are counted from 0"
        elif pair.a >= sizes[0] or pair.b >= sizes[1]:
            yield f".pairs[{number}]", "it names a sentence that is not there"
    taken: set[tuple[int, int]] = set()
    for number, group in enumerate(pairs.groups):
        members = [(side, index) for side, own in enumerate((group.a, group.b)) for index in own]
        if not (group.a and group.b and all(0 <= index < sizes[side] for side, index in members)):
            yield (
                f".groups[{number}]",
                "a group needs sentences of both sides, counted from 0, that are there",
            )
        if len({*members} - taken) < len(members):
            yield f".groups[{number}]", "a sentence is in one group at most, and once"
        if not 0 <= group.score <= 1:
            yield f".groups[{number}].score", f"{group.score} is not between 0 and 1"
        taken.update(members)


def _template_pair_faults(model: Model) -> Faults:
    slot_counts = [sum(node.slot is not None for node in template.nodes) for template in model.templates]
    for number, pair in enumerate(model.pairs):
        if missing := [index for index in (pair.source, pair.target) if not 0 <= index < len(slot_counts)]:
            yield f".pairs[{number}]", f"there is no template {missing[0]} among the {len(slot_counts)}"
        elif unknown := [slot for slot in pair.slots if not 1 <= slot <= slot_counts[pair.source]]:
            yield f".pairs[{number}].slots", f"template {pair.source} has no slot {unknown[0]}"


def _paraphrase_faults(result: Paraphrases) -> Faults:
    for number, paraphrase in enumerate(result.paraphrases):
        for argument in paraphrase.arguments:
            if result.sentence[slice(*argument.source)] != paraphrase.text[slice(*argument.target)]:
                yield f".paraphrases[{number}].arguments", "the two ranges hold different text"


def _sentence_faults(part: Part) -> Faults:
    reached = 0
    for number, sentence in enumerate(part.sentences):
        if not reached <= sentence.start <= sentence.end <= len(part.text):
            span = f"characters {sentence.start} to {sentence.end}"
            yield f".sentences[{number}]", f"{span} are out of order, or beyond the text's {len(part.text)}"
        if sentence.seconds and not all(0 <= second < _LATEST_SECOND for second in sentence.seconds):
            yield f".sentences[{number}].seconds", f"{list(sentence.seconds)} are no times in a recording"
        reached = sentence.end
    if part.boundaries is not None and len(part.boundaries) != len(part.sentences):
        yield ".boundaries", f"{len(part.boundaries)} values for {len(part.sentences)} sentences"
    if not all(0 <= probability <= 1 for probability in part.boundaries or []):
        yield ".boundaries", "a probability is not between 0 and 1"


def _segment_faults(path: str, segments: Sequence[Segment], reached: int, end: int) -> Faults:
    for number, segment in enumerate(segments):
        if segment.start != reached or segment.end <= segment.start:
            span = f"{segment.start} to {segment.end}"
            yield (
                f"{path}[{number}]",
                f"the segment must start at {reached} and not be empty, but is {span}",
            )
        if not 0 <= segment.confidence <= 1:
            yield f"{path}[{number}].confidence", f"{segment.confidence} is not between 0 and 1"
        if segment.sections:
            yield from _segment_faults(
                f"{path}[{number}].sections", segment.sections, segment.start, segment.end
            )
        reached = segment.end
    if reached != end:
        yield path, f"the segments cover {reached} sentences, and must cover {end}"


def _claim_faults(claims: list[Claim], parts: list[Part], notes: int) -> Faults:
    sources = {index: part for index, part in enumerate(parts) if index != notes}
    reached, own = 0, parts[notes].sentences
    for number, claim in enumerate(claims):
        path = f".claims[{number}]"
        if not reached <= claim.start < claim.end <= len(own):
            yield path, f"sentences {claim.start} to {claim.end} are out of order, or beyond the {len(own)}"
        reached = claim.end
        for each in claim.evidence:
            if each.part not in sources or not 0 <= each.sentence < len(sources[each.part].sentences):
                yield f"{path}.evidence", f"no source is part {each.part} and has a sentence {each.sentence}"
        for conflict in claim.conflicts:
            if not own[claim.start].start <= conflict.claim[0] <= conflict.claim[1] <= own[claim.end - 1].end:
                yield f"{path}.conflicts", f"characters {list(conflict.claim)} are not in the claim"
            if (conflict.part, conflict.source) != (None, None) and not (
                conflict.part in sources
                and conflict.source
                and 0 <= conflict.source[0] <= conflict.source[1] <= len(sources[conflict.part].text)
            ):
                yield f"{path}.conflicts", f"no source is part {conflict.part} and has {conflict.source}"


def _pin_faults(alignment: Alignment) -> Faults:
    pieces = len(alignment.parts[alignment.guide].segments)
    for number, pin in enumerate(alignment.pins):
        if not (0 <= (pin.piece or 0) < pieces and 0 <= (pin.part or 0) < len(alignment.parts)):
            yield f".pins[{number}]", "it names a piece or a part that is not there"


def _link_faults(alignment: Alignment) -> Faults:
    parts = alignment.parts
    topics = {segment.topic for part in parts for segment in part.segments}
    for number, link in enumerate(alignment.links):
        if link.topic not in topics:
            yield f".links[{number}].topic", f"no segment has topic {link.topic}"
        for excerpt in link.summary:
            if not (
                0 <= excerpt.part < len(parts) and 0 <= excerpt.sentence < len(parts[excerpt.part].sentences)
            ):
                yield f".links[{number}].summary", f"part {excerpt.part} has no sentence {excerpt.sentence}"
