import csv
import datetime
import io
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paralign._errors import ParalignError
from paralign._readers.corpora import Article, read_corpus
from paralign._readers.corpora.tables import table_records

CLEAN = 'id,group,date,text\n1,flood,2024-03-01,"It rained, and rained."\n2,,2024-03-25,Café prices fell.\n'
ARTICLES = (
    Article(("It rained, and rained.",), "1", "flood", datetime.date(2024, 3, 1)),
    Article(("Café prices fell.",), "2", None, datetime.date(2024, 3, 25)),
)
SEMICOLONS = (
    "id;group;date;text\n1;flood;01.03.2024;It rained, and rained.\n2;;25.03.2024;Café prices fell.\n"
)


@pytest.fixture
def read_table(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "a.csv").write_bytes(text.encode(encoding))
        return read_corpus(tmp_path / "a.csv", lang="en")

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        "sep=;\n" + SEMICOLONS,
        "Text\nExported on Monday, by hand\n\n" + CLEAN,
        CLEAN.replace("\n", "\n\n,,,\n"),
        CLEAN.replace("\n", ",,\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("1,flood", "1.0,Flood").replace("2,,", "2,N/A,"),
        CLEAN.replace("id,group,date,text", ' ID , Group,"Date", TEXT ').replace("flood", " flood "),
        CLEAN.replace("\n2,", "\nid,group,date,text\n2,"),
    ],
)
def test_variants_give_the_same_articles(read_table, text):
    assert read_table(text).articles == ARTICLES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read_table, encoding):
    assert read_table(CLEAN, encoding).articles == ARTICLES


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("1/3/2024", "25/3/2024"),
        ("03/01/24", "03/25/24 10:30"),
        ("2024/3/1", "2024-03-25T23:30:00-05:00"),
        ("1 March 2024", "Mar 25, 2024"),
        ("01-Mar-24", "Mon, 25 Mar 2024 08:00:00 GMT"),
        ("20240301", "2024年3月25日"),
    ],
)
def test_spellings_of_dates(read_table, first, second):
    text = CLEAN.replace("2024-03-01", f'"{first}"').replace("2024-03-25", f'"{second}"')
    assert read_table(text).articles == ARTICLES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("text,date\na,01/02/2024\nb,03/04/2024\n", "line 2.*could be 2024-01-02 or 2024-02-01"),
        ("text,date\na,25/02/2024\nb,02/25/2024\n", "line 3.*month first"),
        ("text,date\na,March 2024\n", "line 2.*not a whole date"),
        ("text,date\na,2024-02-30\n", "line 2.*not a whole date"),
        ('id,text\n1,"two\nlines"\n2,bare, comma\n', "line 4.*3 cells"),
        ('id,text\n1,"never closed\n2,swallowed\n', "line 2.*quotation mark"),
        ("text,group\na,1\nSource: the archive\n", "line 3.*one cell"),
        ("text,Text\na,b\n", "line 1.*two columns"),
        ("id,words\n1,a\n", "no column is named 'text'.*id,words"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line(read_table, text, message):
    with pytest.raises(ParalignError, match=message):
        read_table(text)


def test_unquoted_tabs_and_lone_columns_keep_their_marks():
    def texts(table):
        return [record.content for record in table_records(table, "a.tsv")]

    assert texts('id\ttext\n1\t"Go," he said.\n') == ['"Go," he said.']
    assert texts('id\ttext\n1\t"It opens here\n2\tand ends here"\n') == ['"It opens here', 'and ends here"']
    assert texts('text\nRed, white; blue\n"Quoted, whole"\n') == ["Red, white; blue", "Quoted, whole"]


def test_a_row_without_text_keeps_its_place_and_is_reported(read_table, caplog):
    assert [x.sentences for x in read_table("id,text\n1,\n2,Hello.\n").articles] == [(), ("Hello.",)]
    assert "no text in 1 of 2 rows, first on line 2" in caplog.text


@given(
    st.lists(st.text('ab ,;"\n', min_size=1).map(str.strip).filter(bool), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
)
def test_whatever_the_csv_module_writes_is_read_back(texts, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [record.content for record in table_records(table.getvalue(), "a.csv")] == texts


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("a.csv", CLEAN.replace("2024-03-25", "25 Mar 2024")),
        ("a.tsv", SEMICOLONS.replace(";", "\t")),
        ("a.jsonl", '{"group": 1, "date": "1 May 2024", "text": "Rain."}\n{"sentences": ["a", "b"]}\n'),
    ],
)
def test_fuzzed_files_give_a_corpus_or_a_clear_error(tmp_path, name, sample):
    rng, read = random.Random(0), 0
    pieces = [bytes([byte]) for byte in b'\0\xff\t\r\n ",;|/.-:{}[]\\09'] + [b"", b"\\ud800", b"9" * 30]
    for _ in range(400):
        data = bytearray(sample.encode())
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(len(data))
            data[place : place + rng.randrange(3)] = rng.choice(pieces)
        (tmp_path / name).write_bytes(data)
        with suppress(ParalignError):
            read += len(read_corpus(tmp_path / name, lang="en")) > 0
    assert 10 < read < 390  # Both outcomes were exercised.
