"""The rows of the page of pairs: groups, any pairs that join two of them, and sentences that are alone."""

from typing import Any

from paralign._render.bitext import langs_of, numbers
from paralign._render.pages.marks import marking_differences
from paralign._render.wording import one_line
from paralign._results.groups import groups_of
from paralign._results.pairs import Group, Pairs

Row = dict[str, Any]


def pair_rows(result: Pairs) -> list[Row]:
    """Each row's score, and its sentences' numbers and marked pieces on each side.

    ``place`` orders the rows when both texts are shown whole. A sentence that is alone has no score.
    """
    groups = groups_of(result)
    homes = [{i: n for n, group in enumerate(groups) for i in getattr(group, side)} for side in "ab"]
    matched = groups + [
        Group((pair.a,), (pair.b,), pair.score, pair.a_text, pair.b_text)
        for pair in result.pairs
        if homes[0].get(pair.a, -1) != homes[1].get(pair.b)
    ]
    matched.sort(key=lambda group: (group.a[0], group.b[0]))
    is_marked = len({*langs_of(result)}) == 1  # Between two languages, every word differs.
    rows = [_row(group, is_marked) for group in matched]
    return rows + _lone_rows(matched, *result.sentences) if result.sentences else rows


def _row(group: Group, is_marked: bool) -> Row:
    a, b = one_line(group.a_text), one_line(group.b_text)
    pieces = (marking_differences(a, b), marking_differences(b, a)) if is_marked else ([a], [b])
    sides = [(numbers(group.a), pieces[0]), (numbers(group.b), pieces[1])]
    return {"score": round(group.score, 4), "sides": sides, "place": (group.a[0], -1)}


def _lone_rows(matched: list[Group], a: list[str], b: list[str]) -> list[Row]:
    """The rows follow a. What only b has comes after the row that b goes on from, and a's own there."""
    in_a, rows_of_b = {i for group in matched for i in group.a}, {j: x.a[0] for x in matched for j in x.b}
    rows: list[Row] = [
        {"sides": [(str(i + 1), [one_line(text)]), None], "place": (i, -1)}
        for i, text in enumerate(a)
        if i not in in_a and text.strip()
    ]
    starts = sorted({group.a[0] for group in matched})
    following = dict(zip([-1, *starts], [*starts, len(a)], strict=True))
    after = -1
    for j, text in enumerate(b):
        after = rows_of_b.get(j, after)
        if j not in rows_of_b and text.strip():
            rows.append({"sides": [None, (str(j + 1), [one_line(text)])], "place": (following[after] - 1, j)})
    return rows
