"""A language's grammar file, compiled to regular expressions in which a character stands for a token."""

import re
from functools import cache
from typing import NamedTuple

import msgspec

from paralign._text.lang import read_data

_ITEM = re.compile(r"\(\?<?[=!]|\[\^?|\{\d+,\d+\}|[\]()|?*+]|[^\s\]()|?*+{]+|\{\w+\}")
_OPERATOR = re.compile(r"\(\?<?[=!]|\[\^?|\{\d+,\d+\}|[\])|?*+]")
_GROUP = re.compile(r"\{(([a-z_]+)\d?)\}")
WORD, MINOR, MARK, PLURAL, PRESENT = "<word>", "<minor>", "<mark>", "<plural>", "<present>"


class Recast(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Two ways to build a clause, and how often the second was right in place of the first.

    ``inner`` names a part that is a clause, and may be recast in turn.
    """

    name: str
    source: str
    target: str
    score: float
    first: bool = False
    questions: bool = False
    inner: str = ""

    def around(self, other: "Recast") -> "Recast":
        """This recast, with another made in its inner clause."""
        part = f"{{{self.inner}}}"
        return Recast(
            f"{self.name} and {other.name}",
            self.source.replace(part, other.source),
            self.target.replace(part, other.target),
            self.score * other.score,
        )


class _File(msgspec.Struct, forbid_unknown_fields=True):
    contrasts: str = ""
    clauses: list[str] = []
    doubtful_opening: str = "(?! )"
    before_verbs: str = ""
    before_nouns: str = ""
    shapes: dict[str, str] = {}
    forms: dict[str, str] = {}
    words: dict[str, str] = {}
    phrases: dict[str, str] = {}
    recasts: list[Recast] = []


class Form(NamedTuple):
    """One way to inflect a word."""

    word: re.Pattern[str]
    inflected: str


class Grammar:
    """Words that no pattern tells apart share one of ``letters``, which keeps the expressions small."""

    def __init__(self, file: _File) -> None:
        self._file = file
        self.shapes = file.shapes
        self.before_verbs, self.before_nouns = file.before_verbs.split(), file.before_nouns.split()
        self.forms = {
            name: [Form(re.compile(old), new) for old, new in (form.split(">") for form in forms.split())]
            for name, forms in file.forms.items()
        }
        self.lists = {name: self._listed(name) for name in file.words}
        sources = [
            *file.phrases.values(),
            *file.clauses,
            file.doubtful_opening,
            *(recast.source for recast in file.recasts),
        ]
        literals = {item for source in sources for item in _ITEM.findall(source) if _is_literal(item)}
        kinds: dict[object, str] = {}
        self.letters: dict[str, str] = {}
        for word in sorted(literals.union(*self.lists.values(), file.shapes, (WORD, MINOR, MARK))):
            kind = word if word in literals else tuple(word in words for words in self.lists.values())
            self.letters[word] = kinds.setdefault(kind, chr(len(kinds)))
        self.clauses = [re.compile(self._expression(clause), re.DOTALL) for clause in file.clauses]
        self.doubtful_opening = re.compile(self._expression(file.doubtful_opening), re.DOTALL)
        self.recasts = [(x, re.compile(self._expression(x.source), re.DOTALL)) for x in file.recasts]

    def _listed(self, name: str) -> frozenset[str]:
        items = self._file.words[name].split()
        return frozenset().union(*(self._listed(item[1:]) if item[0] == "$" else {item} for item in items))

    def _expression(self, source: str) -> str:
        parts, in_set = [], False
        for item in _ITEM.findall(source):
            if _OPERATOR.fullmatch(item):
                in_set = item[0] == "[" or (in_set and item != "]")
                parts.append(item)
            elif item in ("(", "_"):
                parts.append("(?:" if item == "(" else ".")
            elif group := _GROUP.fullmatch(item):
                parts.append(f"(?P<{group[1]}>{self._expression('$' + group[2])})")
            elif item[0] == "$" and item[1:] in self._file.phrases:
                parts.append(f"(?:{self._expression(self._file.phrases[item[1:]])})")
            else:
                words = self.lists[item[1:]] if item[0] == "$" else {item}
                letters = re.escape("".join(sorted({self.letters[word] for word in words})))
                parts.append(letters if in_set else f"[{letters}]")
        return "".join(parts)


def _is_literal(item: str) -> bool:
    return item[0] not in "${(_" and not _OPERATOR.fullmatch(item)


@cache
def grammar(lang: str) -> Grammar:
    """The grammar of a language. It is empty if there is no file."""
    return Grammar(_read(lang))


def contrasts(lang: str) -> list[str]:
    """Lines of meanings that exclude one another. The words for one meaning have slashes between them."""
    return _read(lang).contrasts.splitlines()


def _read(lang: str) -> _File:
    return msgspec.convert(read_data(f"grammar/{lang}"), _File)
