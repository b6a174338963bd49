"""Checks of arguments. Each returns a built-in value, because NumPy's cannot be saved in a signature."""

from math import inf
from numbers import Integral, Real

from paralign._errors import ParalignError


def whole_number(name: str, value: object, least: int = 1) -> int:
    """A count or a seed."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ParalignError(f"{name} is {value!r}; give a whole number from {least} up.")
    return int(value)


def factor(name: str, value: object) -> float:
    """A finite number above 0."""
    if not (isinstance(value, Real) and 0 < float(value) < inf):
        raise ParalignError(f"{name} is {value!r}; give a number above 0, such as 0.5 or 2.")
    return float(value)


def probability(name: str, value: object) -> float:
    """A number from 0 to 1."""
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise ParalignError(f"{name} is {value!r}; give a probability, from 0 to 1.")
    return float(value)


def flag(name: str, value: object) -> bool:
    """True or false, and not a word such as ``"no"``, which Python would take for true."""
    if value not in (True, False):
        raise ParalignError(f"{name} is {value!r}; give True or False.")
    return bool(value)
