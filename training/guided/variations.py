"""Examples for fitting the guided aligner: labelled documents, and variations on them.

The labelled sets are few and each has its habits: one never leaves text unlinked, another always quotes. The
variations break those habits, so that the weights must follow the evidence.
"""

from dataclasses import dataclass, replace
from itertools import pairwise, permutations
from math import ceil

import numpy as np

from benchmarks.gold import Row
from paralign import read
from paralign._align.guided.passage import Guide, Passage, passages_of
from paralign._encoders import choose_encoder
from paralign._scoring.files import Weights
from paralign._search.trellis import UNLINKED
from paralign._text.lexicon import Tokens, build_lexicon
from paralign._text.terms import Term, term_of

_INVENTED, _RESTATED = 10**6, 2 * 10**6  # Where the names of such pieces start.
_LABEL_TERMS = 3


@dataclass(frozen=True)
class Example:
    """A guide's pieces by name, and a body as stretches, each with the name of its piece.

    Examples of one document share their list of terms.
    """

    pieces: dict[int, Passage]
    stretches: list[tuple[Passage, int | None]]
    terms: list[Term]

    @property
    def guide(self) -> Guide:
        return Guide.of(list(self.pieces.values()))

    @property
    def body(self) -> Passage:
        return Passage.join([passage for passage, _ in self.stretches])

    @property
    def labels(self) -> np.ndarray:
        index = {name: n for n, name in enumerate(self.pieces)}
        labels = [index.get(name, UNLINKED) for _, name in self.stretches]
        return np.repeat(labels, [len(passage) for passage, _ in self.stretches])


def examples_of(row: Row, embeddings: bool, wording: Weights) -> list[Example]:
    """A document's other parts against the given one, or against each. A lone text gets no pieces."""
    texts = [
        read(part["sentences"], lang=row["lang"], speakers=part.get("speakers"), seconds=part.get("seconds"))
        for part in row["parts"]
    ]
    lexicon = build_lexicon(texts)
    passages = passages_of(texts, lexicon, choose_encoder(embeddings, [row["lang"]]))
    parts = [
        _stretches(passage.as_body(text, wording), part)
        for passage, text, part in zip(passages, texts, row["parts"], strict=True)
    ]
    terms = [term_of(word, row["lang"]) for word in lexicon.spellings]
    examples = [
        Example(_named(guide), body, terms)
        for guide, body in permutations(parts, 2)
        if guide is parts[0] or not row["parts"][0]["given"]
    ]
    return examples or [Example({}, parts[0], terms)]


def _stretches(passage: Passage, part: Row) -> list[tuple[Passage, int | None]]:
    return [(passage.cut(one["start"], one["end"]), one["topic"]) for one in part["segments"]]


def _named(stretches: list[tuple[Passage, int | None]]) -> dict[int, Passage]:
    return {-n - 1 if topic is None else topic: piece for n, (piece, topic) in enumerate(stretches)}


def unrelated(sets: list[list[Example]], rng: np.random.Generator) -> Example:
    """A guide with the body of another document, which is of the same set one time in three."""
    while True:
        first = sets[rng.integers(len(sets))]
        second = first if rng.random() < 1 / 3 else sets[rng.integers(len(sets))]
        one, other = (examples[rng.integers(len(examples))] for examples in (first, second))
        if one.terms is not other.terms:
            one, other = (vary(x, rng) if not x.pieces or rng.random() < 0.5 else x for x in (one, other))
            if one.pieces:
                return mismatched(one, other)


def mismatched(one: Example, other: Example) -> Example:
    """The guide of one with the body of the other."""
    one, other = in_one_vocabulary(one, other)
    return Example(one.pieces, [(passage, None) for passage, _ in other.stretches], one.terms)


def with_digressions(example: Example, other: Example, rng: np.random.Generator) -> Example:
    """Put a stretch or two of another document between the example's, or inside one."""
    example, other = in_one_vocabulary(example, other)
    stretches = list(example.stretches)
    usual = np.mean([len(passage) for passage, _ in stretches])
    for _ in range(rng.integers(1, 4)):
        source, _ = other.stretches[rng.integers(len(other.stretches))]
        length = 3 + round(usual * np.exp(rng.uniform(-2.5, 0.3)))
        start = rng.integers(max(1, len(source) - length + 1)) * rng.integers(2)
        aside = [(source.cut(start, min(len(source), start + length)), None)]
        place = rng.integers(len(stretches) + 1)
        if place < len(stretches) and len(stretches[place][0]) > 7 and rng.random() < 0.2:
            before, after = _halves(*stretches.pop(place), rng)
            aside = [before, *aside, after]
        stretches[place:place] = aside
    return replace(example, stretches=stretches)


def with_invented_pieces(example: Example, other: Example, rng: np.random.Generator) -> Example:
    """Put a piece or two of another document into the guide. A mere label might be true here, so none is."""
    example, other = in_one_vocabulary(example, other)
    pieces = list(example.pieces.items())
    usual = round(np.mean([len(piece) for _, piece in pieces]))
    sources = list(other.pieces.values()) or [passage for passage, _ in other.stretches]
    for name in range(_INVENTED, _INVENTED + rng.integers(1, 3 + len(pieces) // 8)):
        source = sources[rng.integers(len(sources))]
        piece = sentences_at(source, _some_sentences(source, min(usual, len(source)), rng))
        if np.count_nonzero(~piece.is_stop[piece.tokens.ids]) > _LABEL_TERMS:
            pieces.insert(len(pieces) if rng.random() < 0.3 else rng.integers(len(pieces) + 1), (name, piece))
    return replace(example, pieces=dict(pieces))


def _with_restatements(example: Example, rng: np.random.Generator) -> Example:
    """Pieces at the end, like decisions and action items, that say again what earlier ones cover."""
    pieces, linked = dict(example.pieces), [each for each in example.stretches if each[1] in example.pieces]
    if not 2 < len(pieces) < 15:
        return example
    for passage, name in linked * rng.integers(1, 3):
        if rng.random() < 0.5:
            sources = passage, example.pieces[name]
            said = Passage.join([sentences_at(each, _some_sentences(each, 1, rng)) for each in sources])
            rates = np.minimum(0.7, rng.uniform(2, 9) / (np.diff(said.tokens.offsets) + 1))[
                said.tokens.owners
            ]
            tokens = said.tokens.where(rng.random(len(rates)) < rates)
            pieces[_RESTATED + len(pieces)] = replace(said, tokens=tokens)
    return replace(example, pieces=pieces)


def in_one_vocabulary(*examples: Example) -> list[Example]:
    numbers: dict[Term, int] = {}
    tables = [np.array([numbers.setdefault(term, len(numbers)) for term in one.terms]) for one in examples]
    is_stop = np.array([term.is_stop for term in numbers])
    return [
        Example(
            {name: _renamed(piece, table, is_stop) for name, piece in one.pieces.items()},
            [(_renamed(passage, table, is_stop), name) for passage, name in one.stretches],
            list(numbers),
        )
        for one, table in zip(examples, tables, strict=True)
    ]


def _renamed(passage: Passage, numbers: np.ndarray, is_stop: np.ndarray) -> Passage:
    return replace(
        passage, tokens=Tokens(numbers[passage.tokens.ids], passage.tokens.offsets), is_stop=is_stop
    )


def vary(example: Example, rng: np.random.Generator) -> Example:
    """The example after a few random changes."""
    if not example.pieces or rng.random() < 0.4:
        example = (_with_extracted_guide if rng.random() < 0.5 else with_key_words)(example, rng)
    changes = (
        (_without_end_pieces, 0.3),
        (_with_few_stretches, 0.5 if len(example.pieces) < 12 else 1.0),
        (_with_shorter_body, 0.55),
        (_with_stirred_stretches, 0.3),
        (_with_uneven_stretches, 0.25),
        (with_shorter_pieces, 0.3),
        (_with_vaguer_guide, 0.2),
        (without_some_pieces, 0.25),
        (with_one_piece, 0.1),
        (without_some_stretches, 0.3),
        (_with_one_long_stretch, 0.08),
        (_with_a_return, 0.25),
        (_with_shuffled_guide, 0.15),
        (_with_restatements, 0.25),
    )
    for change, rate in changes:
        if example.pieces and rng.random() < rate:
            changed = change(example, rng)
            if changed.pieces and any(name in changed.pieces for _, name in changed.stretches):
                example = changed
    return example


def blurred(example: Example, rng: np.random.Generator) -> Example:
    """Much the same example, with some sentences of its body and some words of its guide gone."""
    thinned = _with_fewer_sentences(example, rng, share=rng.uniform(0.5, 1))
    return _with_other_words(thinned, rng, share=rng.uniform(0, 0.25))


def translated(example: Example, rng: np.random.Generator) -> Example:
    """As if the guide were in another language: few words survive, and the embeddings do."""
    return _with_other_words(example, rng, share=0.95)


def _with_extracted_guide(example: Example, rng: np.random.Generator) -> Example:
    """A guide of sentences taken out of each stretch."""
    pieces, stretches, size = {}, [], rng.integers(1, 4)
    for name, (passage, _) in enumerate(example.stretches):
        if count := min(size, len(passage) // 3):
            taken = _some_sentences(passage, count, rng)
            pieces[name] = sentences_at(passage, taken)
            passage = sentences_at(passage, np.setdiff1d(np.arange(len(passage)), taken))
        stretches.append((passage, name))
    return Example(pieces, stretches, example.terms) if pieces else example


def with_key_words(example: Example, rng: np.random.Generator) -> Example:
    """A guide of words copied from many sentences of each stretch, as into notes or onto a slide."""
    pieces, reach, share = {}, rng.uniform(0.25, 0.9), rng.uniform(0.12, 0.45)
    for name, (passage, _) in enumerate(example.stretches):
        piece = sentences_at(passage, _some_sentences(passage, min(12, ceil(reach * len(passage))), rng))
        rates = np.where(passage.is_stop[piece.tokens.ids], share / 2, share)
        pieces[name] = replace(piece, tokens=piece.tokens.where(rng.random(len(rates)) < rates))
    return Example(pieces, [(passage, n) for n, (passage, _) in enumerate(example.stretches)], example.terms)


def _some_sentences(passage: Passage, count: int, rng: np.random.Generator) -> np.ndarray:
    """Long sentences are likelier to be drawn."""
    lengths = np.diff(passage.tokens.offsets) + 1e-3
    return np.sort(rng.choice(len(passage), count, replace=False, p=lengths / lengths.sum()))


def _with_few_stretches(example: Example, rng: np.random.Generator) -> Example:
    return cropped(example, rng.integers(2, 13 if rng.random() < 0.8 else 31), rng)


def cropped(example: Example, count: int, rng: np.random.Generator) -> Example:
    """So many stretches in a row, without the pieces of the others."""
    start = rng.integers(max(1, len(example.stretches) - count + 1))
    stretches = example.stretches[start : start + count]
    dropped = {name for _, name in example.stretches} - {name for _, name in stretches}
    pieces = {name: piece for name, piece in example.pieces.items() if name not in dropped}
    return Example(pieces, stretches, example.terms)


def _with_shorter_body(example: Example, rng: np.random.Generator) -> Example:
    return _with_fewer_sentences(example, rng, share=np.exp(rng.uniform(-2.8, -0.5)))


def _with_uneven_stretches(example: Example, rng: np.random.Generator) -> Example:
    stretches = []
    for stretch in example.stretches:
        alone = replace(example, stretches=[stretch])
        stretches += (_with_shorter_body(alone, rng) if rng.random() < 0.5 else alone).stretches
    return replace(example, stretches=stretches)


def _with_one_long_stretch(example: Example, rng: np.random.Generator) -> Example:
    """A few short stretches, and one that goes on and on."""
    example = cropped(example, rng.integers(1, 5), rng)
    stretches = _with_fewer_sentences(example, rng, share=rng.uniform(0.1, 0.6)).stretches
    passage, name = example.stretches[place := rng.integers(len(stretches))]
    length = round(np.exp(rng.uniform(4, 6.7)))
    stretches[place] = sentences_at(passage, np.r_[0, rng.integers(len(passage), size=length)]), name
    return replace(example, stretches=stretches)


def _with_stirred_stretches(example: Example, rng: np.random.Generator) -> Example:
    """Nothing announces a subject, so each sentence must speak for itself."""
    stirred = [
        (sentences_at(passage, rng.permutation(len(passage))), name) for passage, name in example.stretches
    ]
    return replace(example, stretches=stirred)


def _with_fewer_sentences(example: Example, rng: np.random.Generator, share: float) -> Example:
    stretches = []
    for passage, name in example.stretches:
        count = min(len(passage), max(rng.integers(2, 7), round(share * len(passage))))
        weights = np.diff(passage.tokens.offsets) + 1.0 if share < 0.5 else np.ones(len(passage))
        weights[[0, -1]] *= 100, 5  # A stretch keeps its opening, and mostly its close.
        kept = np.sort(rng.choice(len(passage), count, replace=False, p=weights / weights.sum()))
        stretches.append((sentences_at(passage, kept), name))
    return replace(example, stretches=stretches)


def with_shorter_pieces(example: Example, rng: np.random.Generator) -> Example:
    """One sentence of each piece, like a bullet; or only its first words, like an item of an agenda."""
    pieces, words = {}, rng.integers(3, 12) if rng.random() < 0.4 else None
    for name, piece in example.pieces.items():
        line = piece.cut(0, 1) if words else sentences_at(piece, _some_sentences(piece, 1, rng))
        ids = line.tokens.ids[:words]
        pieces[name] = replace(line, tokens=Tokens(ids, np.array([0, len(ids)])))
    return replace(example, pieces=pieces)


def _without_end_pieces(example: Example, rng: np.random.Generator) -> Example:
    """Notes seldom have an item for the greetings or the farewells."""
    return replace(example, pieces=dict(list(example.pieces.items())[rng.integers(2) : -1]))


def _with_shuffled_guide(example: Example, rng: np.random.Generator) -> Example:
    return replace(
        example, pieces={name: example.pieces[name] for name in rng.permutation([*example.pieces])}
    )


def with_one_piece(example: Example, rng: np.random.Generator) -> Example:
    pieces = list(example.pieces.items())
    return replace(example, pieces=dict([pieces[rng.integers(len(pieces))]]))


def _with_vaguer_guide(example: Example, rng: np.random.Generator) -> Example:
    return _with_other_words(example, rng, share=rng.uniform(0.2, 0.6))


def _with_other_words(example: Example, rng: np.random.Generator, share: float) -> Example:
    """Replace a share of the guide's terms by one that the body lacks."""
    body = example.body
    absent = np.setdiff1d(np.flatnonzero(~body.is_stop), body.tokens.ids)
    if not len(absent):
        return example
    terms = np.arange(len(body.is_stop))
    renamed = np.where(rng.random(len(terms)) < share, rng.choice(absent, len(terms)), terms)
    pieces = {name: _renamed(piece, renamed, body.is_stop) for name, piece in example.pieces.items()}
    return replace(example, pieces=pieces)


def without_some_pieces(example: Example, rng: np.random.Generator) -> Example:
    return replace(
        example, pieces={name: piece for name, piece in example.pieces.items() if rng.random() > 0.3}
    )


def without_some_stretches(example: Example, rng: np.random.Generator) -> Example:
    return replace(example, stretches=[stretch for stretch in example.stretches if rng.random() > 0.25])


def _with_a_return(example: Example, rng: np.random.Generator) -> Example:
    """Put off the end of one stretch until after a later one."""
    stretches = list(example.stretches)
    if len(stretches) > 1:
        early, late = np.sort(rng.choice(len(stretches), 2, replace=False))
        if len(stretches[early][0]) > 3:
            stretches[early], rest = _halves(*stretches[early], rng)
            stretches.insert(late + 1, rest)
    return replace(example, stretches=stretches)


def _halves(passage: Passage, name: int | None, rng: np.random.Generator) -> list[tuple[Passage, int | None]]:
    edges = 0, round(len(passage) * rng.uniform(0.4, 0.7)), len(passage)
    return [(passage.cut(start, end), name) for start, end in pairwise(edges)]


def sentences_at(passage: Passage, indices: np.ndarray) -> Passage:
    """The sentences at these indices."""
    starts, lengths = passage.tokens.offsets[indices], np.diff(passage.tokens.offsets)[indices]
    offsets = np.cumulative_sum(lengths, include_initial=True)
    tokens = Tokens(
        passage.tokens.ids[np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])], offsets
    )
    vectors = None if passage.vectors is None else passage.vectors[indices]
    cues = replace(passage.cues, table=passage.cues.table[:, indices])
    return Passage(tokens, passage.is_stop, passage.breaks[indices], cues, vectors)
