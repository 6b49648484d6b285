"""Importing one file, all or nothing: score sheets, results, a roster or a fixture list."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.intake import Imported, Intake
from cricket_score.club.newcomers import near_name_warnings
from cricket_score.club.programme import Programme
from cricket_score.club.seasons import season_to_join
from cricket_score.english import counted
from cricket_score.errors import Faults, Refused, TooManyFaults
from cricket_score.games import DEFAULT_GAME, checked_player
from cricket_score.match.entries import Abandon, Award, Concede, Entry, Totals
from cricket_score.match.game import Game
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details, Setup, Side, check_sides
from cricket_score.notation.scores import plain
from cricket_score.notation.sheets import Headers, Sheet, drafts, played
from cricket_score.spreadsheets.reading import FixtureRow, Member, Reading, ResultRow
from cricket_score.store import rosters
from cricket_score.store.directory import directory
from cricket_score.store.fixtures import add_fixtures, fixtures, move_fixture
from cricket_score.store.seasons import Season, find_season


class Importing(NamedTuple):
    source: str  # the file's name
    season: str | None = None
    game: Game | None = None  # for a file that does not say
    replace: bool = False
    dates: str | None = None
    matches_before: int = 0  # how many the club had before this command's first file


def import_sheets(session: Session, text: str, how: Importing) -> Imported:
    outcome, faults = Imported(), Faults(how.source)
    intake, teams = Intake(session, how.replace, how.matches_before, outcome), rosters.team_keys(session)
    for draft in drafts(text, faults, how.dates):
        stated = draft.headers
        if how.season:
            stated.words["season"] = how.season
        try:
            name = stated.words.get("season")
            named = find_season(session, name) if name else None
            game = stated.game or how.game or (named.game if named else DEFAULT_GAME)
            stored = intake.stored(stated.id)
            season = season_to_join(
                session, name or (stored.details.season if stored else None), game, outcome.said, stated.date
            )
            rules = dict(stored.book.setup.rules.values) if stored else season.stated_rules  # M14
            sheet = played(draft, faults, game, rules)
            if sheet is None:
                continue
            intake.take(sheet, stated, season)
        except TooManyFaults:
            raise
        except Refused as refusal:
            faults.add(refusal, f"line {draft.line}:", draft.line)
            continue
        for innings in sheet.book.state.innings:
            side = sheet.book.setup.sides[innings.side]
            if innings.batting and side.players == (side.name,) and names.key(side.name) in teams:
                teams.remove(names.key(side.name))
                outcome.warnings.append(
                    f'Line {draft.line}: {side.name} is a team, but has no "players:" line, so its runs go to one '
                    "player of that name (rule M3). Add the line, and import with --replace."
                )
    faults.raise_if_any()
    intake.finish()
    outcome.warnings += near_name_warnings(session)
    return outcome


def import_reading(session: Session, reading: Reading, how: Importing) -> Imported:
    outcome, faults = Imported(list(reading.notes)), Faults(how.source)
    if reading.members:
        outcome.said += _add_members(session, reading.members, how.replace, faults)
    if reading.fixtures or reading.results:
        began = min((row.date for row in reading.results if row.date), default=None)
        season = season_to_join(session, how.season, how.game, outcome.said, began)
        if reading.fixtures:
            outcome.said.append(_add_fixtures(session, reading.fixtures, season))
        if reading.results:
            intake = Intake(session, how.replace, how.matches_before, outcome)
            rules = season.rules
            for order, row in enumerate(reading.results):
                try:
                    stated = Headers(date=row.date, words={"season": season.name} if how.season else {})
                    intake.take(_result(row, Setup(season.game, rules, _sides(row))), stated, season)
                except Refused as refusal:
                    faults.add(refusal, f"{row.where}:", order)
            intake.finish()
    faults.raise_if_any()
    outcome.warnings += near_name_warnings(session)
    return outcome


def _sides(row: ResultRow) -> tuple[Side, Side]:
    sides = Side(row.first, (row.first,)), Side(row.second, (row.second,))
    check_sides(*sides)
    return sides


def _result(row: ResultRow, setup: Setup) -> Sheet:
    winner = int(row.winner == row.second)
    entries: list[Entry] = []
    if row.outcome == "no result":
        entries.append(Abandon())
    elif row.outcome == "conceded":
        entries.append(Concede(1 - winner))
    else:
        assert row.scores
        entries.append(Totals(*map(plain, row.scores)))
        if row.outcome == "tie" and row.winner:
            entries.append(Award(winner))
    book = Scorebook(setup)
    for entry in entries:
        book.enter([entry])
    return Sheet(book, Details(row.date, notes=row.notes))


def _add_members(session: Session, members: Sequence[Member], replace: bool, faults: Faults) -> list[str]:
    club = directory(session)
    new = sum(club.find(name) is None for name in {names.key(member.player) for member in members})
    teams: defaultdict[str, list[str]] = defaultdict(list)
    for order, member in enumerate(members):
        try:
            player = club.name(club.add(checked_player(member.player)))
        except Refused as refusal:
            faults.add(refusal, f"{member.where}:", order)
            continue
        if member.team:
            teams[club.name(club.add(member.team))].append(player)
        if member.group:
            rosters.set_group(session, player, member.group)
    said = [f"Added {counted(new, 'player')}, skipped {len(members) - new:,} already known."]
    placed = {player for players in teams.values() for player in players}
    for team, players in rosters.teams(session).items():
        moved = [player for player in players if player in placed and player not in teams.get(team, ())]
        said += [f"  {player} has left {team}." for player in moved]
        kept = [] if replace and team in teams else [player for player in players if player not in moved]
        if moved or team in teams:
            teams[team][:0] = kept
    for team, roster in teams.items():
        rosters.save_roster(session, team, roster)
        said.append(f"  {team} has {counted(len(set(roster)), 'player')}.")
    return said


def _add_fixtures(session: Session, rows: Sequence[FixtureRow], season: Season) -> str:
    programme, spelled = Programme(session, season), directory(session).spelled
    rounds = Counter((row.round, spelled(row.first), spelled(row.second)) for row in rows)
    stored = Counter(pairing[:4] for pairing in fixtures(session, season.id))
    new, moved = [], 0
    for row in rows:
        first, second = spelled(row.first), spelled(row.second)
        try:
            check_sides(Side(first, ()), Side(second, ()))
            programme.admit(first, second)
        except Refused as refusal:
            raise refusal.at(f"{row.where}:") from None
        pairing = row.round, first, second, row.date
        stored[pairing] -= 1
        if stored[pairing] >= 0:
            continue
        if row.round and rounds[pairing[:3]] == 1 and move_fixture(session, season.id, (*pairing, row.board)):
            moved += 1
        else:
            new.append((*pairing, row.board))
    add_fixtures(session, season.id, new)
    changes = f"Added {counted(len(new), 'fixture')} to {season.name}" + (f", moved {moved}" if moved else "")
    return f"{changes}, skipped {len(rows) - len(new) - moved:,} already stored."
