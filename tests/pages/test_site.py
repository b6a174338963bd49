"""An archive's site, from a folder and from a plain web server."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

import paralign
from paralign._archive import site_index

MEETINGS = Path(__file__).parents[2] / "examples" / "archive" / "meetings"
MARKUP = "\"'></script><img src=x onerror=alert(1)>{{ 7*7 }} constructor __proto__"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    part = {"sentences": [f"A weasel {MARKUP}"], "speakers": [MARKUP]}
    lines = [
        {"id": f"../{MARKUP}", "lang": "en", "parts": [part]},
        {"id": "会议", "lang": "zh", "parts": [{"sentences": ["我喜欢猫。", "我们明年要增加预算。"]}]},
    ]
    (folder / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    paralign.index([MEETINGS, folder / "in.jsonl"], folder / "allotments.db")
    return paralign.open_archive(folder / "allotments.db")


@pytest.fixture
def home(archive, tmp_path, open_page, tab, monkeypatch):
    """The front page of a site with many shards. ``open_page`` watches for errors and outside requests."""
    monkeypatch.setattr(site_index, "_POSTINGS", 40)
    archive.export(tmp_path / "site")
    tab.goto((tmp_path / "site" / "index.html").as_uri())
    return tab


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.mark.parametrize("is_served", [False, True])
def test_a_hit_opens_at_its_moment_and_back_returns(is_served, home, tmp_path, servers, request):
    if is_served:
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path))
        Thread(target=server.serve_forever, args=(0.02,)).start()
        request.addfinalizer(server.server_close)
        request.addfinalizer(server.shutdown)
        servers.append(f"http://127.0.0.1:{server.server_port}/")
        home.goto(f"{servers[0]}site/")
    expect(home.locator("#documents li")).to_have_count(5)
    home.fill("#query", "who bought a stronger chain?")
    expect(home.locator("#hits li").first).to_contain_text("2025-05-13.vtt · 01:")
    expect(home.locator("#documents")).to_be_hidden()
    home.locator("#hits a").first.click()
    expect(home.locator(".sought")).to_have_text("I'll buy a stronger chain as well.")
    expect(home.locator(".sought")).to_be_in_viewport()
    home.go_back()
    expect(home.locator("#query")).to_have_value("who bought a stronger chain?")
    home.locator("#hits a").first.click()
    home.get_by_label("All documents").click()
    expect(home.locator("#documents")).to_be_visible()


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("swarming", "swarmed"),
        ("BADGER", "Badgers"),
        ("herbicides", "herbicide"),
        ("预算", "预算"),
        ("猫", "猫"),
    ],
)
def test_forms_notes_and_unspaced_words_are_found(query, marked, home):
    home.fill("#query", query)
    expect(home.locator("#hits mark")).to_have_text([marked])


def test_no_hits_come_with_a_reason(home):
    for query, remark in ("what was it", "only very common words"), ("Zebra", "No document has “Zebra”."):
        home.fill("#query", query)
        expect(home.locator("#remark")).to_contain_text(remark)
        expect(home.locator("#hits li")).to_have_count(0)


def test_markup_stays_text_and_fits_a_phone(home):
    home.set_viewport_size({"width": 320, "height": 600})
    expect(home.locator("#documents")).to_contain_text(MARKUP)
    home.fill("#query", f"{MARKUP} (weasel* valueOf")
    expect(home.locator("#hits .said").first).to_have_text(f"{MARKUP} A weasel {MARKUP}")
    expect(home.locator("img, [onerror]")).to_have_count(0)
    assert home.evaluate("document.documentElement.scrollWidth") == 320
    home.locator("#hits a").first.click()
    expect(home.locator("h1")).to_have_text(f"../{MARKUP}")
