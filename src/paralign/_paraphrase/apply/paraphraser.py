"""Choose which rewrites to make in a sentence, and rank the results."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice

import regex

from paralign._errors import ParalignError
from paralign._limits import check_sentence_length
from paralign._pairs.verify import are_equivalent, check_verifiable
from paralign._paraphrase.apply.change import counted_words, share_changed, words_changed
from paralign._paraphrase.apply.company import joins_up, keeps_company
from paralign._paraphrase.apply.features import context_features
from paralign._paraphrase.apply.fluency import Fluency, known_keys
from paralign._paraphrase.apply.guards import echoes, suits_place
from paralign._paraphrase.apply.index import Index, Match
from paralign._paraphrase.apply.plans import Option, plans
from paralign._paraphrase.apply.request import Request
from paralign._paraphrase.apply.surface import write
from paralign._paraphrase.grammar.recaster import Recaster
from paralign._paraphrase.scoring import WEIGHTS_FILE, stacked
from paralign._paraphrase.templates.masking import END, START, Keys, Masked, Masker, Span
from paralign._paraphrase.templates.published import alignment_score
from paralign._paraphrase.templates.tokens import join
from paralign._render.template_pairs import target_pattern
from paralign._results.base import Signature
from paralign._results.model import Model
from paralign._results.paraphrases import Paraphrase, Paraphrases, Step
from paralign._scoring.files import load_weights, weight_digests

_CHOICES = 3
_SPARE_PLANS = 10  # Some plans are refused once they are written out.
# A report may open with its place and its agency, as in "OBAN, Argyll (PA) -- ".
_DATELINE = regex.compile(
    r"""(?x) (?: \p{Lu}{2}[\p{Lu} .'’-]{1,30} (?:,\ \p{Lu}[\w. ]{1,20})? | (?=\() ) (?:\([^()]{1,30}\))?
    \ ? (?: --\ ? | [–—]\ ? | -\  ) (?=["“]?\p{Lu})"""
)


class Paraphraser:
    """A model, made ready for use."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._masker = Masker(model.lang, model.wording.common, model.wording.names)
        self._index = Index((pair.rewrites for pair in model.pairs), model.lang, typed=model.typed_slots)
        self._fluency = Fluency(model.wording)
        self._recaster = Recaster(model.lang, self._fluency.counts) if model.grammar else None
        self._place = load_weights(WEIGHTS_FILE).linear["place"]
        self._digests = weight_digests(WEIGHTS_FILE)

    def paraphrase(self, text: str, request: Request, explain: bool) -> Paraphrases:
        """The best paraphrases of a sentence, each different from it and from the others."""
        if not isinstance(text, str):
            raise ParalignError(f"A sentence is a str, not {type(text).__name__}. Paraphrase one at a time.")
        check_sentence_length(len(text), "The sentence")
        dateline = _DATELINE.match(text)
        found = self._paraphrases(
            self._masker.mask(text, dateline.end() if dateline else 0), request, explain
        )
        if request.verify:
            check_verifiable(self._model.lang)
            found = (each for each in found if are_equivalent([(text, each.text)])[0])
        signature = Signature(method="templates", settings=asdict(request), weights=dict(self._digests))
        return Paraphrases(signature=signature, sentence=text, paraphrases=list(islice(found, request.top)))

    def _paraphrases(self, sentence: Masked, request: Request, explain: bool) -> Iterator[Paraphrase]:
        lang, kept = self._model.lang, dict(_kept_spans(sentence, request.keep))
        options = [
            option
            for option in self._options(sentence, request.min_score)
            if all(_spares(option.match, span) for span in kept.values())
        ]
        old = counted_words(sentence.text, lang)
        seen = [old]
        planned = plans(options, request.min_score, 2 * len(old) * request.min_change)
        for probability, matches in islice(planned, request.top + _SPARE_PLANS):
            written = write(sentence, matches, lang, kept)
            new = counted_words(written.text, lang)
            if (
                new not in seen
                and echoes(new, lang) <= echoes(old, lang)
                and kept.keys() <= {argument.source for argument in written.arguments}
                and (not request.min_change or share_changed(old, new) >= request.min_change)
            ):
                seen.append(new)
                steps = tuple(map(self._step, matches, written.changes)) if explain else ()
                yield Paraphrase(written.text, round(probability, 3), written.arguments, steps)

    def _step(self, match: Match, change: tuple[Span, Span]) -> Step:
        if not isinstance(origin := match.origin, int):
            return Step(*change, join(origin.source.split()), join(origin.target.split()), 0, (), origin.name)
        pair = self._model.pairs[origin]
        template, partner = self._model.templates[pair.source].pattern, target_pattern(self._model, pair)
        return Step(*change, template, partner, pair.support, pair.examples)

    def _options(self, sentence: Masked, min_score: float) -> Iterator[Option]:
        """The best way to make each change: in the sentence, in one of its clauses, or by grammar."""
        keys, known = sentence.keys, known_keys(sentence, self._fluency.counts)
        matches = [match.within((1, len(keys) - 1)) for match in self._learned(keys, known, min_score)]
        if self._recaster:
            clauses = self._recaster.clauses(sentence)
            matches += self._recaster.matches(sentence, clauses)
            for start, end in clauses if keys[-1] == END else ():
                found = self._learned(
                    (START, *keys[start:end], END), (START, *known[start:end], END), min_score
                )
                matches += (x.within((start, end)) for x in found if x.extent == (0, end - start + 2))
        best = {(x.core, x.pieces): x for x in sorted(matches, key=lambda x: x.score) if x.score >= min_score}
        for match in best.values():
            new = (piece if isinstance(piece, str) else sentence.written(*piece) for piece in match.pieces)
            texts = sentence.written(*match.core), " ".join(new)
            gone, come = words_changed(*(counted_words(text, self._model.lang) for text in texts))
            if gone or come:
                yield Option(match, match.score, gone, come)

    def _learned(self, keys: Keys, known: Keys, min_score: float) -> Iterator[Match]:
        """The few best rewrites of each range of tokens, scored for their place."""
        places: dict[Span, dict[object, Match]] = defaultdict(dict)
        for match in sorted(self._index.matches(keys, min_score), key=lambda match: -match.score):
            choices = places[match.core]
            if len(choices) < _CHOICES and match.pieces not in choices and self._suits(keys, known, match):
                choices[match.pieces] = match
        if matches := [match for choices in places.values() for match in choices.values()]:
            features = stacked([context_features(known, match, self._fluency) for match in matches])
            for match, against in zip(matches, self._place(features).tolist(), strict=True):
                yield match._replace(
                    score=match.score / (match.score + (1 - match.score) * math.exp(-against))
                )

    def _suits(self, keys: Keys, known: Keys, match: Match) -> bool:
        lang, counts = self._model.lang, self._fluency.counts
        if self._model.typed_slots:
            fits = not counts or keeps_company(keys, known, match, counts, lang)
        else:
            is_aligned = alignment_score(len(keys), match.slots) > 0
            fits = is_aligned and (not counts or joins_up(keys, known, match, counts, lang))
        return fits and suits_place(keys, match, lang)


def _spares(match: Match, span: Span) -> bool:
    """Whether a range of tokens survives a match in one piece."""
    start, end = span
    untouched = end <= match.core[0] or match.core[1] <= start
    return untouched or any(first <= start and end <= last for first, last in match.copied)


def _kept_spans(sentence: Masked, keep: Sequence[str]) -> Iterator[tuple[Span, Span]]:
    """Each occurrence of each phrase: its characters, and the tokens that it touches."""
    for phrase in map(str.strip, keep):
        start = sentence.text.find(phrase)
        while start >= 0:
            end = start + len(phrase)
            touched = [n for n, (first, last) in enumerate(sentence.spans) if first < end and start < last]
            yield (start, end), (touched[0], touched[-1] + 1)
            start = sentence.text.find(phrase, start + 1)
