"""Find what corresponds in related texts, without labels from its user.

The names in ``__all__`` are the public interface. Each loads on first use, which keeps start-up quick.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from paralign._version import __version__

__all__ = [
    "Alignment", "Archive", "ArchivedDocument", "Argument", "Article", "Augmented", "BayesOptions", "Block",
    "Branch", "Citations", "Claim", "Comparison", "Conflict", "Corpus", "CorpusSource", "Document",
    "Embeddings", "Evaluation", "Evidence", "Excerpt", "Failure", "Group", "Hit", "Hits", "Indexed", "Link",
    "Method", "Metric", "Model", "Node", "Order", "Pair", "Pairs", "ParalignError", "Paraphrase",
    "Paraphrases", "Part", "Pin", "PresetName", "Records", "Repeat", "Result", "Rewrite", "Said", "Segment",
    "Segmentation", "Sentence", "Signature", "Source", "Step", "Template", "TemplateMatch", "TemplatePair",
    "Templates", "Verdict", "Wording", "__version__", "align", "augment", "cite", "evaluate", "find_pairs",
    "index", "induce_templates", "learn", "load", "load_batch", "open_archive", "read", "run_batch",
    "segment",
]  # fmt: skip

if TYPE_CHECKING:
    from paralign._align.api import align
    from paralign._align.bayes.options import BayesOptions
    from paralign._align.settings import Method, Order
    from paralign._archive.api import Archive, open_archive
    from paralign._archive.entries import ArchivedDocument
    from paralign._batch.api import run_batch
    from paralign._cite import cite
    from paralign._encoders import Embeddings
    from paralign._errors import ParalignError
    from paralign._indexing.api import Indexed, index
    from paralign._metrics.api import evaluate
    from paralign._metrics.records import Records
    from paralign._pairs.api import find_pairs
    from paralign._paraphrase.api import learn
    from paralign._paraphrase.augment.api import Augmented, augment
    from paralign._paraphrase.templates.api import induce_templates
    from paralign._paraphrase.templates.presets import PresetName
    from paralign._readers.api import Source, read
    from paralign._readers.corpora import Article, Corpus, CorpusSource
    from paralign._results.alignment import (
        Alignment,
        Citations,
        Excerpt,
        Link,
        Part,
        Pin,
        Segment,
        Segmentation,
    )
    from paralign._results.base import Failure, Result, Signature
    from paralign._results.claims import Claim, Conflict, Evidence, Verdict
    from paralign._results.evaluation import Comparison, Evaluation, Metric
    from paralign._results.hits import Hit, Hits, Repeat, Said
    from paralign._results.model import Model, Rewrite, TemplatePair, Wording
    from paralign._results.pairs import Group, Pair, Pairs
    from paralign._results.paraphrases import Argument, Paraphrase, Paraphrases, Step
    from paralign._results.saved import load, load_batch
    from paralign._results.templates import Branch, Node, Template, TemplateMatch, Templates
    from paralign._segment.api import segment
    from paralign._text.document import Block, Document, Sentence
else:
    _HOMES = {
        "_align.api": "align",
        "_align.bayes.options": "BayesOptions",
        "_align.settings": "Method Order",
        "_archive.api": "Archive open_archive",
        "_archive.entries": "ArchivedDocument",
        "_batch.api": "run_batch",
        "_cite": "cite",
        "_encoders": "Embeddings",
        "_errors": "ParalignError",
        "_indexing.api": "Indexed index",
        "_metrics.api": "evaluate",
        "_metrics.records": "Records",
        "_pairs.api": "find_pairs",
        "_paraphrase.api": "learn",
        "_paraphrase.augment.api": "Augmented augment",
        "_paraphrase.templates.api": "induce_templates",
        "_paraphrase.templates.presets": "PresetName",
        "_readers.api": "Source read",
        "_readers.corpora": "Article Corpus CorpusSource",
        "_results.alignment": "Alignment Citations Excerpt Link Part Pin Segment Segmentation",
        "_results.base": "Failure Result Signature",
        "_results.claims": "Claim Conflict Evidence Verdict",
        "_results.evaluation": "Comparison Evaluation Metric",
        "_results.hits": "Hit Hits Repeat Said",
        "_results.model": "Model Rewrite TemplatePair Wording",
        "_results.pairs": "Group Pair Pairs",
        "_results.paraphrases": "Argument Paraphrase Paraphrases Step",
        "_results.saved": "load load_batch",
        "_results.templates": "Branch Node Template TemplateMatch Templates",
        "_segment.api": "segment",
        "_text.document": "Block Document Sentence",
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(_import_module(f"paralign.{home}"), name)
        raise AttributeError(f"module 'paralign' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
