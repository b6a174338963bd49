import pytest

from paralign._errors import ParalignError
from paralign._text.language import detect_language, language_code
from paralign._text.terms import content_terms, word_spans, words


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "The pipe by the gate leaks, and we will mend it."),
        ("en", "Alpha beta gamma. Pasta carbonara. Espresso."),
        ("en", "12 + 34"),
        ("de", "Das Rohr am Tor ist undicht, und wir werden es reparieren."),
        ("nl", "De leiding bij het hek lekt, en we gaan die repareren."),
        ("fr", "Le tuyau près du portail fuit, et nous allons le réparer."),
        ("es", "La tubería junto a la puerta tiene una fuga y vamos a arreglarla."),
        ("ru", "Труба у ворот течёт, и мы её починим."),
        ("zh", "门口的水管漏水了，我们会用 PVC 修好它。"),
        ("ja", "門のそばの水道管が漏れているので、修理します。"),
        ("ko", "문 옆의 수도관이 새고 있어서 고칠 예정입니다."),
        ("th", "ท่อน้ำข้างประตูรั่ว เราจะซ่อมมัน"),
    ],
)
def test_detection(lang, text):
    assert detect_language(text) == lang


def test_an_english_preface_does_not_decide():
    text = "This is the licence of the book. " * 100 + "Das Rohr am Tor ist undicht, und wir warten. " * 2000
    assert detect_language(text) == "de"


@pytest.mark.parametrize(
    ("tag", "code"), [("en-US", "en"), ("zh-Hans", "zh"), ("PT_br", "pt"), ("deu", "de"), ("nb", "no")]
)
def test_tags(tag, code):
    assert language_code(tag) == code


@pytest.mark.parametrize("tag", ["xx", "", "../en", "cn"])
def test_unknown_tags(tag):
    with pytest.raises(ParalignError, match="Unknown language"):
        language_code(tag)


@pytest.mark.parametrize(
    ("lang", "content", "function"),
    [
        ("en", "research world work", "the of would"),
        ("de", "Gott Jahr Beispiel Mensch", "der und würde"),
        ("fr", "droite force essai", "le dans était"),
        ("es", "acuerdo empleo trabajo estado", "el para había"),
        ("it", "città mondo governo lavoro", "il della sono"),
        ("pt", "conselho obra sistema", "o para não"),
        ("ru", "война вода книга город", "и который было"),
        ("sv", "viktig möjlig", "och att"),
    ],
)
def test_stop_lists_keep_content_words(lang, content, function):
    assert len(content_terms(content, lang)) == len(content.split())
    assert content_terms(function, lang) == []


def test_unspaced_scripts_give_pairs_of_characters():
    assert words("水管漏水 PVC") == ["水管", "管漏", "漏水", "PVC"]


def test_each_ascii_character_parts_words_as_it_does_in_other_text():
    text = "x".join(map(chr, range(128)))
    assert words(text) == [text[a:b] for a, b in word_spans(text)]


def test_the_address_of_a_link_is_not_among_the_words():
    text = "See [the quote](https://example.org/a.pdf) now"
    assert words(text) == [text[a:b] for a, b in word_spans(text)] == ["See", "the", "quote", "now"]
