"""Commands that bring files in and take matches out."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click
from sqlmodel import Session

from cricket_score.cli.club_file import club
from cricket_score.cli.options import FILE, game_option, one_number, output_option, which_match
from cricket_score.cli.reporting import deliver, look, write
from cricket_score.cli.saying import refuse, say, warn
from cricket_score.cli.scoring import all_or_nothing
from cricket_score.club import choosing
from cricket_score.club.exporting import every_match
from cricket_score.club.importing import Importing, import_reading, import_sheets
from cricket_score.errors import Refused
from cricket_score.match.game import Game
from cricket_score.notation.sheets import write_sheet
from cricket_score.reports.log import balls_report
from cricket_score.spreadsheets.reading import Options
from cricket_score.spreadsheets.spreadsheet import read_spreadsheet
from cricket_score.store.matches import Stored, count
from cricket_score.text_files import read_text

_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_SIDE_LINE = re.compile(r"^[^\S\n]*(side|game)[^\S\n]*:", re.IGNORECASE | re.MULTILINE)
_TABLES = ("csv", "xlsx", "json")


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--season", metavar="NAME", help="Put everything in this season, whatever a sheet says.")
@game_option
@click.option("--dry-run", is_flag=True, help="Say how the file is read and what would happen, and save nothing.")
@click.option("--replace", is_flag=True, help="Put a changed match, or a team's roster, in place of the stored one.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"], case_sensitive=False), help="Day first, or month first.")
@click.option("--wickets-first", is_flag=True, help="Read 8/34 as 34 runs for 8 wickets.")
@click.option("--encoding", help="Such as cp1251 or mac-roman, if the text is not read rightly.")
def import_(
    files: tuple[Path, ...],
    season: str | None,
    game: Game | None,
    dry_run: bool,
    replace: bool,
    dates: str | None,
    wickets_first: bool,
    encoding: str | None,
) -> None:
    """Read score sheets, or results, a roster or fixtures from CSV, TSV, XLSX or ODS.

    Each file is taken whole or not at all, and what is stored already is skipped.

    \b
    Examples:
      cricket-score import friday.cricket
      cricket-score import results.xlsx --season "Spring 2026" --dry-run
    """
    refused, before = False, club().read(count) if replace else 0
    for path in files:
        try:
            with all_or_nothing():
                how = Importing(str(path), season, game, replace, dates, before)
                _import(path, how, Options(dates, wickets_first, encoding), dry_run)
        except Refused as refusal:
            refuse(refusal)
            refused = True
    click.get_current_context().exit(int(refused))


def _import(path: Path, how: Importing, options: Options, dry_run: bool) -> None:
    suffix, columns = path.suffix.lower(), []
    text = None if suffix in _SPREADSHEETS else read_text(path, options.encoding)
    if text is not None and (suffix == ".cricket" or _SIDE_LINE.search(text)):
        job = partial(import_sheets, text=text, how=how)
    else:
        reading = read_spreadsheet(path, options)
        columns = [f'{where}, "{heading}": {meaning}' for where, heading, meaning in reading.columns]
        job = partial(import_reading, reading=reading, how=how)
    if dry_run:
        outcome = club().rehearse(job)
        say(f"{path} (a dry run: nothing is saved):", *(f"  {line}" for line in (*columns, *outcome.said)))
    else:
        outcome = club().write_after_backup("import", job)
        say(f"{path}:", *(f"  {line}" for line in outcome.said))
    warn(*outcome.warnings)


@click.command()
@which_match
@click.option("--season", metavar="NAME", help="Every match of this season.")
@click.option("--all", "everything", is_flag=True, help="Every match of the club.")
@click.option("--format", type=click.Choice(_TABLES, case_sensitive=False), help="A table with a row for each ball.")
@output_option
def export(
    named: int | None, number: int | None, season: str | None, everything: bool, format: str | None, output: Path | None
) -> None:
    """Write matches as score sheets, which import as the same matches.

    To a .csv, .xlsx or .json file it writes one table instead, with a row for each ball.

    \b
    Examples:
      cricket-score export 3 -o final.cricket
      cricket-score export --all -o laptop-2.cricket
      cricket-score export --season "Spring 2026" -o balls.csv
    """
    number = one_number(named, number)
    if (number is not None) + bool(season) + everything > 1:
        raise click.UsageError("Export one match, or --season, or --all.")
    extension = output.suffix[1:].lower() if output else ""
    if not format and extension not in ("", "cricket", "txt", *_TABLES):
        raise Refused(
            f'Export writes sheets (.cricket, .txt) or balls (.csv, .xlsx, .json). For .{extension}, try "card".'
        )

    def matches(session: Session) -> Iterable[Stored]:
        return every_match(session, season) if season or everything else [choosing.chosen(session, number)]

    if format or extension in _TABLES:
        report = club().read(lambda session: balls_report((m.number, m.book, m.details) for m in matches(session)))
        deliver(report, format, output, look())
    else:
        text = club().read(lambda session: "\n".join(write_sheet(stored.sheet) for stored in matches(session)))
        write(text.encode("utf-8"), output)
