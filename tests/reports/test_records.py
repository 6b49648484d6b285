from cricket_score.league.records import fallen, records
from cricket_score.match.summary import Figures
from cricket_score.reports.leaders import records_report
from tests.league.seasons import result
from tests.league.shown import SETTINGS, data, lines, pages, text


def test_a_record_shows_its_holder_and_match_and_only_the_first_three_who_share_it():
    matches = [result("Rooks", "Pawns", "50 v 20", number=number, on=number) for number in range(1, 6)]
    made = records_report(records(matches, [(2, Figures("Ada", runs=9, highest=9))]), "Cricket chess", SETTINGS)
    assert "Highest score 9 Ada Rooks v Pawns 2 Jan 2026" in lines(made)
    assert "Lowest total 20/8 Pawns v Rooks 1 Jan 2026" in lines(made)
    assert [row["match"] for row in data(made)["rows"] if row["record"] == "highest-total"] == [1, 2, 3]
    assert "the first 3 to reach it" in text(made)


def test_no_records_get_a_sentence():
    assert "No records have been set yet." in lines(records_report([], "", SETTINGS))


def test_a_lowest_total_is_shown_and_announced_of_a_team_but_not_of_people():
    earlier, match = result("Ada", "Ben", "50 v 20", number=1), result("Ada", "Ben", "9 v 2", number=2)
    sides = {"Pawns": ("Ben", "Cy"), "Ben & Cy": ("Ben", "Cy", "Late"), "Ben": ("Ben",)}
    for side, players in sides.items():
        both = [each._replace(second=side, second_players=players) for each in (earlier, match)]
        page = pages(records_report(records(both, []), "", SETTINGS))[0].extract_text()
        assert ("Lowest total: 2 runs" in page) == (side == "Pawns")
        assert bool(fallen(both[1], [], both, [])) == (side == "Pawns")
