import json
import re
from collections import Counter
from datetime import datetime
from pathlib import Path

import pytest
import yaml
from paraphrase_corpora import STORIES

import paralign
from paralign._cli.augment import command
from paralign._paraphrase.augment import api

NLU = Path(__file__).parents[2] / "examples/augment/nlu.yml"


def record(marked, intent):
    text, entities = "", []
    for plain, value, label in re.findall(r"([^\[]*)(?:\[(.*?):(\w+)\])?", marked):
        text += plain
        if value:
            entities.append({"start": len(text), "end": len(text) + len(value), "label": label})
        text += value
    return {"text": text, "intent": intent, "entities": entities}


ORDERS = [
    record("send an [apple pie:dish] to [Åre:town] at [6 pm:time]", "order"),
    record("can you send one [🥐 croissant:dish] to [Cork:town]", "order"),
    record("I want a [pizza:dish] in [Ulm:town] [in ten minutes:time]", "order"),
    record("deliver [soup:dish] over to [Le Mans:town] at [9 am:time]", "order"),
    record("cancel my [omelette:dish]", "cancel"),
    record("forget about the [risotto:dish] please", "cancel"),
    record("do not bring the [salad:dish]", "cancel"),
]
BIO = "# intent = go\nwalk O\nto O\nLe B-town\nMans I-town\n\n# intent = go\ndrive O\nto O\n# B-town\n"


def labelled(example):
    return [(x["label"], example["text"][x["start"] : x["end"]]) for x in example["entities"]]


def written(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    return tmp_path / name


@pytest.mark.parametrize("seed", range(5))
def test_labels_and_intents_are_right_and_nothing_repeats(seed):
    new = paralign.augment(ORDERS, count=4, seed=seed).new
    known = {pair for example in ORDERS for pair in labelled(example)}
    assert Counter(example["source"] for example in new) == dict.fromkeys(range(len(ORDERS)), 4)
    assert len({example["text"] for example in ORDERS + new}) == len(ORDERS + new)
    for example in new:
        source, text = ORDERS[example["source"]], example["text"]
        assert example["intent"] == source["intent"]
        assert set(labelled(example)) <= known
        assert Counter(x for x, _ in labelled(example)) == Counter(x for x, _ in labelled(source))
        assert ("not" in text.split()) == ("not" in source["text"].split())
        assert not re.search(r"\ba [aeiou]|\ban [^aeiou]|at in |(?<!at) \d [ap]m", text)


def test_the_seed_decides_and_wordings_are_recombined():
    first, again, other = (paralign.augment(ORDERS, count=9, seed=seed).new for seed in (1, 1, 2))
    assert first == again != other
    assert any(re.fullmatch(r"can you send .* at \d [ap]m", example["text"]) for example in first + other)


def test_names_are_made_up_only_on_request_and_from_their_own_label():
    people = ["Ida Lund", "Tom Reay", "Una Voss", "Ben of Wick"]
    rows = [record(f"ring [{x}:person] [now:time]", "ring") for x in people]
    plain, coined = (
        {pair for example in paralign.augment(rows, new_values=x).new for pair in labelled(example)}
        for x in (False, True)
    )
    known = {pair for example in rows for pair in labelled(example)}
    assert plain <= known
    assert {label for label, _ in coined - known} == {"person"}
    for _, name in coined - known:
        assert set(name.split()) <= set(" ".join(people).split())
        assert name.split()[1:-1] in ([], ["of"])


def invented(values, lang="en"):
    """The values that ``new_values`` adds to some of one label."""
    rows = [record(f"{verb} it [{x}:when]", "go") for verb in ("do", "send", "fetch") for x in values]
    new = paralign.augment(rows, new_values=True, count=20, lang=lang).new
    return {text for example in new for _, text in labelled(example)} - set(values)


def test_new_numbers_stay_within_the_range_and_the_form_of_those_seen():
    assert invented(["two", "5"]) == {"2", "3", "4", "three", "four", "five"}
    assert invented(["2 pm", "4 pm", "30 minutes", "33 minutes"]) == {"3 pm", "32 minutes"}
    assert invented(["1 hour", "2 hours", "4 hours"]) == {"3 hours"}
    assert invented(["7:08", "7:11"]) == {"7:09", "7:10"}


def test_new_dates_exist():
    for text in (dates := invented(["May 31", "June 3", "Friday"])):
        if text[-1].isdigit():
            datetime.strptime(f"{text} 2023", "%B %d %Y")
    assert "Monday" in dates
    assert len({text.split()[0] for text in dates}) > 10


@pytest.mark.parametrize(
    "values",
    [["2 to 9", "3-8"], ["twenty five", "thirty two"], ["3rd", "9th"], ["90210", "10115"], ["B12", "B3"]],
)
def test_figures_with_rules_of_their_own_are_not_made_up(values):
    assert invented(values) == set()


def test_words_that_inflect_are_not_made_up():
    assert invented(["пять", "семь", "в среду"], "ru") == set()


def test_fields_go_with_the_value_and_roles_stay():
    rows = [record("from [LA:city] to [Rome:city]", "fly"), record("from [Oslo:city] to [Bern:city]", "fly")]
    rows[0]["entities"][0]["value"] = "Los Angeles"
    for row in rows:
        row["entities"][0]["role"], row["entities"][1]["role"] = "from", "to"
    new = paralign.augment(rows).new
    assert new
    for example in new:
        assert [x["role"] for x in example["entities"]] == ["from", "to"]
        assert ["value" in x for x in example["entities"]] == [x == "LA" for _, x in labelled(example)]


def test_a_model_rewords_and_entities_follow():
    story = STORIES["lectures"]
    model = paralign.learn(story.a, story.b)
    text = next(text for text in story.a if model.paraphrase(text).paraphrases)
    start, end = model.paraphrase(text).paraphrases[0].arguments[0].source
    new = paralign.augment(
        [{"text": text, "entities": [{"start": start, "end": end, "label": "x"}]}], model
    ).new
    assert new
    assert all(labelled(example) == [("x", text[start:end])] for example in new)


def test_verify_judges_the_rewording_alone(monkeypatch):
    judged = []
    monkeypatch.setattr(api, "check_verifiable", lambda lang: None)
    monkeypatch.setattr(api, "are_equivalent", lambda pairs: judged.extend(pairs) or [False] * len(pairs))
    new = paralign.augment(ORDERS[4:6], verify=True).new
    assert ("cancel my omelette", "forget about the omelette please") in judged
    assert [example["text"] for example in new] == ["cancel my risotto", "forget about the omelette please"]


def test_json_lines_keep_their_own_lines(tmp_path):
    text = "".join(json.dumps({"id": n, **row}) + "\n" for n, row in enumerate(ORDERS))
    path = written(tmp_path, "in.jsonl", text)
    command(path, output=tmp_path / "out.jsonl")
    out = (tmp_path / "out.jsonl").read_text("utf-8")
    assert [json.loads(x) for x in out.removeprefix(text).splitlines()] == paralign.augment(ORDERS).new
    for name, message in ("in.jsonl", "also an input"), ("out.yml", "End the name with .jsonl"):
        with pytest.raises(paralign.ParalignError, match=message):
            paralign.augment(path).save(tmp_path / name)


@pytest.mark.parametrize("separator", [" ", "\t"])
def test_bio_columns_come_back_as_columns(tmp_path, separator):
    text = re.sub(r" (?=O|[BI]-)", separator, BIO)
    out = str(paralign.augment(written(tmp_path, "in.bio", text), count=1))
    assert out.startswith(text)
    assert re.findall("# source = line (.*)", out) == ["2", "8"]
    again = paralign.augment(written(tmp_path, "out.bio", out)).given
    assert {x["text"] for x in again} == {f"{a} to {b}" for a in ("walk", "drive") for b in ("Le Mans", "#")}
    assert all(x["intent"] == "go" and labelled(x) == [("town", x["text"].split(" to ")[1])] for x in again)


def test_further_columns_and_a_token_that_looks_like_a_comment(tmp_path):
    text = "# text = O sole\nsing O VB\n# B-song SYM\n\nhum O VB\nYesterday B-song NN\n"
    out = str(paralign.augment(written(tmp_path, "in.conll", text)))
    assert "# source = line 5\nhum O _\n# B-song _\n" in out


@pytest.mark.parametrize("indent", ["", "  "])
def test_rasa_keeps_all_else(tmp_path, indent):
    head, body = NLU.read_text("utf-8").split("nlu:\n")
    text = f"{head}nlu:\n{''.join(indent + line for line in body.splitlines(True))}responses: {{}}\n"
    augmented = paralign.augment(written(tmp_path, "in.yml", text))
    before, after = yaml.safe_load(text), yaml.safe_load(out := str(augmented))
    assert {**after, "nlu": after["nlu"][:3]} == before
    assert "# Vehicles are paid for apart." in out
    assert after["nlu"][3]["examples"][0]["metadata"] == {"source": "line 6"}
    again = paralign.augment(written(tmp_path, "out.yml", out), count=1).given
    assert again[9:] == [{k: v for k, v in x.items() if k != "source"} for x in augmented.new]


def spans(*ranges):
    entities = [{"start": start, "end": end, "label": "x"} for start, end in ranges]
    return json.dumps(ORDERS[0]) + "\n\n" + json.dumps({"text": "a b c", "entities": entities})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (spans((2, 5), (0, 3)), "line 3: .* overlap"),
        (spans((2, 6)), "line 3: .* outside the text"),
        (spans((-1, 1)), "line 3: .* outside the text"),
        (spans((2, 2)), "line 3: .* holds no text"),
        ('{"text": "a", "slots": []}', 'line 1 has no "intent"'),
        ('[\n{"text": "a"}]', "one JSON array"),
        ("a O\nb I-x\n", "line 2: I-x continues no entity"),
        ("a B-y\nb I-x\n", "line 2: I-x continues no entity"),
        ("a O\nb O\nc S-x\n", "line 3: 'S-x' is no BIO tag"),
        ("a O\nb\n", "line 2: expected a token and its BIO tag"),
        ("nlu:\n- intent: a\n  examples: |\n    - hi\n    - to [Ulm](town\n", "line 5: .* not closed"),
        (
            'nlu:\n- intent: a\n  examples: |\n    - [U][{"entity":"a"},{"entity":"b"}]\n',
            "line 4: .* overlap",
        ),
        ("nlu:\n- intent: a\n examples: b\n", "line 3 is not valid YAML"),
    ],
)
def test_bad_examples_name_their_line(tmp_path, text, message):
    with pytest.raises(paralign.ParalignError, match=message):
        paralign.augment(written(tmp_path, "data", text))
