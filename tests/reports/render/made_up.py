"""Made-up reports that use every block."""

import io

from PIL import Image, ImageDraw

from cricket_score.match.diagram import Caption, Diagram, Spot
from cricket_score.reports.blocks import (
    Beside,
    Blanks,
    Board,
    Certificate,
    Chart,
    Column,
    Figure,
    Heading,
    NewPage,
    Report,
    Series,
    Table,
    Text,
)

AWKWARD = ["R&D <b>Bob", "[c] [/x] :smile:", '<img src="x">', "*a* | _b_ `c`", "=1+1"]
EUROPEAN = ["Łukasz Griffiths", "Σοφία Παππά", "Дмитрий Йорк", "Nguyễn Thị"]
SHAPED = ["क्षितिज शर्मा", "கௌதம் கார்த்திக்", "সৌরভ গাঙ্গুলী", "محمد عبد الله", "شعیب ہارون بٹ"]
LONG = "Wolfeschlegelsteinhausen Featherstonehaugh-Cholmondeley of Llanfairpwllgwyngyll"


def chessboard(**changes):
    field = {"a1": ("QR", "♜"), "a3": ("Q", "♛"), "h4": ("KN", "♞")}
    spots = []
    for row, rank in enumerate("87654321"):
        for column, file in enumerate("abcdefgh"):
            name = file + rank
            place = (column, row, 0.12 + column * 0.115, 0.06 + row * 0.115, (row + column) % 2 == 1)
            spots.append(Spot(name, *place, *field.get(name, ()))._replace(**changes.get(name, {})))
    captions = tuple(Caption(0.12 + at * 0.115, 0.965, file) for at, file in enumerate("abcdefgh"))
    return Diagram("square", 0.115, tuple(spots), tuple("abcdefgh"), tuple("87654321"), captions, (), "a1, a3, h4")


def worm(*names):
    points = [[(ball, ball * (3 + at) // 2 + ball % 3) for ball in range(50)] for at in range(len(names))]
    series = [Series(name, line, line[7::9]) for name, line in zip(names, points, strict=True)]
    return Chart("Runs worm", "Balls", "Runs", series, "Rooks led throughout.", height=42)


def innings(side):
    batting = [Column("", "left"), Column("Batter", "left", 2), Column("How out", "left", 2)]
    batting += [
        Column("R", strong=True),
        Column("B"),
        Column("4s"),
        Column("6s"),
        Column("Balls", "left", 4, spare=True),
    ]
    rows = [
        [
            "QR",
            f"Ada Lovelace {at}",
            "c h4 b Ben Okri",
            12,
            7,
            1,
            0,
            "1 · 4 2 · 6 " * (7 if at == 2 else 1) + "W",
        ]
        for at in range(11)
    ]
    totals = [["", "Extras", "1 wd, 2 nb", 3], ["", "Total", "all out", 135, 77]]
    bowling = [Column("Bowler", "left", 1), Column("O"), Column("R"), Column("W"), Column("Econ")]
    return [
        Heading(side, "135 all out (12.5 overs)"),
        Table(batting, rows, totals=totals),
        Text(", ".join(f"{at}-{at * 12} (Ada)" for at in range(1, 12)), "small", "Fall of wickets"),
        Table(bowling, [["Ben Okri", "4.1", 45, 3, Figure(10.8, "10.80")]] * 3),
    ]


def scorecard():
    board = chessboard(g4={"shots": 3}, h4={"shots": 1}, b6={"shots": 12})
    boards = [[Board(board, f"{side} batting", "Rings count shots.", 42)] for side in ("Rooks", "Knights")]
    blocks = [
        Text("Rooks won by 5 runs", "lead"),
        *innings("Rooks"),
        *innings("Knights"),
        Beside([*boards, [worm("Rooks", "Knights")]], [2, 2, 3]),
        Blanks(["Umpire", "Scorer"]),
    ]
    return Report("Rooks v Knights", "9 January 2026 · Spring 2026", blocks, one_page=True)


def league(names):
    columns = [Column("#"), Column("Side", "left", 1), Column("Pts", strong=True), Column("NRR")]
    rows = [[at, name, 2 * at, Figure(1.0841, "+1.084")] for at, name in enumerate(names, 1)]
    return report_of(Table(columns, rows, notes=["Two points for a win."]))


def report_of(table):
    return Report("League table", "Spring 2026", [table], {"rows": []}, table)


def grid(sides):
    columns = [Column("Side", "left"), *(Column(f"S{at}", "centre") for at in range(sides))]
    rows = [[f"Side {row}", *(f"{row}:{at}" for at in range(sides))] for row in range(sides)]
    return report_of(Table(columns, rows, ruled=True))


def everything(name):
    """A report with `name` in every place that takes text."""
    table = Table([Column(name, "left", 1)], [[name]], name, [[name]], [name], ruled=True, write_in=8)
    board = chessboard(a1={"flag": "offence"}, b3={"flag": "free"}, c3={"flag": "barred"}, d4={"note": "2"})
    blocks = [
        Heading(name, name),
        Text(f"Caught by {name} 34, then {name} 12 (not out).", label=name),
        table,
        Beside([[Board(board._replace(description=name), name, name)], [worm(name, "Rooks")]]),
        Blanks([name, "Date"]),
        Certificate(name, name, name, name),
        NewPage(name, name),
        Text(name, "lead"),
    ]
    return Report(name, name, blocks, {"name": name}, table)


def logo(kind="PNG"):
    picture = Image.new("RGB", (120, 120), "white")
    ImageDraw.Draw(picture).ellipse((5, 5, 115, 115), "darkgreen")
    out = io.BytesIO()
    picture.save(out, kind)
    return out.getvalue()
