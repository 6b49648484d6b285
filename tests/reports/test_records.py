from cricket_score.league.records import records
from cricket_score.match.summary import Figures
from cricket_score.reports.leaders import records_report
from tests.league.seasons import result
from tests.league.shown import SETTINGS, data, lines, text


def test_a_record_shows_its_holder_and_match_and_only_the_first_three_who_share_it():
    matches = [result("Rooks", "Pawns", "50 v 20", number=number, on=number) for number in range(1, 6)]
    made = records_report(records(matches, [(2, Figures("Ada", runs=9, highest=9))]), "Cricket chess", SETTINGS)
    assert "Highest score 9 Ada Rooks v Pawns 2 Jan 2026" in lines(made)
    assert "Lowest total 20/8 Pawns v Rooks 1 Jan 2026" in lines(made)
    assert [row["match"] for row in data(made)["rows"] if row["record"] == "highest-total"] == [1, 2, 3]
    assert "the first 3 to reach it" in text(made)


def test_no_records_get_a_sentence():
    assert "No records have been set yet." in lines(records_report([], "", SETTINGS))
