"""Groups, in texts of the same order and of any."""

import json
import random
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from benchmarks.made_up_bitext import bitext, respelt, without
from paralign import Group, Pair, ParalignError, evaluate, find_pairs, load
from paralign._pairs.ordered.anchors import anchors_of, band_round
from paralign._pairs.ordered.cues import Cues
from paralign._pairs.ordered.evidence import Texts
from paralign._pairs.ordered.lattice import search
from paralign._pairs.ordered.passes import first_pass
from paralign._pairs.ordered.sides import Side
from paralign._results.groups import connected_groups, joined
from paralign._scoring.files import load_weights
from paralign._search.band import Band

FERRY = [Path(__file__).parents[2] / f"examples/translation/ferry.{lang}.txt" for lang in ("en", "de")]


def aligned(gold, **options):
    return find_pairs(gold["a"], gold["b"], order="same", lang=tuple(gold["langs"]), **options)


def members(result):
    return [(group.a, group.b) for group in result.groups]


def test_a_translation_with_splits_joins_and_an_addition():
    result = find_pairs(*FERRY, order="same")
    assert result.signature.chosen["langs"] == ["en", "de"]
    assert [each for each in members(result) if len(each[0] + each[1]) > 2] == [
        ((2,), (2, 3)),
        ((10, 11), (11,)),
        ((16,), (17, 18)),
    ]
    assert {j for _, b in members(result) for j in b} == set(range(19)) - {15}
    assert result.groups[10].a_text == "The new stage is made of concrete. It cost 3 million kronor."
    scores = {(pair.a, pair.b): pair.score for pair in result.pairs}
    assert scores.keys() == {(i, j) for a, b in members(result) for i in a for j in b}
    assert all(x.score - 1e-3 <= scores[i, j] <= 1 for x in result.groups for i in x.a for j in x.b)


def test_swapping_the_sides_swaps_the_groups():
    forth, back = find_pairs(*FERRY, order="same"), find_pairs(*FERRY[::-1], order="same")
    assert members(forth) == [(b, a) for a, b in members(back)]
    assert [x.score for x in forth.groups] == pytest.approx([x.score for x in back.groups], abs=0.01)


def test_a_word_list_is_learned_where_no_word_is_shared():
    gold = bitext(300, names=0)
    texts = Texts(Side(gold["a"], "eo"), Side(gold["b"], "la"))
    i, j, m, n = first_pass(texts, load_weights("groups.words"))[1].reading.groups
    first = [
        {"a": list(range(*x)), "b": list(range(*y))}
        for x, y in zip(np.c_[i, i + m], np.c_[j, j + n], strict=True)
    ]
    assert evaluate(gold, {"groups": first})["strict_f1"] < 0.95 < evaluate(gold, aligned(gold))["strict_f1"]


def test_a_free_translation_that_shares_no_word_is_not_given_up():
    gold, rng = bitext(200, names=0), random.Random(0)
    gold["b"] = [f"{text[:-1]}{', so fa ti' * rng.randrange(7)}." for text in gold["b"]]
    assert evaluate(gold, aligned(gold))["strict_f1"] > 0.95


@pytest.mark.parametrize("distance", [0, 0.2, 0.5])
@pytest.mark.parametrize("name", ["words", "embeddings", "labse"])
@pytest.mark.parametrize("lang", ["da", "no"])
def test_shared_wording_speaks_for_a_group_under_all_weights(distance, name, lang):
    def letters(texts):
        return [[text.count(letter) for letter in "bdgklmnraeiu"] for text in texts]

    letters.__name__, a = name, bitext(40)["a"]
    b = [respelt(text, distance) for text in a]
    result = find_pairs(a, b, order="same", lang=("da", lang), embeddings=name != "words" and letters)
    assert set(result.signature.weights) == {f"groups.{name}"}
    assert members(result) == [((i,), (i,)) for i in range(len(a))]


@pytest.mark.parametrize("names", [0, 0.1])
def test_long_passages_that_one_side_lacks_stay_alone(names):
    gold = without(without(bitext(500, names=names), 1, 330, 440), 0, 0, 90)
    assert evaluate(gold, aligned(gold))["strict_f1"] > 0.95


def test_an_excerpt_is_found_in_its_book():
    gold = without(without(bitext(600), 1, 440, 600), 1, 0, 400)
    result = aligned(gold)
    assert "same_order" not in result.signature.chosen
    assert sum([list(a), list(b)] in gold["beads"] for a, b in members(result)) >= 36


@pytest.mark.parametrize("seed", range(3))
def test_the_band_finds_what_the_full_search_does(seed):
    gold = without(bitext(90, seed), seed % 2, 30, 50)
    texts, weights = Texts(Side(gold["a"], "eo"), Side(gold["b"], "la")), load_weights("groups.words")
    first, found = first_pass(texts, weights)
    evidence, rows, columns = texts.evidence_after(first, found.reading), len(gold["a"]), len(gold["b"])
    full = search(evidence, Band.full(rows, columns), weights)
    # The diagonal misses the path by ten sentences, so this band has to widen.
    diagonal = Band.through(np.array([[0, 0], [rows, columns]]), (texts.a.places, texts.b.places), 3, 0)
    assert not diagonal.holds(*full.reading.groups[:2]).all()
    for band in band_round(anchors_of(evidence, found.reading), evidence), diagonal:
        assert len(band) < len(full.band) / 3
        banded = search(evidence, band, weights)
        np.testing.assert_array_equal(banded.reading.groups, full.reading.groups)
        np.testing.assert_allclose(banded.reading.scores, full.reading.scores, atol=0.01)


def test_a_text_that_repeats_itself_keeps_to_its_own_copy():
    gold = bitext(40)
    result = aligned({**gold, "a": gold["a"] * 8, "b": gold["b"] * 8})
    assert len(result.groups) > 300
    assert all(a[0] // len(gold["a"]) == b[0] // len(gold["b"]) for a, b in members(result))


def test_a_cue_gains_once_in_each_run_of_sentences_that_holds_its_key():
    rng = np.random.default_rng(0)
    own, other = (Side(["x" * size for size in rng.integers(1, 30, 12)], "en") for _ in "ab")
    wanted, offered = (rng.random((12, 6)) < 0.3) * rng.random((12, 6)), rng.random((12, 6)) < 0.3
    wanted *= offered.any(axis=0)
    cues = Cues(csr_array(wanted), csr_array(offered * 1.0), own, other)
    expected = np.zeros((12, 12, 5))
    for i, key, odds, rate in zip(*cues._entries, strict=True):
        for j, n in np.ndindex(12, 5):
            if j + n < 12 and offered[j : j + n + 1, key // 12].any():
                chance = 1 - 1 / (1 + rate * other.lengths[j : j + n + 1].sum())
                expected[i, j, n] += np.log1p(odds / chance)
    np.testing.assert_allclose(cues.gains(range(12), range(12)), expected, rtol=1e-5)
    np.testing.assert_allclose(cues.gains(range(2, 7), range(3, 12)), expected[2:7, 3:], rtol=1e-5)


@pytest.mark.parametrize("size", [20, 150])
@pytest.mark.parametrize("shuffled", [False, True])
def test_texts_that_are_not_parallel_give_a_warning_and_no_groups(size, shuffled, caplog):
    gold = bitext(size)
    other = random.Random(0).sample(gold["b"], len(gold["b"])) if shuffled else bitext(size, seed=1)["b"]
    result = aligned({**gold, "b": other})
    assert (result.groups, result.pairs) == ([], [])
    assert "don't seem to run in parallel" in caplog.text


@pytest.mark.parametrize("seed", range(4))
def test_a_dozen_unrelated_sentences_give_no_sure_group(seed):
    gold = bitext(12, seed)
    assert max(group.score for group in aligned(gold).groups) > 0.95
    assert all(group.score < 0.8 for group in aligned({**gold, "b": bitext(12, seed + 9)["b"]}).groups)


def test_a_long_stretch_in_texts_that_otherwise_differ_is_kept(caplog):
    gold = without(without(bitext(400), 1, 230, 400), 0, 0, 170)
    result = aligned(gold)
    assert "only their long parallel stretches" in caplog.text
    assert sum([list(a), list(b)] in gold["beads"] for a, b in members(result)) >= 55


def test_two_languages_in_any_order_get_advice(caplog):
    find_pairs(*FERRY)
    assert "--order same" in caplog.text
    assert "--embeddings" in caplog.text


def test_names_are_known_in_another_script():
    names = {"Ivan": "Иван", "Boris": "Борис", "Marina": "Марина", "Anton": "Антон", "Tamara": "Тамара"}
    names |= {"Roman": "Роман", "Galina": "Галина", "Vadim": "Вадим"}
    a = [f"{name} was at home." for name in names]
    b = [f"{name} сидит дома." for name in names.values() if name != "Антон"]
    result = find_pairs(a, b, order="same", lang="en,ru", min_score=0)
    assert [x for x in members(result) if 3 not in x[0]][-3:] == [((5,), (4,)), ((6,), (5,)), ((7,), (6,))]
    assert members(result)[:2] == [((0,), (0,)), ((1,), (1,))]


def test_embeddings_tell_what_nothing_else_does():
    def meaning(texts):
        return [np.random.default_rng(crc32(bytes([ord(text[0]) % 32]))).normal(size=64) for text in texts]

    a = [f"{letter}aaaaaaaaaa." for letter in "ABCDEFGHIJKLMNOPQRST"]
    b = [f"{letter}ббббббббббб." for letter in map(chr, range(0x421, 0x435)) if letter not in "ФЪ"]
    result = find_pairs(a, b, order="same", lang="en,ru", embeddings=meaning)
    assert members(result) == [((i,), (j,)) for j, i in enumerate(i for i in range(20) if i not in (3, 9))]
    assert set(result.signature.weights) == {"groups.embeddings"}


def test_blank_sentences_keep_their_numbers_and_join_no_group():
    a, b = (
        ["", "The bus leaves at 7.", " ", "It reaches Oban at 11."],
        ["The bus goes at 7.", "It is in Oban at 11."],
    )
    assert members(find_pairs(a, b, order="same")) == [((1,), (0,)), ((3,), (1,))]


@given(*[st.lists(st.text(max_size=12).map("x{}".format), min_size=1, max_size=7)] * 2)
@settings(max_examples=25)
def test_any_texts_give_groups_in_order_that_load_back(tmp_path_factory, a, b):
    result = find_pairs(a, b, order="same", lang="en,zh", min_score=0)
    for side in 0, 1:
        numbers = [number for each in members(result) for number in each[side]]
        assert numbers == sorted(set(numbers))
    result.save(path := tmp_path_factory.mktemp("saved") / "pairs.json")
    assert load(path) == result


def test_copies_are_dropped_as_whole_groups():
    a = ["The bus leaves at 7.", "It reaches Oban at 11.", "Bring a warm coat for the trip."]
    b = ["The bus leaves at 7, it reaches Oban at 11.", "For the trip, a warm coat is wise."]
    result = find_pairs(a, b, order="same", drop_copies=True)
    assert (members(result), [(x.a, x.b) for x in result.pairs]) == ([((2,), (1,))], [(2, 1)])


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"order": "auto"}, "give same"),
        ({"order": "same", "parallel": True}, "one of them"),
        ({"lang": "en,de,fr"}, "each side"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, advice):
    with pytest.raises(ParalignError, match=advice):
        find_pairs(["One."], ["Two."], **options)


def test_each_side_of_a_batch_has_its_language(run_paralign, tmp_path):
    parts = [{"sentences": ["Oslo, 1998."]}, {"sentences": ["Oslo 1998."]}]
    lines = [
        {"parts": parts},
        {"parts": parts, "langs": ["it", "es"]},
        {"parts": [parts[0], parts[1] | {"lang": "nl"}]},
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    done = run_paralign("pairs", "--batch", tmp_path / "in.jsonl", "--order", "same", "--lang", "de,fr")
    langs = [json.loads(line)["signature"]["chosen"]["langs"] for line in done.stdout.splitlines()]
    assert langs == [["de", "fr"], ["it", "es"], ["de", "nl"]]


def test_pairs_in_any_order_are_joined_into_groups():
    a = ["Snow closed the pass at Ardle.", "The bakery in Oban sells rye bread and opens at six."]
    b = [
        "The bakery in Oban sells rye bread.",
        "The Oban bakery opens at six.",
        "At Ardle, snow closed the pass.",
    ]
    assert members(find_pairs(a, b)) == [((0,), (2,)), ((1,), (0, 1))]


def test_a_chain_of_pairs_is_cut_at_its_weakest_link():
    chain = [Pair((n + 1) // 2, n // 2, 0.4 if n == 5 else 1.0, "a", "b") for n in range(11)]
    assert connected_groups(chain) == [
        Group((0, 1, 2), (0, 1, 2), 0.6, "a a a", "b b b"),
        Group((3, 4, 5), (3, 4, 5), 0.6, "a a a", "b b b"),
    ]


def test_sentences_are_joined_as_their_script_does():
    assert joined(["他走了。", "“好吧。”", "她说。", "OK.", "Fine."]) == "他走了。“好吧。”她说。 OK. Fine."
