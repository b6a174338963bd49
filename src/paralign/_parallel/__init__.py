"""One lazy, ordered map that runs here, in local processes or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

from paralign._checks import whole_number

_Item = TypeVar("_Item")
_Value = TypeVar("_Value")


def ordered_map(
    function: Callable[[_Item], _Value],
    items: Iterable[_Item],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[_Value, None, None]:
    """Yield ``function(item)`` for each item, in order, reading only a few items ahead.

    The function goes to each worker once, so it may carry large arguments. What it logs and raises
    there is logged and raised here.
    """
    jobs = whole_number("jobs", jobs)
    if scheduler is not None:
        from paralign._parallel.cluster import map_on_cluster

        return map_on_cluster(function, items, scheduler)
    if jobs > 1:
        from paralign._parallel.processes import map_in_processes

        return map_in_processes(function, items, jobs)
    return (function(item) for item in items)
