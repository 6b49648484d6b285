"""Rosters: the club's players, with their teams and groups."""

from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.spreadsheets.grid import Row, shown
from cricket_score.spreadsheets.guards import Verbatim, looks_like_headings, split_names
from cricket_score.spreadsheets.table import Cells, Member, Table


class RosterReader:
    """Reads a table as a roster."""

    def __init__(self, table: Table) -> None:
        self.table, self.findings = table, table.findings
        self.members: dict[str, Member] = {}

    def read(self) -> str:
        """Add the players to the findings, and say what the table was."""
        self.table.read_rows(self._row)
        members = list(self.members.values())
        self.findings.reading.members += members
        teamless = [member.where for member in members if not member.team]
        if 0 < len(teamless) < len(members):
            self.findings.note(teamless[0], f"No team is given ({counted(len(teamless), 'player')}).")
        return "a roster"

    def _row(self, row: Row, cells: Cells) -> None:
        texts = list(cells.values())
        if looks_like_headings(texts) and not any(isinstance(text, Verbatim) for text in texts):
            raise Refused(f"{shown(row)} looks like new headings. Give each table a sheet or file of its own.")
        players = [text for role, text in cells.items() if role.partition(" ")[0] == "player"]
        players.append(f"{cells.get('forename', '')} {cells.get('surname', '')}".strip())
        # A team's row may list its players. With no team, the comma may be that of "Nowak, Łukasz".
        listed = cells.get("players", "")
        players += split_names(listed) if "team" in cells else [listed]
        if not any(players):
            self.table.skip(row, "it names no player")
        team = self.findings.side(cells["team"]) if "team" in cells else ""
        group = self.findings.name(cells["group"], "group") if "group" in cells else ""
        for player in filter(None, players):
            self._add(Member(row.where, self.findings.name(player, "player's name"), team, group))

    def _add(self, member: Member) -> None:
        earlier = self.members.setdefault(member.player, member)
        if (earlier.team, earlier.group) != (member.team, member.group):
            raise Refused(
                f"{member.player} is also on {earlier.where}, with another team or group. "
                "If they are two people, add an initial or a surname. If not, take one row out."
            )
        if earlier is not member:
            self.findings.note_row(member.where, f"Skipped {member.player}, who is already on {earlier.where}.")
