"""Cricket chess in words: the umpire's guide, the phone's buttons and the rules."""

from cricket_score.match.game import Button, Code, Pad, Rule

GUIDE = (
    Code("0", "missed, or on c to f", "No run: a miss, or a hit that stops on files c to f.", "C7",
         (".", "dot", "miss")),
    Code("1", "stops on b or g", "One run: the coin stops on file b or g.", "C7"),
    Code("2", "stops on a or h", "Two runs: the coin stops on file a or h.", "C7"),
    Code("3", "on the border", "Three runs: the coin stops on the board's border.", "C7", ("border",)),
    Code("4", "off the board", "Four runs: the coin leaves the board.", "C7", ("four",)),
    Code("6", "off the table", "Six runs: the coin leaves the table.", "C7", ("six",)),
    Code("g4", "stops on that square", "Any square: its file gives the runs, and it goes on the shot map.", "C7"),
    Code("b", "hits the wicket", "Bowled: the coin hits the wicket.", "C5", ("bowled",)),
    Code("lbw", "fingers save wicket", "LBW: it hits the batter's fingers, and would have hit the wicket.", "C5"),
    Code("hw", "fingers hit wicket", "Hit wicket: the batter's fingers hit it.", "C5", ("hit-wicket",)),
    Code("c:h4", "fielder; both stay on", 'Caught: hit into a fielder, and both stay on the board. Or just "c".',
         "C5", ("ct", "caught")),
    Code("drop:h4", "fielder; one goes off", "Dropped: hit into a fielder, and either leaves the board. "
         "1 run on b or g, 2 on a or h.", "C6", ("dropped",)),
    Code("nb", "short, or hits fielder", "No-ball: the delivery falls short or hits a fielder. 1 extra.", "C8",
         ("no-ball", "noball")),
    Code("wd", "passes outside c or f", "Wide: missed, and passes outside file c or f. 1 extra.", "C8", ("wide",)),
)  # fmt: skip

PAD = Pad(
    groups=(
        ("Runs", tuple(Button(runs, runs) for runs in "012346")),
        ("Wickets", (Button("Bowled", "b"), Button("Caught", "c"), Button("LBW", "lbw"), Button("Hit wicket", "hw"))),
        ("Extras", (Button("Wide", "wd"), Button("No-ball", "nb"))),
    ),
    zones=(Button("Border: 3", "3"), Button("Off the board: 4", "4"), Button("Off the table: 6", "6")),
)  # fmt: skip

SETTING_UP = (
    "Each side has a king, a queen, two rooks, two bishops and two knights. Three pawns make a wicket just off "
    "each end of the board, in line with files d and e. Toss a coin (a 20p suits) for who bats; it is then the "
    "ball. The batter takes guard in front of one wicket, and the bowler flicks the coin at it."
)

LAWS = (
    Rule("C1", False, "The pieces bat in the order K, Q, QR, KR, QB, KB, QN, KN. The toss's winner may bat or field."),
    Rule("C2", True, "One piece bowls, from f7 (over the wicket) or c7 (around), and may be changed at any time.",
         "The king opens, from f7. A piece that takes over leaves its square to the last bowler."),
    Rule("C3", True, "The other seven field, each within a square of file a, b, g or h, and may move at any time."),
    Rule("C4", True, "No two fielders stand on squares that touch, along a side or at a corner.",
         "The bowler does not count as a fielder here."),
    Rule("C5", True, "A batter is out bowled, LBW, hit wicket or caught. A catch is a hit into a fielder after "
         "which coin and fielder are both still on the board."),
    Rule("C6", True, "If coin or fielder goes right off the board, the catch is dropped: 1 run if the fielder was "
         "on b or g, 2 on a or h.", "The runs are the batter's."),
    Rule("C7", True, "A hit scores 0 on files c to f, 1 on b or g, 2 on a or h, 3 on the border, 4 off the board "
         "and 6 off the table. On a line, the larger part of the coin counts.", "Judge it where it comes to rest."),
    Rule("C8", True, "A no-ball (it hits a fielder or falls short of the wicket) and a wide (missed, and outside "
         "file c or f) score 1.", "Both are extras, and neither is a ball faced."),
    Rule("C9", False, "A miss that is neither wide nor out is a dot ball."),
    Rule("C10", False, "Entering the field is optional. Once it is set, a catch or drop names a square or file "
         "that has a fielder; until then, any on a, b, g or h. A catch may name nothing."),
    Rule("C11", True, "As a guide, 20 is a poor total, 30 to 40 decent and 50 good."),
)  # fmt: skip
