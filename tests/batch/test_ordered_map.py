"""The map keeps its promises on every kind of worker."""

import logging
import os
import subprocess
import sys
import time
from contextlib import closing
from itertools import count

import pytest

from paralign import ParalignError
from paralign._parallel import ordered_map


def test_values_notices_and_errors_arrive_in_order(workers, caplog):
    def work(item):
        number, _ = item
        time.sleep(0.1 if number == 0 else 0)
        if number == 40:
            raise ParalignError("Forty.")
        logging.getLogger("paralign").warning("At %d.", number)
        return item

    items = [(number, (len, "looks like a Dask task")) for number in range(50)]
    values = ordered_map(work, items, **workers)
    assert [next(values) for _ in range(40)] == items[:40]
    with pytest.raises(ParalignError, match="Forty"):
        next(values)
    assert caplog.messages == [f"At {number}." for number in range(40)]


def test_input_is_read_only_a_little_ahead(workers):
    endless = count()
    with closing(ordered_map(str, endless, **workers)) as values:
        assert [next(values) for _ in range(100)][-1] == "99"
    assert next(endless) <= 100 + 32


def test_workers_keep_linear_algebra_on_one_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "64")
    assert list(ordered_map(os.getenv, ["OPENBLAS_NUM_THREADS"], jobs=2)) == ["1"]


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from paralign._parallel import ordered_map\nprint(*ordered_map(abs, [-1, -2], jobs=2))"
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "1 2\n"


def test_no_jobs_is_refused():
    with pytest.raises(ParalignError, match="jobs is 0"):
        ordered_map(str, [], jobs=0)


def test_a_cluster_with_another_version_is_refused(scheduler, monkeypatch):
    monkeypatch.setattr("paralign._parallel.cluster.__version__", "0.0")
    with pytest.raises(ParalignError, match=r"Install paralign 0\.0 there"):
        next(ordered_map(str, [1], scheduler=scheduler))
