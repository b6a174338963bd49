"""A guide with its body, as users call it."""

import json
from pathlib import Path

import numpy as np
import pytest
from made_up import Subject, named, outline, share_right, topics_by_sentence

from paralign import align, load, read
from paralign._align.api import batch_task
from paralign._scoring.files import load_weights

EXAMPLES = Path(__file__).parents[2] / "examples"
NOTES, MEETING = EXAMPLES / "meeting" / "notes.md", EXAMPLES / "meeting" / "meeting.vtt"


@pytest.fixture(scope="module")
def meeting():
    return align(NOTES, MEETING)


def piece_of(result, words):
    """The start of the guide's piece that the sentence with these words is linked to."""
    guide, body = result.parts
    [number] = [n for n, one in enumerate(body.sentences) if words in body.text[one.start : one.end]]
    topic = topics_by_sentence(body)[number]
    return next((guide.text_of(one) for one in guide.segments if one.topic == topic is not None), "")


@pytest.mark.parametrize(
    ("words", "piece"),
    [
        ("Can it be patched", "Water"),
        ("hip operation", "Waiting list"),
        ("print and laminate", "Compost"),
        ("gets stung", "Bees"),
        ("get straw", "Open day"),
    ],
)
def test_sentences_follow_their_stretch_even_with_no_word_of_the_notes(meeting, words, piece):
    assert piece in piece_of(meeting, words)


def test_small_talk_and_an_unmentioned_piece_stay_unlinked(meeting):
    guide = meeting.parts[0]
    assert piece_of(meeting, "tea in the flask") == ""
    assert ["Shed roof" in guide.text_of(one) for one in guide.segments if one.topic is None] == [True]


def test_a_chat_between_two_subjects_stays_unlinked(meeting):
    assert piece_of(meeting, "never a penalty") == piece_of(meeting, "referee needs glasses") == ""
    assert "Compost" in piece_of(meeting, "monthly rota")


def test_unlinked_talk_is_titled_by_a_phrase_from_it(meeting):
    body = meeting.parts[1]
    for one in body.segments:
        assert one.title in body.text_of(one) if one.topic is None else one.title is None


def test_the_signature_says_what_was_chosen(meeting):
    chosen = {"guide": "notes.md", "unit": "item", "order": "same", "inference": "exact", "search": "full"}
    assert meeting.signature.chosen == chosen


def test_each_link_is_summed_up_from_its_own_stretch(meeting):
    topics = topics_by_sentence(meeting.parts[1])
    assert "pipe" in meeting.links[0].keywords
    for link in meeting.links:
        assert {(one.part, topics[one.sentence]) for one in link.summary} == {(1, link.topic)}


@pytest.mark.parametrize(
    ("guide", "body", "expected"),
    [
        ("abcde", "abcde", "abcde"),
        ("abcde", "abde", "abde"),
        ("abcd", "xabcdz", "-abcd-"),
        ("abcdef", "ebafcd", "ebafcd"),
        ("abcd", "abcbd", "abcbd"),
    ],
    ids=["in order", "a piece unmentioned", "other talk before and after", "another order", "a return"],
)
def test_planted_links_are_found(guide, body, expected):
    subject = Subject()
    names = named(align(subject.guide(guide), subject.body(body)), guide)
    assert outline(names) == expected
    assert share_right(names, expected) > 0.93


def test_a_digression_is_left_unlinked():
    subject = Subject()
    names = named(align(subject.guide("abcd"), subject.body("xabycdz")), "abcd")
    assert outline(names) == "-ab-cd-"
    assert share_right(names, "-ab-cd-") > 0.93


@pytest.mark.parametrize("seed", range(3))
def test_a_finer_granularity_sets_a_digression_apart(seed):
    subject = Subject(seed)
    result = align(subject.guide("abcd"), subject.body("abycd"), granularity=3)
    assert outline(named(result, "abcd")) == "ab-cd"


def test_the_same_order_is_kept_when_asked_for():
    subject = Subject()
    result = align(subject.guide("abcdef"), subject.body("abecdf"), order="same")
    linked = [topic for topic in topics_by_sentence(result.parts[1]) if topic is not None]
    assert linked == sorted(linked)
    assert len(set(linked)) >= 5


@pytest.mark.parametrize("others", [5, 1], ids=["most of the body", "nearly all of the body"])
def test_a_segment_may_be_very_long(others):
    subject = Subject()
    names = named(align(subject.guide("abc"), subject.body("a" * others + "b" * 50 + "c" * others)), "abc")
    assert names.count("b") > 590


@pytest.mark.parametrize("seed", range(4))
def test_unrelated_texts_stay_unlinked(seed):
    guide, body = Subject(seed).guide("abcde"), Subject(seed + 10).body("abcde")
    assert align(guide, body).links == []


@pytest.mark.parametrize(("layout", "expected"), [("abcdefghijkl", True), ("gbkdahlcjfie", False)])
def test_matches_in_the_order_of_the_guide_overrule_a_doubt_that_the_texts_are_related(
    layout, expected, monkeypatch
):
    monkeypatch.setitem(load_weights("guided.words").networks, "related", lambda _: -1.5)
    subject = Subject()
    assert bool(align(subject.guide("abcdefghijkl"), subject.body(layout), claims=False).links) == expected


@pytest.mark.parametrize(
    "guide",
    [
        ["Whisk the eggs with the sugar.", "Fold in the flour.", "Bake for an hour and let it cool."],
        ["The train leaves at nine.", "Change at the second stop.", "Buy a ticket before you board."],
        ["Tune the guitar first.", "Play the chorus twice.", "End on a long chord."],
    ],
    ids=["a recipe", "a journey", "a song"],
)
def test_unrelated_prose_stays_unlinked(guide):
    assert align(guide, MEETING).links == []


def test_confidence_is_lower_where_the_evidence_is_muddled():
    subject = Subject()
    guide = subject.guide("abc")
    subject.topics["m"] = subject.topics["a"][:4] + subject.topics["b"][:4] + subject.words(17)
    clear, muddled = (align(guide, subject.body(layout)).parts[1].segments for layout in ("abc", "mmc"))
    assert clear[0].confidence > muddled[0].confidence + 0.05


def test_granularity_leans_towards_more_or_fewer_segments():
    counts = [len(align(NOTES, MEETING, granularity=lean).parts[1].segments) for lean in (0.05, 1, 20)]
    assert counts[0] < counts[1] < counts[2]


@pytest.mark.parametrize("count", [1, 2, 3, 7, 36])
def test_the_number_of_segments_can_be_fixed(count):
    subject = Subject()
    segments = align(subject.guide("abc"), subject.body("abc"), segments=count).parts[1].segments
    assert len(segments) == count


def test_given_segments_of_a_body_come_back_unchanged():
    subject = Subject()
    given = [(0, 5), (5, 12), (12, 24), (24, 36)]
    result = align(subject.guide("abc"), subject.body("acb", segments=given))
    assert [(one.start, one.end) for one in result.parts[1].segments] == given
    assert outline(named(result, "abc")) == "acb"


def test_two_bodies_share_a_topic_that_the_guide_lacks():
    subject = Subject()
    result = align(subject.guide("abc"), subject.body("abxc", name="one"), subject.body("axbc", name="two"))
    one, two = (topics_by_sentence(part) for part in result.parts[1:])
    assert one[30] == two[18] is not None
    assert one[30] not in {piece.topic for piece in result.parts[0].segments}


def test_embeddings_link_texts_that_share_no_word():
    guide, body = Subject(1).guide("abcd"), Subject(2).body("abcd")
    random = np.random.default_rng(0)
    meanings = random.normal(size=(4, 64))
    rows = [np.repeat(meanings, size, axis=0) for size in (2, 12)]
    noisy = np.vstack(rows) + random.normal(size=(56, 64))
    vectors = dict(zip(guide.sentence_texts + body.sentence_texts, noisy, strict=True))
    result = align(guide, body, embeddings=lambda texts: [vectors[text] for text in texts])
    assert share_right(named(result, "abcd"), "abcd") > 0.9


def test_shared_wording_relates_texts_whatever_the_embeddings_say(monkeypatch):
    monkeypatch.setitem(load_weights("guided.embeddings").networks, "related", lambda _: -20.0)
    result = align(NOTES, MEETING, embeddings=lambda texts: [[len(text), 50.0] for text in texts])
    assert len(result.links) >= 4


def test_a_guide_has_its_claims_checked_except_in_a_batch(meeting):
    assert meeting.claims
    assert align(NOTES, MEETING, claims=False).claims is None
    parts = [read(NOTES, segments=[(0, len(read(NOTES)))]), read(MEETING)]
    assert batch_task()(parts).claims is None
    assert batch_task(claims=True)(parts).claims


def test_one_text_may_hold_the_notes_and_the_transcript():
    turns = "Ida: The gate needs paint.\nJoe: Green paint.\nIda: The plum tree is tall.\nJoe: We prune it."
    result = align(f"- Paint the gate.\n- Prune the plum tree.\n\n## Transcript\n\n{turns}")
    assert topics_by_sentence(result.parts[1]) == [0, 0, 1, 1]


def test_the_command_saves_what_the_function_returns(meeting, run_paralign, tmp_path):
    assert run_paralign("align", NOTES, MEETING, "-o", tmp_path / "out.json").returncode == 0
    assert load(tmp_path / "out.json") == meeting


def test_a_batch_takes_only_given_segments_as_a_guide(run_paralign):
    parts = [{"path": str(path)} for path in (NOTES, MEETING)]
    size = len(read(NOTES))
    given = [parts[0] | {"segments": [{"start": 0, "end": 5}, {"start": 5, "end": size}]}, parts[1]]
    broken = [parts[0] | {"segments": [{"start": 1, "end": size}]}, parts[1]]
    lines = "\n".join(json.dumps({"id": n, "parts": one}) for n, one in enumerate([parts, broken, given]))
    done = run_paralign("align", "--batch", "-", "--format", "json", input=lines)
    free, failed, guided = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert free["signature"]["chosen"]["guide"] is None
    assert "error" in failed
    assert [one["end"] for one in guided["parts"][0]["segments"]] == [5, size]
