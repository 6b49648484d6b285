from cricket_score.league.knockout import bracket
from cricket_score.league.round_robin import Fixture, fill, round_robin
from cricket_score.reports.fixtures import fixtures_report
from tests.league.seasons import day, result
from tests.league.shown import SETTINGS, csv_lines, data, lines, text

SIDES = ["Ada", "Ben", "Cy"]


def test_the_programme_names_byes_but_they_are_not_rows():
    filled = fill(round_robin(SIDES, start=day(9)), [result("Cy", "Ben", "9 v 5"), result("Ada", "Cy", number=2)])
    made = fixtures_report(filled, "Spring", SETTINGS)
    assert lines(made)[5:8] == [
        "1 9 Jan 2026 1 Ben v Cy Cy won by 4 runs",
        "Bye: Ada",
        "2 16 Jan 2026 1 Cy v Ada In play (match 2)",
    ]
    assert [(row["round"], *row["sides"]) for row in data(made)["rows"]] == [each[:3] for each, _ in filled]
    assert csv_lines(made)[:2] == ["Round,Date,Board,First,Second", "1,2026-01-09,1,Ben,Cy"]


def test_the_knockout_follows_the_league_and_says_what_a_tie_waits_for():
    drawn = bracket(SIDES, [result("Ben", "Cy", "5 v 5", kind="knockout")])
    made = fixtures_report(fill(round_robin(SIDES), []), "Spring", SETTINGS, drawn)
    assert "Semi-final Ben v Cy Match tied: replay it or award it" in lines(made)
    assert "Final Ada v winner of Semi-final" in lines(made)
    assert [(row["round"], row["sides"]) for row in data(made)["rows"][3:]] == [(4, ["Ben", "Cy"])]


def test_a_bare_list_has_no_empty_columns_and_shared_boards_are_explained():
    assert "Sides Result" in lines(fixtures_report([(Fixture(None, "Ada", "Ben"), None)], "Spring", SETTINGS))
    assert "share a board" in text(fixtures_report(fill(round_robin("ABCD", boards=1), []), "Spring", SETTINGS))
    assert "There are no fixtures yet." in lines(fixtures_report([], "Spring", SETTINGS))
