"""What ``augment`` is worth to a slot tagger and an intent classifier, beside exchanging values alone."""

import random
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

import pycrfsuite
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import paralign
from benchmarks.gold import Row, read_rows
from benchmarks.tables import print_table

SEEDS = {10: 16, 50: 6}  # Samples of each size.
EPOCHS = 6


def sample(rows: list[Row], size: int, rng: random.Random) -> list[Row]:
    """So many examples of each intent."""
    intents = sorted({row["intent"] for row in rows})
    return [row for x in intents for row in rng.sample([row for row in rows if row["intent"] == x], size)]


def swapped(given: list[Row], sources: list[int], rng: random.Random) -> list[Row]:
    """The baseline: each source, with a random value of the same label in place of each entity."""
    values = defaultdict(list)
    for row in given:
        for entity in row["entities"]:
            values[entity["label"]].append(row["text"][entity["start"] : entity["end"]])
    new = []
    for row in map(given.__getitem__, sources):
        text, position, entities = "", 0, []
        for entity in row["entities"]:
            text += row["text"][position : entity["start"]]
            value = rng.choice(values[entity["label"]])
            entities.append({"start": len(text), "end": len(text) + len(value), "label": entity["label"]})
            text, position = text + value, entity["end"]
        new.append({"text": text + row["text"][position:], "intent": row["intent"], "entities": entities})
    return new


def features(row: Row) -> list[list[str]]:
    """Each word, its ends, and two neighbours on each side."""
    words = row["text"].split()
    padded = ["<s>", "<s>", *words, "</s>", "</s>"]
    return [
        ["bias", f"^{word[:3]}", f"{word[-3:]}$", f"digits={word.isdigit()}"]
        + [f"{n}={padded[i + n]}" for n in range(5)]
        for i, word in enumerate(words)
    ]


def tags(row: Row) -> list[str]:
    """The BIO tag of each word."""
    found = []
    for word in re.finditer(r"\S+", row["text"]):
        entity = next((x for x in row["entities"] if x["start"] <= word.start() < x["end"]), None)
        found.append(f"{'BI'[entity['start'] < word.start()]}-{entity['label']}" if entity else "O")
    return found


def spans(sequence: list[str]) -> set[tuple[int, int, str]]:
    """The entities of some tags. A stray I opens one, as in CoNLL's scorer."""
    found: list[tuple[int, int, str]] = []
    for n, tag in enumerate(sequence):
        if tag != "O":
            continues = tag[0] == "I" and found and found[-1][1:] == (n, tag[2:])
            found.append((found.pop()[0] if continues else n, n + 1, tag[2:]))
    return set(found)


def slot_f1(train: list[Row], test: list[Row]) -> float:
    """The F1 over whole entities of CRFsuite's averaged perceptron, in points."""
    trainer, tagger = pycrfsuite.Trainer("ap", {"max_iterations": EPOCHS}, verbose=False), pycrfsuite.Tagger()
    for row in train:
        trainer.append(features(row), tags(row))
    with TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger.open(f"{folder}/model")
    pairs = [(spans(tagger.tag(features(row))), spans(tags(row))) for row in test]
    return 200 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)


def intent_accuracy(train: list[Row], test: list[Row]) -> float:
    """That of a linear SVM on TF-IDF, in points."""
    model = make_pipeline(TfidfVectorizer(), LinearSVC(random_state=0))
    model.fit([row["text"] for row in train], [row["intent"] for row in train])
    return 100 * float(model.score([row["text"] for row in test], [row["intent"] for row in test]))


def compare(pool: list[Row], test: list[Row], size: int, seeds: int) -> dict[str, object]:
    """Mean scores over samples, and the gain over the baseline with its standard error."""
    scores = defaultdict(list)
    for seed in range(seeds):
        rng = random.Random(seed)
        given = sample(pool, size, rng)
        new = paralign.augment(given, seed=seed).new
        added = {"alone": [], "swaps": swapped(given, [row["source"] for row in new], rng), "augment": new}
        added["new values"] = paralign.augment(given, seed=seed, new_values=True).new
        for name, rows in added.items():
            scores[f"F1 {name}"].append(slot_f1(given + rows, test))
            scores[f"intents {name}"].append(intent_accuracy(given + rows, test))
    row: dict[str, object] = {"examples": size, **{name: fmean(scores[name]) for name in sorted(scores)}}
    for name in "augment", "new values":
        gains = [a - b for a, b in zip(scores[f"F1 {name}"], scores["F1 swaps"], strict=True)]
        row[f"gain {name}"] = f"{fmean(gains):+.1f} ± {stdev(gains) / seeds**0.5:.1f}"
    return row


def main(data: Path) -> None:
    for path in sorted((data / "labelled").glob("*.train.jsonl")):
        pool, test = (list(read_rows(x)) for x in (path, path.with_name(path.name.replace(".train", ".dev"))))
        print_table(path.name.partition(".")[0], (compare(pool, test, *plan) for plan in SEEDS.items()))
