"""The fit of the wording round a topic's start, on made-up texts."""

import numpy as np
from made_up import Subject

from benchmarks.gold import write_rows
from paralign import read
from paralign._align.unguided.wording import WEIGHTS, wording_odds
from paralign._scoring.files import load_weights
from tests.training.test_guided import part


def text(seed):
    """Every eighth sentence opens with the same word."""
    sentences = Subject(seed).body("abcdefgh", size=8).sentence_texts
    return read([one if n % 8 else f"Meanwhile {one}" for n, one in enumerate(sentences)], lang="en")


def test_the_fit_learns_a_word_that_opens_topics_in_every_source(train, tmp_path, monkeypatch):
    (tmp_path / "segment").mkdir()
    for seed, name in enumerate("abc"):
        rows = [{"lang": "en", "parts": [part(text(seed), 8, given=False)]}]
        write_rows(tmp_path / "segment" / f"{name}.jsonl", rows)
    train("prose", tmp_path, "--sets", *"abc", "-o", tmp_path)

    monkeypatch.setenv("PARALIGN_WEIGHTS", str(tmp_path))
    odds = wording_odds(load_weights(WEIGHTS), text(9))
    assert sorted(np.argsort(-odds)[:8]) == list(range(0, 64, 8))
