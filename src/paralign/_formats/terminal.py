"""Results as text for people."""

from paralign._results.base import Result


def plain_text(result: Result) -> str:
    return repr(result) + "\n"
