"""Templates: lattices of words, synonyms and slots."""

from typing import Literal

import msgspec

from paralign._results.base import Result


class Branch(msgspec.Struct, frozen=True):
    """Some words, or none, and the number of sentences that have them at this place."""

    text: str
    support: int


class Node(msgspec.Struct, frozen=True, omit_defaults=True):
    """One place in a lattice, with its branches, the commonest first.

    One branch is fixed wording, and several are alternatives. If ``slot`` is set, the node is the slot of
    that number, counted from 1: ``branches`` are then its commonest fillers, and ``types`` says what may
    fill it, such as ``name`` or ``number``.
    """

    branches: tuple[Branch, ...]
    slot: int | None = None
    types: tuple[str, ...] = ()


class Template(msgspec.Struct, frozen=True, kw_only=True):
    """A lattice. ``pattern`` spells it out, as in ``In {1}, she [talked|spoke] about {2}.``

    ``support`` counts the sentences behind it, and ``examples`` holds a few. A template whose ``scope``
    is ``phrase`` applies inside longer sentences.
    """

    pattern: str
    support: int
    scope: Literal["sentence", "phrase"] = "sentence"
    nodes: tuple[Node, ...]
    examples: tuple[str, ...]


class Templates(Result, kw_only=True, tag="paralign.templates"):
    """The templates of the corpus that ``name`` names, the best supported first."""

    name: str
    templates: list[Template]

    def __repr__(self) -> str:
        return f"<Templates of {self.name!r}: {len(self.templates)} templates>"
