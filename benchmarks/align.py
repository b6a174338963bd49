"""Accuracy and time of ``align`` beside the baselines, on whole sets and on harder cases made from them."""

import random
from itertools import chain, permutations
from pathlib import Path
from statistics import mean

from benchmarks.gold import Row, gold_sets, load_set
from benchmarks.running import RIVALS, Scored, score_batch, warm_up
from benchmarks.tables import print_table


def main(data: Path) -> None:
    sets = {name: load_set(data, "align", name) for name in gold_sets(data, "align")}
    for name in "qmsum", "gospels":
        warm_up("align", sets[name])
    print_table("Default options", [compared(name, documents) for name, documents in sets.items()])

    random_order = random.Random(0)
    scored = score_batch("align", [shuffled(one, random_order) for one in sets["henry"]])
    print_table("Passages shuffled", [{"set": "henry"} | accuracy(scored)])
    print_table("A guide with a body from another set", unrelated(sets))
    pairs = permutations(("syntax", "tc39", "qmsum"), 2)
    rows = [{"set": own, "from": other} | invented(sets[own], sets[other]) for own, other in pairs]
    print_table("With an invented piece", rows)
    print_table("With every third piece pinned", [{"set": n} | pinned(sets[n]) for n in ("syntax", "tc39")])

    barnes = sets["barnes"]
    books = {"a tenth of barnes": joined(barnes[: len(barnes) // 10]), "all of barnes": joined(barnes)}
    costs = [cost(case, document) for case, document in books.items()]
    print_table("One document, in a process of its own", costs)

    rows = [{"set": name} | accuracy(score_batch("align", sets[name], "--embeddings")) for name in sets]
    print_table("With embeddings", rows)


def accuracy(scored: Scored) -> Row:
    return {"link F1": scored["link_f1"], "Pk": scored["pk"]}


def compared(name: str, documents: list[Row]) -> Row:
    ours = score_batch("align", documents)
    row = {"set": name, **accuracy(ours), "seconds": ours.cost.seconds}
    if documents[0]["parts"][0]["given"]:
        row |= {"calibration error": ours["calibration_error"], "skill": ours["confidence_skill"]}
        row |= (
            {"landed": ours["landed"], "dropped": ours["dropped"]} if len(documents[0]["parts"]) == 2 else {}
        )
        rival = score_batch("align", documents, command=RIVALS)
        row |= {f"TF-IDF {measure}": value for measure, value in accuracy(rival).items()}
        row |= {"TF-IDF seconds": rival.cost.seconds}
    return row


def size(document: Row) -> int:
    return sum(len(part["sentences"]) for part in document["parts"])


def cost(case: str, document: Row) -> Row:
    scored = score_batch("align", [document])
    spent = {"seconds": scored.cost.seconds, "MB": round(scored.cost.megabytes)}
    return {"case": case, "sentences": size(document), **accuracy(scored), **spent}


def unrelated(sets: dict[str, list[Row]]) -> list[Row]:
    """The share of the body left unlinked, where guide and body are of one language and two genres."""
    names, rows = ("barnes", "mavils", "onestop", "qmsum"), []
    for name in names:
        others = list(chain.from_iterable(sets[other][:10] for other in names if other != name))
        documents = [
            other | {"parts": [sets[name][n % len(sets[name])]["parts"][0], other["parts"][1]]}
            for n, other in enumerate(others)
        ]
        bodies = (result["parts"][1] for result in score_batch("align", documents).results)
        shares = [
            sum(one["end"] - one["start"] for one in body["segments"] if one["topic"] is None)
            / len(body["sentences"])
            for body in bodies
        ]
        rows.append(
            {"guides from": name, "pairs": len(shares), "unlinked": mean(shares), "least": min(shares)}
        )
    return rows


def invented(documents: list[Row], others: list[Row]) -> Row:
    """The share of sentences from other guides that get a stretch, when one is put into each guide."""
    lines = [text for other in others for text in other["parts"][0]["sentences"] if len(text.split()) >= 8]
    choose, places, planted = random.Random(0), [], []
    for document in documents:
        guide, body = document["parts"]
        pieces = stretches(guide)
        places.append(choose.randint(0, len(pieces)))
        pieces.insert(places[-1], ([choose.choice(lines)], None))
        planted.append(document | {"parts": [part_of(pieces, given=True), body]})
    scored = score_batch("align", planted)
    guides = (result["parts"][0]["segments"] for result in scored.results)
    linked = mean(guide[place]["topic"] is not None for guide, place in zip(guides, places, strict=True))
    return {"invented, linked": float(linked), "true, dropped": scored["dropped"]}


def pinned(documents: list[Row]) -> Row:
    """The wrong sentences among those of the other pieces, before and after pinning the true stretches."""
    corrected = []
    for document in documents:
        truth = pieces_by_sentence(document)
        chosen = sorted({*truth} - {None})[1::3]
        pins = [
            {"piece": truth[one["start"]], "start": one["start"], "end": one["end"]}
            for one in document["parts"][1]["segments"]
            if truth[one["start"]] in chosen
        ]
        corrected.append(document | {"pins": pins})
    row = {}
    for when, lines in ("before", documents), ("after", corrected):
        scored = score_batch("align", lines)
        row[f"errors {when}"] = sum(map(_errors_elsewhere, corrected, scored.results))
        row[f"CPU seconds {when}"] = scored.cost.cpu_seconds
    return row


def _errors_elsewhere(gold: Row, result: Row) -> int:
    spared = {None, *(pin["piece"] for pin in gold["pins"])}
    labels = zip(pieces_by_sentence(gold), pieces_by_sentence(result), strict=True)
    return sum(true != found for true, found in labels if true not in spared)


def pieces_by_sentence(document: Row) -> list[int | None]:
    guide, body = (part["segments"] for part in document["parts"])
    numbers = {piece["topic"]: n for n, piece in enumerate(guide) if piece["topic"] is not None}
    return [numbers.get(one["topic"]) for one in body for _ in range(one["start"], one["end"])]


def stretches(part: Row) -> list[tuple[list[str], int | None]]:
    return [(part["sentences"][one["start"] : one["end"]], one["topic"]) for one in part["segments"]]


def part_of(pieces: list[tuple[list[str], int | None]], *, given: bool) -> Row:
    sentences: list[str] = []
    segments = []
    for texts, topic in pieces:
        segments.append({"start": len(sentences), "end": len(sentences) + len(texts), "topic": topic})
        sentences += texts
    return {"sentences": sentences, "segments": segments, "given": given}


def shuffled(document: Row, order: random.Random) -> Row:
    """The document with its guide's pieces in a random order."""
    guide, *bodies = document["parts"]
    pieces = stretches(guide)
    return document | {"parts": [part_of(order.sample(pieces, len(pieces)), given=True), *bodies]}


def joined(documents: list[Row]) -> Row:
    """One document of all the guides and all the bodies."""
    numbers: dict[tuple[int, int], int] = {}
    sides = (
        [
            (texts, None if topic is None else numbers.setdefault((n, topic), len(numbers)))
            for n, document in enumerate(documents)
            for texts, topic in stretches(document["parts"][side])
        ]
        for side in (0, 1)
    )
    return documents[0] | {"parts": [part_of(pieces, given=side == 0) for side, pieces in enumerate(sides)]}
