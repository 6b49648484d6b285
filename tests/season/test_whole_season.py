"""Ten weeks of a made-up club, through the commands alone."""

import csv
from pathlib import Path

import pytest

from tests.season.helpers import figures, points, result, runs

REAL = Path(__file__).parents[3] / "shared" / "seasons"
ROSTER = """player,team,group
Ada,Bishops,junior
Ben,Bishops,adult
Cy,Kings,junior
Di,Knights,adult
Eve,Pawns,adult
Flo,Rooks,adult
"""
STRONGEST_FIRST = ["Bishops", "Kings", "Knights", "Rooks", "Pawns"]


def play(club, week, first, second, day):
    """The stronger side makes 10 and the other 4, kept a different way from week to week."""
    stronger_first = STRONGEST_FIRST.index(first) < STRONGEST_FIRST.index(second)
    order = slice(None, None, 1 if stronger_first else -1)
    assert "fills their fixture" in club(f"new {first} {second} --date {day}")
    if week <= 3:
        club.each(*["ball 6 lbw 4 lbw", "ball 4 lbw lbw"][order])
    elif week <= 5:
        club.each(*["enter batted 6 4", "enter batted 4 0"][order])
    elif week == 6:
        club(f"enter concede {[second, first][order][0]}")
    else:
        club("enter result " + " v ".join(["10/2", "4/2"][order]))


def test_a_ten_week_season_from_roster_to_certificates(club):
    Path("roster.csv").write_text(ROSTER, encoding="utf-8")
    club.each("season new Spring --rule batters=2", "import roster.csv", "fixtures make --double --start 2026-01-09")
    fixtures = club.json("fixtures")["rows"]
    assert (len(fixtures), fixtures[-1]["round"], fixtures[-1]["date"]) == (20, 10, "2026-03-13")

    for week in range(1, 11):
        if week == 8:
            club("team withdraw Pawns --concede")
        for row in club.json("fixtures")["rows"]:
            if row["round"] == week and row["match"] is None:
                play(club, week, *row["sides"], row["date"])
    assert points(club) == [("Bishops", 16), ("Kings", 12), ("Knights", 8), ("Rooks", 4), ("Pawns", 0)]
    assert "Pawns withdrew, and conceded" in club("table")
    assert points(club, "--on 2026-02-06") == [("Bishops", 8), ("Kings", 6), ("Knights", 4), ("Rooks", 2), ("Pawns", 0)]
    assert "friendly" in club("new Bishops Kings")
    club("enter abandon")

    club("fixtures knockout --top 2")
    assert "knockout's Final" in club("new Bishops Kings --players 'Ada, Ben' --players Cyy")
    club.each("enter batted 1 0", "enter batted 20 1")
    assert club.json("fixtures")["knockout"]["champion"] == "Kings"
    assert points(club)[0] == ("Bishops", 16)
    club("player merge Cyy Cy")
    assert runs(club) == {"Cy": 55, "Di": 28, "Ada": 25, "Flo": 22, "Ben": 16, "Eve": 16}

    before = figures(club)
    club("match void 1")
    assert figures(club)[:2] != before[:2]
    club("match restore 1")
    assert figures(club) == before

    won = {(row["award"], row["group"]): row["name"] for row in club.json("print certificates")["rows"]}
    assert won["League champion", None] == "Bishops"
    assert won["Knockout champion", None] == "Kings"
    assert (won["Most runs", "Junior"], won["Most runs", "Adult"]) == ("Cy", "Di")
    assert "certificates.pdf" in club("print certificates")
    assert Path("certificates.pdf").read_bytes().startswith(b"%PDF")
    club("verify")


def test_a_season_can_be_played_with_no_setting_up(club):
    result(club, "Ada", "Ben", "34/8 v 29/8")
    assert points(club) == [("Ada", 2), ("Ben", 0)]


@pytest.mark.skipif(not REAL.is_dir(), reason="the real seasons are not part of the project")
@pytest.mark.parametrize("year", [2010, 2012, 2020])
def test_a_real_season_gives_its_published_table(club, year):
    club("season new IPL --rule overs=20 --rule batters=10")
    club("import --season IPL", REAL / f"ipl-{year}-results.csv")
    with (REAL / f"ipl-{year}-table.csv").open(encoding="utf-8") as file:
        published = [list(row.values()) for row in csv.DictReader(file)]
    counts = ("played", "won", "lost", "no_result", "points")
    rows = club.json("table --season IPL")["rows"]
    assert [[row["side"], *(str(row[key]) for key in counts), f"{row['nrr']:+.3f}"] for row in rows] == published
