"""Parts with no guide."""

from itertools import combinations, permutations, product

import numpy as np
import pytest
from made_up import Subject, linked_sentences, topics_by_sentence

from paralign import align


def retellings(layouts, **options):
    subject = Subject()
    return [subject.retelling(layout, f"part{n}", **options) for n, layout in enumerate(layouts)]


def link_f1(result, layouts, sizes):
    true = {
        ((a.name, i), (b.name, j))
        for (a, one, m), (b, other, n) in combinations(zip(result.parts, layouts, sizes, strict=True), 2)
        for i, j in product(range(len(a.sentences)), range(len(b.sentences)))
        if one[i // m] == other[j // n]
    }
    found = linked_sentences(result)
    return 2 * len(true & found) / (len(true) + len(found))


@pytest.mark.parametrize(
    "layouts",
    [
        ["abcde", "abcde"],
        ["abcde", "cdabe", "aebxc"],
        ["abcd", "abxycd", "xycdz", "azbcd"],
        ["abcd"] * 4 + ["abd", "acd", "dabc"] * 2,
    ],
    ids=["two", "three, reordered", "topics in any subset", "ten"],
)
def test_planted_topics_are_found(layouts):
    result = align(*retellings(layouts))
    assert result.signature.chosen["guide"] is None
    assert result.signature.chosen["inference"] == "exact posteriors, merged greedily"
    assert link_f1(result, layouts, [8] * len(layouts)) > 0.9


def test_a_short_text_and_its_commentary_are_cut_together():
    subject = Subject()
    parts = subject.body("abcd", size=8, name="short"), subject.body("abcd", size=40, name="vast")
    assert link_f1(align(*parts, guide=None), ["abcd"] * 2, [8, 40]) > 0.9


def test_the_order_of_the_parts_changes_no_link():
    parts = retellings(["abcde", "cdabe", "aebxc"])
    first, *others = (linked_sentences(align(*order)) for order in permutations(parts))
    assert first
    assert all(other == first for other in others)


def test_the_same_order_is_kept_when_asked_for():
    result = align(*retellings(["abcde", "adbce"]), order="same")
    for part in result.parts:
        linked = [topic for topic in topics_by_sentence(part) if topic is not None]
        assert linked == sorted(linked)
    assert len(result.links) == 4


def test_unrelated_parts_stay_unlinked():
    assert align(*(Subject(seed).retelling("abcd", f"part{seed}") for seed in range(3))).links == []


@pytest.mark.parametrize("topics", [1, 3, 4])
def test_the_number_of_topics_can_be_fixed(topics):
    assert len(align(*retellings(["abcd"] * 3), topics=topics).links) == topics


def test_the_number_of_segments_can_be_fixed():
    result = align(*retellings(["abcd", "abxcd", "abd"]), segments=6)
    assert [len(part.segments) for part in result.parts] == [6, 6, 6]


def test_granularity_sets_the_number_of_topics():
    parts = retellings(["abcdef"] * 2)
    counts = [len(align(*parts, granularity=factor).links) for factor in (0.5, 1, 2)]
    assert counts == pytest.approx([3, 6, 12], rel=0.35)


def test_accounts_with_no_sentence_in_common_are_linked_by_their_topics():
    subject, layouts = Subject(), ["abcde", "dabxe"]
    parts = [subject.body(layout, size=10, name=layout) for layout in layouts]
    assert link_f1(align(*parts), layouts, [10, 10]) > 0.9


def test_a_fragment_is_found_in_a_long_retelling():
    layouts = ["cd", "abcdefghij"]
    result = align(*retellings(layouts), guide=None)
    assert result.signature.chosen["inference"] == "exact posteriors, merged greedily"
    assert link_f1(result, layouts, [8, 8]) > 0.9


def test_a_cut_that_only_one_part_shows_is_made_in_the_others():
    """The first two parts have one vocabulary throughout. The third tells the halves the other way round."""
    subject = Subject()
    subject.topics["a"] = subject.topics["b"] = subject.words(25)
    result = align(*(subject.retelling(layout, f"part{n}") for n, layout in enumerate(["ab", "ab", "bxa"])))
    assert all(8 in [segment.start for segment in part.segments] for part in result.parts)


def test_links_are_less_sure_where_the_cuts_are_arbitrary():
    def confidence(result):
        return np.mean([segment.confidence for segment in result.parts[0].segments])

    subject = Subject()
    subject.topics |= dict.fromkeys("abcde", subject.words(25))
    blurred = align(*(subject.retelling("abcde", name) for name in ("one", "other")))
    assert confidence(blurred) < confidence(align(*retellings(["abcde"] * 2))) - 0.1


@pytest.mark.parametrize(
    "options", [{}, {"segments": 1}, {"topics": 1}, {"order": "same"}, {"granularity": 50}]
)
@pytest.mark.parametrize(
    "texts",
    [
        (["Tides turn."], ["Tides turn."]),
        (["The."], ["?", "It is."]),
        (["A b.", "C d."], ["C d.", "A b."], ["E."]),
    ],
)
def test_tiny_parts_are_tiled(texts, options):
    for part in align(*texts, guide=None, lang="en", **options).parts:
        assert len(topics_by_sentence(part)) == len(part.sentences)
        assert all(0 <= segment.confidence <= 1 for segment in part.segments)


def test_embeddings_link_retellings_that_share_no_word():
    layouts = ["abcde", "dabec"]
    parts = [Subject(seed).body("a" * 5, size=8, name=f"part{seed}") for seed in range(2)]
    random = np.random.default_rng(0)
    stories = {topic: random.normal(size=64) + random.normal(size=(8, 64)) for topic in "abcde"}
    rows = np.vstack([stories[topic] for layout in layouts for topic in layout])
    texts = [text for part in parts for text in part.sentence_texts]
    vectors = dict(zip(texts, rows + 0.5 * random.normal(size=rows.shape), strict=True))
    result = align(*parts, embeddings=lambda texts: [vectors[text] for text in texts])
    assert link_f1(result, layouts, [8, 8]) > 0.9


def test_embeddings_do_not_make_a_commentary_of_a_long_retelling():
    """The long part goes on about the same topics, and its embeddings know nothing but the topic."""
    subject, random = Subject(), np.random.default_rng(0)
    short, told = (subject.retelling("abc", name).sentence_texts for name in ("short", "long"))
    told += subject.body("abc", size=24).sentence_texts
    topics = np.concatenate([np.repeat(range(3), size) for size in (8, 8, 24)])
    rows = random.normal(size=(3, 64))[topics] + 0.3 * random.normal(size=(len(topics), 64))
    vectors = dict(zip(short + told, rows, strict=True))
    for embeddings in False, lambda texts: [vectors[text] for text in texts]:
        result = align(short, told, guide=None, lang="en", embeddings=embeddings)
        assert result.signature.chosen["inference"] == "exact posteriors, merged greedily"


@pytest.mark.parametrize("sizes", [(8, 8), (8, 40)], ids=["alike in length", "short and long"])
def test_unrelated_parts_are_surely_unlinked(sizes):
    parts = [Subject(n).body("abcd", size=size, name=f"part{n}") for n, size in enumerate(sizes)]
    segments = [segment for part in align(*parts, guide=None).parts for segment in part.segments]
    assert all(segment.topic is None and segment.confidence > 0.8 for segment in segments)
