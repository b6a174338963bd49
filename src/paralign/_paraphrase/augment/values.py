"""The values of each label, dealt out evenly to the places where they read well."""

from collections import defaultdict, deque
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from paralign._paraphrase.augment.figures import Figures
from paralign._paraphrase.augment.frames import Frame, Value, own_frame, own_values, words_of
from paralign._paraphrase.augment.names import Names
from paralign._readers.labelled import Example
from paralign._text.lang import language, pattern

_LOOK_AHEAD = 30  # How far into a deck a fitting value is looked for.
_OPEN = 0.85  # A label with this share of different values holds names, which suit any intent.
_NAMES = 0.75  # With this share, most of a label's values are still to come, and some may be made up.
_GOVERNED = 0.3  # With this share of times and phrases, a label's values depend on the word before them.


class _Card(NamedTuple):
    """A value as it was seen. ``lead`` is the stop word before it, if there was one."""

    value: Value
    lead: str
    intent: str | int | None


class Values:
    """A shuffled deck for each label. A card that is dealt goes back into its lower half.

    With ``invent``, a value may get other figures, or other words of its label.
    """

    def __init__(self, examples: Sequence[Example], lang: str, rng: Random, *, invent: bool) -> None:
        self._lang, self._language, self._rng = lang, language(lang), rng
        cards = defaultdict(list)
        for example in examples:
            gaps = own_frame(example).gaps
            for entity, value, gap in zip(example.entities, own_values(example), gaps, strict=False):
                cards[entity.label].append(_Card(value, self._lead(gap), example.intent))
        self._governed = {
            label
            for label, seen in cards.items()
            if sum(map(self._is_governed, seen)) >= _GOVERNED * len(seen)
        }
        self._decks: dict[tuple[str, str | int | None], deque[_Card]] = {}
        variety = {label: len({x.value.text for x in seen}) / len(seen) for label, seen in cards.items()}
        self._figures = Figures({x: [card.value for card in cards[x]] for x in cards if invent}, lang, rng)
        named = {x for x in cards if invent and variety[x] >= _NAMES} - self._governed - self._figures.labels
        self._names = Names(examples, named, lang, rng)
        for label, repeated in cards.items():
            seen = list({(card.value.text, card.lead, card.intent): card for card in repeated}.values())
            rng.shuffle(seen)
            shared = deque(seen)
            for intent in {card.intent for card in seen}:
                self._decks[label, intent] = (
                    shared if variety[label] >= _OPEN else deque(x for x in seen if x.intent == intent)
                )

    def deal(self, frame: Frame, source: Example) -> list[Value] | None:
        """A different value for each entity of the source, unless some place has none that fits."""
        values = own_values(source)
        taken: set[str] = set()
        for gap, n in zip(frame.gaps, frame.order, strict=False):
            label, lead = source.entities[n].label, self._lead(gap)
            deck = self._decks[label, source.intent]
            for depth in range(min(len(deck), _LOOK_AHEAD)):
                card = deck[depth]
                if (label + card.value.text) not in taken and self._fits(card, label, lead):
                    del deck[depth]
                    deck.insert(self._rng.randint(len(deck) // 2, len(deck)), card)
                    values[n] = self._figures.varied(self._names.coined(card.value, label), label)
                    break
            else:
                deck.rotate(-_LOOK_AHEAD)
                return None
            taken.add(label + card.value.text)
        return values

    def _lead(self, gap: str) -> str:
        last = "".join(words_of(gap)[-1:])
        return self._language.before_vowel.get(last, last) if last in self._language.stop_words else ""

    def _is_governed(self, card: _Card) -> bool:
        """Whether a value is a time, or brings its own preposition, as "in an hour" does."""
        first = words_of(card.value.text)[0]
        is_phrase = first in self._language.stop_words and first not in self._language.articles
        times = pattern(r"(?i)\b(?:$time_pattern|$date_pattern|$weekdays|$relative_days)\b", self._lang)
        return is_phrase or bool(times.search(card.value.text))

    def _fits(self, card: _Card, label: str, lead: str) -> bool:
        if lead == card.lead:
            return True
        first, articles = words_of(card.value.text)[0], self._language.articles
        return label not in self._governed and first != lead and not {first, lead} <= articles
