"""Holding back what the package logs, to pass it on from another place."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collected_notices() -> Iterator[list[tuple[int, str]]]:
    """Yield a list that receives the level and text of each message, in place of the usual handlers."""
    notices: list[tuple[int, str]] = []

    def collect(record: logging.LogRecord) -> bool:
        notices.append((record.levelno, record.getMessage()))
        return False

    logger = logging.getLogger("paralign")
    logger.filters.insert(0, collect)  # Ahead of any outer collector.
    try:
        yield notices
    finally:
        logger.removeFilter(collect)
