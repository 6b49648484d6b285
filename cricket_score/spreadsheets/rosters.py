"""Rosters: the club's players, with their teams and groups."""

from functools import partial

from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.spreadsheets.grid import Row, shown
from cricket_score.spreadsheets.guards import Verbatim, looks_like_headings, split_names
from cricket_score.spreadsheets.table import Cells, Member, Table


def read_roster(table: Table) -> str:
    """Add a table's players to the findings, and say what the table was."""
    members: dict[str, Member] = {}
    table.read_rows(partial(_read_row, table, members))
    table.findings.reading.members += members.values()
    teamless = [member.where for member in members.values() if not member.team]
    if 0 < len(teamless) < len(members):
        table.findings.note(teamless[0], f"No team is given ({counted(len(teamless), 'player')}).")
    return "a roster"


def _read_row(table: Table, members: dict[str, Member], row: Row, cells: Cells) -> None:
    """Add a row's players to `members`, and refuse one who is there already with another team or group."""
    texts = list(cells.values())
    if looks_like_headings(texts) and not any(isinstance(text, Verbatim) for text in texts):
        raise Refused(f"{shown(row)} looks like new headings. Give each table a sheet or file of its own.")
    players = [text for role, text in cells.items() if role.partition(" ")[0] == "player"]
    players.append(f"{cells.get('forename', '')} {cells.get('surname', '')}".strip())
    # A team's row may list its players. With no team, the comma may be that of "Nowak, Łukasz".
    listed = cells.get("players", "")
    players += split_names(listed) if "team" in cells else [listed]
    if not any(players):
        table.skip(row, "it names no player")
    team = table.findings.side(cells["team"]) if "team" in cells else ""
    group = table.findings.name(cells["group"], "group") if "group" in cells else ""
    for player in filter(None, players):
        member = Member(row.where, table.findings.name(player, "player's name"), team, group)
        earlier = members.setdefault(member.player, member)
        if (earlier.team, earlier.group) != (member.team, member.group):
            raise Refused(
                f"{member.player} is also on {earlier.where}, with another team or group. "
                "If they are two people, add an initial or a surname. If not, take one row out."
            )
        if earlier is not member:
            table.findings.note_row(member.where, f"Skipped {member.player}, who is already on {earlier.where}.")
