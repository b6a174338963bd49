"""Topics that grow as each part in turn is aligned with those of the parts before it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from paralign._align.guided.passage import Guide, Passage
from paralign._arrays import Flags, Floats, Ints
from paralign._results.alignment import Segment


@dataclass
class Topics:
    """The segments of the parts so far. While they grow, a topic may have just one segment.

    ``sequence`` lists the topics that later parts may join, in the order that the parts suggest.
    """

    passages: Sequence[Passage]
    segments: list[list[Segment]] = field(default_factory=list)
    founders: list[tuple[int, int, int]] = field(default_factory=list)  # By topic: a part and a range.
    sequence: list[int] = field(default_factory=list)

    def start(self, edges: Ints, topics: Sequence[int | None]) -> None:
        """Add the first part. Each of its topics is the number of the segment that founds it."""
        ranges = list(pairwise(edges.tolist()))
        self.segments = [[Segment(*ends, topic, 1.0) for ends, topic in zip(ranges, topics, strict=True)]]
        self.founders = [(0, *ends) for ends in ranges]
        self.sequence = sorted({topic for topic in topics if topic is not None})

    def guide(self) -> Guide:
        """A piece for each topic: the text of its founder."""
        founders = (self.founders[topic] for topic in self.sequence)
        return Guide.of([self.passages[part].cut(start, end) for part, start, end in founders])

    def add(self, found: list[Segment], mentioned: Floats, may_found: Flags) -> None:
        """Add a part whose topics are indices into ``sequence``.

        An unlinked segment founds a topic if its first sentence ``may_found``.
        """
        known = self.sequence.copy()
        segments, place = [], 0
        for segment in found:
            topic = None
            if segment.topic is not None:
                topic = known[segment.topic]
                place = self.sequence.index(topic) + 1
            elif may_found[segment.start]:
                topic = len(self.founders)
                self.founders.append((len(self.segments), segment.start, segment.end))
                self.sequence.insert(place, topic)
                place += 1
            segments.append(replace(segment, topic=topic))
        self._revise_founders(segments, dict(zip(known, mentioned.tolist(), strict=True)))
        self.segments.append(segments)

    def _revise_founders(self, added: list[Segment], mentioned: dict[int, float]) -> None:
        """A segment that was alone is as sure as its first link, or else less sure that it has none."""
        links: dict[int | None, float] = {}
        for segment in added:
            links[segment.topic] = max(links.get(segment.topic, 0), segment.confidence)
        holders = np.bincount(
            [topic for part in self.segments for topic in {s.topic for s in part} if topic is not None]
        )
        for segments in self.segments:
            for index, segment in enumerate(segments):
                if segment.topic is not None and holders[segment.topic] == 1:
                    alone = segment.confidence * (1 - mentioned[segment.topic])
                    segments[index] = replace(segment, confidence=links.get(segment.topic, alone))
