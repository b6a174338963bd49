"""Kernels are compiled once and aloud, and run even where they cannot be kept."""

import os
import subprocess
import sys

import pytest

KERNEL = """
import sys
from paralign._compiled import kernel

sys.modules["paralign.example"] = sys.modules[__name__]  # Only the package's own kernels are announced.
__name__ = "paralign.example"

@kernel
def double(number):
    return 2 * number
"""
PROGRAM = """
import sys
from paralign._cli.messages import show_messages
from paralign._parallel import ordered_map

show_messages()
print(*ordered_map(lambda number: __import__("example").double(number), range(4), jobs=int(sys.argv[1])))
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "example.py").write_text(KERNEL)
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment |= {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": str(tmp_path / "home")}

    def run(jobs=1):
        words = [sys.executable, "-c", PROGRAM, str(jobs)]
        done = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.stdout == "0 2 4 6\n", done.stderr
        return done.stderr

    return run


def test_only_the_first_run_compiles_even_if_the_install_is_read_only(run, tmp_path):
    (tmp_path / "__pycache__").touch()  # A file in a folder's place stops even root.
    assert run(jobs=2).count("Compiling") == 1
    assert run() == ""


def test_kernels_run_when_nothing_is_writable(run, tmp_path):
    (tmp_path / "__pycache__").touch()
    (tmp_path / "home").touch()
    assert "NUMBA_CACHE_DIR" in run()


def test_a_damaged_cache_is_rebuilt(run, tmp_path):
    run()
    [index] = tmp_path.glob("__pycache__/*.nbi")
    index.write_bytes(index.read_bytes()[:30])
    assert "Compiling" in run()
    assert run() == ""
