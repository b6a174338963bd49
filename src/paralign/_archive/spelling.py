"""What a searcher may have meant by a word that the archive lacks: a slip of theirs, or a transcriber's."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from paralign._archive.candidates import Reader
from paralign._archive.keys import folded, written_keys
from paralign._archive.store import Store

_SHORTEST, _LONG = 5, 9  # Letters, from which one slip or two leave a word recognisable.
_STEMS, _SENTENCES = 8, 8  # The index has only stems. Spellings are read from so many sentences of so many.


def nearest_word(store: Store, word: str, lang: str) -> str | None:
    """A word of the archive that begins with the same letter and is spelt nearly alike."""
    typed = folded(word)
    if len(typed) < _SHORTEST or not typed.isalpha():
        return None
    most = 1 + (len(typed) >= _LONG)
    slips = {each: OSA.distance(typed, folded(each)) for each in _spellings(store, typed, lang, most)}
    return min((each for each in slips if slips[each] <= most), key=slips.__getitem__, default=None)


def _spellings(store: Store, typed: str, lang: str, most: int) -> Iterator[str]:
    """Words whose stems are nearly the start of ``typed``. Long stems go first, and then common ones."""
    prefix, reader, near = f"{folded(lang)}_", Reader(store), []
    for key, count in store.keys_from(prefix + typed[0]).items():
        stem = key.removeprefix(prefix)
        slips = min(OSA.distance(stem, typed[: len(stem) + more]) for more in range(-most, most + 1))
        if slips <= most:
            near.append((2 * slips - len(stem), -count, key))
    for *_, key in sorted(near)[:_STEMS]:
        for place in store.places([key])[:_SENTENCES].tolist():
            yield from (word for own, word in written_keys(reader[place].searched, lang) if own == key)
