"""A new house rule leaves stored and exported matches as they were (rule M14). The new rules here are made up."""

from pathlib import Path

import pytest

from cricket_score import read_sheets
from cricket_score.errors import Faults
from cricket_score.games import GAMES
from cricket_score.match.house_rules import HouseRule, in_force, number, stored_rules
from cricket_score.notation.sheets import play_draft, read_drafts

CHESS = GAMES["cricket-chess"]
FIRST_EXPORT = Path(__file__).parents[1] / "formats" / "1" / "sheets.cricket"
SIX_RUNS = HouseRule("six-runs", "10", "1 to 10", number(1, 10), "Runs for leaving the table.", before="6")
BYES = HouseRule("byes", "0", "0 to 4", number(0, 4), "Runs for a bye.")
OLD_RULES = "rules: batters=2 overs=none chase=on bowlers=rotate bowler-adjacent=yes\n"


def add_rules(monkeypatch):
    judge = CHESS.judge

    def judge_sixes(code, ground, rules):
        delivery = judge(code, ground, rules)
        return delivery._replace(runs=int(rules["six-runs"])) if code == "6" else delivery

    monkeypatch.setattr(CHESS, "house_rules", (*CHESS.house_rules, SIX_RUNS, BYES))
    monkeypatch.setattr(CHESS, "judge", judge_sixes)


def imported(headers, season_rules):
    faults = Faults()
    [draft] = read_drafts(f"{headers}side: Ada\nside: Ben\n6", faults)
    return play_draft(draft, faults, CHESS, season_rules).book


def test_a_stored_match_keeps_its_values_and_takes_the_older_value_of_a_new_rule():
    known = (SIX_RUNS, *CHESS.house_rules[:2], BYES)
    assert str(stored_rules(known, {"overs": "5", "batters": "2"})) == "six-runs=6 batters=2 overs=5 byes=0"
    assert stored_rules(known, {"six-runs": "8"})["six-runs"] == "8"
    assert in_force(known, {})["six-runs"] == "10"


def test_a_stored_value_is_kept_even_if_its_rule_is_not_known():
    assert str(stored_rules([BYES], {"mercy": "yes"})) == "byes=0 mercy=yes"


def test_an_older_value_may_follow_from_an_earlier_rule():
    known = (SIX_RUNS, BYES._replace(before=lambda rules: rules["six-runs"]))
    assert stored_rules(known, {"six-runs": "3"})["byes"] == "3"


def test_the_first_releases_export_gives_the_same_cards_after_rules_are_added(monkeypatch):
    text = FIRST_EXPORT.read_text(encoding="utf-8")
    cards = [match.card() for match in read_sheets(text)]
    add_rules(monkeypatch)
    assert [match.card() for match in read_sheets(text)] == cards


@pytest.mark.parametrize(
    ("headers", "season_rules", "runs", "byes"),
    [
        (f"id: abc\n{OLD_RULES}", {}, 6, "0"),
        (f"id: abc\n{OLD_RULES}", {"six-runs": "8", "byes": "1"}, 6, "0"),
        (f"id: abc\n{OLD_RULES}rules: six-runs=7\n", {"six-runs": "8"}, 7, "0"),
        (OLD_RULES, {}, 10, "0"),
        (OLD_RULES, {"six-runs": "8", "byes": "1"}, 8, "1"),
    ],
)
def test_only_a_sheet_with_no_id_takes_a_new_rule_from_its_season_or_the_default(
    monkeypatch, headers, season_rules, runs, byes
):
    add_rules(monkeypatch)
    book = imported(headers, season_rules)
    assert (book.state.now.runs, book.setup.rules["byes"]) == (runs, byes)


def test_a_rule_of_the_first_release_that_is_left_out_by_hand_is_still_inherited():
    rules = imported("id: abc\nrules: batters=2\n", {"batters": "4", "overs": "5"}).setup.rules
    assert (rules.batters, rules.overs) == (2, 5)
