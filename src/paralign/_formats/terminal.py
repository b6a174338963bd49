"""Lines on a terminal, wrapped to its width and in its colours."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from paralign._formats.text import Line

_STYLES = {"plain": "", "heading": "bold", "place": "cyan", "aside": "dim"}
_WIDEST = 110


def print_lines(lines: Iterable[Line]) -> None:
    """Print to standard output. Rich gets ``Text`` objects only, so it reads no markup in them."""
    console = Console()
    with console:
        for line in lines:
            width = max(min(console.width, _WIDEST) - len(line.prefix), 10)
            prefix = line.prefix
            for row in Text(line.text).wrap(console, width):
                row.rstrip()
                console.print(
                    Text.assemble((prefix, "magenta"), (row.plain, _STYLES[line.role])), soft_wrap=True
                )
                prefix = " " * len(prefix)
