"""One query against an archive, and its hits."""

from collections.abc import Iterator, Sequence

from scipy.special import expit

from paralign._archive import ranking
from paralign._archive.candidates import Reader
from paralign._archive.filters import Filters, Scope
from paralign._archive.keys import query_keys, written_keys
from paralign._archive.postings import Postings
from paralign._archive.ranking import Moment, candidates_of, merged, ranked, verified
from paralign._archive.spelling import nearest_word
from paralign._archive.store import Store, split_place
from paralign._claims import check, rarity
from paralign._render.wording import listed
from paralign._results.base import Signature
from paralign._results.hits import Hit, Hits, Repeat, Said
from paralign._scoring.files import weight_digests
from paralign._text.terms import words

_MOST_ABSENT = 5
_MOST_TYPED = 5  # A query with more keys was pasted, or has enough others. Its spelling is not looked into.


def search(store: Store, query: str, filters: Filters, top: int, *, verify: bool) -> Hits:
    """The query is stemmed as each of the archive's languages would, and searched in that one's texts."""
    scope, reader = Scope(store, filters), Reader(store)
    postings = [Postings(store, query, lang, sizes) for lang, sizes in store.sizes().items()]
    found = filter(None, (candidates_of(each, reader, scope) for each in postings))
    moments = merged(sorted((x for each in found for x in ranked(each)), key=lambda x: -x.log_odds))
    weights, chosen = [ranking.WEIGHTS, check.WEIGHTS, rarity.WEIGHTS], {}
    if verify and moments and (model := _relevance_model(moments)):
        moments, chosen = verified(query, moments), {"verified by": [model]}
        weights.append(ranking.VERIFYING_WEIGHTS)
    settings = {"top": top, "verify": verify, **filters.settings}
    notices = [*_notices(store, query, postings, found=bool(moments)), scope.notice]
    return Hits(
        signature=Signature(
            method="ranking", settings=settings, chosen=chosen, weights=weight_digests(*weights)
        ),
        query=query,
        hits=[_hit(store, moment, query) for moment in moments[:top]],
        notice=" ".join(filter(None, notices)) or None,
    )


def _relevance_model(moments: Sequence[Moment]) -> str | None:
    """Its name, if it knows the language of the best moment."""
    from paralign._claims.verify import knowing
    from paralign._encoders import relevance_model

    return next((model.name for model in knowing(moments[0].lang, relevance_model())), None)


def _notices(store: Store, query: str, postings: Sequence[Postings], *, found: bool) -> Iterator[str]:
    if not postings:
        yield "The archive has no documents."
    elif not words(query):
        yield "The query has no words. Give some that were said, or that the notes have."
    elif not found and not all(each.written for each in postings):
        yield "The query has only very common words, which are not indexed. Add one that names the subject."
    elif not found and any(each.keys for each in postings):
        yield "The archive has these words, but not within the filters."
    else:
        absent = [word for word in postings[0].absent if all(word in each.absent for each in postings)]
        absent = [word for word in absent if not (found and any(x.only_reports(word) for x in postings))]
        if absent := [word for word in dict.fromkeys(absent) if word in words(query)]:
            named = [f"“{word}”" for word in absent[:_MOST_ABSENT]] + ["others"] * (
                len(absent) > _MOST_ABSENT
            )
            yield f"No document has {listed(named).replace(' and ', ' or ')}."
        if absent and len(postings[0].written) <= _MOST_TYPED:
            near = (nearest_word(store, word, each.lang) for word in absent for each in postings)
            if meant := [f"“{word}”" for word in dict.fromkeys(near) if word]:
                yield f"Did you mean {listed(meant)}?"


def _hit(store: Store, moment: Moment, query: str) -> Hit:
    number, sentence = split_place(moment.quoted)
    document, line = store.document(number), moment.reader[moment.quoted]
    start, lines = split_place(moment.places.start)[1], [moment.reader[place] for place in moment.places]
    asked = query_keys(query, moment.lang)
    repeats = [Repeat(store.document(n).id, index) for n, index in map(split_place, sorted(moment.repeats))]
    return Hit(
        document.id,
        start,
        start + len(lines),
        round(float(expit(moment.log_odds)), 3),
        line.text,
        sentence,
        tuple(Said(each.text, each.speaker) for each in lines),
        line.seconds,
        line.speaker,
        line.page,
        line.chapter,
        line.note,
        document.date,
        document.recording,
        tuple(dict.fromkeys(word for key, word in written_keys(moment.text, moment.lang) if key in asked)),
        tuple(repeats),
    )
