"""Copying out the starter files."""

from pathlib import Path

import click

from cricket_score.cli.options import FILE
from cricket_score.cli.saying import say
from cricket_score.files import TEMPLATES, make_folder, save


@click.command()
@click.argument("folder", type=FILE, default=".", metavar="[DIR]")
def templates(folder: Path) -> None:
    """Copy out a roster, a fixture list, a results file and a score sheet for each game, to fill in and import.

    A file that is there already is left as it is.

    \b
    Example:
      cricket-score templates club-files
    """
    make_folder(folder)
    for starter in sorted(path for path in TEMPLATES.iterdir() if path.suffix in (".csv", ".cricket")):
        target = folder / starter.name
        if target.exists():
            say(f"Kept {target}, which is there already.")
        else:
            # With the mark at its start, Excel and Notepad keep the file in UTF-8, so any name can be added.
            save(target, starter.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
            say(f"Wrote {target}.")
    say('Write over the made-up lines, then try each file with "cricket-score import FILE --dry-run".')
