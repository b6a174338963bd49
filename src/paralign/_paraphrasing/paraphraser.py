"""Choose which rewrites to make in a sentence, and rank the results."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from paralign._errors import ParalignError
from paralign._formats.template_pairs import target_pattern
from paralign._induction.masking import Keys, Masked, Masker, Span
from paralign._induction.presets import preset_named
from paralign._induction.tokens import is_word
from paralign._limits import check_sentence_length
from paralign._paraphrasing.fluency import Fluency
from paralign._paraphrasing.index import Index, Match
from paralign._paraphrasing.plans import Option, best_plans
from paralign._paraphrasing.surface import write
from paralign._results.base import Signature
from paralign._results.model import MIN_SCORE, Model
from paralign._results.paraphrases import Paraphrase, Paraphrases, Step
from paralign._text.terms import words

_TOLERANCE, _STIFFNESS = 1.0, 0.35


class Paraphraser:
    """A model, made ready for use."""

    def __init__(self, model: Model) -> None:
        published = preset_named(model.signature.settings.get("preset", "default")).published
        self._model = model
        self._masker = Masker(model.lang, model.wording.common, model.wording.names)
        self._index = Index(model.pairs, model.lang, typed=not published)
        self._fluency = Fluency(model.wording.ngrams)

    def paraphrase(
        self, text: str, keep: list[str], min_score: float, top: int, explain: bool
    ) -> Paraphrases:
        """The best paraphrases of a sentence, each different from it and from the others."""
        check_options(keep, min_score, top)
        if not isinstance(text, str):
            raise ParalignError(f"A sentence is a str, not {type(text).__name__}. Paraphrase one at a time.")
        check_sentence_length(len(text), "The sentence")
        sentence = self._masker.mask(text)
        kept = list(_kept_spans(sentence, keep))
        found: dict[str, Paraphrase] = {}
        for score, matches in best_plans(self._options(sentence, kept, min_score), top):
            if score < min_score or len(found) == top:
                break
            written = write(sentence, matches, self._model.lang, kept)
            if written.text != text and all(written.text.count(x) >= text.count(x) for x in keep):
                steps = tuple(map(self._step, matches, written.changes)) if explain else ()
                found.setdefault(written.text, Paraphrase(written.text, score, written.arguments, steps))
        signature = Signature(method="templates", settings={"keep": keep, "min_score": min_score, "top": top})
        return Paraphrases(signature=signature, sentence=text, paraphrases=list(found.values()))

    def _step(self, match: Match, change: tuple[Span, Span]) -> Step:
        pair = self._model.pairs[match.pair]
        template, partner = self._model.templates[pair.source].pattern, target_pattern(self._model, pair)
        return Step(*change, template, partner, pair.support, pair.examples)

    def _options(self, sentence: Masked, kept: list[Span], min_score: float) -> list[Option]:
        """The best match for each change that is worth making."""
        best: dict[object, Match] = {}
        for match in self._index.matches(sentence):
            change = match.core, match.pieces
            if match.score >= min_score and (change not in best or match.score > best[change].score):
                best[change] = match
        pairs = len(_words(words(sentence.text.lower()))) + 1
        options = []
        for match in best.values():
            if all(_spares(match, span) for span in kept):
                option = self._weighed(sentence.keys, match, pairs)
                if option.trust >= min_score and option.change:
                    options.append(option)
        return options

    def _weighed(self, keys: Keys, match: Match, pairs: int) -> Option:
        start, end = match.core
        new = [
            key
            for piece in match.pieces
            for key in ((piece,) if isinstance(piece, str) else keys[slice(*piece)])
        ]
        rewritten, new_end = (*keys[:start], *new, *keys[end:]), start + len(new)
        loss = 0.0
        for old_cut, new_cut, edge in (start, start, match.extent[0]), (end, new_end, match.extent[1]):
            if abs(edge - old_cut) > 1 or edge in (
                0,
                len(keys),
            ):  # The template itself vouches for this joint.
                continue
            before, after = self._joint(keys, old_cut), self._joint(rewritten, new_cut)
            loss += max(0.0, min(before, 4.0) - after - _TOLERANCE)
        old_pairs, new_pairs = (
            set(pairwise(["(", *_words(part), ")"])) for part in (keys[start:end], rewritten[start:new_end])
        )
        change = len(old_pairs ^ new_pairs) / (2 * pairs + len(new_pairs) - len(old_pairs))
        return Option(match, match.score * math.exp(-_STIFFNESS * loss), change)

    def _joint(self, keys: Keys, cut: int) -> float:
        return self._fluency.joint(keys[max(0, cut - 2) : cut], keys[cut : cut + 2])


def check_options(keep: Sequence[str], min_score: float, top: int) -> None:
    """Refuse options that make no sense."""
    if not 0 <= min_score <= 1:
        raise ParalignError(
            f"The lowest score is {min_score}, but scores lie between 0 and 1. Try {MIN_SCORE}."
        )
    if top < 1:
        raise ParalignError(f"Cannot give the top {top} paraphrases. Ask for 1 or more.")
    if not all(isinstance(phrase, str) and phrase.strip() for phrase in keep):
        raise ParalignError("A phrase to keep is empty, or is not text. Give its words, or leave it out.")


def _spares(match: Match, span: Span) -> bool:
    """Whether a range of tokens survives a match in one piece."""
    start, end = span
    untouched = end <= match.core[0] or match.core[1] <= start
    return untouched or any(first <= start and end <= last for first, last in match.slots)


def _kept_spans(sentence: Masked, keep: Sequence[str]) -> Iterator[Span]:
    """The tokens that each occurrence of each phrase touches."""
    for phrase in keep:
        start = sentence.text.find(phrase)
        while start >= 0:
            end = start + len(phrase)
            touched = [n for n, (first, last) in enumerate(sentence.spans) if first < end and start < last]
            if touched:
                yield touched[0], touched[-1] + 1
            start = sentence.text.find(phrase, start + 1)


def _words(keys: Sequence[str]) -> list[str]:
    return [key for key in keys if (is_word(key) or key[0] == "<" or key == "'s") and key not in ("a", "the")]
