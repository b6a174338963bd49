"""Learn paired templates from two corpora."""

import logging

from paralign._errors import ParalignError
from paralign._induction.masking import Masked, Masker
from paralign._induction.pipeline import induce_lattices
from paralign._induction.presets import Preset, PresetName, preset_named
from paralign._mining.matching import Matches, matched_sentences
from paralign._paraphrasing.assembly import assemble
from paralign._paraphrasing.evidence import Evidence, with_siblings
from paralign._paraphrasing.fluency import count_ngrams
from paralign._paraphrasing.phrase_rules import phrase_rules
from paralign._paraphrasing.sentence_rules import sentence_rules
from paralign._paraphrasing.trust import weigh
from paralign._readers.corpora import Corpus, CorpusSource, read_corpus
from paralign._results.base import Signature
from paralign._results.model import Model, Wording
from paralign._similarity.embeddings import Embeddings, check_embeddings, choose_encoder

_LEAST_MATCH = 0.1


def learn(
    a: CorpusSource,
    b: CorpusSource,
    *,
    preset: PresetName = "default",
    parallel: bool = False,
    lang: str | None = None,
    encoding: str | None = None,
    embeddings: Embeddings = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Model:
    """Learn which wordings say the same from two corpora that cover the same events.

    A ``str`` is text, a ``Path`` is a file or a folder, a list of strings is sentences, and a list of
    dictionaries is articles. ``parallel`` says that the corpora match line by line. ``preset="paper"`` uses
    the settings of Barzilay and Lee (2003). The model is the same at any ``jobs`` or ``scheduler``.
    """
    settings = preset_named(preset)
    check_embeddings(embeddings)
    a, b = (read_corpus(corpus, lang=lang, encoding=encoding, parallel=parallel) for corpus in (a, b))
    if a.lang != b.lang:
        raise ParalignError(
            f"{a.name} seems to be in {a.lang!r} and {b.name} in {b.lang!r}, but paraphrases need one language. "
            "If they share one, name it with --lang."
        )
    matches = matched_sentences(
        a, b, min_score=_LEAST_MATCH, parallel=parallel, embeddings=embeddings, jobs=jobs, scheduler=scheduler
    )
    masker = Masker.from_sentences([*a.sentences, *b.sentences], a.lang)
    masked = {text: masker.mask(text) for text in sorted({*a.sentences, *b.sentences})}
    evidence = _evidence(a, b, matches, masked)
    ngrams = count_ngrams(sentence.keys for sentence in evidence.sentences)

    lattices = [
        induce_lattices(
            map(masked.__getitem__, corpus.sentences), settings.min_cluster, jobs=jobs, scheduler=scheduler
        )
        for corpus in (a, b)
    ]
    rules = sentence_rules(evidence, [*lattices[0], *lattices[1]], settings)
    if not settings.published:
        rules += phrase_rules(evidence, ngrams, jobs=jobs, scheduler=scheduler)
    templates, pairs = assemble(weigh(rules, evidence), evidence)
    if not pairs:
        bare = [corpus.name for corpus, found in zip((a, b), lattices, strict=True) if not found]
        cause = _why_nothing(len(matches), bare, settings)
        logging.getLogger("paralign").warning("Nothing was learned from %s and %s: %s", a.name, b.name, cause)

    chosen: dict[str, object] = {"lang": a.lang, "matched_sentences": len(matches)}
    if encoder := choose_encoder(embeddings, [a.lang]):
        chosen["embeddings"] = encoder.name
    return Model(
        signature=Signature(
            method="templates", settings={"preset": preset, "parallel": parallel}, chosen=chosen
        ),
        names=(a.name, b.name),
        lang=a.lang,
        templates=templates,
        pairs=pairs,
        wording=Wording(tuple(sorted(masker.common)), tuple(sorted(masker.names)), ngrams),
    )


def _evidence(a: Corpus, b: Corpus, matches: Matches, masked: dict[str, Masked]) -> Evidence:
    numbers = {text: n for n, text in enumerate(masked)}
    links = (
        (numbers[a.sentences[i]], numbers[b.sentences[j]]) for i, j in zip(matches.a, matches.b, strict=True)
    )
    return Evidence(a.lang, list(masked.values()), with_siblings(links))


def _why_nothing(matches: int, bare: list[str], preset: Preset) -> str:
    if not matches:
        return (
            "no sentence of one says the same as a sentence of the other. Give texts about the same events."
        )
    if bare:
        return (
            f"there are no {preset.min_cluster} sentences that are worded alike in {' or in '.join(bare)}. "
            "Add more text of the same kind."
        )
    return (
        f"no difference in wording recurs among the matching sentences ({matches}). "
        "Add more text, written independently, about the same events."
    )
