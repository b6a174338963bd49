"""Groups as translators and trainers take them: a translation memory, or two files that match by line."""

import re
from pathlib import Path
from xml.sax.saxutils import escape

from paralign._files import check_writable, write_whole
from paralign._render.cells import Cell, Table
from paralign._render.wording import one_line, printable, span
from paralign._results.groups import groups_of
from paralign._results.pairs import Pairs
from paralign._version import __version__

# A no-break space stays as it is. Whatever any program takes for the end of a line or a cell does not.
_BREAK = re.compile(r"[ \t-\r\x1c-\x1f\x85\u2028\u2029]+")
_LANGUAGE = re.compile("[a-z]{2,3}")


def langs_of(result: Pairs) -> tuple[str, str]:
    """The code of each side's language, or ``und``."""
    match result.signature.chosen.get("langs"):
        case [str(a), str(b)] if _LANGUAGE.fullmatch(a) and _LANGUAGE.fullmatch(b):
            return a, b
    return "und", "und"


def numbers(sentences: tuple[int, ...]) -> str:
    """Sentences as people count them, as in ``3``, ``3–5`` and ``3, 7``."""
    if sentences[-1] - sentences[0] == len(sentences) - 1:
        return span(sentences[0] + 1, sentences[-1] + 1)
    return ", ".join(str(number + 1) for number in sentences)


def groups_table(result: Pairs) -> Table:
    """A row for each group, with the columns of pairs. A spreadsheet would take 3-4 for a date."""
    rows: list[tuple[Cell, ...]] = [
        (" ".join(map(str, group.a)), " ".join(map(str, group.b)), group.score, group.a_text, group.b_text)
        for group in groups_of(result)
    ]
    return Table(("a", "b", "score", "a_text", "b_text"), rows)


def tmx_text(*results: Pairs) -> str:
    """TMX 1.4, with a translation unit for each group."""
    sources = {langs_of(result)[0] for result in results}
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<tmx version="1.4">',
        f'  <header creationtool="paralign" creationtoolversion="{__version__}" segtype="sentence"'
        f' o-tmf="paralign" adminlang="en" srclang="{sources.pop() if len(sources) == 1 else "*all*"}"'
        ' datatype="plaintext"/>',
        "  <body>",
    ]
    for result in results:
        for group in groups_of(result):
            lines += ["    <tu>", f'      <prop type="x-score">{group.score}</prop>']
            if result.id is not None:
                lines.append(f'      <prop type="x-document">{escape(one_line(str(result.id)))}</prop>')
            for lang, text in zip(langs_of(result), (group.a_text, group.b_text), strict=True):
                lines.append(f'      <tuv xml:lang="{lang}"><seg>{escape(_segment(text))}</seg></tuv>')
            lines.append("    </tu>")
    return "\n".join([*lines, "  </body>", "</tmx>", ""])


def write_lines(stem: Path, *results: Pairs) -> None:
    """Two files with a group on each line. They end in the languages, or in a and b if those don't serve."""
    langs = {langs_of(result) for result in results}
    endings = langs.pop() if len(langs) == 1 else ("a", "b")
    paths = [Path(f"{stem}.{ending}") for ending in (endings if endings[0] != endings[1] else "ab")]
    for path in paths:
        check_writable(path)
    rows = [(group.a_text, group.b_text) for result in results for group in groups_of(result)]
    for side, path in enumerate(paths):
        write_whole(path, "".join(f"{_segment(row[side])}\n" for row in rows).encode())


def _segment(text: str) -> str:
    return _BREAK.sub(" ", printable(text)).strip()
