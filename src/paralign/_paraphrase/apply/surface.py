"""Write out a rewritten sentence: case, spacing, a or an, and where each copied range went."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from paralign._paraphrase.apply.index import Match
from paralign._paraphrase.grammar.notation import grammar
from paralign._paraphrase.templates.masking import DATE, MASKS, NAME, SPEECH_ENDS, Masked, Span, is_minor
from paralign._paraphrase.templates.tokens import capitalised, space_between
from paralign._results.paraphrases import Argument
from paralign._text.lang import language, pattern

_STOPS = (".", "!", "?")


class Written(NamedTuple):
    """A paraphrase. ``changes`` holds each match's range of characters in the sentence and in ``text``."""

    text: str
    arguments: tuple[Argument, ...]
    changes: list[tuple[Span, Span]]


class _Word(NamedTuple):
    """A token of the paraphrase. ``origin`` is its index in the sentence, if it was copied."""

    text: str
    origin: int | None


def write(sentence: Masked, matches: Sequence[Match], lang: str, keep: dict[Span, Span]) -> Written:
    """Apply matches that are in order. Each is apart from the others, or inside a range that one copies.

    ``keep`` holds more ranges of characters to report, each with the range of tokens that it touches.
    """
    words: list[_Word] = []
    changed: dict[Match, Span] = {}

    def copy(start: int, end: int) -> None:
        for match in matches:
            if match not in changed and start <= match.core[0] and match.core[1] <= end:
                words.extend(_copied(sentence, start, match.core[0]))
                changed[match] = first, _ = len(words), len(words)
                for piece in match.pieces:
                    if isinstance(piece, str):
                        words.append(_new_word(piece, sentence, match.core, lang))
                    else:
                        copy(*piece)
                changed[match] = first, len(words)
                start = match.core[1]
        words.extend(_copied(sentence, start, end))

    copy(0, len(sentence.keys))
    _fix_case(words, sentence, lang)
    _fix_inner_case(words, sentence)
    _fix_articles(words, lang)
    _close_quotation(words)
    text, spans = _spaced(words, sentence)

    placed = {word.origin: span for word, span in zip(words, spans, strict=True)}
    wanted = {slot for match in matches for slot in match.slots}
    wanted |= {(n, n + 1) for n, key in enumerate(sentence.keys) if key in MASKS}
    ranges = {_characters(sentence.spans, span): span for span in wanted} | keep
    arguments = (
        Argument(
            (start, end),
            (
                placed[first][0] + start - sentence.spans[first][0],
                placed[last - 1][1] + end - sentence.spans[last - 1][1],
            ),
        )
        for (start, end), (first, last) in sorted(ranges.items())
        if first in placed and last - 1 in placed
    )
    exact = tuple(x for x in arguments if sentence.text[slice(*x.source)] == text[slice(*x.target)])
    changes = [(_characters(sentence.spans, x.core), _characters(spans, changed[x])) for x in matches]
    return Written(text, exact, changes)


def _is_all_capitalised(sentence: Masked, span: Span, lang: str) -> bool:
    """Whether a headline gives capitals to some short stop word in a range, and so may to any."""
    return any(
        _is_small(sentence.keys[n], lang) and sentence.written(n, n + 1).istitle() and n > 1
        for n in range(*span)
    )


def _is_small(key: str, lang: str) -> bool:
    return len(key) < 4 and is_minor(key, lang) and key not in language(lang).headline_words


def _copied(sentence: Masked, start: int, end: int) -> Iterator[_Word]:
    return (_Word(sentence.written(n, n + 1), n) for n in range(start, end))


def _new_word(key: str, sentence: Masked, core: Span, lang: str) -> _Word:
    has_capital = sentence.headline and (
        not _is_small(key, lang) or _is_all_capitalised(sentence, core, lang)
    )
    return _Word(capitalised(key) if has_capital else key, None)


def _fix_case(words: list[_Word], sentence: Masked, lang: str) -> None:
    """Move the capital from the old first word to the new one. Names stay as they are."""
    for n, (text, origin) in enumerate(words):
        if origin is not None and ((n != 1 and origin != 1) or sentence.keys[origin] == NAME):
            continue
        if n == 1 and origin != 1 and (sentence.keys[1] in MASKS or not sentence.written(1, 2)[0].islower()):
            words[n] = _Word(capitalised(text), origin)
        elif origin == 1 and n != 1 and not sentence.headline and _is_common(sentence, lang):
            words[n] = _Word(text[0].lower() + text[1:], origin)


def _fix_inner_case(words: list[_Word], sentence: Masked) -> None:
    """The same where a line goes on after a stop, or has a capital after a colon."""
    for n in range(2, len(words) - 1):
        before, (text, origin) = words[n - 1], words[n]
        if origin is not None and (before.origin == origin - 1 or sentence.keys[origin] in MASKS):
            continue
        if before.text in _STOPS:
            words[n] = _Word(capitalised(text), origin)
        elif origin is not None and not sentence.headline and _opens_part(sentence, origin):
            words[n] = _Word(text[0].lower() + text[1:], origin)


def _opens_part(sentence: Masked, n: int) -> bool:
    """Whether a common word follows a mark, to which it would owe any capital."""
    return sentence.keys[n - 1] in (*_STOPS, ":", ",") and sentence.keys[n].islower()


def _is_common(sentence: Masked, lang: str) -> bool:
    """Whether the first word owes its capital to its place, as "Two" does and "Monday" and "I" don't."""
    if sentence.keys[1] == DATE:
        return not pattern("(?i)$months|$short_months|$weekdays", lang).match(sentence.written(1, 2))
    return sentence.keys[1].islower() and not opens_with_title(sentence, lang)


def opens_with_title(sentence: Masked, lang: str) -> bool:
    """Whether the first word belongs to a name, as in "Judge Lund" and "Secretary of State Lund"."""
    after = [key for key in sentence.keys[2:4] if key not in language(lang).name_particles]
    return after[:1] == [NAME] and sentence.keys[1] in grammar(lang).lists.get("title_word", ())


def _close_quotation(words: list[_Word]) -> None:
    """A quotation that ran on with a comma, and now comes last, ends with the sentence's stop."""
    text, origin = words[-2]
    if text.endswith(SPEECH_ENDS) and words[-1].origin != (origin or 0) + 1:
        words[-2] = _Word(f"{text[:-2]}.{text[-1]}", origin)


def _fix_articles(words: list[_Word], lang: str) -> None:
    """Choose between "a" and "an" wherever the next word is new."""
    for long, short in language(lang).before_vowel.items():
        for n, ((text, origin), following) in enumerate(pairwise(words)):
            if text[:1].lower() + text[1:] in (long, short) and (
                origin is None or following.origin != origin + 1
            ):
                form = long if pattern("$vowel_sound_pattern", lang).match(following.text) else short
                words[n] = _Word(text[0] + form[1:], origin)


def _spaced(words: list[_Word], sentence: Masked) -> tuple[str, list[Span]]:
    """The text, and each word's place in it. Words that were neighbours keep what lay between them."""
    text, spans = sentence.text[: sentence.spans[0][1]], [sentence.spans[0]]
    last = len(sentence.keys) - 1
    for before, (word, origin) in pairwise(words):
        if origin == last and before.origin != last - 1:
            word = _final_stop(sentence, text)
        elif origin is not None and before.origin == origin - 1:
            text += sentence.text[sentence.spans[origin - 1][1] : sentence.spans[origin][0]]
        elif before.origin != 0:
            text += space_between(before.text, word)
        spans.append((len(text), len(text) + len(word)))
        text += word
    return text, spans


def _final_stop(sentence: Masked, text: str) -> str:
    """What ends a sentence whose last word has changed. The stop of "p.m." also serves the sentence."""
    stop = sentence.text[sentence.spans[-1][0] :]
    if not stop.strip() and sentence.text.rstrip().endswith("."):
        stop = f".{stop}"
    return stop.removeprefix(".") if text.endswith((".", '."', ".”")) else stop


def _characters(spans: Sequence[Span], tokens: Span) -> Span:
    start, end = tokens
    return spans[start][0], max(spans[start][0], spans[end - 1][1])
