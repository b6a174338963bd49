"""Tables as CSV or TSV that is safe to open in a spreadsheet."""

import csv
import io
import logging
from collections.abc import Sequence

from paralign._render.bitext import groups_table
from paralign._render.cells import Cell, Table
from paralign._render.outline_tables import claims_table, topics_table
from paralign._render.tables import cell_text, table_of
from paralign._render.wording import counted
from paralign._results.alignment import Alignment, Citations
from paralign._results.base import Result
from paralign._results.pairs import Pairs

_FORMULA_OPENERS = tuple("=+-@＝＋－＠")
_LONGEST_CELL = 32_000  # Excel spills a cell of over 32,767 UTF-16 units into further rows.


def csv_text(result: Result) -> str:
    """A result as comma-separated values."""
    return delimited(table_of(result), "csv")


def tsv_text(result: Result) -> str:
    """A result as tab-separated values."""
    return delimited(table_of(result), "tsv")


def claims_csv(result: Alignment | Citations) -> str:
    """The claims of a result as comma-separated values."""
    return delimited(claims_table(result), "csv")


def topics_csv(alignment: Alignment) -> str:
    """The topics of an alignment by its parts, as comma-separated values."""
    return delimited(topics_table(alignment), "csv")


def groups_csv(pairs: Pairs) -> str:
    """The groups of pairs as comma-separated values."""
    return delimited(groups_table(pairs), "csv")


def joined_table(tables: Sequence[tuple[str, Table]]) -> Table:
    """The rows of tables that have the same columns, each with its table's id in front."""
    return Table(("id", *tables[0][1].columns), [(id, *row) for id, table in tables for row in table.rows])


def delimited(table: Table, format: str) -> str:
    """A table as ``csv`` or ``tsv``, in which no text can run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if format == "tsv" else ",", lineterminator="\n")
    writer.writerow(map(_inert, table.columns))
    cut = 0
    for row in table.rows:
        cells = [_inert(cell) for cell in row]
        fitted = [_fitted(cell) for cell in cells]
        cut += fitted != cells
        writer.writerow(fitted)
    if cut:
        logging.getLogger("paralign").warning(
            "Cut the text of %s to what a spreadsheet's cell can hold. JSON keeps all of it.",
            counted(cut, "row"),
        )
    return text.getvalue()


def _inert(cell: Cell) -> str:
    text = cell_text(cell)
    return "'" + text if isinstance(cell, str) and text.startswith(_FORMULA_OPENERS) else text


def _fitted(text: str) -> str:
    if len(text) <= _LONGEST_CELL // 2 or len(units := text.encode("utf-16-le")) <= 2 * _LONGEST_CELL:
        return text
    return units[: 2 * _LONGEST_CELL].decode("utf-16-le", "ignore") + "…"
