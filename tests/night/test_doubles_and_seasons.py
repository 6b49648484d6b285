from pathlib import Path

import pytest

from tests.night.playing import begin, table
from tests.running import Club


def doubles(club):
    begin(club, "drop-in", 5)
    club.each('new "Ada & Ben" "Cy and Di"', "ball 4 b, 6 b b", "enter join Eve for Di", "ball 1 b b b")


def test_a_pair_is_no_player_or_team_and_each_of_it_has_the_result(club):
    doubles(club)
    assert [row["player"] for row in club.json("player list")["rows"]] == ["Ada", "Ben", "Cy", "Di", "Eve"]
    assert club.json("team list")["rows"] == []
    figures = {name: (row["won"], row["runs_for"]) for name, row in table(club).items()}
    assert figures == {"Ada": (1, 10), "Ben": (1, 10), "Cy": (0, 1), "Di": (0, 1), "Eve": (0, 1)}


def test_a_pairs_name_follows_its_players(club):
    doubles(club)
    club.each("player rename Ada Adah", "player add Benjamin", "player merge Ben Benjamin")
    club("player anonymise Di --yes")
    [row] = club.json("match list")["rows"]
    assert row["sides"] == club.json("card")["sides"] == ["Adah & Benjamin", "Cy & Anonymous 1"]
    assert row["winner"] == "Adah & Benjamin"
    assert "sound" in club("verify")


def test_partners_who_turn_out_to_be_one_child_have_the_result_once(club):
    doubles(club)
    club("player merge Ben Ada")
    assert (table(club)["Ada"]["played"], "sound" in club("verify")) == (1, True)


def test_a_side_of_long_names_survives_export_and_import(club, tmp_path):
    first, second = "Anna " * 12 + "A", "Bella " * 12 + "B"
    club.each("season new Autumn --system drop-in", f'player add "{first}" "{second}"', 'new "Anna & Bella" Cy')
    club.each("enter concede Cy", "export --all -o all.cricket")
    other = Club(tmp_path / "other.db")
    other("import all.cricket")
    assert list(table(other)) == [row["player"] for row in other.json("player list")["rows"]] == [first, second, "Cy"]


def test_export_and_import_keep_doubles_and_the_system(club, tmp_path):
    doubles(club)
    club.each("new Ada Cy", "ball 4")
    assert "byes" in club("export --all -o all.cricket")
    other = Club(tmp_path / "other.db")
    other("import all.cricket")
    assert (table(other), other.json("player list")) == (table(club), club.json("player list"))
    assert other("export --all") == club("export --all")
    assert "Added 0 matches" in club("import all.cricket")


@pytest.mark.parametrize("system", ["league", "drop-in"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("results.csv", "Side 1,Score 1,Side 2,Score 2\nAda and Ben,30/8,Rooks,20/8\n"),
        ("friday.cricket", "game: cricket-chess\nside: Ada and Ben\nside: Rooks\nresult 30/8 v 20/8\n"),
    ],
    ids=["results", "sheet"],
)
def test_a_file_is_known_again_under_another_system_and_another_roster(club, system, name, text):
    Path(name).write_text(text, encoding="utf-8")
    club.each(f"season new Spring --system {system}", 'team add Rooks --players "Cy, Di"', f"import {name}")
    club.each("season new Autumn --system drop-in", "team edit Rooks --add Eve", f"import {name}")
    assert len(club.json("match list")["rows"]) == 1


def test_results_of_pairs_and_teams_go_to_their_players(club):
    club.each("season new Autumn --system swiss", 'team add Rooks --players "Cy, Di"')
    Path("results.csv").write_text("Side 1,Score 1,Side 2,Score 2\nAda and Ben,30/8,Rooks,20/8\n", encoding="utf-8")
    club("import results.csv")
    assert {name: row["points"] for name, row in table(club).items()} == {"Ada": 2, "Ben": 2, "Cy": 0, "Di": 0}
    assert "Added 0 matches" in club("import results.csv")


def test_swapping_the_wrong_child_moves_their_figures_and_can_be_undone(club):
    doubles(club)
    before = club.json("card")
    club("player add Zoe")
    assert "swap of Ben for Zoe" in club("match edit 1 --swap Ben Zoe")
    assert club.json("card")["sides"][0] == "Ada & Zoe"
    assert ("Ben" in table(club), club.json("leaders batting")["rows"][0]["player"]) == (False, "Zoe")
    club("undo")
    assert club.json("card") == before
    club("match edit 1 --swap Eve Ada")  # both are in it
    assert {name for name, row in table(club).items() if row["won"]} == {"Eve", "Ben"}
    for line in "match edit 1 --swap Zoe Ada", "match edit 1 --swap Ada Nobody", "match edit 1 --swap Ada ada":
        assert club.refused(line)


def test_matches_are_listed_by_player_and_by_date(club):
    doubles(club)
    club.each("new Ada Cy --date 2026-01-09", "enter abandon", "new Ben Di --date 2026-01-09")
    for options, numbers in ("--player Ev", [1]), ("--date 2026-01-09", [2, 3]), ("--player Di --date 2026-01-09", [3]):
        assert [row["match"] for row in club.json(f"match list {options}")["rows"]] == numbers
    assert "no player called" in club.refused("match list --player Zoe")


def test_points_are_added_to_a_player_who_has_only_played_doubles(club):
    doubles(club)
    club("season add-points Di 1 --reason helping")
    assert table(club)["Di"]["points"] == 1


def test_an_ended_season_is_no_longer_the_default(club):
    club.each("season new Autumn", "season new Holiday Cup", "new Ada Ben")
    club("enter abandon")
    club.each("season end Holiday Cup", "new Cy Di")
    assert [row["season"] for row in club.json("match list")["rows"]] == ["Holiday Cup", "Autumn"]
    assert list(table(club, "--season 'Holiday Cup'")) == ["Ada", "Ben"]
    club("season end Autumn")
    assert "has ended" in club.refused("new Eve Fay")
    club.each("season edit Autumn --latest", "new Eve Fay")
    assert [row["status"] for row in club.json("season list")["rows"]] == ["ended", "open"]


def test_a_season_made_by_a_slip_can_be_emptied_and_deleted(club):
    club.each("season new Spring", "new Ada Ben --season Sprng")
    assert "only an empty season" in club.refused("season delete Sprng")
    club.each("match edit 1 --season Spring", "season delete Sprng")
    assert [row["season"] for row in club.json("season list")["rows"]] == ["Spring"]
    assert "has been deleted" in club.refused("undo")
    assert ("sound" in club("verify"), "Sprng" in club("log --history")) == (True, True)
    club.each("season new Sprng", "undo")
    assert club.json("match list")["rows"][0]["season"] == "Sprng"


def test_a_season_without_fixtures_can_change_its_system(club):
    club.each("season new Autumn", 'new Rooks Owls --players "Ada, Ben" --players Cy', "enter concede Owls")
    club("season edit Autumn --system drop-in")
    assert list(table(club)) == ["Ada", "Ben", "Cy"]
    club.each("season edit Autumn --system league", "fixtures make Rooks Owls")
    assert "has fixtures" in club.refused("season edit Autumn --system swiss")


def test_the_bare_command_names_the_club_the_season_and_the_next_step(club):
    assert "night in" in club("")
    club("settings club Hillside")
    begin(club, "drop-in", 4)
    assert all(words in club("") for words in ("Hillside", "Autumn", "night pair"))


def test_a_new_clubs_odds_are_off(club):
    club("new Ada Ben")
    assert "off" in club("settings odds")


def test_a_player_renamed_as_a_pair_is_warned_of(club):
    club("player add Ada")
    assert "left off the register" in club.run('player rename Ada "Ada & Ben"').output
