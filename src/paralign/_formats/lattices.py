"""A template's lattice as the boxes that every drawing of it shows."""

from typing import Literal, NamedTuple

from paralign._formats.wording import one_line
from paralign._results.templates import Node, Template


class Box(NamedTuple):
    """A way through one place of a lattice, and the number of sentences that take it."""

    text: str
    support: int
    kind: Literal["words", "skip", "slot"]


def places(template: Template) -> list[list[Box]]:
    """The boxes at each place, from left to right. A path takes one box of each place."""
    return [boxes for node in template.nodes if (boxes := _boxes(node, template.support))]


def _boxes(node: Node, support: int) -> list[Box]:
    if node.slot is not None:
        return [Box(one_line(f"{{{node.slot}}} {', '.join(node.types)}"), support, "slot")]
    return [
        Box(one_line(branch.text), branch.support, "words")
        if branch.text
        else Box("nothing", branch.support, "skip")
        for branch in node.branches
    ]
