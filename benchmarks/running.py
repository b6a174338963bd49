"""Running a command as a whole process, and scoring what it writes."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.gold import Row, hide_gold, read_rows, write_rows
from paralign._metrics.api import evaluate
from paralign._results.evaluation import Evaluation

PARALIGN = (sys.executable, "-m", "paralign")
RIVALS = (sys.executable, "-m", "benchmarks.rivals")

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Cost:
    """Wall time, processor time, and the peak resident memory of the largest process."""

    seconds: float
    cpu_seconds: float
    megabytes: float


@dataclass(frozen=True)
class Scored:
    """A batch's output lines, their metrics and their cost; ``scored["pk"]`` is a metric's value."""

    results: list[Row]
    evaluation: Evaluation
    cost: Cost

    def __getitem__(self, metric: str) -> float:
        return self.evaluation[metric]


def run_command(*arguments: object, command: Sequence[str] = PARALIGN) -> Cost:
    """Run a command to its end, and raise with its own words if it fails."""
    words = [*command, *map(str, arguments)]
    done = subprocess.run([sys.executable, _HERE / "stopwatch.py", *words], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(words)} ended with status {done.returncode}:\n{done.stderr}")
    return Cost(**json.loads(done.stdout))


def score_batch(
    task: str,
    documents: Sequence[Row],
    *options: object,
    command: Sequence[str] = PARALIGN,
    free: bool = False,
    give_count: bool = False,
) -> Scored:
    """Run ``align``, ``segment`` or ``pairs`` on gold documents with their answers and ids hidden."""
    gold = [{**document, "id": number} for number, document in enumerate(documents)]
    lines = (
        {"id": document["id"], **hide_gold(document, free=free, give_count=give_count)} for document in gold
    )
    with TemporaryDirectory() as folder:
        batch, output = write_rows(Path(folder, "in.jsonl"), lines), Path(folder, "out.jsonl")
        cost = run_command(task, "--batch", batch, "-o", output, *options, command=command)
        results = read_rows(output)
    return Scored(results, evaluate(gold, results), cost)


def warm_up(task: str, documents: Sequence[Row], *options: object, **asking: bool) -> None:
    """Run the first document once, so that the runs that are timed find their kernels compiled."""
    score_batch(task, documents[:1], *options, command=PARALIGN, **asking)
