"""The speed-up from a second job, and memory as a batch grows. Run it on an idle machine."""

import filecmp
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.gold import hide_gold, load_set, write_rows
from benchmarks.running import Cost, run_command, warm_up
from benchmarks.tables import print_table

TARGET_SECONDS = 60


def main(data: Path) -> None:
    documents = load_set(data, "align", "barnes")
    warm_up("align", documents)
    with TemporaryDirectory() as name:
        folder = Path(name)

        def run(size: int, jobs: int) -> Cost:
            batch = write_rows(folder / "in.jsonl", islice(cycle(map(hide_gold, documents)), size))
            return run_command("align", "--batch", batch, "-o", folder / f"{jobs}.jsonl", "--jobs", jobs)

        start_up, once = run(1, 1), run(len(documents), 1)
        size = len(documents) * max(1, round(TARGET_SECONDS / (once.seconds - start_up.seconds)))
        one, two = run(size, 1), run(size, 2)
        same = filecmp.cmp(folder / "1.jsonl", folder / "2.jsonl", shallow=False)
    print_table(
        "align --batch on barnes, repeated",
        [
            _row(len(documents), 1, once),
            _row(size, 1, one),
            _row(size, 2, two)
            | {"speed-up": one.seconds / two.seconds, "same bytes": "yes" if same else "NO"},
        ],
    )


def _row(size: int, jobs: int, cost: Cost) -> dict[str, object]:
    return {"documents": size, "jobs": jobs, "seconds": cost.seconds, "largest process, MB": cost.megabytes}
