"""Results built by hand, so that the tests of formats and pages depend on no algorithm."""

from datetime import date
from itertools import pairwise

from msgspec.structs import replace

from paralign._results.alignment import Alignment, Citations, Excerpt, Link, Part, Segment, Segmentation
from paralign._results.base import Signature
from paralign._results.claims import Claim, Conflict, Evidence
from paralign._results.evaluation import Comparison, Evaluation, Metric
from paralign._results.hits import Hit, Hits, Repeat, Said
from paralign._results.model import Model, TemplatePair
from paralign._results.pairs import Pair, Pairs
from paralign._results.paraphrases import Argument, Paraphrase, Paraphrases, Step
from paralign._results.templates import Branch, Node, Template, Templates
from paralign._text.document import Sentence

SECONDS_EACH = 2


def part(name, stretches, *, given=False, timed=False, lang="en"):
    """A part from each segment's topic and sentences. Timed sentences follow one another from second 1."""
    texts, sentences, segments = [], [], []
    for topic, own in stretches:
        segments.append(Segment(len(texts), len(texts) + len(own), topic, 0.9))
        for text in own:
            start, second = sentences[-1].end + 1 if sentences else 0, 1.0 + SECONDS_EACH * len(texts)
            speech = {"seconds": (second, second + 1.5), "speaker": ("Ana", "Bo")[len(texts) % 2]}
            sentences.append(Sentence(start, start + len(text), **(speech if timed else {})))
            texts.append(text)
    return Part(
        name=name, lang=lang, text=" ".join(texts), sentences=sentences, segments=segments, given=given
    )


def alignment(*parts, links=(), **chosen):
    return Alignment(signature=Signature(method="exact", chosen=chosen), parts=list(parts), links=list(links))


def meeting(padding=0):
    """Notes and captions. The boiler comes up twice, the roof never, and the greeting is in no note."""
    chatter = ["Hm, yes, quite so."] * padding
    notes = [(7, ["Boiler.", "A valve leaks."]), (3, ["Café prices rise."]), (None, ["Mend the roof."])]
    captions = [
        (None, ["Hello, all.", *chatter]),
        (7, ["The 👩‍🔧 says that the boiler is old.", "Its valves were leaking 🚰 again.", *chatter]),
        (3, ["🎉🎉 The cafe\u0301 is busy.", "Its prices must go up.", *chatter]),
        (7, ["Back to the boiler.", *chatter]),
    ]
    return alignment(
        part("notes.txt", notes, given=True),
        part("call.vtt", captions, timed=True),
        links=[
            Link(7, ("boiler", "valve"), (Excerpt(1, 2 + padding),)),
            Link(3, ("café", "prices"), (Excerpt(1, 4 + 2 * padding),)),
        ],
        guide="notes.txt",
        unit="item",
    )


def span(own, words):
    start = own.text.index(words)
    return start, start + len(words)


def written(name, text, stretches, **options):
    """A part whose sentences lie in this text. Those after a ``#`` are headings."""
    made = part(name, stretches, **options)
    texts = [made.text[each.start : each.end] for each in made.sentences]
    made.text = text
    made.sentences = [Sentence(*span(made, each), heading=f"# {each}" in text) for each in texts]
    return made


def checked_meeting(padding=0):
    """Notes with a true claim, a wrong amount, an invention, and a decision that has no stretch."""
    lines = [
        "A valve **leaks**.",
        "The repair costs 9,000 euros.",
        "We buy a 🚲 van.",
        "Bo to call the plumber.",
    ]
    text = "# Boiler\n\n- {}\n- {}\n\n# Actions\n\n1. {}\n2. {}\n".format(*lines)
    pieces = [(0, ["Boiler", lines[0]]), (1, [lines[1]]), (None, ["Actions", lines[2]]), (None, [lines[3]])]
    notes = written("notes.md", text, pieces, given=True)
    captions = [
        (0, ["The 👩‍🔧 saw the boiler.", "Its valve is leaking again."]),
        (1, ["The repair is 900 euros.", "Who calls the plumber?", "I will."]),
        (None, ["Did you see the match?", *["Hm, yes, quite so."] * padding]),
    ]
    call = part("call.vtt", captions, timed=True)
    conflict = Conflict("amount", span(notes, "9,000 euros"), 1, span(call, "900 euros"))
    links = [Link(0, ("boiler",), (Excerpt(1, 0),)), Link(1, ("repair",), (Excerpt(1, 3),))]
    result = alignment(notes, call, links=links, guide="notes.md", unit="item")
    result.claims = [
        Claim(1, 2, 0.95, "supported", (Evidence(1, 1, 0.9),), ()),
        Claim(2, 3, 0.2, "doubtful", (Evidence(1, 2, 0.8),), (conflict,)),
        Claim(4, 5, 0.02, "unsupported", (Evidence(1, 5, 0.05),), ()),
        Claim(5, 6, 0.85, "supported", (Evidence(1, 3, 0.7), Evidence(1, 4, 0.6)), ()),
    ]
    return result


def as_citations(checked):
    parts = [
        replace(each, segments=[Segment(0, len(each.sentences), None, 1.0)], given=False)
        for each in checked.parts
    ]
    return Citations(signature=Signature(method="lexical"), parts=parts, claims=checked.claims)


def citations(padding=0):
    return as_citations(checked_meeting(padding))


def talk():
    """Two segments, and a place in the first that might have been a boundary."""
    text = part(
        "talk.vtt", [(0, ["Rain fell.", "It rained on.", "Rivers rose."]), (1, ["Tax is due."])], timed=True
    )
    text.segments = [Segment(0, 3, 0, 0.8, ("rain", "rivers")), Segment(3, 4, 1, 0.4, ("tax",))]
    text.boundaries = [1.0, 0.01, 0.35, 0.9]
    return Segmentation(signature=Signature(method="exact"), parts=[text])


def lecture(starts=(5, 35, 95, 200, 260)):
    """Three titled chapters, of which the first has two sections. ``starts`` ends with the lecture's end."""
    text = part("lecture.vtt", [(0, ["Rain falls.", "Dams hold.", "Tax is due.", "Goodbye."])])
    times = zip(text.sentences, pairwise(map(float, starts)), strict=True)
    text.sentences = [replace(sentence, seconds=seconds) for sentence, seconds in times]
    sections = (Segment(0, 1, 0, 0.8, title="rain on hard ground"), Segment(1, 2, 0, 0.6, ("dams", "gates")))
    text.segments = [
        Segment(0, 2, 0, 0.9, ("rain",), "Why rivers flood", sections),
        Segment(2, 3, 1, 0.9, ("tax",), "who pays"),
        Segment(3, 4, 2, 0.9, title="Farewell"),
    ]
    return Segmentation(signature=Signature(method="exact"), parts=[text])


def deck():
    """Slides 1 and 5 have no text, 3 and 4 build up, and 6 is never reached."""
    pieces = [(0, ["Bees"]), (1, ["Honey", "Sweet"]), (1, ["Honey", "Sweet", "Sticky"]), (None, ["Thanks"])]
    slides = part("deck.pdf", pieces, given=True)
    pages = zip(slides.sentences, [2, 3, 3, 4, 4, 4, 6], strict=True)
    slides.sentences = [replace(sentence, page=page) for sentence, page in pages]
    body = part("talk.vtt", [(0, ["Bees fly."]), (1, ["They make honey."])], timed=True)
    return alignment(slides, body, guide="deck.pdf", unit="slide")


def versions():
    """All three have the fire, b.txt leaves out the cause, and only b.txt has the weather."""
    return alignment(
        part("a.txt", [(0, ["A barn burned."]), (1, ["A lamp fell."])]),
        part("b.txt", [(0, ["Fire took a barn."]), (None, ["It was windy."])]),
        part("c.txt", [(1, ["A lamp was to blame."]), (0, ["The barn is gone.", "It burned."])]),
        links=[Link(0, ("barn",), (Excerpt(0, 0),)), Link(1, ("lamp",), (Excerpt(0, 1),))],
        guide=None,
    )


def pairs(*texts, names=("old.txt", "new.txt")):
    texts = texts or [("It's 🎉 a big dog.", "It’s a 🐕 very large dog."), ("We left.", "We went away.")]
    found = [Pair(n, n + 1, 0.6 + 0.3 * (n % 2), a, b) for n, (a, b) in enumerate(texts)]
    return Pairs(signature=Signature(method="exact"), names=names, pairs=found)


def template(verb, other, filler="Oslo"):
    nodes = (
        Node((Branch("Ana", 3), Branch("Bo", 2)), 1, ("name",)),
        Node((Branch(verb, 3), Branch(other, 1), Branch("", 1))),
        Node((Branch(filler, 5),), 2, ("name",)),
    )
    return Template(
        pattern=f"{{1}} [{verb}|{other}|] {{2}}", support=5, nodes=nodes, examples=(f"Ana {verb} {filler}",)
    )


def templates(*each, name="news.jsonl"):
    each = each or (template("visited", "toured"), template("hosted", "welcomed", "Lima"))
    return Templates(signature=Signature(method="lattices"), name=name, templates=list(each))


def model(*each, names=("a.jsonl", "b.jsonl")):
    """The first template may be rewritten as the second, with the slots swapped."""
    both = templates(*each).templates
    examples = ((both[0].examples[0], both[1].examples[0]),)
    pair = TemplatePair(source=0, target=1, slots=(2, 1), support=4, score=0.75, examples=examples)
    return Model(signature=Signature(method="lattices"), names=names, lang="en", templates=both, pairs=[pair])


def paraphrases(sentence="Ana visited Oslo.", other="Ana toured Oslo."):
    step = Step((4, 11), (4, 10), "{1} visited {2}", "{1} toured {2}", 4, ((sentence, other),))
    found = Paraphrase(other, 0.8, (Argument((0, 3), (0, 3)),), (step,))
    return Paraphrases(signature=Signature(method="lattices"), sentence=sentence, paraphrases=[found])


def evaluation():
    metrics = {
        "pk": Metric(0.125, (0.1, 0.15), Comparison(0.25, -0.125, (-0.2, -0.05), -3.5, 0.002)),
        "boundary_f1": Metric(0.5, None),
    }
    return Evaluation(signature=Signature(method="bootstrap"), documents=20, failed=1, metrics=metrics)


def hits(text="The boiler is old.", name="May"):
    context = (Said("Well.", name), Said(text, name))
    place = {"seconds": (3.0, 5.0), "speaker": name, "chapter": name, "note": text, "date": date(2024, 5, 6)}
    hit = Hit(name, 1, 3, 0.7, text, 2, context, matched=(text[4:10],), repeats=(Repeat(name, 9),), **place)
    return Hits(signature=Signature(method="ranking"), query=text, hits=[hit], notice=name)


def one_of_each():
    return [
        meeting(),
        citations(),
        talk(),
        pairs(),
        templates(),
        model(),
        paraphrases(),
        evaluation(),
        hits(),
    ]


def each_holding(text):
    """A result of each kind that takes users' text, with this text in its names, words and sentences."""
    guide, body = (
        part(text, [(0, [text]), (None, [text])], given=True),
        part(text, [(0, [text, text])], timed=True),
    )
    body.sentences[0] = Sentence(0, len(text), (0.0, 1.0), speaker=text)
    body.segments = [Segment(0, 2, 0, 0.9, (text,))]
    body.lang = text
    lattice = template(text, text, text)
    aligned = alignment(guide, body, links=[Link(0, (text,), (Excerpt(1, 0),))], guide=text, unit=text)
    conflict = Conflict("name", (0, len(text)), 1, (0, len(text)))
    aligned.claims = [Claim(0, 1, 0.3, "doubtful", (Evidence(1, 0, 0.9),), (conflict,))]
    return [
        aligned,
        as_citations(aligned),
        Segmentation(signature=Signature(method=text), id=text, parts=[body]),
        pairs((text, text), names=(text, text)),
        templates(lattice, name=text),
        model(lattice, lattice, names=(text, text)),
        paraphrases(text, text),
        hits(text, text),
    ]


def kind(result):
    return type(result).__name__
