"""Labelled examples in, and more of them out."""

import logging
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from paralign._checks import flag, whole_number
from paralign._errors import ParalignError
from paralign._files import guarded, note_input, write_whole
from paralign._pairs.verify import are_equivalent, check_verifiable
from paralign._paraphrase.augment.frames import Frame, filled, frame_of, own_frame, own_values, words_of
from paralign._paraphrase.augment.lattice import Lattices
from paralign._paraphrase.augment.values import Values
from paralign._progress import progress
from paralign._readers.labelled import Example, Labelled, LabelledSource, read_labelled
from paralign._readers.labelled.api import check_suffix
from paralign._readers.labelled.records import as_record
from paralign._results.model import Model
from paralign._text.language import detect_language, language_code

_TRIES = 8  # Walks through the lattice, and deals of values, for each example that is wanted.


class Augmented:
    """Labelled examples, as dictionaries: the ``given`` ones, and ``new`` ones.

    The ``source`` of a new example is an index into ``given``.
    """

    def __init__(self, labelled: Labelled, new: list[Example], origin: Path | None) -> None:
        self._labelled, self._new, self._origin = labelled, new, origin

    @cached_property
    def given(self) -> list[dict[str, Any]]:
        """The examples that were read."""
        return list(map(as_record, self._labelled.examples))

    @cached_property
    def new(self) -> list[dict[str, Any]]:
        """The examples that were made, in the order of their sources."""
        return list(map(as_record, self._new))

    @guarded()
    def save(self, path: str | Path) -> None:
        """Write all that was given and then the new examples, in the format that they came in."""
        if self._origin:
            note_input(self._origin)
        check_suffix(Path(path), self._labelled)
        write_whole(Path(path), str(self).encode())

    def __str__(self) -> str:
        return self._labelled.extended(self._new)

    def __repr__(self) -> str:
        return f"<Augmented: {len(self._labelled.examples)} given examples, {len(self._new)} new>"


def augment(
    data: LabelledSource,
    model: Model | None = None,
    *,
    count: int = 5,
    seed: int = 0,
    new_values: bool = False,
    verify: bool = False,
    lang: str | None = None,
    encoding: str | None = None,
) -> Augmented:
    """Make more labelled examples, by rewording each and exchanging values of the same label.

    Args:
        data: The path of JSON Lines, BIO columns or Rasa's YAML; or dictionaries, each with a ``text``, and
            an ``intent`` or ``entities`` of ``start``, ``end`` and ``label``.
        model: A model from ``learn`` to reword with. Without one, the examples of an intent lend each
            other their wording.
        count: The most new examples for each given one.
        seed: The same seed gives the same examples.
        new_values: Also make up values: other numbers and dates, and names from the words of a label's
            values. The names read oddly, but a slot tagger learns more.
        verify: Keep a rewording only if an entailment model accepts it in both directions.
        lang: A language tag such as ``en``. By default the model's, or else detected.
        encoding: The encoding of the file. Detected if not given.

    Raises:
        ParalignError: The data cannot be read, or some entities overlap or lie outside their text.
    """
    count, rng = whole_number("count", count), Random(whole_number("seed", seed, least=0))
    if not isinstance(model, Model | None):
        raise ParalignError(f"model is {model!r}; give one from paralign.learn or paralign.load, or None.")
    labelled = read_labelled(data, encoding)
    examples = labelled.examples
    if not lang:
        lang = model.lang if model else detect_language("\n".join(example.text for example in examples))
    lang = language_code(lang)
    if flag("verify", verify):
        check_verifiable(lang)
    values = Values(examples, lang, rng, invent=flag("new_values", new_values))
    new = list(_new_examples(examples, model or Lattices(examples, lang), values, count, verify, lang, rng))
    if len(new) < count * len(examples):
        logging.getLogger("paralign").log(
            logging.INFO if new else logging.WARNING,
            "Made %d of the %d new examples asked for. For more, add examples of each intent and label.",
            *(len(new), count * len(examples)),
        )
    return Augmented(labelled, new, Path(data).absolute() if isinstance(data, str | Path) else None)


def _new_examples(
    examples: Sequence[Example],
    wordings: Model | Lattices,
    values: Values,
    count: int,
    verify: bool,
    lang: str,
    rng: Random,
) -> Iterator[Example]:
    seen = {_identity(example) for example in examples}

    def unseen(source: Example, frames: list[Frame]) -> Iterator[Example]:
        for frame in islice(cycle(frames), _TRIES * count):
            if (dealt := values.deal(frame, source)) is not None:
                example = filled(frame, source, dealt, lang)
                if (identity := _identity(example)) not in seen:
                    seen.add(identity)
                    yield example

    with progress("Augmenting", len(examples)) as advance:
        for number, source in enumerate(examples):
            own = own_frame(source)
            if isinstance(wordings, Model):
                found = list(_paraphrased(source, wordings, count))
            else:
                found = wordings.frames(source, _TRIES * count, rng)
            frames = [frame for frame in dict.fromkeys(found) if frame != own]
            if verify:
                frames = _verified(frames[: 2 * count], source, lang)
            for example in islice(unseen(source, _in_turn(frames, own)), count):
                yield example._replace(source=number)
            advance(1)


def _in_turn(frames: list[Frame], own: Frame) -> list[Frame]:
    """Each rewording, and then the source's own wording, which is surer and must not be crowded out."""
    return [x for frame in frames for x in (frame, own)] or [own]


def _identity(example: Example) -> str:
    """Examples that differ only in case, spacing or punctuation are duplicates."""
    return " ".join(word for word in words_of(example.text) if any(map(str.isalnum, word)))


def _paraphrased(source: Example, model: Model, top: int) -> Iterator[Frame]:
    """The model's paraphrases that say where every entity went."""
    keep = [value.text for value in own_values(source)]
    for paraphrase in model.paraphrase(source.text, keep=keep, top=top).paraphrases:
        moved = {argument.source: argument.target for argument in paraphrase.arguments}
        spans = [moved[entity[:2]] for entity in source.entities if entity[:2] in moved]
        if len(spans) == len(source.entities):
            yield frame_of(paraphrase.text, spans)


def _verified(frames: list[Frame], source: Example, lang: str) -> list[Frame]:
    """The wordings that, with the source's own values, say what it says."""
    pairs = [(source.text, filled(frame, source, own_values(source), lang).text) for frame in frames]
    return [frame for frame, holds in zip(frames, are_equivalent(pairs), strict=True) if holds]
