"""Brief meetings, made from long ones: greetings, a few subjects of a dozen sentences, asides and farewells.

Labelled talk runs for an hour and files a short digression under the topic that it interrupts, so it can't
teach what a few sentences that stray from the notes mean.
"""

from dataclasses import replace

import numpy as np

from paralign._align.guided.passage import Passage
from training.guided import variations
from training.guided.variations import Example

_SENTENCES = 5, 17  # Of a subject.
_ASIDE = 3, 10  # Sentences of a greeting, an aside or a farewell.
_ON_TOPIC = 6.0  # How much likelier a sentence is to be kept if it has a term of its piece.


def talks_of(sets: list[list[Example]]) -> list[list[Example]]:
    """Of each set that has any, the examples with a guide and speakers."""
    return [found for examples in sets if (found := list(filter(_is_talk, examples)))]


def _is_talk(example: Example) -> bool:
    return bool(example.pieces) and any(each.cues["new turn"].any() for each, _ in example.stretches)


def brief_meeting(sets: list[list[Example]], rng: np.random.Generator) -> Example:
    """Its subjects are from one document. All else is from another, of another set if there is one."""
    first, second = (sets[n] for n in np.resize(rng.permutation(len(sets)), 2))
    one, other = variations.in_one_vocabulary(*(each[rng.integers(len(each))] for each in (first, second)))
    one = variations.cropped(_linked_only(one), rng.integers(2, 8), rng)
    usual = rng.integers(*_SENTENCES)
    one = replace(
        one, stretches=[(_condensed(p, one.pieces[name], usual, rng), name) for p, name in one.stretches]
    )
    if rng.random() < 0.65:
        one = variations.with_key_words(one, rng)
    for change, rate in (
        (variations.with_shorter_pieces, 0.3),
        (variations.with_one_piece, 0.15),
        (variations.without_some_pieces, 0.15),
        (variations.without_some_stretches, 0.2),
    ):
        if rng.random() < rate and (changed := change(one, rng)).pieces and changed.stretches:
            one = changed
    return _with_small_talk(one, other.body, rng)


def unrelated_brief_meeting(sets: list[list[Example]], rng: np.random.Generator) -> Example:
    """One with the notes of another. Without these, any short meeting would seem related to any notes."""
    return variations.mismatched(brief_meeting(sets, rng), brief_meeting(sets, rng))


def _linked_only(example: Example) -> Example:
    stretches = [each for each in example.stretches if each[1] in example.pieces]
    pieces = {name: example.pieces[name] for _, name in stretches}
    return replace(example, pieces=pieces, stretches=stretches)


def _condensed(passage: Passage, piece: Passage, usual: int, rng: np.random.Generator) -> Passage:
    """The opening, the close, and mostly what is to the point."""
    tokens = passage.tokens
    shared = np.isin(tokens.ids, piece.tokens.ids) & ~passage.is_stop[tokens.ids]
    weights = np.where(np.bincount(tokens.owners, shared, len(passage)) > 0, _ON_TOPIC, 1)
    weights[[0, -1]] = 1000, 30
    count = min(len(passage), round(usual * rng.uniform(0.6, 1.4)))
    kept = rng.choice(len(passage), count, replace=False, p=weights / weights.sum())
    return variations.sentences_at(passage, np.sort(kept))


def _with_small_talk(example: Example, source: Passage, rng: np.random.Generator) -> Example:
    stretches, size = list(example.stretches), len(source)
    greeting, aside, farewell = np.minimum(rng.integers(*_ASIDE, size=3), size)
    if len(stretches) > 1 and rng.random() < 0.6:
        start = rng.integers(size - aside + 1)
        stretches.insert(rng.integers(1, len(stretches)), (source.cut(start, start + aside), None))
    if rng.random() < 0.7:
        stretches.insert(0, (source.cut(0, greeting), None))
    if rng.random() < 0.7:
        stretches.append((source.cut(size - farewell, size), None))
    return replace(example, stretches=stretches)
