import numpy as np
import pytest

from paralign._errors import ParalignError
from paralign._readers.api import read
from paralign._text.layout import break_strengths, units

NOTES = """\
# Minutes

Ana and Ben came.

## Water

- The pipe leaks. It is old.
  - Call a plumber.
- Buy barrels.

## Fence

We agreed:

- Paint it.
"""


def openings(text, unit=None):
    document = read(text)
    name, ranges = units(document, unit)
    return name, [document.sentence_texts[start] for start, _ in ranges]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NOTES, ("item", ["Minutes", "Water", "Buy barrels.", "Fence"])),
        ("- Plan\n  - Dig.\n  - Rest.", ("item", ["Plan", "Dig.", "Rest."])),
        ("# T\n## A\nOne.\n\nTwo.\n## B\nThree.\n\nFour.", ("section", ["T", "B"])),
        ("# T\n\nOne. Two.\n\nThree.", ("paragraph", ["T", "Three."])),
        (
            "# T\n\nOne. Two.\n\nThree. Four.\n\nFive.\n# End\nSix.",
            ("paragraph", ["T", "Three.", "Five.", "End"]),
        ),
        ("One. Two.", ("sentence", ["One.", "Two."])),
        ("# T\nOne. Two.", ("sentence", ["T", "One.", "Two."])),
        (["One.", "Two."], ("sentence", ["One.", "Two."])),
    ],
)
def test_the_natural_unit(text, expected):
    assert openings(text) == expected


def test_a_unit_can_be_asked_for():
    assert openings(NOTES, "section") == ("section", ["Minutes", "Water", "Fence"])
    assert len(openings(NOTES, "sentence")[1]) == 10


def test_given_segments_are_the_units():
    assert units(read(["a", "b"], segments=[(0, 2)])) == ("given", ((0, 2),))


@pytest.mark.parametrize(
    ("unit", "message"),
    [("slide", "has no slides; .*: item, section, paragraph, sentence"), ("x", "Unknown unit")],
)
def test_a_unit_that_is_not_there(unit, message):
    with pytest.raises(ParalignError, match=message):
        units(read(NOTES), unit)


@pytest.mark.parametrize(
    "source", [["One.", "Two.", "Three."], "One. Two. Three.", "One.\nTwo.\nThree.", "One."]
)
def test_layout_that_tells_nothing(source):
    assert not break_strengths(read(source)).any()


def test_headings_outweigh_paragraphs():
    strengths = break_strengths(read("One. Two.\n\nThree.\n\n# Head\n\nFour."))
    _, inside, paragraph, heading, under_heading = strengths
    assert under_heading < inside < paragraph < heading
    assert np.exp(strengths[1:]).mean() == pytest.approx(1)


def test_pauses_and_speakers():
    cues = [(0, "A"), (1, "A"), (2, "B"), (9, "B"), (30, "A")]
    captions = "".join(f"00:{at:02}.000 --> 00:{at + 1:02}.000\n<v {who}>Yes.\n\n" for at, who in cues)
    _, nothing, speaker, pause, both = break_strengths(read("WEBVTT\n\n" + captions))
    assert nothing < speaker < pause < both
