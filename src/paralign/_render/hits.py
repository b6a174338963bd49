"""The hits of a search, as lines and as a table."""

from collections.abc import Iterator
from itertools import groupby

from paralign._render.cells import Cell, Table
from paralign._render.lines import EXCERPT_LENGTH, Line
from paralign._render.wording import clock, dotted, listed, one_line, shortened
from paralign._results.hits import Hit, Hits, Said

_QUOTATION_LENGTH = 400
_MOST_REPEATS = 3
_COLUMNS = (
    "query",
    "rank",
    "id",
    "date",
    "time",
    "speaker",
    "text",
    "chapter",
    "note",
    "start",
    "end",
    "score",
)


def hit_lines(result: Hits) -> Iterator[Line]:
    """Each quotation under its place, between the sentences that were said round it."""
    if result.notice:
        yield Line(one_line(result.notice), "doubt")
    for rank, hit in enumerate(result.hits, 1):
        marked, at = tuple(map(one_line, hit.matched)), hit.sentence - hit.start
        date = hit.date.isoformat() if hit.date and hit.date.isoformat() not in hit.id else None
        place = dotted([hit.id, date, _moment(hit) or f"sentence {hit.sentence + 1}"])
        yield from (Line(), Line(one_line(dotted([place, hit.chapter])), "place", str(rank)))
        yield from _beside(hit.context[max(at - 1, 0) : at], marked)
        quotation = _voiced(hit.speaker, f"“{_excerpt(hit.text, marked, _QUOTATION_LENGTH)}”")
        yield Line(quotation, "plain", "", marked=marked, lead="› ")
        yield from _beside(hit.context[at + 1 : at + 3], marked)
        if hit.note:
            yield Line(
                f"In the notes: {_excerpt(hit.note, marked, EXCERPT_LENGTH)}", "aside", "", marked=marked
            )
        if hit.repeats:
            ids = [*dict.fromkeys(one_line(repeat.id) for repeat in hit.repeats)]
            more = [f"{len(ids) - _MOST_REPEATS:,} more"] * (len(ids) > _MOST_REPEATS)
            yield Line(f"Said again in {listed([*ids[:_MOST_REPEATS], *more])}", "aside", "")


def _beside(context: tuple[Said, ...], marked: tuple[str, ...]) -> Iterator[Line]:
    for speaker, turn in groupby(context, lambda said: said.speaker):
        if text := _excerpt(" ".join(said.text for said in turn), marked, EXCERPT_LENGTH):
            yield Line(_voiced(speaker, text), "aside", "", 1, marked)


def _voiced(speaker: str | None, text: str) -> str:
    return f"{one_line(speaker)}: {text}" if speaker else text


def _excerpt(text: str, marked: tuple[str, ...], limit: int) -> str:
    """Of a long text, the part with most of the marked words."""
    line = one_line(text)
    found = [at for word in marked if (at := line.find(word)) >= 0]
    starts = [
        0,
        *(line.rfind(" ", 0, max(at - limit // 5, 0)) + 1 or max(at - limit // 5, 0) for at in found),
    ]
    start = max(starts, key=lambda start: sum(word in line[start : start + limit - 1] for word in marked))
    return "…" * bool(start) + shortened(line[start:], limit)


def _moment(hit: Hit) -> str | None:
    return clock(hit.seconds[0]) if hit.seconds else None if hit.page is None else f"page {hit.page}"


def hits_table(result: Hits) -> Table:
    """A query with no hits has one row, whose note is the reason."""
    rows: list[tuple[Cell, ...]] = [
        (
            *(result.query, rank, hit.id, str(hit.date) if hit.date else None, _moment(hit), hit.speaker),
            *(hit.text, hit.chapter, hit.note, hit.start, hit.end, hit.score),
        )
        for rank, hit in enumerate(result.hits, 1)
    ]
    reason: dict[str, Cell] = {"query": result.query, "note": result.notice}
    return Table(_COLUMNS, rows or [tuple(map(reason.get, _COLUMNS))])
