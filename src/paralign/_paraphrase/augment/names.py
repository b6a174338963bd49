"""Made-up names. A tagger that meets the same few values over and over learns them, and not their places."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from random import Random

from paralign._paraphrase.augment.frames import Value, own_values, words_of
from paralign._paraphrase.templates.masking import is_content
from paralign._readers.labelled import Example

_COINED = 0.7  # The share of names that are made up. The rest still teach the real ones.


class Names:
    """For each of some labels, the words of its values that occur nowhere else."""

    def __init__(self, examples: Sequence[Example], labels: Collection[str], lang: str, rng: Random) -> None:
        self._rng = rng
        counts = Counter(word for example in examples for word in words_of(example.text))
        self._words: dict[str, list[str]] = defaultdict(list)
        for example in examples:
            for entity, value in zip(example.entities, own_values(example), strict=True):
                if entity.label in labels and not value.fields:
                    self._words[entity.label] += (
                        word
                        for word in value.text.split(" ")
                        if word.isalpha() and counts[word.lower()] == 1 and is_content(word, lang)
                    )
        self._rare = {word for words in self._words.values() for word in words}

    def coined(self, value: Value, label: str) -> Value:
        """The value, or one with other words of its label in place of those that are its own."""
        words = value.text.split(" ")
        places = [n for n, word in enumerate(words) if word in self._rare]
        if places and self._rng.random() < _COINED:
            for n, word in zip(places, self._rng.sample(self._words[label], len(places)), strict=True):
                words[n] = word
        return value._replace(text=" ".join(words))
