import zipfile
from io import BytesIO

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from paralign import _limits
from paralign._errors import ParalignError
from paralign._text.layout import units


def test_word(read_file, saved, outline):
    notes = docx.Document()
    notes.sections[0].header.paragraphs[0].text = "Running header"
    notes.add_heading("Minutes", 0)
    notes.add_heading("Water", 2)
    notes.add_paragraph("The pipe leaks. It is\told.")
    notes.add_paragraph("")
    notes.add_paragraph("Call", style="List Bullet")
    notes.add_paragraph("On Monday", style="List Bullet 2")
    notes.add_paragraph("• Typed by hand")
    notes.add_paragraph().add_run("Tasks").bold = True
    row = notes.add_table(1, 3).rows[0].cells
    row[0].merge(row[1]).text, row[2].text = "Fence", "Zoë"
    assert outline(read_file("notes.DOCX", saved(notes))) == [
        ("heading", 1, "Minutes"),
        ("heading", 2, "Water"),
        ("paragraph", 0, "The pipe leaks.", "It is old."),
        ("item", 1, "Call"),
        ("item", 2, "On Monday"),
        ("item", 1, "Typed by hand"),
        ("heading", 6, "Tasks"),
        ("item", 1, "Fence | Zoë"),
    ]


def test_word_with_tracked_changes_fields_and_controls(read_file, saved):
    notes = docx.Document()
    control = f"""<w:sdt {nsdecls("w")}><w:sdtContent><w:p>
        <w:r><w:t xml:space="preserve">Buy </w:t></w:r>
        <w:del><w:r><w:delText>five</w:delText></w:r></w:del><w:ins><w:r><w:t>six</w:t></w:r></w:ins>
        <w:r><w:instrText>HYPERLINK "x"</w:instrText></w:r>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>
        <w:hyperlink><w:r><w:t xml:space="preserve"> barrels.</w:t></w:r></w:hyperlink>
    </w:p></w:sdtContent></w:sdt>"""
    notes.element.body.insert(0, parse_xml(control))
    assert read_file("a.docx", saved(notes)).text == "Buy six barrels."


def test_a_transcript_in_word(read_file, saved):
    transcript = docx.Document()
    for turn in ["Ana Ruiz   0:03\nShall we dig?", "Ben Li   0:07\nYes."]:
        transcript.add_paragraph(turn)
    document = read_file("a.docx", saved(transcript))
    assert document.sentence_texts == ["Shall we dig?", "Yes."]
    assert [(s.speaker, s.seconds[0]) for s in document.sentences] == [("Ana Ruiz", 3), ("Ben Li", 7)]


def test_slides(read_file, saved, outline):
    deck = pptx.Presentation()
    water, _picture_only, hidden, fence = (deck.slides.add_slide(deck.slide_layouts[n]) for n in (1, 6, 1, 5))
    water.shapes.title.text = "Water\vsupply"
    water.placeholders[1].text = "The pipe leaks\nSince May"
    water.placeholders[1].text_frame.paragraphs[1].level = 1
    water.notes_slide.notes_text_frame.text = "Private notes."
    hidden.shapes.title.text = "Hidden"
    hidden.element.set("show", "0")
    fence.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "In a group"
    table = fence.shapes.add_table(1, 2, 0, 0, 9, 9).table
    table.cell(0, 0).text, table.cell(0, 1).text, fence.shapes.title.text = "Paint", "Zoë", "Fence"
    document = read_file("deck.pptx", saved(deck))
    assert outline(document) == [
        ("heading", 1, "Water supply"),
        ("item", 1, "The pipe leaks"),
        ("item", 2, "Since May"),
        ("heading", 1, "Fence"),
        ("paragraph", 0, "In a group"),
        ("item", 1, "Paint | Zoë"),
    ]
    assert [sentence.page for sentence in document.sentences] == [1, 1, 1, 4, 4, 4]
    assert units(document) == ("slide", ((0, 3), (3, 6)))


def archive(name, size):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr(name, bytes(size))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("limit", "member"), [("MAX_UNPACKED_BYTES", "word/media/a.png"), ("MAX_XML_BYTES", "word/document.xml")]
)
def test_an_archive_that_unpacks_too_far(read_file, monkeypatch, limit, member):
    monkeypatch.setattr(_limits, limit, 1_000_000)
    with pytest.raises(ParalignError, match=r"unpacks to 2 MB.*the limit is 1 MB"):
        read_file("a.docx", archive(member, 2_000_000))


def test_another_kind_of_archive(read_file):
    with pytest.raises(ParalignError, match="not DOCX or PPTX"):
        read_file("a.docx", archive("xl/workbook.xml", 1))
