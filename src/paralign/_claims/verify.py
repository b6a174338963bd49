"""The cross-encoders' opinion: which candidates are relevant to a claim, and whether it follows from them."""

import logging
from collections.abc import Iterator

import numpy as np
from scipy.special import softmax

from paralign._arrays import Floats
from paralign._claims.matching import TINY, Match, best_few
from paralign._claims.verdict_features import genre_features
from paralign._encoders import CrossEncoder, entailment_model, relevance_model
from paralign._features.named import Feature, Features
from paralign._scoring.files import Weights

SHORTLIST = 10  # Candidates of a claim that the relevance model reads.
_LEAST_GAIN = 0.04  # The share of the claim that one more sentence must add to the premise.
_FLAT_CONTRADICTION = 0.95  # One true claim in 200 reaches this on prose, and one in 20 on talk.
_LONGEST = 600  # Characters of a sentence that are read. Reading costs time for each, and little lies beyond.


def cross_encoders(lang: str) -> list[CrossEncoder]:
    """The two models, or none and a warning if they don't know the language."""
    return knowing(lang, relevance_model(), entailment_model())


def knowing(lang: str, *models: CrossEncoder) -> list[CrossEncoder]:
    """These models, or none and a warning."""
    if all(lang in model.languages for model in models):
        return list(models)
    logging.getLogger("paralign").warning(
        "The models of --verify know only English, and the text is in %r. Going on without them.", lang
    )
    return []


class Opinion:
    """The relevance model's logit for the best candidates of each claim."""

    def __init__(self, match: Match, log_odds: Floats) -> None:
        self.match, self.log_odds = match, log_odds
        self.chosen = best_few(log_odds, SHORTLIST)
        self.places = np.take_along_axis(match.candidates, self.chosen, axis=1)
        rows = zip(match.texts, self.places, strict=True)
        pairs = [(claim, match.sources.texts[n][:_LONGEST]) for claim, places in rows for n in places]
        self.relevance = relevance_model().score(pairs).reshape(self.chosen.shape)
        self.entailment = entailment(match)

    def support_kept(self) -> Floats:
        """A flat contradiction deserves a look. The labelled sets have too few for a fit to learn that."""
        return np.where(np.exp(self.entailment[:, 2]) > _FLAT_CONTRADICTION, 0.5, 1)

    def candidate_features(self) -> Iterator[Feature]:
        """Each of shape (claims, chosen)."""
        lexical, relevance = np.take_along_axis(self.log_odds, self.chosen, axis=1), self.relevance
        yield Feature("lexical odds", lexical / 2, "the log odds by words alone")
        yield Feature("lexical lead", (lexical - lexical[:, :1]) / 2, "those, less the best candidate's")
        yield Feature("relevance", relevance / 5, "the relevance model's logit")
        lead = relevance - relevance.max(axis=1, keepdims=True)
        yield Feature("relevance lead", lead / 4, "that, less the most relevant candidate's")
        yield Feature("most relevant", np.exp(lead), "whether it is the most relevant, or nearly")
        gaps = np.abs(self.places[:, :, None] - self.places[:, None, :])
        near = ((gaps > 0) * softmax(relevance / 2, axis=1)[:, None, :] / (1 + (gaps / 5) ** 2)).sum(axis=2)
        yield Feature(
            "relevant nearby", 2 * np.sqrt(near), "the share of all relevance within five sentences"
        )
        yield Feature(
            "length", np.log1p(self.match.sources.lengths[self.places]) - 2.5, "its number of words"
        )

    def claim_features(self, odds: Floats) -> Features:
        """``odds`` are those of the verdicts by words alone."""
        return self.match.stacked([*self._opinions(odds), *genre_features(self.match)], (len(self.match),))

    def _opinions(self, by_words: Floats) -> Iterator[Feature]:
        yield Feature("spoken of", by_words[:, 0], "the log odds by words that the sources speak of it")
        yield Feature("true", by_words[:, 1], "those that it is true, if they do")
        ranked = -np.sort(-self.relevance, axis=1)
        yield Feature("best relevance", ranked[:, 0] / 4, "the relevance of the most relevant candidate")
        yield Feature("more relevance", ranked[:, :3].mean(axis=1) / 4, "the mean of the best three")
        entailed, neutral, contradicted = self.entailment.T
        odds = entailed - np.logaddexp(neutral, contradicted)
        yield Feature("entailed", odds / 2, "the entailment model's log odds that the claim follows")
        yield Feature("surely entailed", 2 * np.exp(entailed), "its probability")
        yield Feature("contradicted", 2 * np.exp(contradicted), "the probability of contradiction")


def entailment(match: Match) -> Floats:
    """The premise is the few sentences that together have most of the claim's words, in their own order."""
    gains = match.greedy_cover
    taken = gains >= np.clip(gains.max(axis=1, keepdims=True), TINY, _LEAST_GAIN)
    premises = (
        " ".join(match.sources.texts[n][:_LONGEST] for n in places[flags])
        for places, flags in zip(match.candidates, taken, strict=True)
    )
    return entailment_model().score(list(zip(premises, match.texts, strict=True)))


def reranked(weights: Weights, opinion: Opinion) -> Floats:
    """The log odds of all candidates. One that was not read stays below those that were."""
    read = weights.networks["reranking"](Features.of(opinion.candidate_features()))
    log_odds: Floats = np.minimum(opinion.log_odds, read.min(axis=1, keepdims=True) - TINY)
    np.put_along_axis(log_odds, opinion.chosen, read, axis=1)
    return log_odds
