"""``learn`` and ``paraphrase``: what they cover and keep, what they cost, and how well slots are found.

The paraphrases are left in ``build/paraphrases``, to be read or to be given to ``benchmarks/entailment.py``.
"""

import re
import time
import zlib
from collections.abc import Iterator
from itertools import combinations, pairwise
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import paralign
from benchmarks.gold import Row, read_rows, write_rows
from benchmarks.pairs import corpus_files
from benchmarks.running import Cost, run_command
from benchmarks.tables import print_table
from paralign._paraphrase.apply.change import words_changed
from paralign._paraphrase.templates.masking import MASKS, Masker
from paralign._paraphrase.templates.pipeline import induce_lattices
from paralign._paraphrase.templates.presets import preset_named

CORPORA = ("webnlg", "e2e", "sgd", "news")
UNGROUPED = ("webnlg", "news")

_OUTPUTS = Path("build/paraphrases")
_GOLD_SLOT = re.compile(r"(?:AGENT|PATIENT|BRIDGE)-\d+")


def main(data: Path) -> None:
    corpora = data / "corpora"
    _OUTPUTS.mkdir(parents=True, exist_ok=True)
    runs = [(name, "default", True) for name in CORPORA]
    runs += [(name, "default", False) for name in UNGROUPED]
    runs += [(name, "paper", True) for name in CORPORA]
    with TemporaryDirectory() as folder:
        model = Path(folder, "model.json")
        _learn(corpora / "e2e", model, tenth=True)  # This compiles the kernels.
        rows = [_run(corpora / name, model, preset, grouped) for name, preset, grouped in runs]
        print_table("The top paraphrase", rows)
        tenth = _learn(corpora / "sgd", model, tenth=True)
    whole = rows[CORPORA.index("sgd")]["Learn, CPU s"]
    scaling = {"CPU s": tenth.cpu_seconds, "MB": tenth.megabytes, "Whole / tenth": whole / tenth.cpu_seconds}
    print_table("Learning from a tenth of sgd", [scaling])
    print_table("Slots against webnlg's gold", _slot_scores(corpora / "webnlg"))


def _articles(corpus: Path, *, grouped: bool = True) -> list[list[Row]]:
    """The two sides of a corpus, without their ids and, if so asked, without their groups."""
    sides = map(read_rows, corpus_files(corpus))
    return [
        [{"sentences": row["sentences"], "group": row["group"] if grouped else None} for row in side]
        for side in sides
    ]


def _learn(corpus: Path, model: Path, *options: str, grouped: bool = True, tenth: bool = False) -> Cost:
    sides = _articles(corpus, grouped=grouped)
    if tenth:
        sides = [[row for row in side if zlib.crc32(row["group"].encode()) % 10 == 0] for side in sides]
    files = [
        write_rows(model.with_name(f"{name}.jsonl"), side) for name, side in zip("ab", sides, strict=True)
    ]
    return run_command("learn", *files, "-o", model, *options)


def _run(corpus: Path, path: Path, preset: str, grouped: bool) -> Row:
    cost = _learn(corpus, path, "--preset", preset, grouped=grouped)
    # The grammar and the guards were chosen on the other sentences.
    items = read_rows(corpus / "eval.dev.jsonl")[1::2]
    model = paralign.load(path)
    model.paraphrase("")  # This builds the index.
    start = time.process_time()
    results = [model.paraphrase(item["sentence"]).paraphrases for item in items]
    seconds = time.process_time() - start
    covered = [
        item | {"paraphrase": found[0].text}
        for item, found in zip(items, results, strict=True)
        if found and _is_rewritten(item["sentence"], found[0].text)
    ]
    name = corpus.name + "-paper" * (preset == "paper") + "-no-groups" * (not grouped)
    write_rows(_OUTPUTS / f"{name}.jsonl", [item | {"recast": _is_recast(item)} for item in covered])
    with_roles = [item for item in covered if len(item["arguments"]) > 1 and item["references"]]
    return {
        "Run": name,
        "Coverage": len(covered) / len(items),
        "Recast": sum(map(_is_recast, covered)) / len(items),
        "Bigrams changed": fmean(map(_change, covered)) if covered else None,
        "Arguments kept": fmean(map(_keeps_arguments, covered)) if covered else None,
        "Roles swapped": fmean(map(_seems_swapped, with_roles)) if with_roles else None,
        "Learn, CPU s": cost.cpu_seconds,
        "Learn, MB": cost.megabytes,
        "Sentences a second": len(items) / seconds,
    }


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.casefold()) if word not in ("a", "an", "the")]


def _bigrams(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *_words(text), ""]))


def _is_rewritten(sentence: str, paraphrase: str) -> bool:
    """Whether it takes more than adding words, or more than deleting them."""
    shorter, longer = sorted(map(_words, (sentence, paraphrase)), key=len)
    rest = iter(longer)
    return any(word not in rest for word in shorter)


def _is_recast(item: Row) -> bool:
    """Whether at least three words leave their place, and three take a new one."""
    return min(words_changed(_words(item["sentence"]), _words(item["paraphrase"]))) >= 3


def _change(item: Row) -> float:
    old, new = _bigrams(item["sentence"]), _bigrams(item["paraphrase"])
    return len(old ^ new) / (len(old) + len(new))


def _keeps_arguments(item: Row) -> bool:
    text, *arguments = (f" {' '.join(_words(x))} " for x in (item["paraphrase"], *item["arguments"]))
    return all(argument in text for argument in arguments)


def _seems_swapped(item: Row) -> bool:
    """Whether exchanging two arguments would gain three bigrams of something that a person wrote."""
    text, models = item["paraphrase"], list(map(_bigrams, (item["sentence"], *item["references"])))
    variants = [text] + [
        y.join(part.replace(y, x) for part in text.split(x))
        for x, y in combinations(item["arguments"], 2)
        if x in text and y in text
    ]
    shared = [max(len(_bigrams(variant) & model) for model in models) for variant in variants]
    return max(shared) - shared[0] >= 3


def _slot_scores(corpus: Path) -> Iterator[Row]:
    """Each side is induced alone. A slot is right if it has just the words of a gold slot, articles aside."""
    patterns = {row["id"]: row["template"] for row in read_rows(corpus / "templates.jsonl")}
    sides = [read_rows(corpus / f"{side}.jsonl") for side in "ab"]
    gold = {
        row["sentences"][0]: slots
        for side in sides
        for row in side
        if len(row["sentences"]) == 1 and (slots := _gold_slots(patterns[row["id"]], row["sentences"][0]))
    }
    found: dict[str, dict[str, list[str]]] = {"default": {}, "paper": {}, "masks alone": {}}
    for side in sides:
        texts = [text for row in side for text in row["sentences"]]
        masked = list(map(Masker.from_sentences(texts, "en").mask, texts))
        for x in masked:
            found["masks alone"][x.text] = [
                x.written(n, n + 1) for n, key in enumerate(x.keys) if key in MASKS
            ]
        for preset in "default", "paper":
            for lattice in induce_lattices(set(masked), preset_named(preset), "en"):
                found[preset] |= {
                    x.text: [x.written(*span) for span in lattice.slots(x)] for x in lattice.cuts
                }
    for method, fillers in found.items():
        judged = gold.keys() & fillers.keys()
        ours = {(text, *_words(filler)) for text in judged for filler in fillers[text]}
        theirs = {(text, *_words(filler)) for text in judged for filler in gold[text]}
        yield {
            "Slots of": method,
            "Sentences": len(judged) / len(gold),
            "Precision": len(ours & theirs) / len(ours),
            "Recall": len(ours & theirs) / len(theirs),
            "F1": 2 * len(ours & theirs) / (len(ours) + len(theirs)),
        }


def _gold_slots(template: str, sentence: str) -> tuple[str, ...]:
    """What a sentence has in the slots of its gold template; nothing if the two don't fit."""
    wordings = (r"\s*".join(map(re.escape, part.split())) for part in _GOLD_SLOT.split(template))
    match = re.fullmatch(r"\s*(?<!\w)(.+?)(?!\w)\s*".join(wordings), sentence.strip(), re.IGNORECASE)
    return match.groups() if match else ()
