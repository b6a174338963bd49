"""What ``evaluate`` reads, how it matches documents, and what it refuses."""

import json
from itertools import pairwise

import pytest

from paralign import ParalignError, evaluate, load
from paralign._results.base import Signature
from paralign._results.pairs import Pair, Pairs


def text(*ends, **fields):
    return {"parts": [{"segments": [{"start": a, "end": b} for a, b in pairwise([0, *ends])]}], **fields}


def test_documents_are_matched_by_id_and_spare_results_are_left_out():
    gold = [text(2, 6, id=1), text(5, 9, id=2)]
    scores = evaluate(gold, [text(5, 9, id="2"), text(4, id="3"), text(2, 6, id="1")])
    assert (scores.documents, scores["pk"]) == (2, 0)


def test_a_failed_document_counts_as_having_found_nothing(caplog):
    gold = [text(3, 6, id="a"), text(3, 6, id="b")]
    scores = evaluate(gold, [gold[0], {"id": "b", "error": "Too long."}])
    assert (scores.failed, scores["boundary_f1"]) == (1, 0.5)
    assert "the result, item 2" in caplog.text


def test_a_guide_that_the_program_segmented_is_scored_too():
    guide, body = text(3, 6)["parts"][0] | {"given": True}, text(4, 8)["parts"][0]
    gold = {"parts": [guide, body]}
    assert evaluate(gold, {"parts": [guide, *text(8)["parts"]]})["boundary_f1"] == 0
    assert evaluate(gold, {"parts": [*text(6)["parts"], body]})["boundary_f1"] == 0.5


def test_a_result_object_or_its_file_serves_as_gold(tmp_path):
    result = Pairs(signature=Signature(method="test"), names=("a", "b"), pairs=[Pair(0, 1, 0.9, "x", "y")])
    result.save(tmp_path / "pairs.json")
    assert evaluate(tmp_path / "pairs.json", result)["f1"] == 1


@pytest.mark.parametrize(
    ("gold", "result", "message"),
    [
        ([], [], "no documents in the gold"),
        (text(3), text(4), "3 sentences, but the result has segments over 4"),
        (text(3), {"pairs": []}, "but the result has pairs"),
        (text(3, id="a"), text(3, id="b"), "No result has the id 'a'"),
        ([text(3), text(3)], text(3), "are 2 and 1"),
        ([text(3, id="a"), text(3)], [text(3, id="b"), text(3)], "different ids"),
        (text(3, 2), text(3), r"part 1 of the gold, the segment \[3, 2\)"),
        ({"parts": [{"sentences": ["One."], "segments": [{"start": 0, "end": 2}]}]}, text(2), "end at 2"),
        ({"parts": [{"text": "No segments."}]}, text(1), "segments"),
        ({"templates": []}, text(1), "Cannot score the gold"),
        ({"error": "Too long."}, text(1), "cannot be gold"),
        (text(3), text(3, format="paralign.segmentation", version=99), "newer release"),
        (text(3), text(3, note=json.loads("[" * 100 + "]" * 100)), "the result nests JSON deeper"),
        (text(1), text(1), "nothing to score"),
    ],
)
def test_bad_input_is_named(gold, result, message):
    with pytest.raises(ParalignError, match=message):
        evaluate(gold, result)


def test_the_command_saves_what_the_function_returns(tmp_path, run_paralign):
    files = {name: tmp_path / f"{name}.jsonl" for name in ("gold", "new", "old")}
    for shift, path in enumerate(files.values()):
        path.write_text("".join(json.dumps(text(3 + shift * n, 20, id=n)) + "\n" for n in range(4)))
    arguments = "evaluate", files["gold"], files["new"], "--against", files["old"]
    assert run_paralign(*arguments, "-o", tmp_path / "scores.json").returncode == 0
    scores = load(tmp_path / "scores.json")
    assert scores == evaluate(files["gold"], files["new"], against=files["old"])
    assert f"{scores['pk']:.3f}" in run_paralign(*arguments).stdout


def test_gold_may_be_a_json_array_with_numbers_as_data_frames_write_them(tmp_path):
    (tmp_path / "gold.json").write_text(json.dumps([text(2.0, 6.0), text(5, 9)], indent=1))
    scores = evaluate(tmp_path / "gold.json", [text(2, 6), text(5, 9)])
    assert (scores.documents, scores["pk"]) == (2, 0)


def test_a_broken_first_line_is_named(tmp_path):
    (tmp_path / "gold.jsonl").write_text(f"# By hand\n{json.dumps(text(3))}\n")
    with pytest.raises(ParalignError, match=r"gold\.jsonl, line 1"):
        evaluate(tmp_path / "gold.jsonl", text(3))
