"""Closed classes of words that tie a sentence to the one before it, and so seldom open a topic."""

from typing import NamedTuple


class Ties(NamedTuple):
    """Third-person pronouns and demonstratives; conjunctions and linking adverbs."""

    anaphors: frozenset[str]
    connectives: frozenset[str]


_TIES = {
    "en": (
        "he she it they him them his her its their this these that those such both each another other",
        "and but or nor yet because for however thus therefore hence consequently also too again then "
        "moreover furthermore additionally nevertheless instead otherwise conversely likewise similarly",
    ),
    "de": (
        "er sie es ihn ihm seine ihre dies diese dieser dieses diesem diesen solche beide andere dessen",
        "und aber oder denn doch jedoch also daher deshalb deswegen somit auch dann außerdem zudem ebenso "
        "trotzdem dennoch stattdessen dabei dadurch damit",
    ),
    "es": (
        "él ella ellos ellas ello su sus este esta estos estas esto ese esa eso ambos otro otra",
        "y pero o ni porque pues así también tampoco entonces luego además asimismo igualmente",
    ),
    "fr": (
        "il elle ils elles sa ses leur leurs ce cet cette ces cela celui celle ceux autre",
        "et mais ou ni car donc ainsi aussi alors puis ensuite cependant pourtant toutefois néanmoins "
        "également",
    ),
}


def ties(lang: str) -> Ties:
    """The lower-case tying words of a language; none for a language that is not listed."""
    anaphors, connectives = _TIES.get(lang, ("", ""))
    return Ties(frozenset(anaphors.split()), frozenset(connectives.split()))
