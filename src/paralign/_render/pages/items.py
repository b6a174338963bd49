"""The data behind the pages that are long lists. Their scripts draw only as much as the reader reaches."""

from collections import defaultdict
from typing import Any

from paralign._render.lattices import places
from paralign._render.template_pairs import best_pairs, target_pattern
from paralign._render.wording import one_line
from paralign._results.model import Model
from paralign._results.templates import Node, Template, Templates

Item = dict[str, Any]


def of_templates(result: Templates | Model) -> list[Item]:
    """Each template's lattice, slots, source sentences and partners."""
    partners = _partners(result) if isinstance(result, Model) else {}
    return [_template(template, partners.get(index, [])) for index, template in enumerate(result.templates)]


def _template(template: Template, partners: list[Item]) -> Item:
    return {
        "pattern": one_line(template.pattern),
        "support": template.support,
        "scope": template.scope,
        "lattice": places(template),
        "slots": [_slot(node) for node in template.nodes if node.slot is not None],
        "examples": [one_line(example) for example in template.examples],
        "partners": partners,
    }


def _slot(node: Node) -> Item:
    fillers = [(one_line(filler.text), filler.support) for filler in node.branches]
    return {"number": node.slot, "types": one_line(", ".join(node.types)), "fillers": fillers}


def _partners(model: Model) -> dict[int, list[Item]]:
    partners = defaultdict(list)
    for pair in best_pairs(model):
        partners[pair.source].append(
            {
                "index": pair.target,
                "pattern": one_line(target_pattern(model, pair)),
                "support": pair.support,
                "score": round(pair.score, 4),
                "examples": [[one_line(side) for side in example] for example in pair.examples],
            }
        )
    return partners
