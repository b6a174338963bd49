"""Groups in texts of one order: accuracy, calibration, lost passages, unrelated texts, and long books."""

import random
from pathlib import Path

import numpy as np

from benchmarks.gold import Row, gold_sets, read_rows
from benchmarks.made_up_bitext import bitext, without
from benchmarks.running import Scored, score_batch, warm_up
from benchmarks.tables import print_table
from paralign._encoders import choose_encoder
from paralign._encoders.files import find_model

METRICS = ("strict_f1", "lax_f1")
MODELS = {"words": (), "embeddings": ("--embeddings",), "labse": ("--model", "LaBSE")}
_ORDER = ("--order", "same")
_BANDS = (0.3, 0.5, 0.7, 0.9, 0.99, 1.0)
_OPENINGS, _SURE = (40, 12), 0.8
_BOOK = 18_200  # Made-up beads, for over 20,000 sentences on the shorter side.
_COMPARED = 4  # Sentences of each text.


def aligned(documents: list[Row], *options: str) -> Scored:
    return score_batch("pairs", documents, *_ORDER, *options)


def figures(run: Scored) -> Row:
    return {metric: run[metric] for metric in METRICS} | {"CPU s": run.cost.cpu_seconds}


def calibration_rows(documents: list[Row], results: list[Row]) -> list[Row]:
    """For each band of scores, how many of its groups are exactly right."""
    scores, right = np.array(
        [
            (group["score"], [group["a"], group["b"]] in document["beads"])
            for document, result in zip(documents, results, strict=True)
            for group in result["groups"]
        ]
    ).T
    bands = np.digitize(scores, _BANDS[1:-1])
    return [
        {
            "scores": f"{_BANDS[band]} to {_BANDS[band + 1]}",
            "groups": int((bands == band).sum()),
            "mean score": scores[bands == band].mean(),
            "share right": right[bands == band].mean(),
        }
        for band in np.unique(bands)
    ]


def with_loss(document: Row) -> Row:
    """Without a's second fifth, and b's fourth."""
    fifth = len(document["beads"]) // 5
    return without(without(document, 1, 3 * fifth, 4 * fifth), 0, fifth, 2 * fifth)


def not_parallel(document: Row) -> list[Row]:
    """One part of a with another of b, and a with all of b in a random order."""
    a, b = document["a"], document["b"]
    sides = (a[: len(a) * 2 // 5], b[len(b) * 3 // 5 :]), (a, random.Random(0).sample(b, len(b)))
    return [document | {"a": x, "b": y, "pairs": [], "partial": [], "beads": []} for x, y in sides]


def opening(document: Row, size: int) -> Row:
    """The first beads alone."""
    beads = document["beads"][:size]
    a, b = (max(number for bead in beads for number in bead[side]) + 1 for side in (0, 1))
    return {"langs": document["langs"], "a": document["a"][:a], "b": document["b"][:b], "beads": beads}


def harm_rows(name: str, documents: list[Row]) -> list[Row]:
    long = [document for document in documents if len(document["beads"]) >= 50]
    lengths = {"whole": long} | {
        f"{size} groups": [opening(each, size) for each in long] for size in _OPENINGS
    }
    rows = []
    for length, own in lengths.items():
        results = aligned([each for document in own for each in not_parallel(document)]).results
        rows.append(
            {
                "set": name,
                "length": length,
                "strict_f1": aligned(own)["strict_f1"],
                "with passages lost": aligned(list(map(with_loss, own)))["strict_f1"],
                "texts not parallel": len(results),
                "warned of": sum(x["signature"]["chosen"].get("same_order") is False for x in results),
                "sure groups in them": sum(group["score"] > _SURE for x in results for group in x["groups"]),
            }
        )
    return rows


def book_row(name: str, document: Row) -> Row:
    run = aligned([document])
    sizes = f"{len(document['a']):,} and {len(document['b']):,}"
    return {"text": name, "sentences": sizes, **figures(run), "MB": run.cost.megabytes}


def book_rows() -> list[Row]:
    return [
        book_row("with names", bitext(_BOOK // 10)),
        book_row("with names", bitext(_BOOK)),
        book_row("no word in common", bitext(_BOOK, names=0)),
        book_row("with names, two fifths lost", with_loss(bitext(_BOOK))),
    ]


def labse_row(documents: list[Row]) -> Row:
    """How far our vectors are from those of the model's own modules, run by PyTorch."""
    import transformers
    from safetensors.numpy import load_file

    texts = [text for document in documents for side in "ab" for text in document[side][:_COMPARED]]
    files = find_model("LaBSE")
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(files.tokenizer))
    model = transformers.AutoModel.from_pretrained(files.weights.parent).requires_grad_(False)
    firsts = np.array([model(**tokenizer(text, return_tensors="pt"))[0][0, 0].numpy() for text in texts])
    dense = load_file(files.weights.parent / "2_Dense/model.safetensors")
    expected = np.tanh(firsts @ dense["linear.weight"].T + dense["linear.bias"])
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    differences = np.abs(choose_encoder("LaBSE", ()).encode(texts) - expected)
    return {"sentences": len(texts), "largest difference": f"{differences.max():.5f}"}


def main(data: Path) -> None:
    found = {
        name: read_rows(path) for task in ("bitext", "pairs") for name, path in gold_sets(data, task).items()
    }
    sets = {name: rows for name, rows in found.items() if "beads" in rows[0]}
    warm_up("pairs", [bitext(200)], *_ORDER)
    runs = {(name, model): aligned(sets[name], *MODELS[model]) for name in sets for model in MODELS}
    print_table(
        "Groups", [{"set": name, "model": model, **figures(run)} for (name, model), run in runs.items()]
    )
    documents = [document for name in sets for document in sets[name]]
    results = [result for name in sets for result in runs[name, "words"].results]
    print_table("Calibration", calibration_rows(documents, results))
    harms = [row for name in sets for row in harm_rows(name, sets[name])]
    print_table("Short texts, lost passages and unrelated texts", harms)
    print_table("LaBSE against its reference", [labse_row(sets["textberg"] + sets["mac"])])
    print_table("Made-up books", book_rows())
