"""From evidence to the score of every choice, by the weights that ``benchmarks/fit_align.py`` writes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from scipy.special import expit

from paralign._alignment.guided.evidence import Evidence
from paralign._alignment.guided.trellis import PHASES, Choices, Move
from paralign._arrays import Floats

HEADS = PHASES + 3  # The phases, then opening, closing and pausing.


@dataclass(frozen=True)
class Layer:
    """One layer of rectified sums of the measures, and from it a score for each choice."""

    cells: Floats  # (hidden, measures)
    sentences: Floats  # (hidden, measures)
    pieces: Floats  # (hidden, measures)
    heads: Floats  # (HEADS, hidden)
    moves: Floats  # (moves, measures of pieces)

    def hidden(self, evidence: Evidence) -> Floats:
        """The rectified sums; shape (hidden, sentences, pieces)."""
        hidden = np.tensordot(self.cells, evidence.cells, 1)
        hidden += (self.sentences @ evidence.sentences)[:, :, None]
        hidden += (self.pieces @ evidence.pieces)[:, None, :]
        return np.maximum(hidden, 0, out=hidden)

    def scores(self, evidence: Evidence, hidden: Floats) -> Choices:
        heads = np.tensordot(self.heads * head_scales(evidence.span), hidden, 1)
        moves = evidence.pieces.T @ self.moves.T
        moves[:, Move.PLAIN] = 0
        inside = np.moveaxis(heads[:PHASES], 0, -1)
        return Choices(inside, np.zeros(len(inside)), heads[-3], heads[-2], heads[-1], moves)


def head_scales(span: float) -> Floats:
    """Sentences of one long segment tend to say the same, so each counts for less than in a short one."""
    return np.array([2 / np.sqrt(1 + span)] * PHASES + [1, 1, 1], np.float32)[:, None]


@dataclass(frozen=True)
class Gate:
    """Weighs the measures of two whole texts."""

    measures: Floats  # (hidden, measures + 1)
    head: Floats  # (hidden,)

    def relatedness(self, evidence: Evidence) -> float:
        """The probability that the guide and the body are related at all."""
        return float(expit(self.head @ np.tanh(self.measures @ np.append(evidence.overall, 1))))


@dataclass(frozen=True)
class Weights:
    """All that is fitted. ``calibration`` weighs the traits of a segment into its confidence."""

    layer: Layer
    gate: Gate
    calibration: Floats


def weights_path(*, embeddings: bool) -> Path:
    return Path(__file__).with_name("weights") / ("embeddings.json" if embeddings else "words.json")


@cache
def fitted_weights(*, embeddings: bool) -> Weights:
    """The shipped weights, for evidence with or without embeddings."""
    tables = msgspec.json.decode(weights_path(embeddings=embeddings).read_bytes())
    layer, gate = (
        {name: np.array(table, np.float32) for name, table in tables[group].items()}
        for group in ("layer", "gate")
    )
    return Weights(Layer(**layer), Gate(**gate), np.array(tables["calibration"]))
