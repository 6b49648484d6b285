"""Results that have no scores: a winner alone, a tie, and a double forfeit. The names are made up."""

import pytest

from tests.running import Club

ENTRIES = ("result Ben won", "result tie", "result double forfeit")


@pytest.fixture
def three(club):
    for entry in ENTRIES:
        club.each("new Ada Ben", f"enter '{entry}'")
    return club


def test_they_earn_points_and_no_runs(three):
    rows = three.json("table")["rows"]
    shown = [[row[key] for key in ("side", "played", "won", "tied", "lost", "points", "runs_for")] for row in rows]
    assert shown == [["Ben", 3, 1, 1, 1, 3, 0], ["Ada", 3, 0, 1, 2, 1, 0]]


def test_the_card_has_the_kind_and_no_margin(three):
    assert [three.json(f"card {number}")["result"] for number in (1, 2, 3)] == [
        {"kind": kind, "winner": winner, "by": None, "margin": None}
        for kind, winner in (("win", "Ben"), ("tie", None), ("double forfeit", None))
    ]


def test_the_rating_takes_those_that_were_played_and_the_records_none(three):
    assert [row["played"] for row in three.json("leaders rating --minimum 1")["rows"]] == [2, 2]
    assert three.json("records")["rows"] == []


def test_they_survive_export_and_import(three, tmp_path):
    three("export --all -o all.cricket")
    other = Club(tmp_path / "other.db")
    other("import all.cricket")
    assert other("export --all") == three("export --all")
    assert other.json("table")["rows"] == three.json("table")["rows"]
    other("verify")


def test_a_play_off_after_a_tie_with_no_scores_gives_no_runs(club):
    club.each("new Ada Ben", "enter 'result tie'", "enter 'award Ada'")
    top = club.json("table")["rows"][0]
    assert (top["side"], top["won"], top["quotient"]) == ("Ada", 1, None)


@pytest.mark.parametrize("entry", ENTRIES)
def test_they_are_refused_once_a_match_has_begun(club, entry):
    club.each("new Ada Ben", "enter 4")
    assert "has begun" in club.refused(f"enter '{entry}'")


def test_a_spreadsheet_gives_the_same_matches_as_typing(three, tmp_path):
    (tmp_path / "r.csv").write_text("White,Black,How it went\nAda,Ben,0-1\nAda,Ben,1/2-1/2\nAda,Ben,double forfeit\n")
    other = Club(tmp_path / "other.db")
    assert '--column "How it went=result"' in other.run("import r.csv").stderr
    other("import r.csv --column 'How it went=result'")
    assert other.json("table")["rows"] == three.json("table")["rows"]
    assert "skipped 3" in other("import r.csv --column 'How it went=result'")
