"""The fits of citing, of search and of words' rarity, on made-up meetings."""

import numpy as np
import pytest

from benchmarks.archive import accuracy, citing
from benchmarks.gold import write_rows
from paralign import ParalignError, cite
from paralign._claims.rarity import general_rarity
from paralign._encoders import entailment_model, relevance_model
from paralign._scoring.files import load_weights

WORDS = np.array(
    [a + b + c for a in "bdfgklmnp" for b in ("ar", "en", "ol", "us") for c in ("ta", "vo", "xi")]
)


def meeting(seed):
    """Each claim has most words of one sentence."""
    rng = np.random.default_rng(seed)
    said = [["plain", *rng.choice(WORDS, 6, replace=False)] for _ in range(45)]
    links = sorted(rng.choice(len(said), 4, replace=False).tolist())
    return {
        "lang": "en",
        "claims": [" ".join(said[n][2:]) for n in links],
        "source": [" ".join(words) for words in said],
        "speakers": list("AB" * 23)[:45],
        "evidence": [[n] for n in links],
    }


def test_the_fits_write_weights_that_cite(train, tmp_path, monkeypatch):
    (tmp_path / "claims").mkdir()
    write_rows(tmp_path / "claims" / "own.jsonl", map(meeting, range(6)))
    train("rarity", tmp_path, "--sets", "own", "-o", tmp_path)
    printed = train("claims", tmp_path, "--variant", "words", "--sets", "own", "-o", tmp_path, "--folds", "2")
    assert "top_hit" in printed

    new = meeting(99)
    shipped = cite(new["claims"], new["source"], lang="en").signature.weights
    monkeypatch.setenv("PARALIGN_WEIGHTS", str(tmp_path / "fold-0"))
    result = cite(new["claims"], new["source"], lang="en")
    assert result.signature.weights["claims.words"] != shipped["claims.words"]
    assert [[claim.evidence[0].sentence] for claim in result.claims] == new["evidence"]

    monkeypatch.setenv("PARALIGN_WEIGHTS", str(tmp_path))
    assert np.diff(general_rarity(["plain", "unheard"], "en")) > 0.9


def test_the_fit_of_the_second_opinion(train, tmp_path, monkeypatch):
    try:
        for model in relevance_model(), entailment_model():
            model.score([("A.", "B.")])
    except ParalignError as error:
        pytest.skip(str(error))
    (tmp_path / "claims").mkdir()
    write_rows(tmp_path / "claims" / "own.jsonl", map(meeting, range(2)))
    train("verify", tmp_path, "--sets", "own", "-o", tmp_path)
    monkeypatch.setenv("PARALIGN_WEIGHTS", str(tmp_path))
    new = meeting(99)
    result = cite(new["claims"][:1], new["source"], lang="en", verify=True)
    assert load_weights("verify.english").fitted_to == ("own",)
    assert result.signature.weights["verify.english"] == load_weights("verify.english").digest


def test_the_fits_of_search(train, tmp_path, monkeypatch):
    try:
        relevance_model().score([("A.", "B.")])
    except ParalignError as error:
        pytest.skip(str(error))
    (tmp_path / "claims").mkdir()
    write_rows(tmp_path / "claims" / "own.jsonl", map(meeting, range(4)))
    train("search", tmp_path, "--sets", "own", "-o", tmp_path)
    monkeypatch.setenv("PARALIGN_WEIGHTS", str(tmp_path))
    assert load_weights("search.words").fitted_to == load_weights("search.english").fitted_to == ("own",)
    new = [meeting(98), meeting(99)]
    assert accuracy(new, new)["reciprocal_rank"] > 0.8


def test_the_fit_of_luck_in_an_archive(train, tmp_path, monkeypatch):
    (tmp_path / "claims").mkdir()
    write_rows(tmp_path / "claims" / "own.jsonl", map(meeting, range(8)))
    train("origin", tmp_path, "--sets", "own", "-o", tmp_path)
    monkeypatch.setenv("PARALIGN_WEIGHTS", str(tmp_path))
    assert load_weights("origin.words").fitted_to == ("own",)
    new = [meeting(n) for n in range(90, 96)]
    figures = citing(new, new[:2], [meeting(99)])
    assert figures["true, passed"] > 0.8
    assert figures["foreign, passed"] < 0.2
