import pytest

from paralign._readers.api import read

TURNS = [
    ("0:05", "Ana Ruiz", "Shall we dig?"),
    ("0:09", "Dr. Li", "Note: it is wet."),
    ("1:02", "Ana Ruiz", "Fine."),
]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: {words}\n",
        "**{name}:** {words}\n\n",
        "{name}:\n{words}\n\n",
        "[{time}] {name}: {words}\n",
        "({time}) {name}: {words}\r\n",
        "00:0{time} - {name}: {words}\n",
        "{name} ({time}):\n{words}\n\n",
        "{name} [{time}]: {words}\n",
        "{name}: [{time}] {words}\n",
        "{name}   {time}\n{words}\n\n",
        "[{name}] 00:0{time}\n{words}\n\n",
        "[{time}] {words}\n",
        "{time}\n{words}\n",
        "[0{time}.000 --> 0{time}.900]  {words}\n",
    ],
)
@pytest.mark.parametrize("name", ["talk.txt", "talk.md"])
def test_labels_become_speakers_and_times(read_file, name, layout):
    document = read_file(name, "".join(layout.format(time=t, name=n, words=w) for t, n, w in TURNS))
    assert document.sentence_texts == [words for _, _, words in TURNS]
    assert [s.speaker for s in document.sentences] == [n if "name" in layout else None for _, n, _ in TURNS]
    starts = [s.seconds and s.seconds[0] for s in document.sentences]
    assert starts == ([5, 9, 62] if "time" in layout else [None] * 3)


def test_a_title_and_long_turns():
    document = read("Garden meeting\n\nAna: We dig.\nThen we rest.\nBen: Good.\nAna: So be it.")
    assert document.sentence_texts == ["Garden meeting", "We dig.", "Then we rest.", "Good.", "So be it."]
    assert [s.speaker for s in document.sentences] == [None, "Ana", "Ana", "Ben", "Ana"]


def test_a_sentence_goes_on_past_a_stamp():
    document = read("[00:00] We dig by\n[00:04] the gate.\n[00:06] Then rest.")
    assert (document.sentence_texts[0], document.sentences[0].seconds) == ("We dig by the gate.", (0, 6))


def test_a_title_stays_out_of_the_first_timed_sentence():
    document = read("Recorded on: 4 March\n[00:00] we dig\n[00:04] and rest")
    assert document.sentence_texts == ["Recorded on: 4 March", "we dig and rest"]
    assert document.sentences[1].seconds[0] == 0


def test_one_speaker_throughout():
    document = read("Speaker 1: We dig.\nSpeaker 1: We rest.\nSpeaker 1: We go.")
    assert {s.speaker for s in document.sentences} == {"Speaker 1"}


def test_speakers_in_chinese():
    document = read("张三：我们开始吧。\n李四：好的。\n张三：先看预算。")
    assert [s.speaker for s in document.sentences] == ["张三", "李四", "张三"]


@pytest.mark.parametrize(
    "text",
    [
        "Date: 4 March\nPlace: the shed\nBudget: approved.\nFence: put off.",
        "Decision: dig.\nAction: buy spades.\nDecision: rest.\nAction: buy chairs.",
        "- Ana: dug\n- Ben: rested\n- Ana: dug again",
        "10:00 Welcome\n10:15 Budget\n11:00 Fence",
        "3:16 For the rain came down.\n3:17 And the seed grew.",
        "It was late, and the lamp in the shed had gone out. " * 9 + "\nAna: Go.\nBen: No.\nAna: Go.",
    ],
)
def test_other_texts_with_colons_stay_whole(text):
    document = read(text)
    assert document.text == text
    assert not any(s.speaker or s.seconds for s in document.sentences)
