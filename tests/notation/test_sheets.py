import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cricket_score
from cricket_score import Refused, read_sheets
from cricket_score.match.setup import Details, Side
from cricket_score.match.summary import card
from cricket_score.notation import sheets
from cricket_score.notation.lines import read_line
from cricket_score.notation.sheets import write_sheet
from tests.playing import CASES, FIELD, PG_FIELD, play

SIDES = "side: Ada\nside: Ben\n"
TEAMS = Side("Red Rooks", ("Sam", "Sam K", "Zoë")), Side("#1 v field", ("Bishop", "K Smith", "Smith"))
SHARED = [
    *("toss Red field", "bat Sam K", "bat Smith", "bowl Bishop", "bowl Zoë", "leave Sam", "leave Smith", "declare"),
    *("join Sam for Red", "join Eve for #1", "batted 3 0*", "batted 1 2 3", "result 9/1 dec (1.2) v 9", "award Red"),
]
LINES = {
    "cricket-chess": [
        *["0", "1", "4", "6", "g4", "b4", "c4", "b", "c", "lbw", "hw", "c:h4", "drop:h", "drop:a1", "wd", "nb"] * 4,
        *(FIELD, "field Rb1 b3 b5 Nb7 g2 g4 g6", "move a1 b1", "bowl K, Smith", "bowl Q around", "bat K Sam", "bat N"),
        *SHARED,
    ],
    "pg-cricket": [
        *["11", "31", "56", "66", "46", "=4", "=0", "out"] * 6,
        PG_FIELD,
        PG_FIELD,
        "move 46 66",
        "bat 7",
        *SHARED,
    ],
}


@st.composite
def matches(draw):
    game = draw(st.sampled_from(list(LINES)))
    rules = draw(st.sampled_from(["", "batters=3", "batters=3 chase=stop", "overs=1", "batters=12 bowlers=fixed"]))
    book = play(game=game, rules=rules, sides=TEAMS)
    ending = draw(st.sampled_from(["0", "abandon", "concede #1 v field", "award Red"]))
    for line in [*draw(st.lists(st.sampled_from(LINES[game]), min_size=draw(st.integers(0, 50)), max_size=70)), ending]:
        with suppress(Refused):
            book.enter(read_line(line, book))
    return book


@given(matches())
def test_export_then_import_is_the_same_match(book):
    sheet = sheets.Sheet(book, Details(season="Spring, 2026", kind="knockout", notes="board #2", void=True), "abc")
    [again] = sheets.read_sheets(write_sheet(sheet))
    assert (again.book.setup, again.book.entries, again[1:]) == (book.setup, book.entries, sheet[1:])


@given(matches())
def test_batters_plus_extras_make_the_total_and_so_do_the_bowlers(book):
    for innings in card(book, Details())["innings"]:
        if innings["wides"] is not None:
            extras = innings["wides"] + innings["no_balls"]
            assert sum(turn["runs"] for turn in innings["batting"]) + extras == innings["runs"]
            for key in "runs", "balls", "wickets":
                assert sum(spell[key] for spell in innings["bowling"]) == innings[key]
            assert sum(turn["balls"] for turn in innings["batting"]) == innings["balls"]


@settings(max_examples=200)
@given(st.lists(st.text(max_size=8) | st.sampled_from([*LINES["cricket-chess"], "total", "side:", "rules:", "\n"])))
def test_any_text_gives_matches_or_a_refusal(parts):
    try:
        assert len(read_sheets(SIDES + " ".join(parts))) >= 1
    except Refused as refusal:
        assert re.match(r"line \d+", str(refusal))


def faulty_lines(text):
    with pytest.raises(Refused) as refusal:
        read_sheets(text)
    return [int(number) for number in re.findall(r"^line (\d+)", str(refusal.value), re.M)]


def test_every_fault_in_a_file_is_reported_at_once_but_not_what_follows_from_one():
    text = (
        f"game: cricket-chess\ndate: soon\n{SIDES}1 5\nfield a1 a2\nw\nc:d4\ntotal 99/0\nbowl Nobody\n"
        f"game: cricket-chess\nrules: batters=0\n{SIDES}zz\n"
        f"game: cricket-chess\n{SIDES}4\ntotal 5/0\n1\ntotal 6/0\n"
    )
    assert faulty_lines(text) == [2, 5, 6, 7, 10, 12, 15, 20, 22]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("", 1),
        ("side: Ada\n4", 1),
        ("sied: Ada\n" + SIDES, 1),
        (SIDES + "side: Cy", 3),
        ("side: Ada\nside: ADA", 2),
        ("side: Q\nside: Ben\n4", 1),
        ("players: Ada\n" + SIDES, 1),
        ("date: 02/01/2026\n" + SIDES, 1),
        (SIDES + "4\ninnings 2", 4),
        (SIDES + "4\nrules: batters=1", 4),
        (SIDES + "4\ndate: 2026-01-09\ngame: pg-cricket\n" + SIDES, 4),
        (SIDES + "# " + "x" * 2000, 3),
        (SIDES + "".join(f"join P{n} for Ada\n" for n in range(500)), 502),
        (SIDES + "toss", 3),
        (SIDES + "total 4", 3),
        ("game: pg-cricket\n" + SIDES + "roll", 4),
        ("rules: batters=1\n" + SIDES + "b\n4\ninnings 2", 6),
    ],
)
def test_a_fault_is_named_by_line(text, line):
    assert faulty_lines(text) == [line]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\u2028"),
        lambda text: text.replace(" ", "\u00a0").replace("'", "’"),
        lambda text: text.replace(" ", " \t ").replace("\n", "\u200b \n\n  "),
        lambda text: text.replace("ë", "e\u0308"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved):
    text = (CASES / "teams.cricket").read_text(encoding="utf-8")
    assert read_sheets(saved(text))[0].card() == read_sheets(text)[0].card()


def test_a_match_has_a_limit_of_20000_entries():
    balls = ("0 " * 500 + "\n") * 40
    assert read_sheets(SIDES + balls)[0].card()["innings"][0]["balls"] == 20_000
    with pytest.raises(Refused, match=r"(?s)line 43.*20,000"):
        read_sheets(SIDES + balls + "0")


def test_a_file_of_nothing_but_faults_is_given_up_early():
    assert len(faulty_lines(SIDES + "5\n" * 1000)) == 50


def test_python_offers_four_names():
    assert sorted(cricket_score.__all__) == ["Match", "Refused", "__version__", "read_sheets"]
    [match] = read_sheets(SIDES)
    assert isinstance(match, cricket_score.Match)
    assert [name for name in dir(match) if name[0] != "_"] == ["card", "sheet"]
