"""Texts as the fit sees them, whole and with some evidence taken away, and the loss of their true edges."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from benchmarks.segment_texts import Text, texts_of
from paralign import read
from paralign._arrays import Flags, Floats, Ints
from paralign._encoders import choose_encoder
from paralign._features.named import Features
from paralign._scoring.files import Weights
from paralign._search.semi_markov import Posterior, posterior
from paralign._segment.cells import Starts, middles, runs_of
from paralign._segment.evidence import Evidence, Lexical
from paralign._segment.model import Potentials, add_priors
from paralign._segment.span_features import cohesion_features
from paralign._text.lexicon import build_lexicon
from training.openings import cross_fit
from training.recipe import GoldSet, Options, Sets
from training.segment.texts import SLIDES, cell_size, training_texts

LACKING = 0.45  # The share of a talk's loss that goes to a copy which may lack evidence.
NO_SPEAKERS, NO_TIMES, NO_LANGUAGE = 0.5, 0.5, 0.2  # The chances that it does.
ENCODED_SENTENCES, ENCODED_EFFORT = 3000, 0.05  # Encoding is slow: so much of each set, and of made-up texts.


@dataclass(frozen=True)
class Spans:
    """Runs of sentences, cells that begin in the middle of each, and the cohesion of each span of cells."""

    runs: Ints
    cells: Ints
    cohesion: Features

    @cached_property
    def is_span(self) -> Flags:
        return np.tri(len(self.cells) - 1, dtype=bool)

    @cached_property
    def lengths(self) -> Ints:
        """Each span's sentences, less one."""
        lasts, extras = np.nonzero(self.is_span)
        return (self.cells[lasts + 1] - self.cells[lasts - extras] - 1).astype(np.int32)


@dataclass(frozen=True)
class Example:
    """A text's evidence and spans, its true edges and its share of the loss."""

    evidence: Evidence
    spans: Spans
    edges: Ints
    share: float
    teaches_count: bool = True

    @property
    def mean_length(self) -> float:
        return self.edges[-1] / (len(self.edges) - 1)

    def boundaries(self, scores: Potentials) -> Floats:
        """The probability of a start at each sentence."""
        _, starts, found = self._posterior(scores)
        return starts.spread(found.starts)

    def loss(self, scores: Potentials) -> tuple[float, Floats, Floats, Floats]:
        """The truth's negative log probability, and the expected less the true count of each potential."""
        table, starts, found = self._posterior(scores)
        cells, size = self.spans.cells, len(table)
        rows, first = np.unique(np.searchsorted(starts.runs, self.edges, "right") - 1, return_index=True)
        truth, true_starts = (rows[1:] - 1, np.diff(rows) - 1), self.edges[first[:-1]]
        loss = found.log_normaliser - table[truth].sum() - np.log(starts.shares[true_starts]).sum()
        spans, by_sentence = found.spans, starts.spread(found.starts)
        spans[truth] -= 1
        by_sentence[true_starts] -= 1
        listed, lengths = spans[self.spans.is_span], self.spans.lengths
        parts = (lengths, listed), (cells[1:] - 1, spans.diagonal()), (lengths[-size:], spans[-1])
        by_length = np.array([np.bincount(*part, cells[-1]) for part in parts])
        return loss, self.spans.cohesion.table @ listed, by_sentence, by_length

    def _posterior(self, scores: Potentials) -> tuple[Floats, Starts, Posterior]:
        starts = Starts.pooled(self.evidence.breaks + scores.starts[: len(self.evidence)], self.spans.runs)
        table = np.zeros(self.spans.is_span.shape, np.float32)
        table[self.spans.is_span] = scores.cohesion @ self.spans.cohesion.table
        add_priors(starts.scores, scores.lengths, self.spans.cells, table)
        return table, starts, posterior(table)


def training_examples(sets: Sets, options: Options, random: np.random.Generator) -> Iterator[Example]:
    """A second copy of each talk has its opening words weighed as a new publisher's would be."""
    unseen = cross_fit(sets)
    if options.embeddings:
        sets = {name: first_rows(gold) for name, gold in sets.items()}
        options = replace(options, effort=options.effort * ENCODED_EFFORT)
    for texts, share, source in list(training_texts(sets, options, random)):
        total = sum(text.count**0.5 for text in texts)
        for text in texts:
            lexical, spans = measured(text, cell_size(text), options.embeddings)
            own, copies = unseen(source, text.id), []
            if text.speakers and source:
                copies += [(text, own, 1 - LACKING), (lacking(text, random), unseen(source), LACKING)]
            else:
                copies += [(lacking(text, random), own, 1)]
            for copy, wording, part in copies:
                weight = share * part * text.count**0.5 / total
                evidence = evidence_of(copy, lexical, wording)
                yield Example(evidence, spans, np.array(text.edges), weight, source not in SLIDES)


def first_rows(gold: GoldSet) -> GoldSet:
    sizes = np.cumsum([sum(len(text.sentences) for text in texts_of([row])) for row in gold.rows])
    return replace(gold, rows=gold.rows[: max(1, np.searchsorted(sizes, ENCODED_SENTENCES))])


def measured(text: Text, run: int, embeddings: bool) -> tuple[Lexical, Spans]:
    """All that depends on the words alone."""
    document, runs = read(text.sentences, lang=text.lang), runs_of(len(text.sentences), run)
    encoder = choose_encoder(embeddings, [text.lang])
    vectors = encoder.encode(text.sentences) if encoder else None
    lexical = Lexical.of(build_lexicon([document]), 0, document, vectors)
    cells = middles(runs)
    tables, is_span = cohesion_features(lexical.text, cells, len(runs) - 1), np.tri(len(runs) - 1, dtype=bool)
    cohesion = Features.of((name, table[is_span], meaning) for name, table, meaning in tables)
    return lexical, Spans(runs, cells, cohesion)


def evidence_of(text: Text, lexical: Lexical, wording: Weights | None = None) -> Evidence:
    document = read(text.sentences, lang="en", speakers=text.speakers, seconds=text.seconds)
    return Evidence.of(lexical, replace(document, lang=text.lang), wording)


def lacking(text: Text, random: np.random.Generator) -> Text:
    """At random: without its speakers, without its times, and in a language that we have no words of."""
    return replace(
        text,
        speakers=None if random.random() < NO_SPEAKERS else text.speakers,
        seconds=None if random.random() < NO_TIMES else text.seconds,
        lang="und" if random.random() < NO_LANGUAGE else text.lang,
    )
