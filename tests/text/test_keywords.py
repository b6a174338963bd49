from paralign import read
from paralign._similarity.keywords import keywords
from paralign._similarity.tfidf import count_matrix
from paralign._text.lexicon import build_lexicon


def keywords_of(*sentences):
    lexicon = build_lexicon([read(list(sentences), lang="en")])
    return keywords(lexicon, count_matrix(lexicon.parts[0], len(lexicon)))


def test_repeated_words_lead_and_those_of_other_rows_trail():
    assert keywords_of("The garden has 12 apples, plums and more plums.", "The garden floods.") == [
        ("plums", "apples", "garden"),
        ("floods", "garden"),
    ]


def test_a_short_word_yields_to_a_long_one():
    assert keywords_of("A big orchard.") == [("orchard", "big")]
