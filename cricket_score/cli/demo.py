"""The command that tries the product on a made-up club."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cricket_score.cli.context import tell
from cricket_score.cli.main import printer
from cricket_score.cli.options import FILE, examples
from cricket_score.club import Club, ImportOptions, SeasonRef
from cricket_score.errors import Refused
from cricket_score.files import EXAMPLES, make_folder
from cricket_score.games import find_game
from cricket_score.terminal.output import say


@click.command(epilog=examples("demo -o samples"))
@click.option("-o", "--output", "folder", type=FILE, default="cricket-score-demo", metavar="DIR", show_default=True)
def demo(folder: Path) -> None:
    """Load a made-up season of each game into a scratch club, show a card and the table, and write PDFs.

    Your own club's file is not touched.
    """
    make_folder(folder)
    with TemporaryDirectory() as scratch:
        example, dice = Club(Path(scratch, "demo.db")), SeasonRef(game=find_game("pg-cricket"))
        example.settings.set("club", "Example Chess Club")
        _load(example, SeasonRef("Spring 2026"), "roster.csv", "fixtures.csv", "cricket-chess.cricket", "results.csv")
        _load(example, dice, "pg-cricket.cricket")
        reports = example.reports
        printed = {
            "card": example.printouts.card(1),
            "table": reports.table(),
            "leaders-batting": reports.leaders("batting"),
            "leaders-bowling": reports.leaders("bowling"),
            "noticeboard": reports.noticeboard(),
            "pg-cricket-card": example.printouts.card(example.matches.listing(dice)[0].summary.number),
            "pg-cricket-table": reports.table(dice),
        }
        for name in "card", "table":
            printer.deliver(example, printed[name], None, None)
            say("")
        for name, report in printed.items():
            tell(reports.save(report, folder / f"{name}.pdf"))
    say("", 'That club is made up. To score a match of your own, type "cricket-score play".')


def _load(example: Club, season: SeasonRef, *files: str) -> None:
    for outcome in example.imports.import_files((EXAMPLES / name for name in files), ImportOptions(season)):
        if isinstance(outcome, Refused):
            raise outcome
