import pytest

from cricket_score.console import messages
from cricket_score.console.screen import span
from cricket_score.games import GAMES
from tests.playing import FIELD


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_whole_key_to_the_codes_fits_80_by_24(club, console, game):
    club.each(*[f"new Ada Ben --game {game.name}"] * 6)
    screen = console().press("")
    assert all(f"{code.typed} {code.happened}" in screen for code in game.guide)
    assert all(f"{number}: Ada v Ben 0/0" in screen for number in range(1, 7))


def test_the_scoreboard_shows_the_chase(club, console):
    club.each('new Rooks Knights --players "Ada, Cy" --players "Ben, Di" --rule batters=1', "ball 6 6 b", FIELD)
    club("settings odds on")
    umpire = console()
    screen = umpire.press("4.wd\r")
    for words in (
        "Knights 5/0 (0.2)",
        "Target 13",
        "Ben (king)  4 off 2 balls: 4 . wd",
        "Ada (king from f7)  0 for 5 (0.2)",
        "Knights need 8 to win",
        "Odds: Rooks",
        "1  ♛",
    ):
        assert words in screen
    assert "".join(umpire.rows(pictures=False)).isascii()


def test_a_setting_turns_the_odds_off(club, console):
    club("new Ada Ben")
    club("settings odds off")
    assert "Odds" not in console().press("4")


@pytest.mark.parametrize("name", ["[b]<i>{0}" + "W" * 70, "漢" * 79], ids=["markup", "wide"])
def test_any_name_fits_any_window(club, console, name):
    club.each(*[f'new "{name}1" "{name}2" --rule batters=1'] * 2)
    umpire = console()
    for keys in "64", "b\r", "log\r", "5", "field\r", "\x1bb\r", "new\r":
        umpire.press(keys)
        for width, height in (80, 22), (200, 60), (60, 14), (30, 8), (5, 2), (1, 1):
            rows = umpire.rows(width, height)
            if width >= 60:
                assert len(rows) == height
                assert max(map(span, rows)) <= width
        if keys == "64":
            assert "10/0 (0.2)" in umpire.rows()[1]
            assert "10 off 2 balls: 6 4" in umpire.rows()[2]


def test_turning_points_ring_the_bell_and_plain_runs_do_not(club, console):
    club('new Rooks Knights --players "Ada, Cy" --players "Ben, Di" --rule batters=2')
    umpire = console()
    for keys, words, rung in [
        ("1", "Ada: 1 run.", False),
        ("b\r", "WICKET! Ada (king) is out for 1: bowled. Bowler: Ben. Cy (queen) bats next.", True),
        ("lbw\r", "INNINGS BREAK", True),
        ("2", "TARGET PASSED", True),
        ("declare\r", "RESULT: Knights won by 2 wickets", True),
    ]:
        assert words in umpire.press(keys)
        assert umpire.rung == rung


def test_a_refusal_stays_in_sight_for_an_over_and_a_while(club, console, monkeypatch):
    club("new Ada Ben")
    umpire = console()
    assert 'REFUSED, 8 entries ago: "w", "5"' in umpire.press("w\r511111111")
    assert umpire.rung
    monkeypatch.setattr(messages, "_KEPT_SECONDS", 0)
    assert "REFUSED" not in umpire.press("1")
    assert 'REFUSED, 6 entries ago: "7"' in umpire.press("7111111")


def test_esc_clears_a_missed_entry_only_when_there_is_nothing_else_to_clear(club, console):
    club("new Ada Ben")
    umpire = console()
    assert '1 entry ago: "5"' in umpire.press("54wd\x1bfield\r\x1b")
    assert "ago" not in umpire.press("\x1b")


def test_a_ball_left_without_its_enter_is_pointed_out(club, console):
    club("new Ada Ben")
    umpire = console()
    umpire.controller.remind("bowl A")
    assert not umpire.controller.bells
    umpire.controller.remind("lbw")
    assert 'NOT SCORED YET: "lbw"' in umpire.press("")


def test_a_correction_is_refused_once_after_another_scorers_change(club, console, entries):
    club.each("new Ada Ben", "ball 1 2")
    umpire = console()
    for keys in "-", "log edit 1 6\r", "match void\r":
        club("ball 4")
        umpire.controller.catch_up()
        before = entries()
        assert "REFUSED. Another scorer has changed match 1" in umpire.press(keys)
        assert entries() == before
    assert "Ada 15/0" in umpire.rows()[1]
    assert "After:  Ada 20/0" in umpire.press("log edit 1 6\r")


def test_the_result_offers_the_pdf_and_habit_keys_do_no_harm(club, console, entries, tmp_path):
    club.each("new Ada Ben --rule batters=1", "ball 4 b")
    umpire = console()
    assert 'Type "pdf"' in umpire.press("b\r\r4.y\r")
    assert not list(tmp_path.glob("*.pdf"))
    assert "Wrote" in umpire.press("pdf\rpdf\r")
    assert sorted(path.name for path in tmp_path.glob("*.pdf")) == ["match-1-Ada-v-Ben-2.pdf", "match-1-Ada-v-Ben.pdf"]
    assert "Ben needs 5 to win" in umpire.press("undo\r")
    assert entries() == ["4", "b"]


def test_a_long_log_opens_at_its_end_and_a_ball_closes_it(club, console):
    club.each("new Ada Ben", "ball" + " 1" * 40)
    umpire = console()
    assert "   40  1" in umpire.press("log\r")
    assert "   40  1" not in umpire.press("\x1b[A")
    assert "Type this" in umpire.press("4")
