"""Translation memories, line-parallel files and tables of groups."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from translate.storage.tmx import tmxfile

from paralign import Group, Pairs, ParalignError, Signature, load
from paralign._render.export import render
from paralign._results.saved import json_line

SAVED = Path(__file__).parents[1] / "results/v1/pairs.json"


def translation(*texts, langs=("de", "fr"), **fields):
    groups = [Group((2 * n, 2 * n + 1), (n,), 0.75, a, b) for n, (a, b) in enumerate(texts)]
    signature = Signature(method="lattice", settings={"order": "same"}, chosen={"langs": list(langs)})
    return Pairs(signature=signature, names=("a", "b"), pairs=[], groups=groups, **fields)


def units(text):
    return [(unit.source, unit.target) for unit in tmxfile.parsestring(text.encode()).units]


def test_another_library_reads_the_memory():
    texts = [("Fisch & <b>Chips</b> ]]>", "Poisson\u00a0: 🐟"), ("Eins\x00\x1b\ufffe.", "Un,\r\n\x0cdeux.")]
    text = render(translation(*texts), "tmx")
    assert units(text) == [texts[0], ("Eins\ufffd\ufffd\ufffd.", "Un, deux.")]
    root = tmxfile.parsestring(text.encode()).document.getroot()
    assert root.get("version") == "1.4"
    required = {"creationtool", "creationtoolversion", "segtype", "o-tmf", "adminlang", "srclang", "datatype"}
    assert set(root.find("header").attrib) == required
    assert root.xpath("header/@srclang | body/tu[1]/tuv/@xml:lang") == ["de", "de", "fr"]


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gives_a_valid_memory(text):
    ((source, _),) = units(render(translation((f"a{text}", text), langs=(text, text), id=text), "tmx"))
    assert [*filter(str.isalnum, source)] == ["a", *filter(str.isalnum, text)]


def test_two_files_match_line_by_line_whatever_ends_a_line(tmp_path):
    translation(("Eins\n\u2028\x85\x0b\x1czwei.", "Un."), ("Drei.", "Trois\r.")).save(
        tmp_path / "x", format="moses"
    )
    assert (tmp_path / "x.de").read_bytes() == b"Eins zwei.\nDrei.\n"
    assert (tmp_path / "x.fr").read_bytes() == b"Un.\nTrois .\n"


def test_the_two_files_spare_the_inputs(run_paralign, tmp_path):
    for lang, name in ("en", "source.txt"), ("de", "ferry.de"):
        shutil.copy(Path(__file__).parents[2] / f"examples/translation/ferry.{lang}.txt", tmp_path / name)
    arguments = "pairs", "source.txt", "ferry.de", "--order", "same", "--format", "moses"
    assert "also an input" in run_paralign(*arguments, "-o", "ferry", cwd=tmp_path).stderr
    assert "two files" in run_paralign(*arguments, cwd=tmp_path).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ferry.de", "source.txt"]


def test_a_batch_becomes_one_memory_or_one_pair_of_files(run_paralign, tmp_path):
    results = translation(("Ja.", "Oui."), id=1), translation(("Nein.", "Non."), id=2)
    (tmp_path / "out.jsonl").write_text("".join(map(json_line, results)))
    memory = run_paralign("export", "out.jsonl", "--format", "tmx", cwd=tmp_path).stdout
    assert units(memory) == [("Ja.", "Oui."), ("Nein.", "Non.")]
    run_paralign("export", "out.jsonl", "--format", "moses", "-o", "all", cwd=tmp_path, check=True)
    assert (tmp_path / "all.fr").read_text() == "Oui.\nNon.\n"


def test_a_table_of_groups_is_safe_in_a_spreadsheet():
    rows = list(csv.reader(render(translation(("=1+1", "-\tx\ny")), "tsv").splitlines(), delimiter="\t"))
    assert [row[:2] + row[3:] for row in rows] == [
        ["a", "b", "a_text", "b_text"],
        ["0 1", "0", "'=1+1", "'- x y"],
    ]


def test_pairs_that_were_saved_without_groups_are_exported_too(tmp_path):
    saved = load(SAVED)
    assert units(render(saved, "tmx")) == [(pair.a_text, pair.b_text) for pair in saved.pairs]
    saved.save(tmp_path / "old", format="moses")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old.a", "old.b"]


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [([], [0], "both sides"), ([0], [5], "that are there"), ([1, 1], [0], "one group at most")],
)
def test_a_saved_group_that_cannot_be_is_refused(a, b, cause, tmp_path):
    saved = json.loads(json_line(replace(translation(), sentences=(["x", "y"], ["z"]))))
    (path := tmp_path / "bad.json").write_text(json.dumps(saved | {"groups": [{"a": a, "b": b, "score": 1}]}))
    with pytest.raises(ParalignError, match=cause):
        load(path)
