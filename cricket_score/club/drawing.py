"""Drawing a season's fixtures, and its knockout."""

import datetime
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.fixtures import schedule
from cricket_score.club.newcomers import near_name_warnings
from cricket_score.club.programme import Programme
from cricket_score.club.said import Said
from cricket_score.club.seasons import season_to_join
from cricket_score.club.standings import table
from cricket_score.english import counted, listed
from cricket_score.errors import Refused
from cricket_score.league.round_robin import Fixture, check_entrants, round_robin, sides_of
from cricket_score.match.game import Game
from cricket_score.store import fixtures as stored
from cricket_score.store import rosters, rulings
from cricket_score.store.directory import directory
from cricket_score.store.seasons import Season
from cricket_score.store.summaries import summaries

USUAL_TOP = 4


class Draw(NamedTuple):
    double: bool = False
    start: datetime.date | None = None
    days: int = 7
    boards: int | None = None
    skip: Collection[datetime.date] = ()
    again: str | None = None  # "replace" or "add", if the season has fixtures already


def _withdrawn(session: Session, season: Season) -> set[str]:
    return {each.side for each in rulings.withdrawals(session, season.id)}


def _named(session: Session, season: Season, given: Sequence[str]) -> list[str]:
    typed = (name for text in given for name in text.split(",") if name.strip())
    sides = [directory(session).spelled(names.checked(name, "side's name")) for name in typed]
    if gone := sorted(_withdrawn(session, season) & set(sides)):
        raise Refused(f'{gone[0]} has withdrawn from {season.name}. Leave it out, or use "team reinstate" first.')
    return sides


def _admit(session: Session, season: Season, sides: Sequence[str]) -> None:
    programme = Programme(session, season)
    for side in sides:
        programme.admit(side, side)


def make_fixtures(session: Session, name: str | None, game: Game | None, given: Sequence[str], draw: Draw) -> Said:
    lines: list[str] = []
    season = season_to_join(session, name, game, lines)
    gone, old = _withdrawn(session, season), schedule(session, season).fixtures
    if old and not draw.again:
        raise Refused(
            f"{season.name} has {counted(len(old), 'fixture')} already. Say which you mean:\n"
            "  --replace  draw them afresh; every match played is kept\n"
            "  --add      play another round robin after them"
        )
    sides = _named(session, season, given) or [side for side in _usual_sides(session, old) if side not in gone]
    if not sides:
        raise Refused('The club has no teams. Name the sides, as in "fixtures make Ada Ben Cy", or use "team add".')
    drawn = round_robin(sides, draw.double, draw.start, draw.days, draw.boards, draw.skip)
    rounds = drawn[-1].round or 0
    if draw.again == "add":
        last = max((fixture.round or 0 for fixture in old), default=0)
        drawn = [fixture._replace(round=last + (fixture.round or 0)) for fixture in drawn]
    elif draw.again and (dropped := stored.clear_fixtures(session, season.id)):
        lines.append(f"Took away the {counted(dropped, 'fixture')} drawn before.")
    _admit(session, season, sides)
    stored.add_fixtures(session, season.id, drawn)
    lines.append(f"Drew {counted(len(drawn), 'fixture')} in {counted(rounds, 'round')}, for {season.name}.")
    return Said(lines, [*near_name_warnings(session, sides), *_outside(session, season)])


def _usual_sides(session: Session, old: Sequence[Fixture]) -> list[str]:
    """The club's teams, unless the season's fixtures so far are among others."""
    teams, before = list(rosters.teams(session)), sides_of(old)
    return before if before and set(before).isdisjoint(teams) else teams


def _outside(session: Session, season: Season) -> list[str]:
    filling = {match.number for _, match in schedule(session, season).filled if match}
    others = [match.number for match in summaries(session, [season.id], ["league"]) if match.number not in filling]
    if not others:
        return []
    return [
        f"{counted(len(others), 'league match fills', 'league matches fill')} no fixture, and will still count in "
        f'the table. To leave one out, type "cricket-score match edit {others[0]} --kind friendly".'
    ]


def make_knockout(
    session: Session, name: str | None, game: Game | None, given: Sequence[str], top: int | None, replace: bool
) -> Said:
    """Seeds the sides given, best first, or else the top of the table."""
    lines: list[str] = []
    season = season_to_join(session, name, game, lines)
    if (old := stored.seeds(session, season.id)) and not replace:
        raise Refused(
            f"{season.name} has a knockout already, of {listed(old)}. "
            "To draw it afresh add --replace; every match played is kept."
        )
    seeds, warnings = (_named(session, season, given), []) if given else _top_of_table(session, season, top)
    check_entrants(seeds, "A knockout")
    _admit(session, season, seeds)
    stored.save_seeds(session, season.id, seeds)
    lines.append(f"Drew a knockout of {len(seeds)} sides for {season.name}. Start each tie as any other match.")
    return Said(lines, [*warnings, *near_name_warnings(session, seeds)])


def _top_of_table(session: Session, season: Season, top: int | None) -> tuple[list[str], list[str]]:
    """The seeds, and any warnings."""
    standings, gone = table(session, season), _withdrawn(session, season)
    rows = [row for row in standings.rows if row.side not in gone]
    if top is not None and top < 2:
        raise Refused(f"A knockout needs two sides or more, not {top}. Give --top 2 for a final alone.")
    if len(rows) < (top or 2):
        there = f": {listed(row.side for row in rows)}" if rows else ""
        raise Refused(
            f"That knockout needs {top or 2} sides, and the table of {season.name} has {len(rows)}{there}. "
            'Give a smaller --top, or name the sides, best first, as in "fixtures knockout Ada Ben Cy".'
        )
    top, warnings = top or min(USUAL_TOP, len(rows)), []
    if left := len(schedule(session, season).unplayed) + standings.open:
        unfinished = counted(left, "league match is", "league matches are")
        warnings.append(f"{unfinished} still to be played or finished. The seeds will not follow the table.")
    if top < len(rows) and rows[top].rank == rows[top - 1].rank:
        warnings.append(
            f"{rows[top - 1].side} is in and {rows[top].side} is out by name alone: the table has them level. "
            "To choose otherwise, name the sides and add --replace."
        )
    return [row.side for row in rows[:top]], warnings


def clear(session: Session, season: Season, knockout: bool) -> Said:
    if knockout:
        what = "the knockout" if stored.seeds(session, season.id) else ""
        stored.save_seeds(session, season.id, [])
    else:
        dropped = stored.clear_fixtures(session, season.id)
        what = counted(dropped, "fixture") if dropped else ""
    if not what:
        raise Refused(f'{season.name} has no {"knockout" if knockout else "fixtures"}. "fixtures" shows what it has.')
    return Said([f"Took away {what} from {season.name}. Every match played is kept."])
