"""What ``learn`` finds: templates, and which of them say the same."""

import msgspec

from paralign._results.base import Result
from paralign._results.templates import Template


class TemplatePair(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One template may be rewritten as another. Both are indices into the model's ``templates``.

    The target's slot ``n`` takes the value of the source's slot ``slots[n - 1]``. Each direction is a pair
    of its own, and a template with synonyms may be paired with itself. ``support`` counts the events in
    which the pair was seen, and ``examples`` holds a few of the matched sentences, the source's first.
    """

    source: int
    target: int
    slots: tuple[int, ...]
    support: int
    score: float
    examples: tuple[tuple[str, str], ...]


class Model(Result, kw_only=True, tag="paralign.model"):
    """The paired templates of the two corpora that ``names`` names."""

    names: tuple[str, str]
    lang: str
    templates: list[Template]
    pairs: list[TemplatePair]

    def __repr__(self) -> str:
        return f"<Model of {self.names[0]!r} and {self.names[1]!r}: {len(self.pairs)} template pairs>"
