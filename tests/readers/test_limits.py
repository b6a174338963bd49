import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paralign import _limits
from paralign._errors import ParalignError
from paralign._readers.api import read


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.truncate(_limits.MAX_FILE_BYTES + 1)
    with pytest.raises(ParalignError, match=r"huge\.txt is larger than the limit"):
        read(path)


def test_a_given_sentence_has_a_limit():
    longest = "a" * _limits.MAX_SENTENCE_CHARS
    assert len(read([longest], lang="en")) == 1
    with pytest.raises(ParalignError, match="Sentence 1 of notes has 100,001 characters"):
        read(["a", longest + "a"], name="notes")


def test_the_number_of_parts_has_a_limit():
    _limits.check_part_count(_limits.MAX_PARTS)
    with pytest.raises(ParalignError, match=f"the limit is {_limits.MAX_PARTS}"):
        _limits.check_part_count(_limits.MAX_PARTS + 1)


@given(st.lists(st.text('[]{}"\\a'), max_size=4), st.integers(-2, 2))
def test_json_depth_counts_brackets_outside_strings_only(strings, excess):
    value = strings
    for level in range(_limits.MAX_JSON_DEPTH + excess - 1):
        value = [*strings, value] if level % 2 else {"".join(strings): value}
    if excess > 0:
        with pytest.raises(ParalignError, match="nests JSON deeper"):
            _limits.parse_json(json.dumps(value), "a.json")
    else:
        assert _limits.parse_json(json.dumps(value), "a.json") == value


@pytest.mark.parametrize(("name", "opening"), [("a.html", "<ul><li>"), ("a.md", "> ")])
def test_markup_nested_without_end_is_refused(read_file, name, opening):
    with pytest.raises(ParalignError, match="nests"):
        read_file(name, opening * 50_000 + "Deep.")
