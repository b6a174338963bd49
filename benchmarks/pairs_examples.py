"""Problems with known pairs, taken or made from the gold sets, for fitting and for scoring."""

import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from benchmarks.gold import Row
from paralign._readers.corpora import Article, Corpus, read_corpus


def load_corpora(data: Path, name: str) -> tuple[Corpus, Corpus]:
    """The two sides of a grouped corpus."""
    a, b = (read_corpus(next((data / "corpora" / name).glob(f"{side}.jsonl*"))) for side in "ab")
    return a, b


def joined(documents: list[Row]) -> Row:
    """One long problem from many. A text that several of them use is taken once."""
    whole: Row = {"lang": documents[0]["lang"], "a": [], "b": [], "pairs": [], "partial": []}
    for document in documents:
        if document["a"][0] not in whole["a"]:
            down, right = len(whole["a"]), len(whole["b"])
            whole["pairs"] += [[i + down, j + right] for i, j in document["pairs"] + document["partial"]]
            whole["a"] += document["a"]
            whole["b"] += document["b"]
    return whole


def mismatched(documents: list[Row]) -> list[Row]:
    """Problems without pairs: the first texts of one half of a set against the second texts of the other."""
    half = len(documents) // 2
    return [
        {**one, "b": other["b"], "pairs": [], "partial": []}
        for one, other in zip(documents[:half], documents[half:], strict=False)
    ]


def lists_of_facts(a: Corpus, b: Corpus, sizes: list[int]) -> list[Row]:
    """Texts made of one-sentence articles on related subjects. All but every third are shuffled."""
    sides: dict[str | None, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, corpus in enumerate((a, b)):
        for article in corpus.articles:
            if len(article.sentences) == 1:
                sides[article.group][side].extend(article.sentences)
    facts = [(first[0], second[0]) for first, second in sides.values() if first and second]
    rng, documents = random.Random(0), []
    for number, size in enumerate(sizes, 1):
        pool = min(len(facts), max(300, 3 * size))
        start = rng.randint(0, len(facts) - pool)
        chosen = rng.sample(facts[start : start + pool], size)
        first, second = ([n for n in range(size) if rng.random() < 0.75] or [0] for _ in "ab")
        if number % 3:
            rng.shuffle(second)
        documents.append(
            {
                "lang": a.lang,
                "a": [chosen[n][0] for n in first],
                "b": [chosen[n][1] for n in second],
                "pairs": [[i, second.index(n)] for i, n in enumerate(first) if n in second],
                "partial": [],
            }
        )
    return documents


def shuffled(document: Row) -> Row:
    """A problem whose second text has lost its order."""
    order = random.Random(0).sample(range(len(document["b"])), len(document["b"]))
    pairs = [[i, order.index(j)] for i, j in document["pairs"] + document["partial"]]
    return {**document, "b": [document["b"][j] for j in order], "pairs": pairs, "partial": []}


def some_events(a: Corpus, b: Corpus, count: int, seed: int) -> tuple[Corpus, Corpus]:
    """The articles of a sample of groups. Each side lacks a fifth of them, as real outlets do."""
    rng = random.Random(seed)
    groups = list(dict.fromkeys(article.group for article in a.articles))
    groups = rng.sample(groups, min(count, len(groups)))
    kept = [set(rng.sample(groups, len(groups) * 4 // 5)) for _ in "ab"]
    a, b = (
        replace(corpus, articles=tuple(article for article in corpus.articles if article.group in own))
        for corpus, own in zip((a, b), kept, strict=True)
    )
    return a, b


def without_groups(corpus: Corpus) -> Corpus:
    """The corpus as it would be if nobody had said which articles belong together."""
    return replace(corpus, articles=tuple(Article(article.sentences) for article in corpus.articles))
