import json

import paralign
from benchmarks.gold import write_rows
from benchmarks.made_up_bitext import bitext


def test_weights_fitted_to_a_new_set_find_its_groups(train, tmp_path, monkeypatch):
    (tmp_path / "bitext").mkdir()
    write_rows(tmp_path / "bitext" / "made_up.jsonl", [bitext(40, seed) for seed in range(2)])
    train("groups", tmp_path, "--sets", "made_up", "--variant", "words", "-o", tmp_path)
    assert json.loads((tmp_path / "groups.words.json").read_bytes())["fitted_to"] == ["made_up"]

    monkeypatch.setenv("PARALIGN_WEIGHTS", str(tmp_path))
    unseen = bitext(60, seed=2)
    fitted = paralign.find_pairs(unseen["a"], unseen["b"], order="same", lang="eo,la")
    assert paralign.evaluate(unseen, fitted)["strict_f1"] > 0.85
