"""Notices, warnings and errors on standard error."""

import logging
import re
import sys

# Messages quote users' text and file names, which must not steer the terminal or reorder the line.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PREFIXES = {logging.WARNING: "warning: ", logging.ERROR: "error: "}


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], record.getMessage())
        # The stream is looked up each time, because a progress bar stands in for it to keep its place.
        print(_PREFIXES.get(record.levelno, "") + message, file=sys.stderr)


def show_messages() -> None:
    """Print what the package logs."""
    logger = logging.getLogger("paralign")
    logger.handlers = [_Messages()]
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logging.getLogger("distributed.client").disabled = True  # Its tracebacks repeat our own errors.
