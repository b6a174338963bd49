"""A rewrite keeps the facts, the sense of its words and their grammar."""

import random

import pytest

import paralign
from paralign._encoders import entailment_model
from paralign._encoders.files import find_model

CHORES = ["mend a net", "paint the hull", "wash the deck", "sell some fish", "fix my boat", "load the crates"]
CHORES += ["check the tide", "coil a rope", "light the lamp", "row to shore"]


def texts(model, sentence, **options):
    return [found.text for found in model.paraphrase(sentence, min_score=0, top=30, **options).paraphrases]


def reports(write, count=80):
    """Two corpora about the same events. ``write`` gets random numbers for the event and the writer."""
    return [
        [
            {"group": str(n), "sentences": write(n, random.Random(n), random.Random(f"{side}{n}"))}
            for n in range(count)
        ]
        for side in "ab"
    ]


def mishap(n, thing, writer):
    return f"A gale {writer.choice(['wrecked', 'ruined'])} the {thing} of boat {n} at the quay."


def assert_only_the_verb_changes(sides):
    found = texts(paralign.learn(*sides, lang="en"), "A gale wrecked the mast of boat 900 at the quay.")
    assert any("ruined" in text for text in found)
    assert all("mast" in text for text in found)


def test_words_that_the_event_decides_are_rivals():
    def write(n, event, writer):
        things = event.sample(["mast", "rudder"], 2)
        return [mishap(n, things[writer.random() < 0.08], writer)]

    assert_only_the_verb_changes(reports(write))


def test_words_that_stand_in_lists_are_rivals():
    def write(n, _, writer):
        listed = [f"Yard {n} is mending a mast and a rudder."] * (n % 8 == 0)
        return [mishap(n, writer.choice(["mast", "rudder"]), writer), *listed]

    assert_only_the_verb_changes(reports(write))


def test_words_that_one_report_needs_both_of_are_rivals():
    def write(n, _, writer):
        first, second = writer.sample(["mast", "rudder"], 2)
        return [mishap(n, first, writer), f"Its {second} had been replaced in {1900 + n}."]

    assert_only_the_verb_changes(reports(write))


def test_words_on_which_writers_never_agree_are_rivals():
    sides = [
        [mishap(n, ("mast", "rudder")[(n + side) % 2], random.Random(f"{side}{n}")) for n in range(20)]
        for side in range(2)
    ]
    model = paralign.learn(*sides, parallel=True)
    assert all("mast" in x for x in texts(model, "A gale wrecked the mast of boat 900 at the quay."))
    assert model.stages["rules without rivals"] < model.stages["rules"]


def parallel(ours, theirs, fillers, **options):
    sides = ([frame.format(filler) for filler in fillers] for frame in (ours, theirs))
    return paralign.learn(*sides, parallel=True, **options)


def test_a_verb_keeps_the_form_that_its_auxiliary_needs():
    fillers = [(who, chore) for who in ("we", "they") for chore in CHORES]
    a, b = ([f"{who} {verb} to {chore}" for who, chore in fillers] for verb in ("have", "are obliged"))
    model = paralign.learn(a, b, parallel=True, lang="en")
    assert texts(model, "we have to dry the sails") == ["we are obliged to dry the sails"]
    for sentence in "we don't have to dry the sails", "we never really have to row", "do we have to row":
        assert texts(model, sentence) == []


def test_a_verb_keeps_its_person():
    jobs = ["le pain", "la soupe", "le thé", "la tarte", "le riz", "la sauce", "le café", "la crème"]
    fillers = [(who, job) for who in ("Il", "Elle") for job in jobs]
    a, b = (
        [f"{who} nous {verb} {job} ce soir." for who, job in fillers] for verb in ("apportait", "livrait")
    )
    model = paralign.learn(a, b, parallel=True, lang="fr")
    assert texts(model, "Il nous apportait le pain ici.") == ["Il nous livrait le pain ici."]
    assert texts(model, "Qui nous apportait le pain ici.") == []


def test_a_word_is_exchanged_only_in_its_sense():
    staff = ["cook", "clerk", "porter", "driver", "nurse", "guard"]
    fillers = [(who, job) for who in ("He", "She") for job in staff]
    a, b = ([f"{who} {verb} the {job}." for who, job in fillers] for verb in ("fired", "dismissed"))
    model = paralign.learn(a, b, parallel=True, lang="en")
    assert texts(model, "She fired the cook again.") == ["She dismissed the cook again."]
    assert texts(model, "She fired the kiln.") == []


def test_a_noun_that_needs_an_article_does_not_stand_bare():
    a, b = ([f"We need the new {x} to {chore}." for chore in CHORES] for x in ("luggage", "trunk"))
    a, b = [*a, "She has a trunk."], [*b, "He has a trunk."]
    model = paralign.learn(a, b, parallel=True, lang="en")
    assert texts(model, "They left the new luggage to rot.") == ["They left the new trunk to rot."]
    assert texts(model, "They left new luggage to rot.") == []


def test_a_noun_keeps_its_number():
    for other, count in ("cargo", 1), ("goods", 0):
        model = parallel("We use the freight to {}.", f"We use the {other} to {{}}.", CHORES, lang="en")
        assert len(texts(model, "They sold the freight to us, and it was wet.")) == count


def test_a_verb_keeps_to_what_it_counts():
    loads = [f"{n} crates to {chore}" for n, chore in enumerate(CHORES, 2)]
    model = parallel("We raised {}.", "We hoisted {}.", loads, lang="en")
    assert texts(model, "We raised 5 crates.") == ["We hoisted 5 crates."]
    assert texts(model, "We raised 5 children.") == []


def test_a_wish_becomes_neither_a_plan_nor_a_need():
    assert texts(parallel("we wish to {}", "we long to {}", CHORES, lang="en"), "we wish to swim")
    for other in "we intend to {}", "we need to {}":
        assert not texts(parallel("we wish to {}", other, CHORES, lang="en"), "we wish to swim")


def test_a_question_word_stays_with_its_verb():
    model = parallel("So why should we {}?", "So when should we {}?", CHORES, lang="en")
    assert texts(model, "So why should we swim out to the reef today?") == []


def test_a_question_keeps_its_form():
    model = parallel("could you {}", "kindly {}", CHORES, lang="en")
    assert texts(model, "could you swim") == ["kindly swim"]
    assert texts(model, "could you swim?") == []


def test_a_kept_phrase_inside_a_name_is_an_argument():
    model = parallel("could you {}", "kindly {}", CHORES, lang="en")
    [found] = model.paraphrase("could you ring Port Ellen Harbour", keep="Ellen Harb").paraphrases
    assert ((20, 30), (17, 27)) in [(x.source, x.target) for x in found.arguments]


@pytest.fixture(scope="module")
def _entailment():
    try:
        find_model(entailment_model().name)
    except paralign.ParalignError as error:
        pytest.skip(str(error))


@pytest.mark.usefixtures("_entailment")
def test_verified_pairs_say_the_same():
    a = ["The jury praised the bread.", "The ferry left Oban at noon."]
    b = ["The jury mocked the bread.", "At noon the ferry departed from Oban."]
    plain, verified = (paralign.find_pairs(a, b, parallel=True, verify=x).pairs for x in (False, True))
    assert (len(plain), [pair.a for pair in verified]) == (2, [1])


@pytest.mark.usefixtures("_entailment")
def test_verifying_drops_a_wrong_rule_when_learning_or_when_applying():
    ports = ["Oban", "Wick", "Hythe", "Looe", "Cromer", "Tenby"]
    frames = [("praised", "mocked", "bread"), ("repaired", "fixed", "clock")]
    a, b = ([f"People in {x} {frame[n]} the {frame[2]}." for frame in frames for x in ports] for n in (0, 1))
    plain, verified = (paralign.learn(a, b, parallel=True, verify=x) for x in (False, True))
    wrong, right = "People in Deal praised the bread.", "People in Deal repaired the clock."
    assert texts(plain, wrong)
    assert texts(plain, wrong, verify=True) == texts(verified, wrong) == []
    assert texts(plain, right, verify=True) == texts(verified, right) == ["People in Deal fixed the clock."]
    assert verified.stages["verified rules"] < verified.stages["likely rules"]


@pytest.mark.usefixtures("_entailment")
def test_verifying_keeps_a_new_example_from_saying_the_opposite():
    lines = {"turn on the lamp": "lamp", "turn off the fan": "fan", "switch on the stove": "stove"}
    given = [
        {"text": x, "intent": "set", "entities": [{"start": x.index(y), "end": len(x), "label": "thing"}]}
        for x, y in lines.items()
    ]
    plain, verified = (paralign.augment(given, lang="en", verify=x).new for x in (False, True))
    assert any("off" in x["text"] for x in plain if x["source"] == 0)
    assert {" ".join(x["text"].split()[:2]) for x in verified if x["source"] == 0} <= {"turn on", "switch on"}
    assert any(x["text"].startswith("switch") for x in verified if x["source"] == 0)


@pytest.mark.usefixtures("_entailment")
def test_another_language_cannot_be_verified():
    with pytest.raises(paralign.ParalignError, match="only English, and this text is in 'de'"):
        paralign.learn(["Der Zug ist da."], ["Die Bahn ist da."], lang="de", verify=True)
