"""Learn paired templates from two corpora."""

import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from paralign._checks import flag
from paralign._encoders import Embeddings, check_embeddings, entailment_model
from paralign._errors import ParalignError
from paralign._pairs.verify import check_verifiable
from paralign._paraphrase.rules.assembly import assemble, best_rules
from paralign._paraphrase.rules.evidence import Evidence, Rule, gather
from paralign._paraphrase.rules.features import weigh
from paralign._paraphrase.rules.phrase_rules import phrase_rules
from paralign._paraphrase.rules.published_rules import published_rules
from paralign._paraphrase.rules.rivals import Rivals
from paralign._paraphrase.rules.sentence_rules import sentence_rules
from paralign._paraphrase.rules.trials import verified
from paralign._paraphrase.scoring import WEIGHTS_FILE
from paralign._paraphrase.templates.lattice import Lattice
from paralign._paraphrase.templates.pipeline import induce_lattices
from paralign._paraphrase.templates.presets import Preset, PresetName, preset_named
from paralign._readers.corpora import Corpus, CorpusSource, read_corpus
from paralign._results.base import Signature
from paralign._results.model import Model
from paralign._scoring.files import weight_digests


def learn(
    a: CorpusSource,
    b: CorpusSource,
    *,
    preset: PresetName = "default",
    parallel: bool = False,
    lang: str | None = None,
    encoding: str | None = None,
    embeddings: Embeddings = False,
    verify: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Model:
    """Learn which wordings say the same from two corpora that cover the same events.

    Args:
        a: A text (``str``), a list of sentences, a list of articles as dictionaries, or the ``Path`` of a
            document, a folder, JSON Lines or a table.
        b: The other corpus, likewise.
        preset: ``"paper"`` uses the settings of Barzilay and Lee (2003), and whole sentences only.
        parallel: The corpora match line by line, or article by article.
        lang: A language tag such as ``en``. Detected if not given.
        encoding: The encoding of text files. Detected if not given.
        embeddings: ``True`` adds sentence embeddings as evidence of which sentences match. It may also be
            a model's name on the hub, its folder, or a function from a list of texts to their vectors.
        verify: Try each rule on sentences of the corpora, and keep it only if an entailment model accepts the
            results in both directions. English only.
        jobs: The number of processes. The model is the same at any number.
        scheduler: The address of a Dask scheduler whose workers take the place of those processes.

    Returns:
        The model. If there was nothing to learn it has no pairs, and a logged warning says why.

    Raises:
        ParalignError: A corpus cannot be read, or the two are in different languages.
    """
    settings = preset_named(preset)
    check_embeddings(embeddings)
    a, b = (read_corpus(corpus, lang=lang, encoding=encoding, parallel=parallel) for corpus in (a, b))
    if a.lang != b.lang:
        raise ParalignError(
            f"{a.name} seems to be in {a.lang!r} and {b.name} in {b.lang!r}, but paraphrases need one "
            "language. If they share one, name it with --lang."
        )
    if flag("verify", verify):
        check_verifiable(a.lang)
    with _collector_paused():
        evidence = gather(a, b, parallel=parallel, embeddings=embeddings, jobs=jobs, scheduler=scheduler)
        lattices = [
            induce_lattices(
                {evidence.sentences[n] for article in side for n in article},
                settings,
                a.lang,
                jobs=jobs,
                scheduler=scheduler,
            )
            for side in (evidence.articles[: len(a.articles)], evidence.articles[len(a.articles) :])
        ]
        stages = {
            "sentences": len(evidence.sentences),
            "matches": len(evidence.links),
            "lattices": sum(map(len, lattices)),
        }
        rules = _rules(evidence, [*lattices[0], *lattices[1]], settings, stages, jobs, scheduler)
        chosen = evidence.chosen
        if verify:
            rules = verified(rules, evidence)
            stages["verified rules"] = len(rules)
            chosen = chosen | {"verified_by": entailment_model().name}
        templates, pairs = assemble(rules, evidence)
    stages["template pairs"] = len(pairs)
    if not pairs or not evidence.links:
        logging.getLogger("paralign").warning(
            "Nothing%s was learned from %s and %s: %s",
            " but synonyms within one corpus" if pairs else "",
            *(a.name, b.name, _why_nothing(evidence, (a, b), lattices, settings, stages)),
        )
    signature = Signature(
        method="templates",
        settings={"preset": preset, "parallel": parallel, "verify": verify},
        chosen=chosen,
        weights=evidence.weights | weight_digests(WEIGHTS_FILE),
    )
    return Model(
        signature=signature,
        names=(a.name, b.name),
        lang=a.lang,
        typed_slots=not settings.published,
        grammar=bool(pairs) and not settings.published,
        stages=stages,
        templates=templates,
        pairs=pairs,
        wording=evidence.wording,
    )


def _rules(
    evidence: Evidence,
    lattices: list[Lattice],
    preset: Preset,
    stages: dict[str, int],
    jobs: int,
    scheduler: str | None,
) -> list[Rule]:
    """The rules worth keeping. ``stages`` gets the number left after each step, counting both directions."""
    if preset.published:
        whole, phrases = published_rules(evidence, lattices, stages), []
    else:
        whole = sentence_rules(evidence, lattices)
        phrases = phrase_rules(evidence, jobs=jobs, scheduler=scheduler)
    stages["rules"] = len(whole) + 2 * len(phrases)
    rivals = Rivals(evidence)
    whole, phrases = rivals.without(whole), rivals.without(phrases)
    stages["rules without rivals"] = len(whole) + 2 * len(phrases)
    best = list(best_rules([*whole, *(weigh(phrases, evidence, rivals) if phrases else ())]))
    stages["likely rules"] = len(best)
    return best


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Learning keeps millions of small objects, and the garbage collector would visit them over and over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _why_nothing(
    evidence: Evidence,
    corpora: tuple[Corpus, Corpus],
    lattices: list[list[Lattice]],
    preset: Preset,
    stages: dict[str, int],
) -> str:
    if not evidence.links:
        return (
            "no sentence of one says the same as a sentence of the other, in other words. "
            "Give texts about the same events, written independently."
        )
    if stages["rules"]:
        left = ", ".join(f"{count:,} {stage}" for stage, count in stages.items())
        return (
            f"each difference in wording changes a fact, or is too rare to trust ({left}). "
            "Add more text about the same events."
        )
    if bare := [corpus.name for corpus, found in zip(corpora, lattices, strict=True) if not found]:
        return (
            f"there are no {preset.min_cluster} sentences that are worded alike in {' or in '.join(bare)}. "
            "Add more text of the same kind."
        )
    return (
        f"no difference in wording recurs among the {len(evidence.links)} pairs of matching sentences. "
        "Add more text, written independently, about the same events."
    )
