"""Sentences that say the same."""

import msgspec

from paralign._results.base import Result


class Pair(msgspec.Struct, frozen=True):
    """A sentence of each side, by index, with the probability that they say the same."""

    a: int
    b: int
    score: float
    a_text: str
    b_text: str


class Group(msgspec.Struct, frozen=True):
    """Sentences of each side, by index, with the probability that just these belong together."""

    a: tuple[int, ...]
    b: tuple[int, ...]
    score: float
    a_text: str = ""
    b_text: str = ""


class Pairs(Result, kw_only=True, tag="paralign.pairs"):
    """The matching sentences of the two sides that ``names`` names. No sentence is in two ``groups``.

    ``sentences`` has both sides whole, unless they are corpora that were matched in any order.
    """

    id: str | int | None = None
    names: tuple[str, str]
    pairs: list[Pair]
    groups: list[Group] = msgspec.field(default_factory=list)
    sentences: tuple[list[str], list[str]] | None = None

    def __repr__(self) -> str:
        return f"<Pairs of {self.names[0]!r} and {self.names[1]!r}: {len(self.pairs)} pairs>"
