"""``segment`` as its users call it, on texts with planted topics."""

import json
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np
import pytest
from planted_topics import MEETING, ends, evidence_of, planted

import paralign
from paralign import ParalignError, read, segment
from paralign._features.named import Features
from paralign._segment.evidence import gather_evidence
from paralign._segment.search import Effort, search
from paralign._segment.start_features import cue_features
from paralign._text.lexicon import build_lexicon

FULL = Effort(usual_cells=10_000)


@pytest.mark.parametrize("lengths", [[12, 9], [6, 15, 8, 11], [40, 25, 60], [7, 9] * 12])
@pytest.mark.parametrize("counted", [True, False])
def test_planted_topics_are_found(lengths, counted):
    result = segment(planted(lengths), lang="en", segments=len(lengths) if counted else None)
    assert ends(result) == list(accumulate(lengths))
    assert np.mean([found.confidence for found in result.segments]) > 0.8
    assert result.signature.chosen["search"] == "full"


def test_a_script_without_spaces_is_segmented():
    han = [chr(0x4E00 + n) for n in range(3000)]
    assert ends(segment(planted([10, 14, 8], han, ""), lang="zh", segments=3)) == [10, 24, 32]


@pytest.mark.parametrize(("count", "least_hits"), [(7, 4), (None, 3)])
def test_a_short_meeting_is_cut_at_its_agenda_items(count, least_hits):
    openings = ("Let's begin", "Next, the", "Can I have my", "Did anyone see", "Moving on", "Last thing")
    items = [n for n, text in enumerate(read(MEETING).sentence_texts) if text.startswith(openings)]
    found = ends(segment(MEETING, segments=count))
    assert len(found) <= 9
    assert sum(any(abs(end - item) <= 1 for end in found) for item in items) >= least_hits


def test_a_short_text_in_a_language_outside_the_fit_is_cut_at_its_subjects():
    text = (
        "Der Sauerteig braucht nur Mehl und Wasser. Man rührt beides in einem Glas an und lässt es warm "
        "stehen. Nach drei Tagen bildet der Teig Blasen. Dann füttert man ihn täglich mit frischem Mehl. "
        "Für ein Brot nimmt man hundert Gramm davon. Der Brotteig ruht über Nacht und wird heiß gebacken. "
        "Ein platter Reifen ist am Fahrrad schnell geflickt. Zuerst baut man das Rad aus und hebelt den "
        "Reifen von der Felge. Im Schlauch sucht man das Loch. Der Flicken wird fest auf den Schlauch "
        "gedrückt. Danach pumpt man den Reifen auf und baut das Rad ein. Der Mond umkreist die Erde in "
        "knapp vier Wochen. Seine Anziehung hebt das Meer und macht die Gezeiten. Bei Vollmond stehen "
        "Sonne, Erde und Mond in einer Linie. Dann ist die Flut besonders hoch. Fällt der Schatten der Erde "
        "auf den Mond, gibt es eine Finsternis. "
    )
    assert ends(segment(text)) == [6, 11, 16]


def test_a_text_teaches_its_own_cue_words():
    sentences = planted([10] * 6 + [20])
    for start in range(0, 80, 10):
        sentences[start] = f"ahoy {sentences[start]}"
    evidence = evidence_of(sentences)
    first_word = Features.of(cue_features(evidence.text, evidence.starts, None))["cue, first word"]
    assert first_word[70] > np.delete(first_word, np.arange(0, 80, 10)).max()


def test_a_result_has_boundaries_and_key_words():
    sentences = planted([10, 12, 8])
    result = segment(sentences, lang="en", segments=3)
    [part] = result.parts
    assert part.boundaries[0] == 1
    assert sum(part.boundaries) == pytest.approx(3, abs=0.02)
    for found in part.segments:
        assert found.topic is None
        assert found.keywords
        assert all(word in part.text_of(found) for word in found.keywords)


def test_granularity_scales_the_count():
    sentences = planted([10] * 6)
    factors = [1e-9, 0.5, 1, 2, 1e300]
    counts = [len(segment(sentences, lang="en", granularity=factor).segments) for factor in factors]
    assert counts == pytest.approx([1, 3, 6, 12, 60], abs=1)


@pytest.mark.parametrize(
    "sentences", [["Hello."], ["", ""], ["It is.", "So it was.", "And then?"] * 4, ["Same words again."] * 30]
)
@pytest.mark.parametrize("embeddings", [False, lambda texts: np.ones((len(texts), 3))])
def test_a_text_without_topics_is_not_cut_with_confidence(sentences, embeddings):
    [part] = segment(sentences, lang="en", embeddings=embeddings).parts
    assert len(part.segments) == 1
    assert 0 < part.segments[0].confidence <= 1
    assert all(0 <= chance < 0.5 for chance in part.boundaries[1:])


@pytest.mark.parametrize("count", [1, 2, 5])
def test_empty_sentences_can_be_cut_into_any_count(count):
    assert len(segment([""] * 5, lang="en", segments=count).segments) == count


def test_empty_sentences_do_not_hide_a_change_of_topic():
    sentences = [line for sentence in planted([10, 10]) for line in (sentence, "")]
    assert ends(segment(sentences, lang="en", segments=2))[0] in (19, 20)


@pytest.mark.parametrize("place", [8, 15])
def test_a_paragraph_break_decides_where_words_do_not(place):
    sentences = [sentence.capitalize() for sentence in planted([24])]
    text = " ".join(sentences[:place]) + "\n\n" + " ".join(sentences[place:])
    assert ends(segment(text, lang="en", segments=2)) == [place, 24]


@pytest.mark.parametrize("place", [8, 15])
def test_embeddings_decide_where_words_do_not(place):
    sentences = planted([24])
    vectors = np.random.default_rng(0).normal(0, 0.1, (24, 50))
    vectors[:place, 0] = vectors[place:, 1] = 1
    meaning = dict(zip(sentences, vectors, strict=True))
    result = segment(sentences, lang="en", segments=2, embeddings=lambda texts: [meaning[t] for t in texts])
    assert ends(result) == [place, 24]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"segments": 4}, "4 segments from the 3 sentences"),
        ({"segments": 0}, "whole number"),
        ({"segments": 1.5}, "whole number"),
        ({"granularity": 0}, "above 0"),
        ({"granularity": float("nan")}, "above 0"),
        ({"segments": 2, "granularity": 2}, "either"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ParalignError, match=message):
        segment(["One.", "Two.", "Three."], **options)


@pytest.mark.parametrize(
    ("effort", "count", "recorded"),
    [
        (replace(FULL, full_cells=50, width=100), None, "longest_span"),
        (replace(FULL, full_cells=50, width=100), 12, "longest_span"),
        (Effort(), 12, "cell_sentences"),
        (replace(FULL, counted_steps=0), 12, "count_in_expectation"),
        (replace(FULL, drift=2), 12, "count_drift"),
    ],
)
def test_each_pruning_agrees_with_the_full_search(effort, count, recorded):
    evidence = evidence_of(planted([20, 60, 12, 31] * 3))
    full, pruned = search(evidence, count, effort=FULL), search(evidence, count, effort=effort)
    assert not full.pruning
    assert recorded in pruned.pruning
    assert pruned.edges.tolist() == full.edges.tolist()
    assert pruned.boundaries == pytest.approx(full.boundaries, abs=0.2)


@pytest.mark.parametrize("lengths", [[30] * 25 + [600] + [30] * 25, [1500, 400, 1100]])
def test_a_long_text_keeps_long_segments_and_reports_its_pruning(lengths):
    result = segment(planted(lengths), lang="en", segments=len(lengths))
    assert ends(result) == pytest.approx(list(accumulate(lengths)), abs=1)
    assert result.signature.chosen["search"] == "pruned"


def test_one_part_of_a_shared_lexicon_is_segmented_alone():
    documents = [read(["Some other text."], lang="en"), read(planted([9, 14]), lang="en")]
    lexicon = build_lexicon(documents)
    assert search(gather_evidence(lexicon, 1, documents[1], None), 2).edges.tolist() == [0, 9, 23]
    assert search(gather_evidence(lexicon, 1, documents[1], None)).boundaries[1:].argmax() + 1 == 9


def test_the_command_saves_what_the_function_returns(run_paralign, tmp_path):
    done = run_paralign("segment", MEETING, "--segments", 7, "-o", tmp_path / "out.json")
    assert done.returncode == 0, done.stderr
    assert paralign.load(tmp_path / "out.json") == segment(MEETING, segments=7)


def test_a_batch_line_keeps_its_own_count_or_segments(run_paralign):
    sentences = planted([8, 8, 8])
    given = [{"start": start, "end": end} for start, end in pairwise([0, 5, 24])]
    parts = [[{}], [{"n_segments": 3}], [{"segments": given}], [{}, {}]]
    lines = [{"lang": "en", "parts": [{"sentences": sentences, **one} for one in each]} for each in parts]

    done = run_paralign("segment", "--batch", "-", "--segments", 4, input="\n".join(map(json.dumps, lines)))

    *results, failed = map(json.loads, done.stdout.splitlines())
    flagged, counted, fixed = ([found["end"] for found in each["parts"][0]["segments"]] for each in results)
    assert (len(flagged), counted, fixed) == (4, [8, 16, 24], [5, 24])
    assert "one part, not 2" in failed["error"]
    assert done.returncode == 1
