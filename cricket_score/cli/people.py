"""Commands on the club's players and teams."""

import sys
from pathlib import Path

import click

from cricket_score.cli.club_file import club
from cricket_score.cli.options import game_option, report_options, season_option
from cricket_score.cli.reporting import deliver, look
from cricket_score.cli.saying import say
from cricket_score.cli.seasonal import one_of, tell
from cricket_score.club import anonymity, merging, people, withdrawing
from cricket_score.club.seasons import chosen_season
from cricket_score.english import listed
from cricket_score.errors import Refused
from cricket_score.match.game import Game
from cricket_score.views.club import players_view, teams_view

_name_argument = click.argument("name", nargs=-1, required=True, metavar="NAME")


@click.group()
def team() -> None:
    """Add, change, rename, merge or withdraw teams.

    \b
    Examples:
      cricket-score team add Rooks --players "Ada, Ben"
      cricket-score team withdraw Rooks --concede
    """


@click.group()
def player() -> None:
    """Show, list, group, rename, merge or anonymise players.

    \b
    Examples:
      cricket-score player show Ada
      cricket-score player merge Adda Ada
    """


@team.command()
@_name_argument
@click.option("--players", multiple=True, required=True, metavar='"ADA, BEN"', help="In batting order.")
def add(name: tuple[str, ...], players: tuple[str, ...]) -> None:
    """Add a team. Each new match of it then brings its players.

    \b
    Example:
      cricket-score team add Red Rooks --players "Ada, Ben, Cy"
    """
    tell(club().write(people.add_team, " ".join(name), players))


@team.command()
@_name_argument
@click.option("--players", multiple=True, metavar='"ADA, BEN"', help="The whole roster, in batting order.")
@click.option("--add", "joining", multiple=True, metavar="PLAYER", help="Put a player at the end of the order.")
@click.option("--remove", "leaving", multiple=True, metavar="PLAYER", help="Take a player off the roster.")
def edit(name: tuple[str, ...], players: tuple[str, ...], joining: tuple[str, ...], leaving: tuple[str, ...]) -> None:
    """Change who plays for a team. A player who joins it leaves any other.

    \b
    Example:
      cricket-score team edit Rooks --add Eve --remove Ben
    """
    if not (players or joining or leaving):
        raise click.UsageError("Say what to change, as in --add Eve.")
    tell(club().write(people.edit_team, " ".join(name), players, joining, leaving))


@team.command()
@_name_argument
def remove(name: tuple[str, ...]) -> None:
    """Take a team off the club's list. New draws leave it out, and its matches are kept.

    \b
    Example:
      cricket-score team remove Rooks
    """
    tell(club().write(people.remove_team, " ".join(name)))


@team.command("list")
@report_options
def list_teams(format: str | None, output: Path | None) -> None:
    """List the teams and their players.

    \b
    Example:
      cricket-score team list -o teams.pdf
    """
    deliver(club().read(teams_view), format, output, look())


@team.command()
@_name_argument
@click.option("--concede", is_flag=True, help="Its results stand, and it loses whatever it has left.")
@click.option("--void", is_flag=True, help="It leaves the table, and its league matches count for nobody.")
@season_option
@game_option
def withdraw(name: tuple[str, ...], concede: bool, void: bool, season: str | None, game: Game | None) -> None:
    """Withdraw a side from a season. "team reinstate" takes it back.

    \b
    Example:
      cricket-score team withdraw Rooks --concede
    """
    side, how = " ".join(name), one_of(concede=concede, void=void)
    tell(club().write(lambda session: withdrawing.withdraw(session, chosen_season(session, season, game), side, how)))


@team.command()
@_name_argument
@season_option
@game_option
def reinstate(name: tuple[str, ...], season: str | None, game: Game | None) -> None:
    """Take back a withdrawal.

    \b
    Example:
      cricket-score team reinstate Rooks
    """
    side = " ".join(name)
    tell(club().write(lambda session: withdrawing.reinstate(session, chosen_season(session, season, game), side)))


@player.command()
@_name_argument
@report_options
def show(name: tuple[str, ...], format: str | None, output: Path | None) -> None:
    """Show a player's career. It has each game and season, how out, form, head to head and a shot map.

    \b
    Example:
      cricket-score player show Ada -o ada.pdf
    """
    from cricket_score.views.player import player_view

    style = look()
    deliver(club().read(player_view, " ".join(name), style), format, output, style)


@player.command("list")
@report_options
def list_players(format: str | None, output: Path | None) -> None:
    """List the players. It shows their teams, groups and any names merged into theirs.

    \b
    Example:
      cricket-score player list
    """
    deliver(club().read(players_view), format, output, look())


@player.command("group")
@click.argument("group")
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
def group_(group: str, players: tuple[str, ...]) -> None:
    """Put players in a group, such as juniors. Each has its own leaderboards and certificates.

    \b
    Examples:
      cricket-score player group juniors Ada Ben "Mary Ann"
      cricket-score player group none Ada
    """
    tell(club().write(people.set_group, group, players))


@player.command()
@_name_argument
@click.option("--yes", is_flag=True, help="Do it without asking.")
def anonymise(name: tuple[str, ...], yes: bool) -> None:
    """Erase a player's name for good. It goes from the club's file and its automatic backups; the scores are kept.

    \b
    Example:
      cricket-score player anonymise Ada
    """
    spellings = club().read(anonymity.names_to_erase, " ".join(name))
    if not yes:
        stakes = f"This erases {listed(spellings)} from the club's file and its backups, and cannot be undone."
        if not sys.stdin.isatty():
            raise Refused(f"{stakes} To go ahead, add --yes.")
        say(stakes)
        if not click.confirm("Go ahead?"):
            raise Refused("Nothing was changed.")
    tell(anonymity.anonymise(club(), spellings[0]))


def _naming_commands(group: click.Group, what: str, slip: str, right: str) -> None:
    """Players and teams share one list of names, and so these commands. `slip` and `right` are for the examples."""

    def helped(does: str, example: str) -> str:
        return f"{does}\n\n\b\nExample:\n  cricket-score {what} {example}"

    @group.command(help=helped(f"Change a {what}'s name, in every match.", f"rename {slip} {right}"))
    @click.argument("old")
    @click.argument("new")
    def rename(old: str, new: str) -> None:
        tell(club().write(merging.rename, what, old, new))

    @group.command(help=helped(f"Make two names one {what}, called INTO.", f"merge {slip} {right}"))
    @click.argument("old")
    @click.argument("into")
    def merge(old: str, into: str) -> None:
        tell(club().write_after_backup("merge", merging.merge, what, old, into))

    @group.command(help=helped("Take back a merge, given the name that was merged away.", f"unmerge {slip}"))
    @_name_argument
    def unmerge(name: tuple[str, ...]) -> None:
        tell(club().write(merging.unmerge, what, " ".join(name)))


_naming_commands(player, "player", "Adda", "Ada")
_naming_commands(team, "team", "Roks", "Rooks")
