"""PDF: lines with their places on the page, put back together as headings, items and paragraphs."""
