from cricket_score.league.statistics import leaderboard
from cricket_score.match.setup import Details, Side
from cricket_score.match.summary import figures
from cricket_score.reports.blocks import Beside, Heading, Table
from cricket_score.reports.leaders import leaders_report
from cricket_score.reports.score_sheets import blank_sheets
from cricket_score.reports.scorecard import scorecard
from cricket_score.settings import Settings
from tests.league.shown import lines, text
from tests.playing import FIELD, PG_FIELD, play


def blocks(book, kind):
    return [block for block in scorecard(book, Details(), Settings()).blocks if isinstance(block, kind)]


def marked(book):
    [board] = blocks(book, Beside)[-1].columns[0]
    return {spot.name: spot.shots for spot in board.diagram.spots if spot.shots}


def test_a_batters_line_has_how_out_boundaries_and_scorebook_symbols():
    [batting] = blocks(play(FIELD, "4 . wd nb drop:h 6 c:a1"), Table)
    assert batting.rows == [["K", "Ada", "caught by Q on a1, b Ben", 12, 5, 1, 1, "4 · + ○ 2d 6 W"]]
    assert [row[1:4] for row in batting.totals] == [["Extras", "1 wide, 1 no-ball", 2], ["Total", "for 1 wicket", 14]]


def test_the_card_and_the_leaders_both_round_a_half_up():
    book = play(FIELD, "3" + " 0" * 15)
    assert "Ben 2.4 3 0 1.13 0 0" in lines(scorecard(book, Details(), Settings()))
    assert "1 Ben 2.4 3 0 0/3 1.13" in lines(leaders_report(leaderboard("economy", figures(book), 1), ""))


def test_c11_a_total_is_graded_unless_the_side_stopped_on_winning():
    book = play("result 34 v 35/2 dec")
    assert [heading.aside for heading in blocks(book, Heading)] == ["34/8, a decent total", "35/2 dec"]


def test_p7_an_open_innings_shows_the_present_batters_markers_and_a_closed_one_every_shot():
    entries = PG_FIELD, "11 31 41 41"
    assert marked(play(*entries, game="pg-cricket")) == {"51": 2}
    assert marked(play(*entries, "declare", game="pg-cricket")) == {"21": 1, "51": 2}


def test_a_blank_sheet_names_each_batters_player_in_turn():
    game, rules, *_ = play(rules="batters=3").setup
    sheet = blank_sheets(game, rules, [(Side("Rooks", ("Ada", "Ben")), Side("Cy", ("Cy",)), "2")])
    first, _ = (block for block in sheet.blocks if isinstance(block, Table))
    assert [row[:2] for row in first.rows[:3]] == [["K", "Ada"], ["Q", "Ben"], ["QR", "Ada"]]
    assert "Board 2" in sheet.subtitle


def test_a_blank_sheet_shows_entries_but_no_command():
    game, rules, *_ = play().setup
    words = text(blank_sheets(game, rules, []))
    assert '"batted 12' in words and '"play"' not in words
