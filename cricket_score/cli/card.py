"""The scorecard of a stored match or of a sheet."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from sqlmodel import Session

from cricket_score.cli.club_file import club
from cricket_score.cli.options import match_option, one_number, report_options
from cricket_score.cli.reporting import deliver, look
from cricket_score.club import choosing
from cricket_score.errors import Faults
from cricket_score.notation.sheets import Sheet, drafts, played
from cricket_score.reports.blocks import NewPage, Report
from cricket_score.reports.scorecard import scorecard
from cricket_score.store.seasons import find_season
from cricket_score.text_files import read_text


@click.command()
@click.argument("which", required=False, metavar="[N | SHEET]")
@match_option
@click.option("--analysis", is_flag=True, help="Add a page with the odds through the match, and its turning ball.")
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="Otherwise the club's setting."
)
@click.option("--encoding", help="The sheet's, if it is not read rightly.")
@report_options
def card(
    which: str | None,
    number: int | None,
    analysis: bool,
    paper: str | None,
    encoding: str | None,
    format: str | None,
    output: Path | None,
) -> None:
    """Show or print the scorecard of a match, or of a score sheet without storing it.

    \b
    Examples:
      cricket-score card
      cricket-score card 3 -o card.pdf
      cricket-score card friday.cricket --format json
    """
    style = look()
    style = replace(style, paper=paper or style.paper)
    if which is None or (which.isascii() and which.isdigit() and len(which) < 20):
        stored = club().read(choosing.chosen, one_number(int(which) if which else None, number))
        sheets, number = [stored.sheet], stored.number
    else:
        sheets, number = club().read(_sheets, read_text(which, encoding), which), None
    cards = [scorecard(sheet.book, sheet.details, style, number) for sheet in sheets]
    if analysis:
        cards = [_analysed(report, sheet, number) for report, sheet in zip(cards, sheets, strict=True)]
    deliver(_bound(cards), format, output, style)


def _sheets(session: Session, text: str, source: str) -> list[Sheet]:
    """A sheet that names one of the club's seasons takes its game and rules, as it would on import."""
    faults, sheets = Faults(source), []
    for draft in drafts(text, faults):
        season = find_season(session, draft.headers.words.get("season", ""))
        if season and draft.headers.game in (None, season.game):
            sheets.append(played(draft, faults, season.game, season.stated_rules))
        else:
            sheets.append(played(draft, faults))
    faults.raise_if_any()
    return [sheet for sheet in sheets if sheet]


def _analysed(report: Report, sheet: Sheet, number: int | None) -> Report:
    from cricket_score.club.coaching import club_balls
    from cricket_score.reports.coach import analysis_blocks

    blocks, data = analysis_blocks(sheet.book, club().read(club_balls, sheet.book.setup.game, number or 0))
    return replace(report, blocks=[*report.blocks, *blocks], data={**report.data, "analysis": data})


def _bound(cards: Sequence[Report]) -> Report:
    """A sheet of several matches gives a page for each."""
    first, *rest = cards
    if not rest:
        return first
    pages = [block for report in rest for block in (NewPage(report.title, report.subtitle), *report.blocks)]
    return replace(first, blocks=[*first.blocks, *pages], data={"cards": [report.data for report in cards]})
