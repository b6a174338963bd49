"""Features of each span of rows: its length, and how well it holds together.

A span table has shape (rows, width). ``table[last, extra]`` belongs to the span that ends with row ``last``
and takes in ``extra`` rows before it. Entries with ``extra > last`` belong to no span.
"""

from collections.abc import Iterator
from typing import cast

import numpy as np
from scipy.sparse import csr_array

from paralign._arrays import Floats, Ints
from paralign._compiled import kernel
from paralign._features.named import Feature
from paralign._segment.representations import Representations, Vectors

_NATS_PER_UNIT = 10  # Brings log likelihoods to the range of the other tables.
_BLOCK = 256


def length_features(longest: int, mean_length: float) -> Iterator[Feature]:
    """Functions of a segment's length, from 1 to ``longest``, whose weighted sum is its log prior."""
    lengths = np.arange(1.0, longest + 1)
    ratios = np.log(lengths / mean_length)
    yield Feature("log ratio", ratios, "log of the length over the text's mean")
    yield Feature("squared log ratio", np.minimum(ratios**2 / 2, 8), "how far the length is from the mean")
    yield Feature("segment", np.full(longest, 4), "the same for a segment of any length")
    yield Feature("shortness", 4 / lengths, "the inverse of the length")
    yield Feature("one sentence", lengths == 1, "whether the segment is a single sentence")


def cohesion_features(text: Representations, cells: Ints, width: int) -> Iterator[tuple[str, Floats, str]]:
    """Span tables, one at a time, whose rows are the runs of sentences between the edges ``cells``."""
    size = int(cells[-1])
    lengths = np.arange(1, size + 1)
    pool = csr_array((np.ones(size, np.float32), np.arange(size), cells), shape=(len(cells) - 1, size))
    for kind, (presence, concentration, items) in text.bags.items():
        counts, meaning = csr_array(pool @ presence), f"log likelihood of the span's {items}"
        yield f"{kind}, repetition", repetition(counts, concentration, width) / _NATS_PER_UNIT, meaning
    for kind, units in text.vectors.items():
        vectors = units if isinstance(units, csr_array) else units * text.clarity
        own, other = mean_products(vectors)
        by_chance = np.maximum(lengths * (own + (lengths - 1) * other), 0)
        table = squared_sums(cast(Vectors, pool @ vectors), width)
        meaning = "norm of the sum of the span's vectors, beyond that of sentences drawn at random"
        yield f"{kind}, direction", _rescaled(np.sqrt(table), cells, by_chance**0.5, np.ones(size)), meaning
        table = _rescaled(table, cells, by_chance, 1 / lengths)
        yield f"{kind}, compactness", table, f"squared {meaning}, per sentence"
        del table  # Freed before the next is made.


def mean_products(vectors: Vectors) -> tuple[float, float]:
    """The mean dot product of a vector with itself, and with another."""
    size, own = vectors.shape[0], float((vectors * vectors).sum())
    return own / size, (float(np.square(vectors.sum(axis=0)).sum()) - own) / max(1, size * (size - 1))


def repetition(counts: csr_array, concentration: float, width: int) -> Floats:
    """Log Dirichlet-multinomial likelihood of each span, around the whole text's frequencies.

    Terms that are the same for every segmentation are left out.
    """
    columns = counts.tocsc()
    totals = np.bincount(counts.indices, counts.data, counts.shape[1]).astype(np.int64)
    size = max(1, totals.sum())
    # With prior mass a, c uses of a term gain the sum over r < c of log(1 + r / a). Each term has a stretch
    # of `gains` for c from 0 to its total, and only differences within a stretch are read.
    stretches = np.cumsum(totals + 1) - (totals + 1)
    earlier = np.arange((totals + 1).sum()) - np.repeat(stretches, totals + 1)
    masses = np.repeat(concentration * np.maximum(totals, 1) / size, totals + 1)
    gains = np.cumulative_sum(np.log1p(earlier / masses), include_initial=True)
    costs = np.cumulative_sum(np.log1p(np.arange(size) / concentration), include_initial=True)
    reached = np.cumulative_sum(counts.sum(axis=1), include_initial=True).astype(np.int64)

    table = np.zeros((counts.shape[0], width), np.float32)
    uses = columns.data.astype(np.int64)
    _add_repeats(*_indices(columns.indptr, columns.indices), uses, stretches, gains, table)
    _sum_pairs(table, 1.0, reached, costs)
    return table


def squared_sums(vectors: Vectors, width: int) -> Floats:
    """The squared length of the sum of each span's vectors."""
    table = products(vectors, width)
    _sum_pairs(table, 2.0, np.zeros(len(table) + 1, np.int64), np.zeros(1))  # Tokens cost nothing.
    return table.clip(0, out=table)


def products(vectors: Vectors, width: int) -> Floats:
    """The dot product of each span's first and last vector."""
    size = vectors.shape[0]
    table = np.zeros((size, width), np.float32)
    if isinstance(vectors, csr_array):
        columns = vectors.tocsc()
        _add_products(*_indices(columns.indptr, columns.indices), columns.data.astype(np.float32), table)
        return table
    for start in range(0, size, _BLOCK):
        end, reach = min(size, start + _BLOCK), max(0, start - width + 1)
        block = vectors[start:end] @ vectors[reach:end].T
        for last in range(start, end):
            row = block[last - start, last - reach :: -1][:width]
            table[last, : len(row)] = row
    return table


def _indices(starts: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """SciPy picks its index type by size; one type means one compiled kernel."""
    return starts.astype(np.int64), rows.astype(np.int64)


@kernel
def _add_repeats(starts: Ints, rows: Ints, uses: Ints, stretches: Ints, gains: Floats, table: Floats) -> None:
    """Add what the last row's uses of each term gain from the uses in the row ``extra`` before it."""
    width = table.shape[1]
    for term in range(len(stretches)):
        for entry in range(starts[term], starts[term + 1]):
            last, new, seen = rows[entry], uses[entry], stretches[term]
            gain = gains[seen + new] - gains[seen]
            for other in range(entry - 1, starts[term] - 1, -1):
                extra = last - rows[other]
                if extra >= width:
                    break
                seen += uses[other]
                wider = gains[seen + new] - gains[seen]
                table[last, extra] += wider - gain
                gain = wider


@kernel
def _sum_pairs(table: Floats, factor: float, reached: Ints, costs: Floats) -> None:
    """Total each span's pairs of rows, two different rows times ``factor``, less the cost of its tokens."""
    size, width = table.shape
    totals = np.zeros(size)  # By first row.
    for last in range(size):
        gain = 0.0
        for extra in range(min(width, last + 1)):
            first = last - extra
            gain += table[last, extra] * (factor if extra else 1.0)
            totals[first] += gain
            table[last, extra] = totals[first] - costs[reached[last + 1] - reached[first]]


@kernel
def _add_products(starts: Ints, rows: Ints, values: Floats, table: Floats) -> None:
    width = table.shape[1]
    for term in range(len(starts) - 1):
        for entry in range(starts[term], starts[term + 1]):
            for other in range(entry, starts[term] - 1, -1):
                extra = rows[entry] - rows[other]
                if extra >= width:
                    break
                table[rows[entry], extra] += values[entry] * values[other]


@kernel
def _rescaled(table: Floats, cells: Ints, origins: Floats, factors: Floats) -> Floats:
    """Subtract from each span the origin for its length, then multiply by the factor, in place."""
    size, width = table.shape
    for last in range(size):
        for extra in range(min(width, last + 1)):
            length = cells[last + 1] - cells[last - extra] - 1
            table[last, extra] = (table[last, extra] - origins[length]) * factors[length]
    return table
