"""Groups on the page of pairs, and both texts whole."""

from msgspec.structs import replace
from playwright.sync_api import expect

from paralign import Group, Pair, Pairs, Signature

A = ["Preface <b>.", "One.", "Two.", "", "Aside.", "Three."]
B = ["Eins und zwei.", "Zusatz.", "Drei.", "Nachwort."]
TRANSLATION = Pairs(
    signature=Signature(method="lattice", settings={"order": "same"}, chosen={"langs": ["en", "de"]}),
    names=("en", "de"),
    pairs=[],
    groups=[Group((1, 2), (0,), 0.6, "One. Two.", B[0]), Group((5,), (2,), 0.9, A[5], B[2])],
    sentences=(A, B),
)


def test_a_translation_shows_both_texts_whole_with_a_group_in_each_row(open_page):
    page = open_page(TRANSLATION)
    expect(page.locator("#list .searched")).to_have_text(
        [A[0], "One. Two.", B[0], A[4], B[1], A[5], B[2], B[3]]
    )
    expect(page.locator("#list small")).to_have_text(["1", "2–3", "1", "5", "2", "6", "3", "4"])
    expect(page.locator("li.alone .absent")).to_have_count(4)
    expect(page.locator("#list mark")).to_have_count(0)
    page.fill("#query", "zusatz")
    expect(page.locator("#found")).to_have_text("1 row")


def test_the_other_views_have_only_the_groups(open_page):
    page = open_page(TRANSLATION)
    for view, scores in ("given", ["60%", "90%"]), ("surest", ["90%", "60%"]):
        page.select_option("#order", view)
        expect(page.locator("#list .confidence")).to_have_text(scores)
        expect(page.locator("#list li")).to_have_count(2)


def test_the_address_of_a_lone_sentence_opens_the_whole_texts(open_page):
    page = open_page(replace(TRANSLATION, signature=Signature(method="logistic")))
    expect(page.locator("#list li")).to_have_count(2)
    page.goto(f"{page.url}#pair=4")
    expect(page.locator("#list [aria-current]")).to_contain_text("Aside.")
    expect(page.locator("#order")).to_have_value("whole")


def test_a_pair_between_two_groups_keeps_a_row(open_page):
    page = open_page(replace(TRANSLATION, sentences=None, pairs=[Pair(2, 2, 0.4, A[2], B[2])]))
    expect(page.locator("#list .confidence")).to_have_text(["60%", "40%", "90%"])
