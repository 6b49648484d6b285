"""The club's players and teams: rosters, groups, renames, merges and anonymity."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import islice

from cricket_score import names, remedies
from cricket_score.club.base import Operations, Outcome, checking, reads, writes
from cricket_score.club.similar_names import find_similar
from cricket_score.club.typed_names import find_by_start, is_attended, join_whole_names
from cricket_score.english import choices, counted, listed
from cricket_score.errors import Note, Refused
from cricket_score.games import read_player
from cricket_score.match import commentary
from cricket_score.match.setup import Side, Status, check_sides
from cricket_score.store import erase
from cricket_score.store.backups import Occasion
from cricket_score.store.database import Store

_MOST_WARNINGS = 10
_MOST_COMPARED = 100  # new names; each is compared with every name, which a very large import would feel


class Role(StrEnum):
    """What a name stands for. Players and teams share one list of names, since a side may be one player."""

    PLAYER = "player"
    TEAM = "team"


class RoleCheck:
    """Keeps a team from being taken for a player, or a player for a team. It reads the club once."""

    def __init__(self, store: Store, new_teams: Iterable[str] = ()) -> None:
        self._teams = store.queries.teams() | set(new_teams)
        self._players = {each for team, players in store.names.rosters.items() for each in players if each != team}

    def check(self, name: str, role: Role) -> None:
        """Refuse a name that is known to have the other role. A side that has never listed players may have either."""
        other, others = (Role.TEAM, self._teams) if role is Role.PLAYER else (Role.PLAYER, self._players)
        if name in others:
            raise Refused(f"{name} is a {other}, not a {role}. Check the name.")


class People(Operations):
    @reads
    def get(self, name: str, role: Role = Role.PLAYER, loosely: bool = False) -> str:
        """Give the club's own spelling of a name that it knows. `loosely`, the start of one player's will do."""
        index = self._store.names
        if index.find(name) is not None:
            return index.spelled(name)
        if loosely and (player := find_by_start(name, self._people())):
            return player
        fact = f"The club has no {role} called {names.quoted(name)}. {choices(name, index.everyone())}"
        raise Refused(fact, field="name")

    @reads
    def find(self, typed: str, among: Sequence[str] = (), whole_words: bool = False) -> str | None:
        """Find whoever has a name; else the one player whose name starts so, looking first `among` some."""
        if self._store.names.find(typed) is not None:
            return self._store.names.spelled(typed)
        return find_by_start(typed, among, whole_words) or find_by_start(typed, self.players(), whole_words)

    @writes
    def find_each(self, typed: Sequence[str], add_new: bool = False, among: Sequence[str] = ()) -> Outcome[list[str]]:
        """Find the players on the register that some names mean, or refuse all that mean nobody or several."""
        roles, index = RoleCheck(self._store), self._store.names
        players, new, faults, guesses = list[str](), list[str](), list[Refused](), list[Note]()
        for name in join_whole_names(typed, index.everyone()):
            try:
                player = self.find(name, among)
                roles.check(player or "", Role.PLAYER)
                if not player or index.is_removed(player):
                    new.append(player := player or read_player(name))
                elif (
                    add_new
                    and index.find(name) is None
                    and not f"{names.key(player)} ".startswith(f"{names.key(name)} ")
                ):
                    guesses.append(Note(f"{name} is taken as {player}.", remedies.AddPlayer(name)))
                players.append(player)
            except Refused as refusal:
                if is_attended() and isinstance(refusal.remedy, remedies.ChoosePlayer):
                    raise
                faults.append(refusal)
        if new and not add_new:
            faults += self._not_on_register(new, offer_to_add=not among)
        if faults or not players:
            raise Refused("" if faults else "No player is named. Name one or more.", field="players", faults=faults)
        _, notes, warnings = self.add_players(new) if new else Outcome(None)
        return Outcome(list(dict.fromkeys(map(index.spelled, players))), notes, [*guesses, *warnings])

    def _not_on_register(self, typed: Sequence[str], offer_to_add: bool) -> list[Refused]:
        register, left = self.players(), list(filter(self._store.names.is_removed, typed))
        faults = [Refused(f"{name} has left the register.", remedy=remedies.AddPlayer(name)) for name in left]
        if unknown := [name for name in typed if name not in left]:
            offers = dict.fromkeys(choices(name, register) for name in unknown if register)
            fact = " ".join([f"The club has no player called {listed(map(names.quoted, unknown), 'or')}.", *offers])
            faults.append(Refused(fact, remedy=remedies.CheckInAsNew() if offer_to_add else None))
        return faults

    @reads
    def everyone(self) -> list[str]:
        """List every player's and side's name, in the order they were added."""
        return self._store.names.everyone()

    @reads
    def players(self) -> list[str]:
        """List the people who have not left the club, by name."""
        return [player for player in self._people() if not self._store.names.is_removed(player)]

    def _people(self) -> list[str]:
        # A league's script may have made "Ada & Ben" a side without listing its players.
        alone = (name for name in self.everyone() if " & " not in name)
        return sorted(set(alone) - self._store.queries.teams(), key=names.key)

    @writes
    def add_players(self, typed: Sequence[str], group: str | None = None) -> Outcome[list[str]]:
        """Put players on the register, all or none, and give their names. One who has left comes back."""
        index, roles = self._store.names, RoleCheck(self._store)
        players = list({names.key(each): each for each in self._spelled_players(typed)}.values())
        if not players:
            raise Refused("No player is named. Name one or more.", field="players")
        known = [player for player in players if index.find(player) is not None and not index.is_removed(player)]
        for player in players:
            with checking("players"):
                roles.check(player, Role.PLAYER)
                if "&" in player and player not in known:
                    raise Refused(f"{player} reads as two players. Add each by their own name.")
            index.set_removed(player, False)
        added = [player for player in players if player not in known]
        notes = [Note(f"Added {counted(len(added), 'player')}: {listed(added)}.")] if added else []
        if known:
            notes.append(Note(f"On the register already: {listed(known)}. For a namesake, add an initial."))
        if group is not None:
            notes += self.set_group(group, players).notes
        return Outcome(players, notes, self.similar_name_warnings(players))

    @writes
    def remove_player(self, name: str) -> Outcome[str]:
        """Delete a player who has no match. One who has keeps their figures, and leaves the register and any team."""
        index, player = self._store.names, self._get_as(name, Role.PLAYER)
        if index.is_removed(player):
            raise Refused(f"{player} is off the register already.", field="name", remedy=remedies.AddPlayer(player))
        for match in map(self._club.matches.get, self._store.matches.with_status(Status.OPEN)):
            if player in match.playing_now:
                fact = f"{player} is playing {commentary.heading(match.number, match.book)}."
                raise Refused(fact, field="name", remedy=remedies.AdjournMatch(match.number))
        for team, roster in index.rosters.items():
            if player in roster:
                index.save_roster(team, [each for each in roster if each != player])
        if index.delete_if_unused(player):
            return Outcome(player, [Note(f"Deleted {player}, who had no match.")])
        index.set_removed(player, True)
        return Outcome(player, [Note(f"{player} has left the register, and keeps every score.")])

    @reads
    def usual_players(self, side: str) -> tuple[str, ...]:
        """List who plays for a side unless others are named: a team's roster, or else one player of that name."""
        return self._store.names.roster(side) or (read_player(side),)

    @reads
    def memberships(self, player: str) -> list[str]:
        """List a player's teams, and then their group."""
        index = self._store.names
        return [name for name, players in (*index.rosters.items(), *index.groups().items()) if player in players]

    @reads
    def group(self, name: str) -> tuple[str, list[str]]:
        """Give a group's own name, and its players."""
        groups = self._store.names.groups()
        for group, players in groups.items():
            if names.key(group) == names.key(name):
                return group, players
        fact = f"The club has no group called {names.quoted(name)}."
        if groups:
            raise Refused(f"{fact} {choices(name, groups)}", field="group")
        raise Refused(fact, field="group", remedy=remedies.MakeGroup())

    @writes
    def add_team(self, name: str, players: Sequence[str]) -> Outcome[int]:
        """Add a team with its players in batting order, and give its id."""
        index = self._store.names
        with checking("name"):
            team = index.spelled(names.checked(name, "team's name"))
            if roster := index.roster(team):
                raise Refused(f"{team} is a team already, of {listed(roster)}.", remedy=remedies.EditTeam())
            RoleCheck(self._store).check(team, Role.TEAM)
        return self._set_roster(team, self._spelled_players(players))

    @writes
    def edit_team(
        self, name: str, players: Sequence[str] | None = None, add: Sequence[str] = (), remove: Sequence[str] = ()
    ) -> Outcome[int]:
        """Change who plays for a team: the whole roster, or some who join or leave it."""
        team = self._get_as(name, Role.TEAM)
        roster = list(self._store.names.roster(team)) if players is None else self._spelled_players(players)
        for player in self._spelled_players(remove):
            if player not in roster:
                fact = f"{team} has no player called {names.quoted(player)}. {choices(player, roster)}"
                raise Refused(fact, field="remove")
            roster.remove(player)
        outcome = self._set_roster(team, roster + self._spelled_players(add))
        return outcome._replace(notes=[*outcome.notes, Note("Matches already begun keep the players they had.")])

    def _set_roster(self, team: str, players: Sequence[str]) -> Outcome[int]:
        with checking("players"):
            if not players:
                raise Refused(f"{team} would have no players. Name one or more.")
            roles = RoleCheck(self._store)
            for player in set(players) - {team}:
                roles.check(player, Role.PLAYER)
            notes = [Note(f"{team}: {listed(players)}."), *self.save_rosters({team: players})]
        return Outcome(self._store.names.add(team), notes, self.similar_name_warnings([team, *players]))

    @writes
    def save_rosters(self, rosters: Mapping[str, Sequence[str]]) -> list[Note]:
        """Store some teams' players, and say who has moved: a player who joins one roster leaves any other."""
        index, notes = self._store.names, []
        team_of = {player: team for team, players in rosters.items() for player in players}
        for team, players in index.rosters.items():
            if moved := [player for player in players if team_of.get(player, team) != team]:
                left = rosters.get(team, [player for player in players if player not in moved])
                emptied = "" if left else f" {team} has nobody left."
                notes.append(Note(f"Moved from {team}: {listed(moved)}.{emptied}"))
                index.save_roster(team, left)
        for team, roster in rosters.items():
            check_sides(Side(team, tuple(roster)), Side("", ()))
            index.save_roster(team, roster)
        return notes

    @writes
    def remove_team(self, name: str) -> Outcome[int]:
        """Take a team off the club's list. Its matches and fixtures are kept."""
        index = self._store.names
        team = index.spelled(name)
        if not (roster := index.roster(team)):
            fact = f"The club has no team called {names.quoted(name)}. {choices(name, index.rosters)}"
            raise Refused(fact, field="name")
        index.save_roster(team, [])
        note = Note(f"{team} is no longer a team. It had {listed(roster)}. Its matches and fixtures are kept.")
        return Outcome(index.add(team), [note])

    @writes
    def set_group(self, group: str | None, players: Sequence[str]) -> Outcome[list[int]]:
        """Put players in a group, or with None take them out of theirs, and give their ids."""
        index, roles = self._store.names, RoleCheck(self._store)
        with checking("group"):
            group = "" if group is None else names.checked(group, "group's name").lower()
        if not players:
            raise Refused("No player is named. Name one or more.", field="players")
        players = [self.get(name, loosely=True) for name in players]
        for player in players:
            roles.check(player, Role.PLAYER)
            index.set_group(player, group)
        text = f"The group {group}: {listed(index.groups()[group])}." if group else f"In no group: {listed(players)}."
        return Outcome([index.add(player) for player in players], [Note(text)])

    @writes
    def rename(self, role: Role, old: str, new: str) -> Outcome[int]:
        """Change a player's or a team's name, in every match."""
        index = self._store.names
        was = self._get_unmerged(old, role)
        name_id = index.add(was)
        if index.rows[name_id].anonymous:
            raise Refused(f"{was} is anonymous for good, and cannot be renamed.", field="old")
        with checking("new"):
            new = read_player(new)  # a team too, since a result names it as its own player (rule M3)
            if new == was:
                raise Refused(f"{was} is spelled like that already.")
            if index.find(new) not in (None, name_id):
                raise self._name_taken(role, was, new)
        index.rename({name_id: new})
        self._store.seasons.bump_calendar()
        return Outcome(name_id, [Note(f"{was} is now {new}, in every match. To go back, rename again.")])

    def _name_taken(self, role: Role, was: str, new: str) -> Refused:
        index = self._store.names
        if index.spelled(new) == was:
            fact = f"{new} has been merged into {was}. Part them, then merge them the other way."
            return Refused(fact, remedy=remedies.Unmerge(role, new))
        if bool(index.roster(new)) != bool(index.roster(was)):
            return Refused(f"The name {new} is taken: players and teams share one list of names. Choose another.")
        return Refused(f"The name {new} is taken.", remedy=remedies.Merge(role, was, index.spelled(new)))

    @writes
    def merge(self, role: Role, old: str, into: str) -> Outcome[int]:
        """Make two names one player or team, and give the id of the one that is kept."""
        self._database.back_up(Occasion.MERGE)
        store, index = self._store, self._store.names
        old, into = self._get_unmerged(old, role), self._get_as(into, role)
        old_id, into_id = index.add(old), index.add(into)
        if old == into:
            raise Refused(f"Both of those names mean {into} already. Name two different {role}s.", field="into")
        if index.rows[old_id].anonymous or index.rows[into_id].anonymous:
            raise Refused("An anonymous player cannot be merged, since that would give the name away.")
        shared = store.matches.shared_by(index.aliases(old_id), index.aliases(into_id))
        self._check_never_opposed(old, into, shared)
        warnings = self._check_draws(old, into)
        index.set_removed(into, index.is_removed(into) and index.is_removed(old))
        self._set_merged(old_id, into_id, shared)
        warnings += self._club.boards.adjourn_double_bookings()
        if len(teams := [team for team, players in index.rosters.items() if into in players]) > 1:
            warnings.append(Note(f"{into} is now on the rosters of {listed(teams)}.", remedies.EditTeam()))
        note = Note(f"Merged {old} into {into}, who now has the matches of both.", remedies.Unmerge(role, old))
        return Outcome(into_id, [note], warnings)

    def _check_never_opposed(self, one: str, other: str, shared: Sequence[int]) -> None:
        """Refuse if two names are on opposite sides of a match, even a void one, since that can be restored."""
        for number in shared:
            book = self._club.matches.get(number).book
            if all({one, other} & {book.side(side), *book.players(side)} for side in (0, 1)):
                raise Refused(
                    f"{one} and {other} are on opposite sides in {commentary.heading(number, book)}, and nobody "
                    "plays for both sides (rule M3). If that match has a wrong name, mend it first."
                )

    def _check_draws(self, old: str, into: str) -> list[Note]:
        """Refuse if both are in one knockout; warn for each season in which they meet."""
        seasons, warnings = self._store.seasons, []
        for season in seasons.all:
            if {old, into} <= set(seasons.seeds(season)):
                fact = f"{old} and {into} are both in the knockout of {season.name}. One of them must leave it."
                raise Refused(fact, remedy=remedies.ReplaceKnockout(season.name))
            if seasons.meetings(season)[frozenset((old, into))]:
                text = f"Both were in the fixtures of {season.name}."
                warnings.append(Note(text, remedies.ReplaceFixtures(season.name)))
        return warnings

    @writes
    def unmerge(self, role: Role, name: str) -> Outcome[int]:
        """Take back a merge, given the name that was merged away."""
        index = self._store.names
        name_id, into = index.find(name), index.spelled(name)
        if name_id is None or not index.rows[name_id].merged_into:
            merged = index.merged_names()
            offered = merged.get(into) or [each for others in merged.values() for each in others]
            fact = f"{names.quoted(name)} has not been merged into another {role}. {choices(name, offered)}"
            raise Refused(fact, field="name")
        if index.rows[name_id].anonymous:
            raise Refused(f"{into} is anonymous for good, and cannot be unmerged.", field="name")
        aliases = index.aliases(name_id)
        shared = {number for one in aliases for number in self._store.matches.shared_by([one], set(aliases) - {one})}
        self._set_merged(name_id, None, shared)
        return Outcome(name_id, [Note(f"{index.name(name_id)} and {into} are two {role}s again.")])

    def _set_merged(self, name_id: int, into_id: int | None, shared: Iterable[int]) -> None:
        """Merge or part two names. A match that has both has one line of figures for them, or two."""
        self._store.names.merge(name_id, into_id)
        self._store.seasons.bump_calendar()
        for number in shared:
            self._store.matches.summarise(number)

    @reads
    def names_to_erase(self, name: str) -> list[str]:
        """List what `anonymise` would erase: the player's name, then those merged into it."""
        index = self._store.names
        rows = [index.rows[alias] for alias in index.aliases(index.add(self._get_as(name, Role.PLAYER)))]
        if rows[0].anonymous:
            raise Refused(f"{rows[0].name} is anonymous already.", field="name")
        return [row.name for row in rows]

    def anonymise(self, name: str) -> Outcome[str]:
        """Erase a player's name for good, from the club's file and its automatic backups. Give the name put for it."""
        outcome = self._erase(name)
        erase.compact(self._database.path)
        return outcome

    @writes
    def _erase(self, name: str) -> Outcome[str]:
        store = self._store
        erasure = erase.Erasure(store, store.names.add(self.names_to_erase(name)[0]))
        # The backups go first, so that after a power cut the name can still be given, and the job done again.
        failed = erasure.from_backups(self._database.path)
        erasure.from_club(store)
        store.seasons.bump_calendar()
        warnings = [Note(f"{file} could not be rewritten, and may still hold the name. Delete it.") for file in failed]
        others = [*(row.name for row in store.names.rows.values()), *(season.name for season in store.seasons.all)]
        if alike := list(filter(erase.mentions(erasure.spellings).search, others)):
            warnings.append(Note(f"The name is also part of {listed(alike)}, which has been left as it is."))
        notes = [
            Note(f"That player is now {erasure.stand_in}, here and in the automatic backups. Every score is kept."),
            Note("Backups that you made yourself, exports, published pages and printouts still have the name."),
        ]
        return Outcome(erasure.stand_in, notes, warnings)

    @reads
    def similar_name_warnings(self, distinct: Collection[str] = ()) -> list[Note]:
        """Warn of each name added in this transaction that may be a slip. Those in `distinct` are different people."""
        index = self._store.names
        if not index.added:
            return []
        new, apart = index.added[:_MOST_COMPARED], {*index.added, *map(index.spelled, distinct)}
        index.added = []
        known = [name for name in index.everyone() if name not in apart]
        warnings = []
        for name, near in islice(find_similar(new, known, distinct), _MOST_WARNINGS):
            text, role = f"{name} is a new name, close to {listed(near)}.", Role.PLAYER
            if index.roster(near[0]):
                text += " A match begun under the wrong name lacks the team's players, so void it and start again."
                role = Role.TEAM
            warnings.append(Note(text, remedies.Merge(role, name, near[0])))
        return warnings

    def _get_as(self, name: str, role: Role) -> str:
        name = self.get(name, role)
        with checking("name"):
            RoleCheck(self._store).check(name, role)
        return name

    def _get_unmerged(self, name: str, role: Role) -> str:
        """Refuse a name that has been merged, where acting on the other name would be a surprise."""
        current = self._get_as(name, role)
        if names.key(current) != names.key(name):
            fact = f"{name} has been merged into {current}. Use that name."
            raise Refused(fact, field="old", remedy=remedies.Unmerge(role, name))
        return current

    def _spelled_players(self, players: Sequence[str]) -> list[str]:
        with checking("players"):
            return [self._store.names.spelled(read_player(player)) for player in players]
