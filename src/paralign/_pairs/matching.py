"""The sentences of two corpora that say the same."""

import logging
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import expit

from paralign._arrays import Floats, Ints
from paralign._encoders import Embeddings, choose_encoder
from paralign._errors import ParalignError
from paralign._pairs.defaults import MIN_SCORE
from paralign._pairs.events import linked_articles, share_groups
from paralign._pairs.features import content_features
from paralign._pairs.grid import Grid, areas, grids, is_full
from paralign._pairs.lookalikes import are_lookalikes
from paralign._pairs.order import order_features
from paralign._pairs.profiles import Profiler, Profiles
from paralign._parallel import ordered_map
from paralign._progress import progress
from paralign._readers.corpora import Corpus
from paralign._scoring.files import load_weights, weight_digests

_Cells = tuple[Ints, Ints, Floats]

_WHOLE_STORY = 4.0  # Log-odds gained by two sentences that are each a whole article on the same event.
_LOOKALIKE = 0.02  # The share of its probability that a look-alike keeps.


@dataclass(frozen=True)
class Matches:
    """``a[n]`` and ``b[n]`` index ``Corpus.sentences``, and say the same with probability ``scores[n]``.

    They are sorted by ``a`` and then ``b``, and no pair occurs twice. ``chosen`` and ``weights`` are for a
    result's signature.
    """

    a: Ints
    b: Ints
    scores: Floats
    chosen: dict[str, str]
    weights: dict[str, str]

    def __len__(self) -> int:
        return len(self.scores)


@dataclass(frozen=True)
class _Blocks:
    """The ranges of sentences to compare, and the probability that each two ranges cover one event."""

    bounds: Ints
    priors: Floats
    are_articles: bool


def matched_sentences(
    a: Corpus,
    b: Corpus,
    *,
    min_score: float = MIN_SCORE,
    parallel: bool = False,
    embeddings: Embeddings = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Matches:
    """Find the articles that cover the same event, then the sentences in them that say the same."""
    encoder = choose_encoder(embeddings, (a.lang, b.lang))
    if parallel and _match_line_by_line(a, b):
        lines = np.flatnonzero(
            [bool(x.strip() and y.strip()) for x, y in zip(a.sentences, b.sentences, strict=True)]
        )
        return Matches(lines, lines, np.ones(len(lines)), {"compared": "line by line"}, {})
    if a.lang != b.lang and encoder is None:
        logging.getLogger("paralign").warning(
            "%s is in %r and %s in %r, so they share few words. For a translation, add --order same. "
            "Otherwise add --embeddings, or correct --lang.",
            *(a.name, a.lang, b.name, b.lang),
        )

    by_event = not parallel and (min(len(a.articles), len(b.articles)) > 1 or share_groups(a, b))
    (a, a_origins), (b, b_origins) = ((_sorted(x) if by_event else (x, np.arange(len(x)))) for x in (a, b))
    profiler = Profiler(a, b, encoder)
    used = [profiler.sentences.weights_file]
    if by_event:
        compared = "articles by group" if share_groups(a, b) else "articles by content"
        links, priors, for_events = linked_articles(a, b, profiler)
        used += for_events
        blocks = _article_blocks(a, b, links[:, priors >= min_score], priors[priors >= min_score])
    elif parallel:
        compared = "article by article"
        blocks = _article_blocks(
            a, b, np.arange(2 * len(a.articles)).reshape(2, -1), np.ones(len(a.articles))
        )
    else:
        compared = "whole texts"
        blocks = _Blocks(np.array([[0, len(a), len(a), len(a) + len(b)]]), np.ones(1), are_articles=False)

    score = partial(_score, profiler.sentences, a.sentences + b.sentences, a.lang, blocks, min_score)
    work = list(grids(profiler.sentences, blocks.bounds))
    found: list[_Cells] = [(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))]
    with progress("Matching sentences", len(work)) as advance:
        for cells in ordered_map(
            score, work, jobs=jobs if len(work) > 1 else min(jobs, 1), scheduler=scheduler
        ):
            found.append(cells)
            advance(1)
    first, second, scores = map(np.concatenate, zip(*found, strict=True))
    first, second = a_origins[first], b_origins[second - len(a)]
    order = np.lexsort((second, first))
    chosen = {"compared": compared, "search": "full" if is_full(blocks.bounds).all() else "pruned"}
    if encoder:
        chosen["model"] = encoder.name
    return Matches(first[order], second[order], scores[order], chosen, weight_digests(*used))


def _match_line_by_line(a: Corpus, b: Corpus) -> bool:
    """Whether parallel corpora match sentence by sentence, rather than article by article."""
    if min(len(a.articles), len(b.articles)) == 1:
        unit, counts = "lines", (len(a), len(b))
    else:
        unit, counts = "articles", (len(a.articles), len(b.articles))
    if counts[0] != counts[1]:
        raise ParalignError(
            f"--parallel needs corpora that match line by line, but {a.name} has {counts[0]} {unit} and "
            f"{b.name} has {counts[1]}. Mend the shorter one, or leave out --parallel."
        )
    return unit == "lines" or all(len(article.sentences) == 1 for article in a.articles + b.articles)


def _sorted(corpus: Corpus) -> tuple[Corpus, Ints]:
    """The articles in an order that doesn't depend on the input's, and where each sentence came from."""
    keys = [(x.sentences, x.group or "", str(x.date)) for x in corpus.articles]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    edges = corpus.offsets.tolist()
    origins = np.array([sentence for n in order for sentence in range(edges[n], edges[n + 1])])
    return replace(corpus, articles=tuple(corpus.articles[n] for n in order)), origins


def _article_blocks(a: Corpus, b: Corpus, links: Ints, priors: Floats) -> _Blocks:
    edges = np.concatenate((a.offsets, len(a) + b.offsets[1:]))
    bounds = edges[np.column_stack((links[0], links[0] + 1, links[1], links[1] + 1))]
    return _Blocks(bounds, priors, are_articles=True)


def _score(
    profiles: Profiles,
    texts: list[str],
    lang: str,
    blocks: _Blocks,
    min_score: float,
    work: tuple[Ints, Grid],
) -> _Cells:
    """The cells of a grid that reach ``min_score``, with their probabilities."""
    numbers, grid = work
    models, prefix = load_weights(profiles.weights_file).linear, f"{profiles.kind} {grid.search}"
    features = content_features(profiles, grid)
    by_content = models[f"{prefix} content"](features)
    odds = models[f"{prefix} order"](order_features(profiles, grid, by_content))
    if blocks.are_articles:
        odds += _WHOLE_STORY * (areas(grid.bounds) == 1)[grid.blocks]
    # A copy says the same, whatever its rivals and its place.
    copied = 0 if profiles.kind == "meaning" else features["phrases"] ** 8
    scores = np.maximum(expit(odds), copied).clip(max=1) * blocks.priors[numbers][grid.blocks]
    has_words = (profiles.lengths[grid.a] > 0) & (profiles.lengths[grid.b] > 0)
    if profiles.kind != "meaning":
        for cell in np.flatnonzero(scores >= min_score).tolist():
            if are_lookalikes(texts[grid.a[cell]], texts[grid.b[cell]], lang):
                scores[cell] *= _LOOKALIKE
    keep = has_words & (scores >= min_score)
    return grid.a[keep], grid.b[keep], scores[keep]
