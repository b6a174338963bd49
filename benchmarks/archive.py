"""Searching an archive: where people's evidence ranks, and what a million sentences cost.

The shipped weights saw these documents. ``python -m training search DATA --folds 2`` gives ranks held out.
"""

import json
import random
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from benchmarks.gold import Row, load_set, read_rows, write_rows
from benchmarks.running import run_command
from benchmarks.tables import print_table
from paralign import cite, index, open_archive

SETS = ("icsi", "ami", "committee", "wice")
_SIZES = 100_000, 1_000_000  # Sentences.
_QUERIES, _SHORT = 100, 3
_CITED = 120  # True claims. Each report has up to as many foreign ones.
_MIXED = 0.15  # The share of a copy's words that are exchanged for others of its meeting.


def batch_line(row: Row, id: object) -> Row:
    part = {"sentences": row["source"]} | {key: row[key] for key in ("speakers", "seconds") if key in row}
    return {"id": id, "lang": row["lang"], "parts": [part]}


def linked_claims(row: Row) -> list[tuple[str, list[int]]]:
    claims = zip(row["claims"], row["evidence"], strict=True)
    return [(" ".join(text.split()), evidence) for text, evidence in claims if evidence]


@contextmanager
def indexed(rows: Iterable[Row]) -> Iterator[Path]:
    """A temporary archive, in which the rows' numbers are their ids."""
    with TemporaryDirectory() as folder:
        batch = write_rows(Path(folder, "in.jsonl"), (batch_line(row, n) for n, row in enumerate(rows)))
        index([], archive := Path(folder, "all.db"), batch=batch)
        yield archive


def accuracy(rows: Sequence[Row], asked: Sequence[Row], *options: str) -> dict[str, float]:
    """Index all the rows, and search for the linked claims of those that are ``asked``."""
    claims = [(str(n), *claim) for n, row in enumerate(rows) if row in asked for claim in linked_claims(row)]
    with TemporaryDirectory() as name:
        folder = Path(name)
        batch = write_rows(folder / "in.jsonl", (batch_line(row, n) for n, row in enumerate(rows)))
        run_command("index", "--batch", batch, "-o", folder / "all.db")
        (folder / "in.txt").write_text("".join(f"{text}\n" for _, text, _ in claims), "utf-8")
        run_command(
            "search", folder / "all.db", "--input", folder / "in.txt", "-o", folder / "out.jsonl", *options
        )
        answers = read_rows(folder / "out.jsonl")
    right = [
        [hit["id"] == id and any(hit["start"] <= n < hit["end"] for n in evidence) for hit in answer["hits"]]
        for (id, _, evidence), answer in zip(claims, answers, strict=True)
    ]
    return {
        "top_hit": mean(float(any(hits[:1])) for hits in right),
        "reciprocal_rank": mean(1 / (hits.index(True) + 1) if any(hits) else 0.0 for hits in right),
    }


def citing(rows: Sequence[Row], asked: Sequence[Row], strangers: Sequence[Row]) -> dict[str, float]:
    """The notes of some ``asked`` documents against all the rows, with foreign claims among them."""
    true, false, found = [], [], []
    with indexed(rows) as archive:
        for row, stranger in zip(filter(linked_claims, asked), cycle(strangers)):
            if len(true) >= _CITED:
                break
            own, name = [text for text, _ in linked_claims(row)], str(rows.index(row))
            result = cite([*own, *stranger["claims"][: len(own)]], archive, lang=row["lang"])
            true += result.claims[: len(own)]
            false += result.claims[len(own) :]
            found += [
                any(result.parts[each.part].name == name for each in claim.evidence)
                for claim in result.claims[: len(own)]
            ]
    return {
        "true, passed": mean(float(claim.verdict == "supported") for claim in true),
        "true, rejected": mean(float(claim.verdict == "unsupported") for claim in true),
        "in their own document": mean(map(float, found)),
        "foreign, passed": mean(float(claim.verdict == "supported") for claim in false),
    }


def copies(rows: Sequence[Row], sentences: int) -> Iterator[Row]:
    """Meetings again and again, each time with other words changed, so that no copy is merged as a repeat."""
    draw, number = random.Random(0), 0
    while sentences > 0:
        row = rows[number % len(rows)]
        pool = " ".join(row["source"]).split()
        source = [
            " ".join(draw.choice(pool) if draw.random() < _MIXED else word for word in text.split())
            for text in row["source"]
        ]
        yield batch_line(row | {"source": source}, number)
        number, sentences = number + 1, sentences - len(source)


def query_times(archive: Path, queries: Iterable[str]) -> list[float]:
    opened, times = open_archive(archive), []
    opened.search("This meeting starts it up.")
    for query in queries:
        start = time.process_time()
        opened.search(query)
        times.append(time.process_time() - start)
    return times


def time_to_add(archive: Path, row: Row) -> float:
    """Seconds for one meeting after start-up, the median of five."""
    times = []
    for number in range(6):
        batch = write_rows(archive.with_suffix(".jsonl"), [batch_line(row, f"added {number}")])
        start = time.process_time()
        index([], archive, batch=batch)
        times.append(time.process_time() - start)
    return median(times[1:])


def cost(rows: Sequence[Row], sentences: int, folder: Path) -> Row:
    """Processor time. Memory is that of the whole command."""
    archive, batch = folder / f"{sentences}.db", write_rows(folder / "in.jsonl", copies(rows, sentences))
    indexing = run_command("index", "--batch", batch, "-o", archive)
    with batch.open("rb") as lines:
        text = sum(len("\n".join(json.loads(line)["parts"][0]["sentences"]).encode()) for line in lines)
    claims = random.Random(0).sample([claim for row in rows for claim, _ in linked_claims(row)], _QUERIES)
    short = [" ".join(islice(sorted(claim.split(), key=len, reverse=True), _SHORT)) for claim in claims]
    (folder / "in.txt").write_text("\n".join(claims), "utf-8")
    searching = run_command("search", archive, "--input", folder / "in.txt")
    times = sorted(query_times(archive, claims))
    return {
        "sentences": sentences,
        "index, s": indexing.cpu_seconds,
        "index, MB": indexing.megabytes,
        "file over text": archive.stat().st_size / text,
        "short query, ms": 1000 * median(query_times(archive, short)),
        "claim, ms": 1000 * median(times),
        "slowest, ms": 1000 * times[-1],
        "search, MB": searching.megabytes,
        "add a meeting, s": time_to_add(shutil.copy(archive, folder / "grown.db"), rows[0]),
    }


def print_costs(data: Path, folder: Path) -> None:
    meetings = [*load_set(data, "claims", "icsi"), *load_set(data, "claims", "ami")]
    empty = {"sentences": 0, "add a meeting, s": time_to_add(folder / "empty.db", meetings[0])}
    print_table("An archive of meetings", [*(cost(meetings, size, folder) for size in _SIZES), empty])


def main(data: Path) -> None:
    sets = {name: load_set(data, "claims", name) for name in SETS}
    print_table("Search", ({"set": name} | accuracy(rows, rows) for name, rows in sets.items()))
    print_table("icsi's notes against its archive", [citing(sets["icsi"], sets["icsi"], sets["ami"])])
    with TemporaryDirectory() as folder:
        print_costs(data, Path(folder))
