"""The main job from end to end, on the made-up club in `examples`."""

import io
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cricket_score.cli.main import cli
from cricket_score.cli.options import FILE
from cricket_score.cli.saying import say
from cricket_score.files import EXAMPLES, make_folder

_SEASON = ("--season", "Spring 2026")
_SETTING_UP = (
    ("settings", "club", "Example Chess Club"),
    ("import", *_SEASON, *(str(EXAMPLES / name) for name in ("roster.csv", "fixtures.csv"))),
    ("import", *_SEASON, *(str(EXAMPLES / name) for name in ("cricket-chess.cricket", "results.csv"))),
    ("import", str(EXAMPLES / "pg-cricket.cricket")),
)
_SHOWN = (("card", "1"), ("table",))
_PRINTED = {
    "card.pdf": ("card", "1"),
    "table.pdf": ("table",),
    "leaders-batting.pdf": ("leaders", "batting"),
    "leaders-bowling.pdf": ("leaders", "bowling"),
    "noticeboard.pdf": ("print", "noticeboard"),
    "pg-cricket-card.pdf": ("card", "11"),
    "pg-cricket-table.pdf": ("table", "--game", "pg-cricket"),
}


@click.command()
@click.option("-o", "--output", "folder", type=FILE, default="cricket-score-demo", metavar="DIR", show_default=True)
def demo(folder: Path) -> None:
    """Load a made-up season of each game into a scratch club, show a card and the table, and write PDFs.

    Your own club's file is not touched.

    \b
    Example:
      cricket-score demo -o samples
    """
    make_folder(folder)
    with TemporaryDirectory() as scratch:

        def run(*arguments: str) -> None:
            if status := cli.main(["--db", str(Path(scratch, "demo.db")), *arguments], standalone_mode=False):
                click.get_current_context().exit(status)

        with redirect_stdout(io.StringIO()):
            for command in _SETTING_UP:
                run(*command)
        for command in _SHOWN:
            run(*command)
            say("")
        for name, command in _PRINTED.items():
            run(*command, "-o", str(folder / name))
    say("", 'That club is made up. To score a match of your own, type "cricket-score play".')
