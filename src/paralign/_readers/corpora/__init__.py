"""Corpora: collections of articles, from folders, JSON Lines, tables or single texts."""

from paralign._readers.corpora.api import CorpusSource, read_corpus
from paralign._readers.corpora.corpus import Article, Corpus

__all__ = ["Article", "Corpus", "CorpusSource", "read_corpus"]
