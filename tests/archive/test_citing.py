"""A report against everything that was said."""

from pathlib import Path

import pytest

import paralign
from paralign import ParalignError, cite

REPORT = Path(__file__).parents[2] / "examples" / "archive" / "report.md"


def test_each_claim_is_checked_in_its_own_meeting(allotments, tmp_path):
    result = cite(REPORT, allotments.path)
    verdicts = [claim.verdict for claim in result.claims]
    assert verdicts == ["supported", "doubtful", "supported", "unsupported", "supported"]
    cited = [result.parts[result.claims[n].evidence[0].part].name for n in (0, 1, 2, 4)]
    assert cited == ["2025-05-13.vtt", "2025-07-08.vtt", "2025-07-08.vtt", "2025-10-14.vtt"]
    [conflict] = result.claims[1].conflicts
    assert result.parts[conflict.part].text[slice(*conflict.source)] == "£1,180"
    assert "No note covers" not in str(result)
    result.save(tmp_path / "cited.json")
    assert paralign.load(tmp_path / "cited.json") == result


def test_a_figure_that_was_later_revised_finds_the_meeting_that_gave_it(archive_of):
    frame = "The plumber quoted {} pounds for the pipe."
    archive = archive_of({"first": [frame.format(640), "Fine."], "later": [frame.format(715), "Good."]})
    result = cite([frame.format(715), frame.format(640), frame.format(900)], archive.path)
    assert [claim.verdict for claim in result.claims] == ["supported", "supported", "doubtful"]
    assert [result.parts[claim.evidence[0].part].name for claim in result.claims[:2]] == ["later", "first"]


def test_the_notes_in_an_archive_prove_nothing(allotments):
    [claim] = cite(["Security: theft, herbicide."], allotments.path, lang="en").claims
    assert claim.verdict == "unsupported"


def test_claims_with_no_word_in_the_archive(allotments, caplog):
    result = cite(["Quasars emit radio waves.", "It is what it is."], allotments.path, lang="en")
    assert [claim.verdict for claim in result.claims] == ["unsupported"] * 2
    assert "has a trace in allotments.db" in caplog.text


def test_what_cannot_be_checked_is_an_error(allotments):
    with pytest.raises(ParalignError, match="must be the only source"):
        cite(REPORT, allotments.path, REPORT)
    with pytest.raises(ParalignError, match="has texts only in 'en'"):
        cite(["Die Pacht wird im nächsten Jahr deutlich erhöht."], allotments.path, lang="de")


def test_words_that_meet_by_chance_in_one_of_the_meetings_prove_nothing(allotments):
    invented = [
        "The treasurer will ask the council about the fence.",
        "The pipe will be checked again in January.",
    ]
    *false, true = cite([*invented, "The rent goes up in January."], allotments.path, lang="en").claims
    assert "supported" not in [claim.verdict for claim in false]
    assert true.verdict == "supported"


def test_an_archive_of_one_meeting_leaves_nothing_to_chance(archive_of):
    said = ["The gate sticks in wet weather.", "We could plane its edge.", "The rent is due in March."]
    claims = ["The gate sticks when the weather is wet.", "The rent and the gate are due.", "Bees swarmed."]
    alone, archived = (cite(claims, source, lang="en") for source in (said, archive_of({"only": said}).path))
    assert [claim.support for claim in archived.claims] == [claim.support for claim in alone.claims]
