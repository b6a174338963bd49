"""Small corpora to learn from."""

import random
from typing import NamedTuple


class Story(NamedTuple):
    """Two tellings of one story. Three lines of ``a`` share a frame, one of them with another verb.

    Two of their partners share a frame too. ``extra`` lines match nothing.
    """

    a: list[str]
    b: list[str]
    extra: list[str]
    pattern: str
    expected: dict[str, str]

    def loosely(self):
        """The same, with lines added, left out and in another order."""
        a, b, extra = self[:3]
        return [a[4], *a[:4]], [b[0], b[3], extra[0], b[2], extra[1], b[1], extra[2]]


STORIES = {
    "lectures": Story(
        [
            "Professor Ida Lund visited three universities last spring to present her new book.",
            "At Leiden, she lectured on coral reefs.",
            "At Bologna, she lectured on ocean currents.",
            "At Oxford, she spoke on overfishing.",
            "Her colleague Tom Reed stayed at home with a broken leg.",
        ],
        [
            "Last spring, Ida Lund presented her new book on a tour of three universities.",
            "She gave a Leiden class a lesson about the state of coral reefs.",
            "Students in Bologna heard her views of ocean currents.",
            "She gave an Oxford class a lesson about dwindling cod stocks.",
            "A broken leg kept Tom Reed, her colleague, at home.",
        ],
        ["The hall was far too small.", "Nobody had any questions.", "Afterwards there was tea."],
        "At {1}, she [lectured|spoke] on {2}.",
        {
            "At Harvard, she lectured on whales.": "She gave a Harvard class a lesson about whales.",
            "At Edinburgh, she spoke on the rising cost of clean water in rural areas.": (
                "She gave an Edinburgh class a lesson about the rising cost of clean water in rural areas."
            ),
            "She gave a Utrecht class a lesson about tides.": "At Utrecht, she lectured on tides.",
        },
    ),
    "inspections": Story(
        [
            "The safety board inspected several plants this winter after a wave of complaints.",
            "In Dayton, inspectors warned about faulty wiring.",
            "In Toledo, inspectors warned about blocked exits.",
            "In Akron, inspectors complained about noise.",
            "The owners have promised repairs before the summer.",
        ],
        [
            "After a wave of complaints, several plants were inspected by the safety board this winter.",
            "Officials told a Dayton manager to deal with the problem of faulty wiring.",
            "Blocked exits were the main finding of the visit to Toledo.",
            "Officials told an Akron manager to deal with loud machines.",
            "Repairs are promised by the owners before the summer.",
        ],
        ["Workers seemed relieved.", "No fines were imposed.", "A union leader called it a start."],
        "In {1}, inspectors [warned|complained] about {2}.",
        {
            "In El Paso, inspectors warned about dust.": (
                "Officials told an El Paso manager to deal with dust."
            ),
            "In Eugene, inspectors warned about rats, mice and damp.": (
                "Officials told a Eugene manager to deal with rats, mice and damp."
            ),
        },
    ),
    "slots exchanged": Story(
        [
            "The old ferry made its last voyage around the islands this autumn.",
            "The crew unloaded fresh bread at Lerwick.",
            "The crew unloaded roof tiles at Kirkwall.",
            "The crew delivered diesel at Unst.",
            "A faster ship takes over the route next year.",
        ],
        [
            "This autumn saw the last voyage of the old ferry around the islands.",
            "Lerwick took delivery of a load of fresh bread.",
            "There were roof tiles on board for Kirkwall.",
            "Unst took delivery of fuel for its boats.",
            "Next year the route is taken over by a faster ship.",
        ],
        ["Children waved from the pier.", "It rained all day.", "Few will miss her engines."],
        "The crew [unloaded|delivered] {1} at {2}.",
        {"The crew unloaded coal at Oban.": "Oban took delivery of coal."},
    ),
    "long slots": Story(
        [
            "The bishop toured three parishes last month to meet their councils.",
            "In Ripon, he preached about the growing burden of household debt.",
            "In Selby, he preached about care for lonely old people in remote villages.",
            "In Otley, he talked about why so few young families attend services.",
            "The dean will tour the same parishes at Easter.",
        ],
        [
            "Last month the bishop met the councils of three parishes on a tour.",
            "He gave a Ripon congregation a sermon on the growing burden of household debt.",
            "Care for lonely old people was his theme when he came to Selby.",
            "He gave an Otley congregation a sermon on its shrinking numbers and empty pews.",
            "At Easter, the same parishes will welcome the dean.",
        ],
        ["The choir sang well.", "It was bitterly cold.", "Tea was served afterwards."],
        "In {1}, he [preached|talked] about {2}.",
        {"In Ely, he preached about hope.": "He gave an Ely congregation a sermon on hope."},
    ),
    "German": Story(
        [
            "Die Ministerin besuchte letzte Woche mehrere Städte.",
            "In Bremen hat sie über Mieten gesprochen.",
            "In Kassel hat sie über sichere Renten gesprochen.",
            "In Ulm hat sie über Arbeitslosigkeit geredet.",
            "Ihr Gegner kam eine Woche später.",
        ],
        [
            "Letzte Woche war die Ministerin in mehreren Städten.",
            "Vor dem Publikum in Bremen ging es ihr um hohe Mieten.",
            "Sichere Renten waren der Kern der Rede von Kassel.",
            "Vor dem Publikum in Ulm ging es ihr um fehlende Stellen.",
            "Eine Woche später folgte ihr Gegner.",
        ],
        ["Der Saal war voll.", "Niemand stellte Fragen.", "Danach regnete es lange."],
        "In {1} hat sie über {2} [gesprochen|geredet].",
        {
            "In Köln hat sie über neue Steuern gesprochen.": (
                "Vor dem Publikum in Köln ging es ihr um neue Steuern."
            )
        },
    ),
    "Spanish": Story(
        [
            "La ministra visitó varias ciudades la semana pasada para presentar su plan.",
            "En Sevilla, la ministra habló sobre vivienda social.",
            "En Bilbao, la ministra habló sobre energía solar.",
            "En Murcia, la ministra conversó sobre sequía.",
            "El presidente visitará las mismas ciudades en otoño.",
        ],
        [
            "La semana pasada, la ministra presentó su plan en varias ciudades.",
            "Dio una charla al público de Sevilla acerca del problema de la vivienda social.",
            "Los vecinos de Bilbao oyeron sus ideas de energía solar.",
            "Dio una charla al público de Murcia acerca del agua que falta.",
            "En otoño, las mismas ciudades recibirán al presidente.",
        ],
        ["Hubo muchos aplausos.", "Nadie hizo preguntas.", "Después llovió toda una tarde."],
        "En {1}, la ministra [habló|conversó] sobre {2}.",
        {
            "En Lugo, la ministra habló sobre turismo.": (
                "Dio una charla al público de Lugo acerca del turismo."
            )
        },
    ),
}

_FIRMS = [
    "Acme",
    "Borealis",
    "Cobalt",
    "Dunmore",
    "Elkhart",
    "Fenwick",
    "Garnet",
    "Halden",
    "Ibex",
    "Juniper",
    "Kestrel",
    "Lumen",
]
_TOWNS = [
    "Arles",
    "Bergen",
    "Cork",
    "Delft",
    "Essen",
    "Faro",
    "Ghent",
    "Hull",
    "Izmir",
    "Jena",
    "Kiel",
    "Lund",
]
_ENDINGS = [
    "after months of talks",
    "despite a weak market",
    "to widen its range",
    "with help from its bank",
    "as analysts had expected",
    "in a surprise move",
]


def market_reports(count=150, seed=0):
    """Two corpora of one-sentence articles, whose writers choose freely among synonyms only."""
    rng = random.Random(seed)
    sides = [], []
    for event in range(count):
        firm, town, ending = rng.choice(_FIRMS), rng.choice(_TOWNS), rng.choice(_ENDINGS)
        verbs = rng.choice([("bought", "acquired"), ("sold", "offloaded")])
        things = rng.choice([("factory", "plant"), ("shop", "store")])
        price, hedge = f"${rng.randrange(2, 900)}", rng.choice(["", "", "", "never "])
        for side in sides:
            deal = f"{hedge}{rng.choice(verbs)} a {rng.choice(things)} in {town} for {price}"
            side.append({"group": str(event), "sentences": [f"The firm {firm} {deal} {ending}."]})
    return sides
