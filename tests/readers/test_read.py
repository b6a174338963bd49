import io
import subprocess
import sys
from pathlib import Path

import pytest

from paralign._errors import ParalignError
from paralign._readers.api import read


def test_given_sentences_are_never_split_again():
    given = ["One. Two.", "", "  padded\nand broken ", "😀"]
    assert read(given, lang="en").sentence_texts == given


def test_given_sentences_load_nothing_heavy():
    code = "import sys; from paralign import read; read(['Hello.'], lang='en'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "sentencex", "py3langid", "regex", "markdown_it"} & set(loaded.split())


def test_a_str_is_text_even_if_it_names_a_file(caplog):
    assert read("notes.md").text == "notes.md"
    assert "Path('notes.md')" in caplog.text


def test_a_document_takes_new_options():
    document = read(read(["a", "b"], lang="en"), name="notes", lang="de-AT", segments=[(0, 1), (1, 2)])
    assert (document.name, document.lang, document.segments) == ("notes", "de", ((0, 1), (1, 2)))


def test_captions_are_recognised_on_standard_input(monkeypatch):
    captions = b"1\n00:00:01,000 --> 00:00:02,000\nHello there.\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(captions)))
    document = read(Path("-"))
    assert (document.name, document.text) == ("standard input", "Hello there.")
    assert document.sentences[0].seconds == (1, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"segments": [(0, 1), (2, 3)]}, "segment 1 starts at 2, not at 1"),
        ({"segments": [(0, 2), (1, 3)]}, "segment 1 starts at 1, not at 2"),
        ({"segments": [(0, 0), (0, 3)]}, "holds no sentence"),
        ({"segments": [(0, 2)]}, "they end at 2"),
        ({"segments": [(0, 4)]}, "they end at 4"),
        ({"segments": []}, "they end at 0"),
        ({"segments": [(0, 3.0)]}, "pairs of integers"),
        ({"n_segments": 4}, "Cannot make 4 segments from the 3 sentences in notes"),
        ({"n_segments": 0}, "from 1 up"),
        ({"n_segments": 2, "segments": [(0, 3)]}, "drop one of the two"),
        ({"lang": "klingon"}, "Unknown language 'klingon'"),
    ],
)
def test_options_that_do_not_fit(options, message):
    with pytest.raises(ParalignError, match=message):
        read(["a", "b", "c"], name="notes", **options)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([], "no sentences"),
        (" \n", "is empty"),
        ("... ---", "no words"),
        (["a", 1], "a str for each sentence"),
        (b"bytes", "a str for each sentence"),
        ({"text": "a"}, "a str for each sentence"),
        (None, "a str for each sentence"),
        ("half \ud83d", "surrogate"),
        (Path("no-such-file.txt"), "Cannot find no-such-file.txt"),
        (Path(__file__).parent, "is a folder"),
    ],
)
def test_sources_that_cannot_be_read(source, message):
    with pytest.raises(ParalignError, match=message):
        read(source)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "a.txt is empty"),
        ("a.txt", b"\xef\xbb\xbf\r\n", "a.txt is empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "binary"),
        ("a.txt", bytes(range(256)) * 4, "binary"),
        ("a.txt", bytes(100), "binary"),
        ("a.txt", b"{\\rtf1 Hello}", "older Office format"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "has a password"),
        ("a.docx", b"Only text.", "not a DOCX file"),
        ("a.pptx", b"PK\x03\x04 cut short", "damaged"),
        ("a.pdf", b"%PDF-1.7 cut short", "damaged PDF"),
        ("a.ODT", b"PK\x03\x04", "Save it as DOCX"),
        ("a.csv", b"a,b\n1,2\n", "is a table"),
        ("a.mp3", b"ID3", "Transcribe it first"),
    ],
)
def test_files_that_cannot_be_read(read_file, name, content, message):
    with pytest.raises(ParalignError, match=message):
        read_file(name, content)
