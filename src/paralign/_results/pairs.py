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


class Pairs(Result, kw_only=True, tag="paralign.pairs"):
    """The matching sentences of the two sides that ``names`` names."""

    id: str | int | None = None
    names: tuple[str, str]
    pairs: list[Pair]

    def __repr__(self) -> str:
        return f"<Pairs of {self.names[0]!r} and {self.names[1]!r}: {len(self.pairs)} pairs>"
