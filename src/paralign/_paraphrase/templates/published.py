"""Lattices as Barzilay and Lee (2003) build them: no sentence is dropped, and rare branches are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise, product

from paralign._paraphrase.templates.lattice import SYNONYM_SHARE, TEXT, Lattice, Row, type_of
from paralign._paraphrase.templates.masking import MASKS, Keys, Masked, Span, is_content

_MOST_PATHS = 64
_INSERTED = -0.1  # The paper's score for an inserted token. Any other scores 1.
_TYPED = 0.7  # A slot keeps its mask if this share of its values are that alone.


def published_lattice(rows: dict[Masked, Row], repeats: dict[Masked, int], lang: str) -> Lattice | None:
    """The backbone is what over half of the sentences pass through. It needs a word that is no stop word."""
    nodes = [Counter(column).most_common(1)[0] for column in zip(*rows.values(), strict=True)]
    backbone = {n: key for n, (key, count) in enumerate(nodes) if key and 2 * count > len(rows)}
    if not any(is_content(key, lang) for key in backbone.values()):
        return None
    starts: list[int] = []
    is_slot: list[bool] = []
    for start, end in pairwise(sorted({*backbone, *(n + 1 for n in backbone)})):
        common = _common([tuple(filter(None, row[start:end])) for row in rows.values()])
        varies = not common or any(not MASKS.isdisjoint(branch) for branch in common)
        if not (is_slot and is_slot[-1] and (varies or not any(common))):  # Slots that touch are merged.
            starts.append(start)
            is_slot.append(varies)
    places = list(pairwise([*starts, len(nodes)]))
    cuts = {
        sentence: (0, *accumulate(sum(map(bool, row[start:end])) for start, end in places))
        for sentence, row in rows.items()
    }
    return Lattice(tuple(is_slot), cuts, repeats)


def widened(
    lattices: Sequence[Lattice], sentences: Iterable[Masked], lang: str
) -> tuple[list[Lattice], dict[Masked, Keys]]:
    """The lattices with just the sentences that are paths through them, and the path that each takes.

    A cluster holds a few of the sentences with its frame, and two clusters seldom hold the same event. So
    any sentence of the corpora may join the lattice that has the most of its words.
    """
    by_word = defaultdict(list)
    for number, lattice in enumerate(lattices):
        for path in _paths(lattice):
            keys = sum(path, ())
            if words := {key for key in keys if is_content(key, lang)}:
                by_word[min(words)].append((len(keys) - keys.count(TEXT), -number, words, path))
    cuts: list[dict[Masked, tuple[int, ...]]] = [{} for _ in lattices]
    taken = {}
    for sentence in sentences:
        own = dict.fromkeys(sentence.keys)
        possible = (x for word in own for x in by_word.get(word, ()) if x[2] <= own.keys())
        for _, minus_number, _, path in sorted(possible, key=lambda x: x[:2], reverse=True):
            if found := _cuts(sentence.keys, path, 0):
                cuts[-minus_number][sentence] = found
                taken[sentence] = sum(path, ())
                break
    return [replace(x, cuts=members) for x, members in zip(lattices, cuts, strict=True) if members], taken


def alignment_score(length: int, slots: Iterable[Span]) -> float:
    """How well a sentence fits a path, with its two edges. What fills its slots counts as inserted."""
    inserted = sum(end - start for start, end in slots)
    return length - inserted + _INSERTED * inserted


def _common(branches: list[Keys]) -> list[Keys]:
    return [keys for keys, count in Counter(branches).most_common() if count > SYNONYM_SHARE * len(branches)]


def _paths(lattice: Lattice) -> Iterator[tuple[Keys, ...]]:
    """Each way to take a common branch at each place, unless two slots would touch."""
    choices = []
    for n, is_slot in enumerate(lattice.is_slot):
        branches = [sentence.keys[cuts[n] : cuts[n + 1]] for sentence, cuts in lattice.cuts.items()]
        [(kind, count)] = Counter(map(type_of, branches)).most_common(1)
        choices.append(
            [(kind if count >= _TYPED * len(branches) else TEXT,)] if is_slot else _common(branches)
        )
    paths = islice(product(*choices), _MOST_PATHS)
    return (path for path in paths if (TEXT, TEXT) not in pairwise(sum(path, ())))


def _cuts(keys: Keys, path: tuple[Keys, ...], start: int) -> tuple[int, ...]:
    """Where each branch of a path starts, if the keys from ``start`` on follow it. Slots take few tokens."""
    if not path:
        return (start,) if start == len(keys) else ()
    if path[0] == (TEXT,):
        following = sum(path[1:], ())[0]
        ends = [end for end in range(start + 1, len(keys)) if keys[end] == following][:2]
    else:
        ends = [start + len(path[0])] if keys[start : start + len(path[0])] == path[0] else []
    return next(((start, *rest) for end in ends if (rest := _cuts(keys, path[1:], end))), ())
