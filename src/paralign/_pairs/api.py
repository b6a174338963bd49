"""``find_pairs``: the sentences that say the same in two documents or corpora."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from itertools import compress
from typing import Any, Literal, TypeVar

from paralign._checks import flag, probability
from paralign._encoders import Embeddings, check_embeddings, choose_encoder, entailment_model
from paralign._errors import ParalignError
from paralign._pairs.defaults import MIN_SCORE
from paralign._pairs.matching import matched_sentences
from paralign._pairs.ordered.api import Found, ordered_groups
from paralign._pairs.verify import are_equivalent, check_verifiable
from paralign._readers.corpora import Corpus, CorpusSource, read_corpus
from paralign._results.base import Signature
from paralign._results.groups import connected_groups
from paralign._results.pairs import Group, Pair, Pairs
from paralign._text.document import Document
from paralign._text.terms import words

_NEAR_COPY = 0.9

_Match = TypeVar("_Match", Pair, Group)


def find_pairs(
    a: CorpusSource,
    b: CorpusSource,
    *,
    order: Literal["any", "same"] = "any",
    min_score: float = MIN_SCORE,
    drop_copies: bool = False,
    parallel: bool = False,
    embeddings: Embeddings = False,
    verify: bool = False,
    lang: str | tuple[str, str] | None = None,
    encoding: str | None = None,
) -> Pairs:
    """Find the sentences that say the same, in pairs and in groups. A sentence may have no partner.

    Args:
        a: A text (``str``), a list of sentences, a list of articles as dictionaries, or the ``Path`` of a
            document, a folder, JSON Lines or a table. Sentences are numbered through all of its articles.
        b: The other side, likewise.
        order: ``same`` says that the sides run in parallel, as a translation or an abridgement does.
        min_score: The lowest probability to report. The default balances precision and recall.
        drop_copies: Leave out pairs that have nine in ten of their words in common, in the same order.
        parallel: The sides match line by line, or article by article.
        embeddings: ``True`` adds sentence embeddings as evidence. It may also be a model's name on the
            hub, its folder, or a function from a list of texts to their vectors.
        verify: Keep only the pairs in which an entailment model finds that each sentence follows from the
            other. English only. With ``order="same"``, this and ``drop_copies`` judge whole groups.
        lang: A language tag such as ``en``, or one for each side: ``("de", "fr")`` or ``"de,fr"``. Detected
            for each side if not given.
        encoding: The encoding of text files. Detected if not given.

    Raises:
        ParalignError: A side cannot be read, or the options do not fit it.
    """
    min_score = probability("min_score", min_score)
    drop_copies, parallel = flag("drop_copies", drop_copies), flag("parallel", parallel)
    _check_order(order, parallel)
    first, second = (
        read_corpus(side, lang=own, encoding=encoding, parallel=parallel)
        for side, own in zip((a, b), _langs(lang), strict=True)
    )
    if flag("verify", verify):
        check_verifiable(first.lang, second.lang)
    if order == "same":
        found = ordered_groups(
            first, second, choose_encoder(embeddings, (first.lang, second.lang)), min_score
        )
        groups = _sifted(found.groups, drop_copies, verify)
        kept = {number for group in groups for number in group.a}
        pairs = [pair for pair in found.pairs if pair.a in kept]
    else:
        found = _in_any_order(first, second, min_score, parallel, embeddings)
        pairs = _sifted(found.pairs, drop_copies, verify)
        groups = connected_groups(pairs)
    checked = {"verified_by": entailment_model().name} if verify else {}
    settings = {"min_score": min_score, "drop_copies": drop_copies, "parallel": parallel, "verify": verify}
    signature = Signature(
        method="lattice" if order == "same" else "logistic",
        settings={"order": order, **settings},
        chosen={"langs": [first.lang, second.lang], **found.chosen, **checked},
        weights=found.weights,
    )
    are_texts = order == "same" or len(first.articles) == len(second.articles) == 1
    return Pairs(
        signature=signature,
        names=("a", "b") if first.name == second.name else (first.name, second.name),
        pairs=pairs,
        groups=groups,
        sentences=(first.sentences, second.sentences) if are_texts else None,
    )


def _check_order(order: str, parallel: bool) -> None:
    if order not in ("any", "same"):
        raise ParalignError(f"order is {order!r}; give same, for texts that run in parallel, or any.")
    if order == "same" and parallel:
        raise ParalignError(
            "--parallel says that the lines match already, and --order same finds which do. Give one of them."
        )


def _langs(lang: str | tuple[str, str] | None) -> list[str | None]:
    tags: list[str | None] = [*lang] if isinstance(lang, tuple | list) else [*str(lang or "").split(",")]
    if len(tags) not in (1, 2):
        raise ParalignError(f"lang is {lang!r}; give one language, or one for each side, such as de,fr.")
    return [tags[0] or None, tags[-1] or None]


def _in_any_order(a: Corpus, b: Corpus, min_score: float, parallel: bool, embeddings: Embeddings) -> Found:
    matches = matched_sentences(a, b, min_score=min_score, parallel=parallel, embeddings=embeddings)
    pairs = [
        Pair(i, j, round(score, 4), a.sentences[i], b.sentences[j])
        for i, j, score in zip(matches.a.tolist(), matches.b.tolist(), matches.scores.tolist(), strict=True)
    ]
    return Found([], pairs, {**matches.chosen}, matches.weights)


def _sifted(matches: list[_Match], drop_copies: bool, verify: bool) -> list[_Match]:
    if drop_copies:
        matches = [match for match in matches if not _is_near_copy(match)]
    if verify:
        matches = list(compress(matches, are_equivalent([(each.a_text, each.b_text) for each in matches])))
    return matches


def batch_task(
    *,
    order: Literal["any", "same"] = "any",
    min_score: float = MIN_SCORE,
    drop_copies: bool = False,
    parallel: bool = False,
    embeddings: Embeddings = False,
    verify: bool = False,
) -> Callable[[list[Document]], Pairs]:
    """``find_pairs`` for each line of a batch. The options are checked before any line is read."""
    check_embeddings(embeddings)
    _check_order(order, flag("parallel", parallel))
    if flag("verify", verify):
        check_verifiable()
    return partial(
        _pairs_of_parts,
        order=order,
        min_score=probability("min_score", min_score),
        drop_copies=flag("drop_copies", drop_copies),
        parallel=flag("parallel", parallel),
        embeddings=embeddings,
        verify=verify,
    )


def _pairs_of_parts(parts: list[Document], **options: Any) -> Pairs:
    if len(parts) != 2:
        raise ParalignError(f"Pairs are found between two parts, and this line has {len(parts)}.")
    return find_pairs(*parts, **options)


def _is_near_copy(pair: Pair | Group) -> bool:
    a, b = words(pair.a_text.casefold()), words(pair.b_text.casefold())
    matcher = SequenceMatcher(None, a, b)
    return matcher.quick_ratio() >= _NEAR_COPY and matcher.ratio() >= _NEAR_COPY
