"""PG-Cricket in words: the captains' guide, the phone's buttons and the rules."""

from cricket_score.match.game import Button, Code, Pad, Rule

GUIDE = (
    Code("35", "red 3, then green 5", 'The two dice: red (distance), then green (direction). Also "3-5" or "r3g5".',
         "P3"),
    Code("=4", "you judged: 4 runs", "Runs that the captains judged on their own board. No field is needed.", "P6"),
    Code("out", "you judged: caught", "A catch that the captains judged on their own board.", "P4"),
    Code("roll", "roll the dice for me", "The laptop rolls both dice, and records what fell.", "P3", on_paper=False),
    Code("dispute", "settle an argument", "The laptop rolls all three dice to settle a dispute.", "P8",
         on_paper=False),
)  # fmt: skip

PAD = Pad(
    groups=(("Your own verdict", (*(Button(runs, f"={runs}") for runs in "0123456"), Button("Out", "out"))),),
    dice=("Red", "Green"),
)

SETTING_UP = (
    "Two captains play with three dice (red, green and white), eleven fielders and some score markers, on a "
    "board of 36 positions. They take turns at keeping the score. The game is by Raul Bermudez (2007)."
)

LAWS = (
    Rule("P1", True, "Each captain rolls the white die, and the higher chooses to bat or field.",
         "Level rolls are rolled again."),
    Rule("P2", True, "The board has six distances in each of six directions. The fielding side puts eleven men on "
         "eleven positions, and may rearrange them before any ball."),
    Rule("P3", True, "The bowler rolls the red die for distance, then the batter the green for direction.",
         "A position is those two digits, red first. Dice are judged only once a field is entered."),
    Rule("P4", True, "A ball that falls on a fielder is caught.", "It scores nothing; earlier runs stand."),
    Rule("P5", True, "Any other ball rolls outward until a fielder or the boundary stops it, and a score marker "
         "goes there.", "It stops on the last free position."),
    Rule("P6", False, "A ball scores the distance where it stops, 1 to 6. The house rules ring-runs and "
         "boundary-runs match a board with other values."),
    Rule("P7", True, "A batter's markers stay until the batter is out, and are then added up and cleared.",
         "All eleven bat."),
    Rule("P8", True, "To settle a dispute, roll all three dice until the white agrees with the red or the green.",
         "Red favours the bowler and green the batter. Agreeing with both is rolled again."),
)  # fmt: skip
