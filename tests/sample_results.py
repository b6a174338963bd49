"""Results built by hand, so that the tests of formats and pages depend on no algorithm."""

from paralign._results.alignment import Alignment, Excerpt, Link, Part, Segment, Segmentation
from paralign._results.base import Signature
from paralign._results.evaluation import Comparison, Evaluation, Metric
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


def talk():
    """Two segments, and a place in the first that might have been a boundary."""
    text = part(
        "talk.vtt", [(0, ["Rain fell.", "It rained on.", "Rivers rose."]), (1, ["Tax is due."])], timed=True
    )
    text.segments = [Segment(0, 3, 0, 0.8, ("rain", "rivers")), Segment(3, 4, 1, 0.4, ("tax",))]
    text.boundaries = [1.0, 0.01, 0.35, 0.9]
    return Segmentation(signature=Signature(method="exact"), parts=[text])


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


def one_of_each():
    return [meeting(), talk(), pairs(), templates(), model(), paraphrases(), evaluation()]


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
    return [
        alignment(guide, body, links=[Link(0, (text,), (Excerpt(1, 0),))], guide=text, unit=text),
        Segmentation(signature=Signature(method=text), id=text, parts=[body]),
        pairs((text, text), names=(text, text)),
        templates(lattice, name=text),
        model(lattice, lattice, names=(text, text)),
        paraphrases(text, text),
    ]


def kind(result):
    return type(result).__name__
