"""Exact sums and maxima over the paths that cross a band in steps.

A row of ``steps`` has how far a step goes down and across, and the state that it leads to. ``scores`` has a
row for each node, with the score of each step from there. ``moves[s, t]`` is added to a step that leads
from state ``s`` to ``t``. Paths start in state 0 and end in any. Minus infinity forbids.
"""

from typing import NamedTuple

import numpy as np

from paralign._arrays import Floats, Ints
from paralign._compiled import kernel
from paralign._search.band import Band

_NEGLIGIBLE = 30.0  # A term this far below a log sum leaves it as it is, to thirteen digits.


class Posterior(NamedTuple):
    """The probability of each step from each node, and the expected number of each move."""

    log_normaliser: float
    steps: Floats
    moves: Floats


def step_posterior(band: Band, steps: Ints, scores: Floats, moves: Floats) -> Posterior:
    """Forward and backward sums, in which a path weighs the exponential of its score."""
    arrays = band.low, band.high, band.offsets, steps, scores, moves.astype(np.float64)
    ahead = _backward(*arrays)
    return Posterior(float(ahead[0, 0]), *_forward(*arrays, ahead))


def best_steps(band: Band, steps: Ints, gains: Floats) -> Ints:
    """The path with the greatest sum of gains, as the row, the column and the kind of each step."""
    chosen = _best_choices(band.low, band.high, band.offsets, steps, gains)
    firsts, moves = (band.offsets[:-1] - band.low).tolist(), steps[:, :2].tolist()
    path, i, j = [], 0, 0
    while (step := int(chosen[firsts[i] + j])) >= 0:
        path.append((i, j, step))
        i, j = i + moves[step][0], j + moves[step][1]
    return np.array(path, np.int64).reshape(-1, 3)


@kernel
def _backward(low: Ints, high: Ints, offsets: Ints, steps: Ints, scores: Floats, moves: Floats) -> Floats:
    """For each node and state, the log weight of all ways on from there."""
    states = len(moves)
    ahead, leaving = np.full((len(scores), states), -np.inf), np.empty(states)
    for state in range(states):
        ahead[-1, state] = 0.0
    for i in range(len(low) - 1, -1, -1):
        for j in range(high[i] - 1, low[i] - 1, -1):
            node = offsets[i] + j - low[i]
            for state in range(states):
                leaving[state] = -np.inf
            for step in range(len(steps)):
                row, column, state = i + steps[step, 0], j + steps[step, 1], steps[step, 2]
                if row < len(low) and low[row] <= column < high[row]:
                    way = np.float64(scores[node, step]) + ahead[offsets[row] + column - low[row], state]
                    if way > leaving[state] - _NEGLIGIBLE:
                        leaving[state] = np.logaddexp(leaving[state], way)
            for state in range(states):
                for after in range(states):
                    way = moves[state, after] + leaving[after]
                    if way > ahead[node, state] - _NEGLIGIBLE:
                        ahead[node, state] = np.logaddexp(ahead[node, state], way)
    return ahead


@kernel
def _forward(
    low: Ints, high: Ints, offsets: Ints, steps: Ints, scores: Floats, moves: Floats, ahead: Floats
) -> tuple[Floats, Floats]:
    """Let a probability of one flow from the first node, split at each in proportion to the ways on."""
    states = len(moves)
    reached, counts = np.zeros((len(scores), states)), np.zeros((states, states))
    taken = np.zeros(scores.shape, np.float32)
    reached[0, 0] = 1.0
    for i in range(len(low)):
        for j in range(low[i], high[i]):
            node = offsets[i] + j - low[i]
            for state in range(states):
                if reached[node, state] < np.exp(-_NEGLIGIBLE):
                    continue
                for step in range(len(steps)):
                    row, column, after = i + steps[step, 0], j + steps[step, 1], steps[step, 2]
                    if row < len(low) and low[row] <= column < high[row]:
                        target = offsets[row] + column - low[row]
                        way = moves[state, after] + np.float64(scores[node, step]) + ahead[target, after]
                        flow = reached[node, state] * np.exp(way - ahead[node, state])
                        reached[target, after] += flow
                        counts[state, after] += flow
                        taken[node, step] = np.float64(taken[node, step]) + flow
    return taken, counts


@kernel
def _best_choices(low: Ints, high: Ints, offsets: Ints, steps: Ints, gains: Floats) -> Ints:
    """The best step from each node, and -1 from the last."""
    best, chosen = np.full(len(gains), -np.inf), np.full(len(gains), -1, np.int8)
    best[-1] = 0.0
    for i in range(len(low) - 1, -1, -1):
        for j in range(high[i] - 1, low[i] - 1, -1):
            node = offsets[i] + j - low[i]
            for step in range(len(steps)):
                row, column = i + steps[step, 0], j + steps[step, 1]
                if row < len(low) and low[row] <= column < high[row]:
                    way = np.float64(gains[node, step]) + best[offsets[row] + column - low[row]]
                    if way > best[node]:
                        best[node], chosen[node] = way, step
    return chosen
