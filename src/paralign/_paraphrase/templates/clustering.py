"""Complete-link clustering on n-gram overlap, in blocks so that no matrix of all pairs is built."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from paralign._arrays import Ints
from paralign._paraphrase.templates.masking import Keys
from paralign._paraphrase.templates.presets import Preset

Tree: TypeAlias = "list[int | None]"
"""A cluster's guide tree in postfix: a number is a sentence, and ``None`` merges the last two subtrees."""

BLOCK_SIZE = 1000
_UNIQUE = 0.35

# A few sentences may be loosely alike. Where there is room for many clusters, some would be so by chance.
_ROOM, _LEAST_OVERLAP = (15, 150), (0.45, 0.7)

# Ten freely written sentences are never that alike. Their cut is the first to cluster a share of the block.
_LARGE_CUTS, _CLUSTERED = (0.6, 0.5, 0.4, 0.3, 0.25, 0.2), 0.5


def blocks(sentences: Sequence[Keys], size: int = BLOCK_SIZE) -> Iterator[Ints]:
    """Halve the sentences by 2-means until each part has at most ``size``, and yield their indices."""
    grams = _grams(sentences)
    pending: list[Ints] = [np.arange(len(sentences))]
    while pending:
        members = pending.pop()
        if len(members) <= size:
            yield members
        else:
            left = _two_means(grams[members])
            pending += [members[left], members[~left]]


def clusters(sentences: Sequence[Keys], weights: Sequence[int], preset: Preset) -> Iterator[Tree]:
    """The largest subtrees whose least similar sentences overlap enough, and that weigh enough."""
    count, min_size = len(sentences), preset.min_cluster
    if count > 1:
        merges = linkage(squareform(1 - _overlaps(sentences, weights), checks=False), "complete")
    else:
        merges = np.empty((0, 4))
    children = [(int(left), int(right)) for left, right, _, _ in merges]
    overlaps = np.concatenate((np.ones(count), 1 - merges[:, 2]))
    sizes = list(weights)
    for left, right in children:
        sizes.append(sizes[left] + sizes[right])

    def cut_at(least: float) -> Iterator[int]:
        pending = [len(sizes) - 1] if count else []
        while pending:
            if sizes[node := pending.pop()] < min_size:
                continue
            if overlaps[node] >= least:
                yield node
            else:
                pending += children[node - count]

    cuts = _LARGE_CUTS if preset.published else [float(np.interp(count / min_size, _ROOM, _LEAST_OVERLAP))]
    for least in cuts:
        nodes = list(cut_at(least))
        if sum(sizes[node] for node in nodes) >= _CLUSTERED * sum(weights):
            break
    return (_postfix(node, children, count) for node in nodes)


def halves(tree: Tree) -> tuple[Tree, Tree]:
    """The two subtrees that a tree's last step merges."""
    depths = list(accumulate(-1 if leaf is None else 1 for leaf in tree[:-1]))
    middle = len(depths) - depths[::-1].index(1)
    return tree[:middle], tree[middle:-1]


def _postfix(root: int, children: list[tuple[int, int]], count: int) -> Tree:
    tree: Tree = []
    pending = [root]
    while pending:
        node = pending.pop()
        tree.append(node if node < count else None)
        pending += children[node - count] if node >= count else ()
    return tree[::-1]


def _grams(sentences: Sequence[Keys]) -> sparse.csr_array:
    """Which words and pairs of words each sentence has."""
    numbers: dict[object, int] = {}
    rows = [
        sorted({numbers.setdefault(gram, len(numbers)) for gram in (*keys[1:-1], *pairwise(keys))})
        for keys in sentences
    ]
    columns = np.fromiter((column for row in rows for column in row), np.int32)
    ends = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), len(numbers)))


def _overlaps(sentences: Sequence[Keys], weights: Sequence[int]) -> np.ndarray:
    """Dice's coefficient of each two sentences; zero between a question and a statement.

    What only one sentence has is likely to fill a slot, and counts for less, so that slots may be long.
    """
    grams = _grams(sentences)
    shared = (grams @ grams.T).toarray().astype(float)
    sizes = shared.diagonal() - (1 - _UNIQUE) * (grams @ (grams.T @ np.array(weights) == 1).astype(float))
    endings = np.array([keys[-1] for keys in sentences])
    return np.where(endings[:, None] == endings, 2 * shared / (sizes[:, None] + sizes), 0)


def _two_means(grams: sparse.csr_array) -> np.ndarray:
    """Which rows form one of two groups. Neither gets under a fifth, which bounds the depth."""
    count = grams.shape[0]
    grams = grams[:, np.unique(grams.indices)]
    left = grams[:, [np.abs(grams.sum(axis=0) - count / 2).argmin()]].toarray()[:, 0] > 0
    for _ in range(4):
        centres = [grams.T @ side.astype(float) for side in (left, ~left)]
        first, second = (centre / max(1.0, np.sqrt(np.square(centre).sum())) for centre in centres)
        leaning = grams @ (first - second)
        taken = np.clip(np.count_nonzero(leaning > 0), count // 5 + 1, count - count // 5 - 1)
        left = np.zeros(count, bool)
        left[np.argsort(-leaning, kind="stable")[:taken]] = True
    return left
