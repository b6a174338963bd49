"""What every reader of prose makes: a text with its passages, not yet split into sentences."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from paralign._text.document import Block, Sentence
from paralign._text.sentences import Span, split_run

Kind = Literal["paragraph", "heading", "item"]


class Passage(NamedTuple):
    """A paragraph, heading or list item, as ranges of characters that no sentence crosses."""

    runs: list[Span]
    kind: Kind = "paragraph"
    level: int = 0


class Extract(NamedTuple):
    """A paragraph, heading or list item, as text taken out of a file. No sentence crosses a line end."""

    text: str
    kind: Kind = "paragraph"
    level: int = 0


@dataclass
class Draft:
    """A text and its passages. ``prose`` is the text with its markup blanked out, so offsets suit both."""

    text: str
    prose: str
    passages: list[Passage]

    def split(self, lang: str) -> tuple[list[Sentence], list[Block]]:
        """The sentences, and the blocks that tile them."""
        sentences: list[Sentence] = []
        blocks = []
        for runs, kind, level in self.passages:
            first = len(sentences)
            for start, end in runs:
                sentences += [Sentence(*span) for span in split_run(self.prose, start, end, lang)]
            if len(sentences) > first:
                blocks.append(Block(first, len(sentences), kind, level))
        return sentences, blocks
