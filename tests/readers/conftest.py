"""Small files of each format, and short ways to look at what was read from them."""

from io import BytesIO

import pytest

from paralign._readers.api import read


@pytest.fixture
def read_file(tmp_path):
    def read_content(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, **options)

    return read_content


@pytest.fixture(scope="session")
def outline():
    """Each block of a document as its kind, its level and its sentences."""

    def blocks(document):
        return [(b.kind, b.level, *document.sentence_texts[b.start : b.end]) for b in document.blocks]

    return blocks


@pytest.fixture(scope="session")
def saved():
    """The bytes of a python-docx or python-pptx document."""

    def save(document):
        buffer = BytesIO()
        document.save(buffer)
        return buffer.getvalue()

    return save


@pytest.fixture(scope="session")
def make_pdf():
    """A PDF from pages, each a list of ``(x, y, size, text)`` or the raw operators that draw it."""

    def draw(page):
        if isinstance(page, bytes):
            return page
        return b"\n".join(
            b"BT /F %d Tf %d %d Td <%s> Tj ET" % (size, x, y, text.encode("cp1252").hex().encode())
            for x, y, size, text in page
        )

    def make(*pages):
        kids = b" ".join(b"%d 0 R" % (4 + 2 * n) for n in range(len(pages)))
        objects = [
            b"<< /Type /Catalog /Pages 2 0 R >>",
            b"<< /Type /Pages /Kids [%s] /Count %d /MediaBox [0 0 600 800] >>" % (kids, len(pages)),
            b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
        ]
        for stream in map(draw, pages):
            objects += [
                b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> "
                b"/Contents %d 0 R >>" % (len(objects) + 2),
                b"<< /Length %d >>\nstream\n%s\nendstream" % (len(stream), stream),
            ]
        data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
        for number, body in enumerate(objects, 1):
            table += b"%010d 00000 n \n" % len(data)
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (
            len(objects) + 1,
            len(data),
        )
        return data + table + trailer

    return make
