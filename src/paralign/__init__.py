"""Find what corresponds in related texts, without labels.

The names in ``__all__`` are the public interface. Each loads on first use, which keeps start-up quick.
"""

from importlib import import_module as _import_module

from paralign._version import __version__

_HOMES = {
    "align": "_alignment.api",
    "segment": "_segmentation.api",
    "find_pairs": "_mining.api",
    "induce_templates": "_induction.api",
    "learn": "_paraphrasing.api",
    "evaluate": "_metrics.api",
    "read": "_readers.api",
    "load": "_formats.saved",
    "Alignment": "_results.alignment",
    "Segmentation": "_results.alignment",
    "Pairs": "_results.pairs",
    "Templates": "_results.templates",
    "Model": "_results.model",
    "ParalignError": "_errors",
}
__all__ = ["__version__"]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'paralign' has no attribute {name!r}")
    return getattr(_import_module(f"paralign.{_HOMES[name]}"), name)
