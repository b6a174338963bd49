import re
from pathlib import Path

import pytest

import paralign
from paralign._paraphrase.grammar.notation import grammar
from paralign._results.base import Signature
from paralign._results.model import Rewrite, TemplatePair, Wording

WORDS = "crews barges fire workers flour owns kept two sold rangers judge hall born yes"
RECASTS = {
    "The dam is safe, the engineer said Monday.": "The engineer said Monday that the dam is safe.",
    "Rangers say that the path was closed.": "The path was closed, rangers say.",
    "She said her barn had flooded.": "Her barn had flooded, she said.",
    "The dam is safe, according to a survey.": "According to a survey, the dam is safe.",
    "The council on Friday shut the weir.": "On Friday, the council shut the weir.",
    "Crews cleared the lane at 6 a.m.": "At 6 a.m., crews cleared the lane.",
    "At 6 a.m., crews cleared the lane.": "Crews cleared the lane at 6 a.m.",
    "A barge sank Sunday near the lock.": "On Sunday, a barge sank near the lock.",
    "A horse was rescued near Ripon.": "Near Ripon, a horse was rescued.",
    "The ferry was halted because the river rose.": "Because the river rose, the ferry was halted.",
    "When crews arrived, they found a swan.": "Crews found a swan when they arrived.",
    "The hall was designed by Ida Lund.": "Ida Lund designed the hall.",
    "The mill is owned by Acme.": "Acme owns the mill.",
    "Acme sold the mill.": "The mill was sold by Acme.",
    "The depth of Loch Awe is 94 metres.": "94 metres is the depth of Loch Awe.",
    "Wick is the port for Hoy.": "The port for Hoy is Wick.",
    "Oban's provost is Ida Lund.": "The provost of Oban is Ida Lund.",
    "Acme has 40 workers and is based in Cork.": "Based in Cork, Acme has 40 workers.",
    "There is a quiet inn called Seaview near Oban.": "Seaview is a quiet inn near Oban.",
    "Seaview is a quiet inn near Oban.": "Located near Oban, Seaview is a quiet inn.",
    "The boat leaves on May 3 at 9 am.": "The boat leaves at 9 am on May 3.",
    "Yes, the fare is $4.": "Yes, $4 is the fare.",
    "The dam is safe, said Ida Lund.": "Ida Lund said that the dam is safe.",
    '"It is safe," Ida Lund said.': 'Ida Lund said, "It is safe."',
    "“It is safe,” said Ida Lund, who built it.": "Ida Lund, who built it, said, “It is safe.”",
    "Judge Lund said the dam is safe.": "The dam is safe, Judge Lund said.",
    "The logs show that the dam is safe.": "The dam is safe, the logs show.",
    "A barge sank Sunday near the lock, she said.": "She said that on Sunday, a barge sank near the lock.",
    "The barge sank at 6 a.m. near the lock.": "The barge sank near the lock at 6 a.m.",
    "A cook was injured in a fire on Friday.": "On Friday, a cook was injured in a fire.",
    "The hall was opened in 1904.": "In 1904, the hall was opened.",
    "Rangers sold the mill Friday.": "The mill was sold by rangers Friday.",
    "Rangers rescued the men.": "The men were rescued by rangers.",
    "Rangers are rescuing a swan.": "A swan is being rescued by rangers.",
    "The depth of Loch Awe was 94 metres.": "Loch Awe's depth was 94 metres.",
    "Loch Awe has a depth of 94 metres.": "The depth of Loch Awe is 94 metres.",
    "Born in Wick, Ida Lund designed halls.": "Ida Lund, born in Wick, designed halls.",
    "Seaview is a quiet inn with a garden.": "There is a quiet inn called Seaview with a garden.",
    "Yes, I want to sail on Friday.": "Yes, on Friday, I want to sail.",
    "We are sailing on Friday.": "On Friday, we are sailing.",
    "I want to sail at 9 am.": "At 9 am, I want to sail.",
    "You have a lesson on Friday.": "On Friday, you have a lesson.",
    "The hall is open from 9 am to 5 pm.": "From 9 am to 5 pm, the hall is open.",
    "There are seals at Oban.": "At Oban, there are seals.",
    "Seaview is another quiet inn near Oban.": "Another quiet inn near Oban is Seaview.",
    "It is cheap and it is near the quay.": "It is near the quay and it is cheap.",
    "We found a quiet inn near Oban called Seaview.": "We found Seaview, a quiet inn near Oban.",
    "We plan to sail from Oban on Friday.": "We plan to sail on Friday from Oban.",
    "Is it at Oban on Friday, please?": "Is it on Friday at Oban, please?",
    "Get a berth in Oban for Friday.": "Get a berth for Friday in Oban.",
    "If you see a swan, call the warden.": "Call the warden if you see a swan.",
    "At Oban, there are seals.": "There are seals at Oban.",
    "Thanks. The lane is dry and the gate is shut.": "Thanks. The gate is shut and the lane is dry.",
    "Yes: The lane is dry and the gate is shut.": "Yes: the gate is shut and the lane is dry.",
    "Does the boat sail from Oban to Tiree?": "Does the boat sail to Tiree from Oban?",
}


def model_of(*rules):
    """A model with the grammar of English, and rules written as ``source => target``."""
    rewrites = tuple(Rewrite(*rule.split(" => "), 0.999) for rule in rules)
    pair = TemplatePair(source=0, target=0, slots=(), support=2, score=1, examples=(), rewrites=rewrites)
    ngrams = {} if rules else {"owns": 1, "sold": 2, "sold by": 1, "rescued": 1, "rescued by": 1}
    return paralign.Model(
        signature=Signature(method="by hand"),
        names=("a", "b"),
        lang="en",
        grammar=True,
        templates=[],
        pairs=[pair],
        wording=Wording(common=tuple(WORDS.split()), ngrams=ngrams),
    )


def texts(model, sentence, **options):
    return [found.text for found in model.paraphrase(sentence, **options).paraphrases]


@pytest.mark.parametrize(("sentence", "expected"), RECASTS.items())
def test_a_construction_is_recast(sentence, expected):
    found = model_of().paraphrase(sentence, explain=True).paraphrases
    [paraphrase] = [each for each in found if each.text == expected]
    [step] = paraphrase.steps
    assert step.grammar
    assert step.template != step.partner
    assert sentence[: step.source[0]] == expected[: step.target[0]]
    assert all(sentence[slice(*x.source)] == expected[slice(*x.target)] for x in paraphrase.arguments)


@pytest.mark.parametrize(
    "sentence",
    [
        "Nobody said that the dam is safe.",
        "Acme said it will move.",
        "Was the hall designed by Ida Lund?",
        "The hall was not designed by Ida Lund.",
        "A swan was found by the river.",
        "The ferry was not halted because the river rose.",
        "The ferry was halted two days after the river rose.",
        "The clerk asked if the river rose.",
        "Crews agreed to clear the lane on Friday.",
        "After Ida Lund fell, her horse left the race.",
        "The cook is Italian.",
        "Some crews left, while others stayed.",
        "The mill is owned by Acme and its roof is new.",
        "Acme bought a mill and sold it.",
        "Acme left the mill.",
        "Puffins were counted by Ida Lund.",
        "Barge lost after storm hits lock",
        "The cook was 19.",
        "Lund was charged in a robbery on Friday.",
        "Crews agreed to open the lane on Friday.",
        "Crews reported a barge loaded with flour.",
        "Crews are checking if the dam is safe.",
        "A swan was found by the tracks.",
        "Rangers rescued the swan alive.",
        "A cook died after he fell.",
        "Hall said the dam is safe.",
        "Two Oban workers were rescued on Friday.",
        "Crews thanked a cook who lives in Oban on Friday.",
        "The boat leaves Oban and reaches Tiree.",
        "The cook fed the boy after he fell.",
        "The inn is cheap and it is quiet.",
        "I want to hire a boat on Friday.",
        "Ida Lund is safe, her son said.",
    ],
)
def test_what_a_recast_would_change_is_left_alone(sentence):
    assert texts(model_of(), sentence, min_score=0) == []


def test_a_time_stays_inside_what_was_said():
    found = texts(model_of(), "Rangers said the council shut the weir on Friday.")
    assert found == ["The council shut the weir on Friday, rangers said."]


@pytest.mark.parametrize("dateline", ["OBAN, Argyll (PA) -- ", "FORT WILLIAM — ", "(Reuters) - "])
def test_a_dateline_stays_in_front(dateline):
    sentence = f"{dateline}Rangers said the dam is safe."
    [found] = model_of().paraphrase(sentence, keep=dateline[1:4]).paraphrases
    assert found.text == f"{dateline}The dam is safe, rangers said."
    assert [(x.source, x.target) for x in found.arguments] == [((1, 4), (1, 4))]


def test_an_amount_is_not_rounded_by_a_rewrite():
    model = model_of("weighs => comes to about", "costs => sells for")
    assert texts(model, "it weighs 3 tons") == []
    assert texts(model, "it costs $3") == ["it sells for $3"]


def test_a_verb_gives_way_to_said_only_before_a_clause():
    model = model_of("declared => said")
    assert "she said Friday that it rained" in texts(model, "she declared Friday that it rained")
    assert texts(model, "she declared Friday a holiday") == []


def test_an_object_neither_comes_nor_goes():
    model = model_of("attend => watch it", "skip it => stay away", "mend it => fix it")
    assert texts(model, "we attend today or skip it or mend it") == ["we attend today or skip it or fix it"]


def test_a_recast_carries_learned_rewrites_along():
    model = model_of("safe => sound", "engineer => surveyor")
    found = texts(model, "The old dam is safe, the engineer said.", min_change=0.45)
    assert found[0] == "The surveyor said that the old dam is sound."


def test_a_template_matches_a_clause_and_the_rest_is_carried_across():
    model = model_of(
        "<start> {1:name} kept bees in {2:name} <end> => <start> {2:name} hosts the hives of {1:name} <end>"
    )
    rest = ", but the honey is sold abroad."
    assert texts(model, "Acme kept bees in Cork" + rest) == ["Cork hosts the hives of Acme" + rest]
    assert "Rangers said Cork hosts the hives of Acme." in texts(
        model, "Rangers said Acme kept bees in Cork."
    )


def test_the_top_results_change_different_words():
    rules = ["big => large", "big => huge", "old => aged", "boat => vessel", "lane => track", "shed => hut"]
    model = model_of(*rules, "gate => door", "pond => pool", "hill => slope")
    sentence = "a big or old or boat or lane or shed or gate or pond or hill"
    first, second = ({*sentence.split()} - {*text.split()} for text in texts(model, sentence, top=2))
    assert min(len(first), len(second)) >= 3
    assert len(first & second) <= 1


def test_a_least_change_is_met_or_nothing_is_given():
    model = model_of("big => large", "old => aged", "boat => vessel", "lane => track", "shed => hut")
    sentence = "big and old and boat and lane and shed"
    assert texts(model, sentence, min_change=0.55) == ["large and aged and vessel and track and hut"]
    assert texts(model, sentence, min_change=0.6) == []


def test_a_kept_phrase_is_not_parted_by_a_recast():
    sentence = "Crews cleared the lane at 6 a.m."
    assert texts(model_of(), sentence, keep="the lane")
    assert texts(model_of(), sentence, keep="lane at") == []


@pytest.mark.parametrize(
    "path", sorted(Path(paralign.__file__).parent.glob("_text/lang/grammar/*.toml")), ids=lambda x: x.stem
)
def test_a_target_uses_each_part_of_its_source_once(path):
    for recast, source in grammar(path.stem).recasts:
        used = re.findall(r"\{(\w+)", recast.target)
        assert len(used) == len(set(used)), recast.source
        assert source.groupindex.keys() - {"was", "called", "sited"} <= set(used) <= source.groupindex.keys()
