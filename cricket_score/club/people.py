"""Finding a player or a side by name, and keeping rosters and groups."""

from collections.abc import Sequence

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.newcomers import near_name_warnings
from cricket_score.club.said import Said
from cricket_score.english import choices, listed
from cricket_score.errors import Refused
from cricket_score.match.setup import Side, check_sides
from cricket_score.notation.sheets import read_players
from cricket_score.store import rosters
from cricket_score.store.directory import directory
from cricket_score.store.people import team_names


def known(session: Session, name: str, what: str = "player") -> int:
    """The number of the name, after merges."""
    club = directory(session)
    number = club.find(name)
    if number is None:
        raise Refused(f"The club has no {what} called {names.quoted(name)}. {choices(name, club.everyone())}")
    return club.root(number)


def one_of_kind(session: Session, name: str, what: str) -> int:
    """As `known`, for a "player" or a "team". A side that has never listed its players may be either."""
    number = known(session, name, what)
    _check_kind(session, [directory(session).name(number)], what)
    return number


def _check_kind(session: Session, given: Sequence[str], what: str) -> None:
    if what == "player":
        others = team_names(session)
    else:
        others = {player for team, players in rosters.teams(session).items() for player in players if player != team}
    for name in given:
        if name in others:
            other = "team" if what == "player" else "player"
            raise Refused(f'{name} is a {other}, not a {what}. Check the name, or see "cricket-score {other} --help".')


def _players(session: Session, texts: Sequence[str]) -> list[str]:
    return [directory(session).spelled(player) for text in texts for player in read_players(text)]


def add_team(session: Session, name: str, players: Sequence[str]) -> Said:
    """`players` are as typed: "Ada, Ben"."""
    team = directory(session).spelled(names.checked(name, "team's name"))
    if roster := rosters.roster(session, team):
        raise Refused(f'{team} is a team already, of {listed(roster)}. Change its players with "team edit".')
    _check_kind(session, [team], "team")
    return _set_roster(session, team, _players(session, players))


def edit_team(session: Session, name: str, players: Sequence[str], add: Sequence[str], remove: Sequence[str]) -> Said:
    team = directory(session).name(one_of_kind(session, name, "team"))
    roster = _players(session, players) if players else list(rosters.roster(session, team))
    for player in _players(session, remove):
        if player not in roster:
            raise Refused(f"{team} has no player called {names.quoted(player)}. {choices(player, roster)}")
        roster.remove(player)
    said = _set_roster(session, team, roster + _players(session, add))
    return said._replace(lines=[*said.lines, "Matches already begun keep the players they had."])


def _set_roster(session: Session, team: str, players: Sequence[str]) -> Said:
    """A player is on one roster, as in an import, so joining a team is leaving the last."""
    if not players:
        raise Refused(f'{team} would have no players. Give one or more, as in --players "Ada, Ben".')
    check_sides(Side(team, tuple(players)), Side("", ()))
    _check_kind(session, [player for player in players if player != team], "player")
    lines = [f"{team}: {listed(players)}."]
    for other, theirs in rosters.teams(session).items():
        if other != team and (moved := [player for player in theirs if player in players]):
            left = [player for player in theirs if player not in moved]
            rosters.save_roster(session, other, left)
            lines.append(f"Moved from {other}: {listed(moved)}." + ("" if left else f" {other} has nobody left."))
    rosters.save_roster(session, team, players)
    return Said(lines, near_name_warnings(session, [team, *players]))


def remove_team(session: Session, name: str) -> Said:
    team, teams = directory(session).spelled(name), rosters.teams(session)
    if team not in teams:
        raise Refused(f"The club has no team called {names.quoted(name)}. {choices(name, teams)}")
    rosters.save_roster(session, team, [])
    return Said([f"{team} is no longer a team. It had {listed(teams[team])}. Its matches and fixtures are kept."])


def set_group(session: Session, group: str, given: Sequence[str]) -> Said:
    """A `group` of "none" takes the players out of theirs."""
    group, club = names.checked(group, "group's name").lower(), directory(session)
    named = [name for text in given for name in text.split(",") if name.strip()]
    if not named:
        raise Refused('No player is named. Name some, as in "player group juniors Ada Ben".')
    players = [club.name(known(session, name)) for name in named]
    _check_kind(session, players, "player")
    for player in players:
        rosters.set_group(session, player, "" if group == "none" else group)
    if group == "none":
        return Said([f"Now in no group: {listed(players)}."])
    return Said([f"The group {group}: {listed(rosters.groups(session)[group])}."])
