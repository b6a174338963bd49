"""Gold sets: finding and loading them, and turning a gold document into a batch line without its answers."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    """The lines of a JSON Lines file, which may be gzipped."""
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        return [json.loads(line) for line in file if line.strip()]


def write_rows(path: Path, rows: Iterable[Row]) -> Path:
    """Write a JSON Lines file, and return its path."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def gold_sets(data: Path, task: str) -> dict[str, Path]:
    """The sets in a folder of DATA, by their names up to the first dot. A corpus has its own folder."""
    if task == "corpora":
        return {path.parent.name: path for path in sorted((data / task).glob("*/eval.dev.jsonl"))}
    return {path.name.split(".")[0]: path for path in sorted((data / task).glob("*.jsonl*"))}


def load_set(data: Path, task: str, name: str) -> list[Row]:
    """The documents of one set."""
    sets = gold_sets(data, task)
    if name not in sets:
        raise FileNotFoundError(f"There is no {name}.jsonl in {data / task}.")
    return read_rows(sets[name])


def hide_gold(document: Row, *, free: bool = False, give_count: bool = False) -> Row:
    """The batch line that asks for a document's gold.

    ``free`` withholds even the given segments. ``give_count`` tells how many segments to find.
    """
    if "pairs" in document or "beads" in document:
        langs = document.get("langs") or [document["lang"]] * 2
        return {"langs": langs, "parts": [{"sentences": document[side]} for side in "ab"]}
    parts = []
    for part in document["parts"]:
        asked = {field: part[field] for field in ("sentences", "speakers", "seconds") if field in part}
        if part["given"] and not free:
            asked["segments"] = [
                {edge: segment[edge] for edge in ("start", "end")} for segment in part["segments"]
            ]
        elif give_count:
            asked["n_segments"] = len(part["segments"])
        parts.append(asked)
    return {"lang": document["lang"], "parts": parts} | (
        {"pins": document["pins"]} if "pins" in document else {}
    )
