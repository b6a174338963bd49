"""Hits, filters, and queries that look like syntax."""

import datetime
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import paralign
from paralign import ParalignError
from paralign._archive.database import connected
from paralign._archive.postings import _WINDOWS, Postings
from paralign._archive.store import Store, split_place
from paralign._encoders import relevance_model

FILLER = [f"Then came item {word}." for word in ("alpha", "beta", "gamma", "delta", "kappa") * 2]
SPONSOR = (
    "This episode is brought to you by Fernleaf seeds, who post a catalogue to every gardener in spring."
)


def test_a_hit_says_where_when_and_who(allotments):
    hit = allotments.search("When did we decide to stop the bonfires in April?").hits[0]
    assert (hit.id, hit.date, hit.speaker) == ("2025-07-08.vtt", datetime.date(2025, 7, 8), "Chair")
    assert hit.text == "I propose no bonfires at all from April to October."
    assert hit.context[hit.sentence - hit.start] == paralign.Said(hit.text, "Chair")
    assert hit.seconds[0] > 60
    assert hit.chapter
    assert {"bonfires", "April"} <= {*hit.matched}


def test_a_moment_is_found_by_words_that_only_its_notes_have(allotments):
    hit = allotments.search("security theft").hits[0]
    assert hit.id == "2025-05-13.vtt"
    assert any("padlock" in said.text for said in hit.context)
    assert "theft" in hit.note
    assert not any("theft" in said.text for said in hit.context)


def test_hits_are_in_order_and_do_not_overlap(allotments):
    hits = allotments.search("plot rent beans bees pipe gate year", top=50).hits
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    covered = [(hit.id, n) for hit in hits for n in range(hit.start, hit.end)]
    assert len(covered) == len(set(covered)) > 20
    assert allotments.search("plot rent beans bees pipe gate year", top=2).hits == hits[:2]


@pytest.mark.parametrize(
    ("lang", "sentence", "query"),
    [
        ("en", "We sold the mowers.", "selling"),
        ("en", "It came to six hundred and forty.", "640"),
        ("en", "It came to 3,000.", "three thousand"),
        ("en", "Meet at the Café.", "CAFE"),
        ("de", "Wir streichen die Häuser.", "Haus"),
        ("ru", "Мы купили новые книги.", "книга"),
        ("zh", "我们明年要增加预算。", "预算"),
        ("zh", "我喜欢猫。", "猫"),
        ("ja", "来週の会議で予算を決めます。", "予算"),
        ("th", "เราจะเพิ่มงบประมาณปีหน้า", "งบประมาณ"),
    ],
)
def test_other_forms_of_a_word_find_it(lang, sentence, query, archive_of):
    [hit] = archive_of({"a": [*FILLER, sentence, *FILLER]}, lang=lang).search(query).hits
    assert (hit.text, hit.sentence) == (sentence, len(FILLER))


def test_each_language_is_searched_in_its_own_way(archive_of):
    archive_of({"en": ["The hotels were full."]})
    both = archive_of({"de": ["Wir suchen die Hotels."]}, lang="de")
    assert {hit.id for hit in both.search("hotel").hits} == {"en", "de"}
    assert "only very common words" in both.search("the").notice


def test_filters(allotments):
    def found(**filters):
        hits = allotments.search("manure beans trailer bees", **filters).hits
        return {hit.id[5:7] for hit in hits}, {hit.speaker for hit in hits}

    assert found()[0] == {"05", "07", "10"}
    assert found(since="2025-07")[0] == {"07", "10"}
    assert found(until="2025-07")[0] == {"05", "07"}
    assert found(since=datetime.date(2025, 7, 8), until="2025-07-08")[0] == {"07"}
    assert found(document=["2025-05-13.vtt", "*-10-*"])[0] == {"05", "10"}
    assert found(speaker="steward") == ({"05", "07"}, {"Steward"})
    assert "not within the filters" in allotments.search("badgers", until="2024").notice


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"speaker": "Mayor"}, "Nobody called 'Mayor'.*Chair"),
        ({"speaker": '" OR *'}, "Nobody called"),
        ({"document": "x'; DROP TABLE documents; --"}, "no document"),
        ({"since": "March"}, "since is 'March'"),
        ({"until": "2025-02-30"}, "until is"),
        ({"since": "2026", "until": "2025"}, "after until"),
        ({"top": 0}, "top is 0"),
    ],
)
def test_a_filter_that_fits_nothing_is_an_error(options, message, allotments):
    with pytest.raises(ParalignError, match=message):
        allotments.search("bees", **options)


def test_a_filter_by_date_says_what_had_none(archive_of):
    assert "1 document with no date" in archive_of({"a": ["A vole hid."]}).search("vole", since="2020").notice


def test_repeats_are_merged_and_crowd_nothing_out(archive_of):
    texts = {f"ep{n}": [SPONSOR, f"Welcome to number {n}."] for n in range(80)}
    texts["nearly"] = [SPONSOR.replace("every", "each"), "Welcome."]
    texts["other"] = [*FILLER, "My catalogue got wet."]
    first, second = archive_of(texts).search("Fernleaf catalogue").hits
    assert {first.id, *(repeat.id for repeat in first.repeats)} == texts.keys() - {"other"}
    assert second.id == "other"


@pytest.mark.parametrize(
    "changed", ["will pay Fernleaf 500", "will not pay Fernleaf 400", "will pay Oakhill 400"]
)
def test_another_figure_name_or_negation_is_no_repeat(changed, archive_of):
    frame = "The committee {} pounds for seeds, labels and netting before the end of next spring."
    archive = archive_of({"a": [frame.format("will pay Fernleaf 400")], "b": [frame.format(changed)]})
    assert len(archive.search("netting").hits) == 2


@pytest.mark.parametrize(
    "query",
    [
        '"padlock',
        'padlock"" "',
        "NOT padlock",
        "padlock AND OR NOT",
        "keys:padlock*",
        "-padlock ^ + {} : ()",
        "padlock'); DROP TABLE blocks; --",
        "padlock\0 % _ \\",
    ],
)
def test_a_query_is_only_text(query, allotments):
    assert "padlock" in allotments.search(query).hits[0].matched


@settings(max_examples=60)
@given(st.text() | st.text("\"'*^:(){}-+, aNEARORDT_½⑴ﷺ\u0301"))
def test_any_query_gets_hits_or_a_reason(allotments, query):
    result = allotments.search(query)
    assert result.hits or result.notice


@pytest.mark.parametrize(
    ("query", "notice"),
    [
        ("", "has no words"),
        (' "*" ', "has no words"),
        ("what was it that we did?", "only very common words"),
        ("zebra giraffe", "No document has “zebra” or “giraffe”."),
    ],
)
def test_no_hits_come_with_a_reason(query, notice, allotments):
    result = allotments.search(query)
    assert result.hits == []
    assert notice in result.notice
    assert notice in str(result)


def test_rough_scores_equal_a_count_over_the_windows(archive_of):
    draw, animals = random.Random(0), ["heron", "otter", "vole", "mink", "stoat"]
    texts = {n: [f"{draw.choice(animals + ['plain'] * 40)} line{k}" for k in range(150)] for n in range(2)}
    with connected(archive_of(texts).path) as connection:
        store = Store(connection)
        postings = Postings(store, "heron otter vole", "en", store.sizes()["en"])
        places, scores = postings.likeliest()
    weights = {
        postings.written[key]: weight for key, weight in zip(postings.keys, postings.weights, strict=True)
    }
    assert len(places) == sum(text.split()[0] in weights for own in texts.values() for text in own)
    for (number, at), score in zip(map(split_place, places), scores, strict=True):
        expected = 0
        for width, weight in _WINDOWS.items():
            for offset in 0, width // 2:
                start = (at + offset) // width * width - offset
                near = {text.split()[0] for text in texts[number - 1][max(start, 0) : start + width]}
                expected += weight * sum(weights.get(word, 0) for word in near)
        assert score == pytest.approx(expected)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_command_answers_each_line_of_a_file(newline, allotments, tmp_path, run_paralign):
    (tmp_path / "in.txt").write_text("badgers\n\nthe\n=manure\n", newline=newline)
    asked = "search", allotments.path, "--input", tmp_path / "in.txt", "--top", 1
    assert run_paralign(*asked, "-o", tmp_path / "out.jsonl").returncode == 0
    answers = [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    assert [(each["query"], len(each["hits"])) for each in answers] == [
        ("badgers", 1),
        ("", 0),
        ("the", 0),
        ("=manure", 1),
    ]
    assert {"id", "start", "end", "score", "text", "seconds", "speaker"} <= answers[0]["hits"][0].keys()
    assert next(paralign.load_batch(tmp_path / "out.jsonl")) == allotments.search("badgers", top=1)
    assert "'=manure" in run_paralign(*asked, "--format", "csv").stdout


def test_the_relevance_model_reads_for_meaning(archive_of):
    try:
        relevance_model().score([("A.", "B.")])
    except ParalignError as error:
        pytest.skip(str(error))
    texts = {"price": ["A ticket is nine euros for adults."], "other": ["The ticket was printed on card."]}
    result = archive_of(texts).search("How much does a ticket cost?", verify=True)
    assert [hit.id for hit in result.hits] == ["price", "other"]
    assert "search.english" in result.signature.weights


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("iterater", "iterator"),
        ("helpres", "helpers"),
        ("Kovalski", "Kowalski"),
        ("acomodation", "accommodation"),
        ("hall", None),  # Too short to tell from "hill".
        ("helicopters", None),
    ],
)
def test_a_word_that_nobody_said_gets_the_nearest_spelling(query, meant, archive_of):
    archive = archive_of({"a": ["Kowalski wrote the iterator helpers.", "The accommodation is on a hill."]})
    answer = archive.search(query)
    assert answer.hits == []
    assert answer.notice == f"No document has “{query}”." + (f" Did you mean “{meant}”?" if meant else "")
