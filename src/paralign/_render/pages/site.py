"""The front page of an archive's site, and the files of data that its search loads."""

import json

import msgspec

from paralign._render.headline import Headline
from paralign._render.pages.page import _Page, filled
from paralign._render.wording import one_line
from paralign._results.base import Signature

MARK = '<meta name="paralign" content="site">'


def home_html(name: str, tally: str, documents: list[dict[str, object]], settings: dict[str, object]) -> str:
    """The list of documents, which needs no script, and the search."""
    fields = ("id", "date", "page", "part", "code", "sentences")
    data = settings | {"documents": [{field: each[field] for field in fields} for each in documents]}
    latest_first = sorted(documents, key=lambda each: str(each["date"] or ""), reverse=True)
    scripts = ("dom", "find", "address", "site/words", "site/moments", "site/start")
    page = _Page("site", scripts, {"documents": latest_first, "data": data, "mark": MARK})
    heading = Headline(one_line(name), tally, "")
    return filled(page, headline=heading, signature=Signature(method="word search"), media=None, home=None)


def data_script(name: str, value: object) -> str:
    """A page in a folder may not fetch files, but it may run scripts. ASCII survives any host's charset."""
    return f"received({json.dumps(name)}, JSON.parse({json.dumps(msgspec.json.encode(value).decode())}));\n"
