import pytest

from paralign._errors import ParalignError
from paralign._text.layout import units

PICTURE = b"600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI"


def column(*lines, x=72, top=660):
    return [(x, top - 12 * number, 10, line) for number, line in enumerate(lines) if line]


def test_a_report(read_file, make_pdf, outline):
    def page(number, body):
        return [(72, 760, 9, f"Garden report, part {number}"), *body, (300, 40, 9, f"- {number} -")]

    first = column(
        "The well-known leak by the gate is irri-",
        "tating everyone, and its cause is well-",
        "known. We agreed on two steps:",
        "",
        "• Call the plumber who mended the pipe",
        "  last winter",
        "• Buy barrels",
        "",
        "The barrels will stand behind the shed, by",
    )
    second = column("the compost. Nobody objected.")
    document = read_file("a.pdf", make_pdf(page(1, [(72, 690, 18, "Water"), *first]), page(2, second)))
    assert outline(document) == [
        ("heading", 1, "Water"),
        (
            "paragraph",
            0,
            "The well-known leak by the gate is irritating everyone, and its cause is well-known.",
            "We agreed on two steps:",
        ),
        ("item", 1, "Call the plumber who mended the pipe last winter"),
        ("item", 1, "Buy barrels"),
        ("paragraph", 0, "The barrels will stand behind the shed, by the compost.", "Nobody objected."),
    ]
    assert [sentence.page for sentence in document.sentences] == [1] * 6 + [2]


def test_a_small_header_close_above_the_body(read_file, make_pdf):
    bodies = [["We dug along the wall all day."] * 9, ["Then we rested in the shed."] * 9]
    pages = [[(72, 752, 7, "Printed on Monday"), *column(*body, top=740)] for body in bodies]
    assert read_file("a.pdf", make_pdf(*pages)).sentence_texts == bodies[0] + bodies[1]


def test_two_columns(read_file, make_pdf):
    left = column("We dug along the wall", "until we came to the")
    right = column("gate. There we found", "the leak.", x=320)
    assert read_file("a.pdf", make_pdf(left + right)).sentence_texts == [
        "We dug along the wall until we came to the gate.",
        "There we found the leak.",
    ]


def test_slides_keep_a_repeated_title_and_their_short_lines(read_file, make_pdf):
    slides = [[(72, 740, 24, "Results"), *column(f"Yield in bed {n}", "Water by hand")] for n in range(3)]
    document = read_file("a.pdf", make_pdf(*slides))
    assert document.sentence_texts[:3] == ["Results", "Yield in bed 0", "Water by hand"]
    assert units(document) == ("slide", ((0, 3), (3, 6), (6, 9)))


def test_pages_of_one_line_lose_nothing(read_file, make_pdf):
    pages = [[(72, 740, 10, f"Bed {n} was dug.")] for n in range(3)]
    assert len(read_file("a.pdf", make_pdf(*pages))) == 3


def test_a_scan_is_named_as_such(read_file, make_pdf):
    with pytest.raises(ParalignError, match=r"a\.pdf is a scanned PDF.*OCR"):
        read_file("a.pdf", make_pdf(PICTURE, PICTURE))


def test_scanned_pages_among_others_are_announced(read_file, make_pdf, caplog):
    assert read_file("a.pdf", make_pdf(column("We dug."), PICTURE)).text == "We dug."
    assert "needs OCR to be read: 2." in caplog.text
