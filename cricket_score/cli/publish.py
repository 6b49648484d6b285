"""The season as pages for the club's web site."""

from pathlib import Path

import click

from cricket_score.cli.club_file import club
from cricket_score.cli.options import FILE, game_option, season_option
from cricket_score.cli.saying import say, warn
from cricket_score.english import counted, listed
from cricket_score.match.game import Game

_MOST_NAMED = 6


@click.command()
@click.argument("folder", type=FILE, metavar="DIR")
@season_option
@game_option
@click.option("--full-names", is_flag=True, help="Show surnames, notes, venues, groups and reasons.")
def publish(folder: Path, season: str | None, game: Game | None, full_names: bool) -> None:
    """Write the season as plain pages for a web site: table, fixtures, leaders, players and cards.

    Players appear as first name and initial. Publishing again replaces the pages, and leaves your own files alone.

    \b
    Example:
      cricket-score publish site --season "Spring 2026"
    """
    from cricket_score.web.folder import replace_pages
    from cricket_score.web.site import build

    folder = folder.expanduser()
    site = club().rehearse(build, season, game, full_names)
    removed = replace_pages(folder, site.files)
    old = f", and removed {counted(removed, 'old one')}" if removed else ""
    say(f"Wrote {counted(len(site.files), 'file')} for {site.season}{old}. Open {folder / 'index.html'}.")
    if not full_names:
        say("Players are shown by first name and initial; notes, venues, groups and reasons are left out.")
    if sides := site.shortened_sides:
        some = sides if len(sides) <= _MOST_NAMED else [*sides[:_MOST_NAMED], f"{len(sides) - _MOST_NAMED} more"]
        say(f'Sides taken to be one player: {listed(some)}. If one is a team, give it players with "team add".')
    warn(*site.warnings)
