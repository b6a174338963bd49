"""Tables in Markdown, which read well in a terminal and can be pasted into the docs."""

from collections.abc import Iterable, Mapping


def print_table(title: str, rows: Iterable[Mapping[str, object]]) -> None:
    """Print rows whose keys are the columns. Floats get three decimals, or fewer as they grow."""
    cells = [{column: _cell(value) for column, value in row.items()} for row in rows]
    columns = list(dict.fromkeys(column for row in cells for column in row))
    widths = {column: max(3, len(column), *(len(row.get(column, "")) for row in cells)) for column in columns}
    heading = {column: column for column in columns}
    rule = {column: "-" * width for column, width in widths.items()}
    print(f"\n### {title}\n")
    for row in (heading, rule, *cells):
        print(
            "|", " | ".join(row.get(column, "").ljust(widths[column]) for column in columns), "|", flush=True
        )


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return "" if value is None else str(value)
    return f"{value:.{3 if abs(value) <= 1 else 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0}f}"
