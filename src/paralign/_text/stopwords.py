"""Stop words by language.

Collected lists hold content words ("research", "Gott", "город"), so the languages in ``stop_lists/`` have
lists that keep to the closed word classes. The others take from stopwordsiso what is safe.
"""

from functools import cache
from pathlib import Path

_LISTS = Path(__file__).with_name("stop_lists")
# A collected list longer than this was padded with frequent words, and only its short ones are kept.
_LONG_LIST, _SHORT_WORD = 250, 3


@cache
def stop_words(lang: str) -> frozenset[str]:
    """The lower-case words of a language that say little about a topic; none for an unknown language."""
    own = _LISTS / f"{lang}.txt"
    if own.is_file():
        return frozenset(own.read_text(encoding="utf-8").split())
    import stopwordsiso

    collected = stopwordsiso.stopwords(lang)
    return frozenset(word for word in collected if len(collected) <= _LONG_LIST or len(word) <= _SHORT_WORD)
