"""A side leaving a season, and coming back. Each match that this changes shows it in its own history."""

import datetime
from collections.abc import Iterable
from typing import TypeVar

from sqlmodel import Session

from cricket_score.club.choosing import numbered
from cricket_score.club.fixtures import schedule
from cricket_score.club.mending import set_void, undo
from cricket_score.club.said import Said
from cricket_score.club.standings import side_in
from cricket_score.english import counted, listed
from cricket_score.errors import Refused
from cricket_score.league.round_robin import Fixture
from cricket_score.match.entries import Concede
from cricket_score.match.history import Change, logged
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details, Setup, Side
from cricket_score.match.summary import Summary
from cricket_score.notation.sheets import Sheet
from cricket_score.store import rulings
from cricket_score.store.matches import NewMatches, revise
from cricket_score.store.rulings import Withdrawn
from cricket_score.store.seasons import Season
from cricket_score.store.summaries import COUNTED, summaries

Meeting = TypeVar("Meeting", Fixture, Summary)


def withdraw(session: Session, season: Season, name: str, how: str | None) -> Said:
    """`how` is "void" or "concede"."""
    side = side_in(session, season, name)
    if any(each.side == side for each in rulings.withdrawals(session, season.id)):
        raise Refused(f'{side} has withdrawn from {season.name} already. "team reinstate" brings it back.')
    plan = schedule(session, season)
    if how is None:
        played = counted(len(_of(side, summaries(session, [season.id], ["league"]))), "league match", "league matches")
        raise Refused(
            f"{side} has {played} in {season.name}, and {counted(len(_of(side, plan.unplayed)), 'fixture')} left. "
            "Say what becomes of them:\n"
            "  --concede  its results stand, and it loses whatever it has left\n"
            "  --void     it leaves the table, and its league matches count for nobody"
        )
    changed = _carry_out(session, season, side, how)
    rulings.add_withdrawal(session, season.id, Withdrawn(side, how, changed))
    lines = [f"{side} has withdrawn from {season.name}.", *_matches("Made void", changed["voided"])]
    lines += [*_matches("Conceded", changed["conceded"] + changed["added"]), '"team reinstate" takes that back.']
    waiting = (tie for tie in (plan.knockout.ties if plan.knockout else ()) if not tie.sides)
    warnings = [
        f'{side} has a place in the {tie.name}. Once its opponent is known, start that match and enter "concede".'
        for tie in waiting
        if side in (tie.first.side, tie.second.side)
    ]
    return Said(lines, warnings)


def _of(side: str, meetings: Iterable[Meeting]) -> list[Meeting]:
    return [each for each in meetings if side in (each.first, each.second)]


def _carry_out(session: Session, season: Season, side: str, how: str) -> dict[str, list[int]]:
    """Gives the matches changed. Either way a knockout tie is conceded, so that the other side goes on."""
    plan, theirs = schedule(session, season), _of(side, summaries(session, [season.id], COUNTED))
    voided = [match.number for match in theirs if match.kind == "league" and how == "void"]
    conceded = [match.number for match in theirs if match.outcome == "open" and match.number not in voided]
    due = [("league", fixture) for fixture in _of(side, plan.unplayed) if how == "concede"]
    due += [("knockout", tie) for tie in _of(side, plan.ready_ties)]
    for number in voided:
        set_void(session, number, True)
    for number in conceded:
        _concede_open(session, number, side)
    return {"voided": voided, "conceded": conceded, "added": _concede_unplayed(session, season, side, due)}


def _matches(done: str, numbers: list[int]) -> list[str]:
    return [f"{done}: {'match' if len(numbers) == 1 else 'matches'} {listed(numbers)}."] if numbers else []


def _concede_open(session: Session, number: int, side: str) -> None:
    stored = numbered(session, number)
    count = len(stored.book.steps)
    book = stored.book.up_to(count)
    book.enter([Concede(int(book.side(1) == side))])
    revise(session, stored, Change("enter", count, add=logged(book, count)))


def _concede_unplayed(session: Session, season: Season, side: str, due: list[tuple[str, Fixture]]) -> list[int]:
    new, today, numbers = NewMatches(session), datetime.date.today(), []
    for kind, (_, first, second, date, *_) in due:
        book = Scorebook(Setup(season.game, season.rules, (Side(first, (first,)), Side(second, (second,)))))
        book.enter([Concede(int(second == side))])
        details = Details(
            min(date or today, today), season.name, kind, notes="Conceded on withdrawing from the season."
        )
        numbers.append(new.add(Sheet(book, details)))
    new.flush()
    return numbers


def reinstate(session: Session, season: Season, name: str) -> Said:
    """A match that somebody has changed since the withdrawal is left as they made it."""
    side = side_in(session, season, name)
    own = [each for each in rulings.withdrawals(session, season.id) if each.side == side]
    if not own:
        raise Refused(f'{side} has not withdrawn from {season.name}. "table" shows who has.')
    done: dict[str, list[int]] = {"voided": [], "conceded": [], "added": []}
    left: list[int] = []
    for way, number in _changes(own):
        (done[way] if _take_back(session, way, number) else left).append(number)
    rulings.drop_withdrawal(session, season.id, side)
    lines = [f"{side} is back in {season.name}.", *_matches("Restored", done["voided"])]
    lines += [*_matches("Open again", done["conceded"]), *_matches("No longer conceded, and void", done["added"])]
    lines += _renew_others(session, season, done["added"])
    return Said(lines, _matches("Changed since the withdrawal, and so left alone", left))


def _changes(withdrawals: Iterable[Withdrawn]) -> list[tuple[str, int]]:
    return [(way, number) for each in withdrawals for way, numbers in each.changed.items() for number in numbers]


def _renew_others(session: Session, season: Season, cancelled: list[int]) -> list[str]:
    """A side that is still withdrawn now answers for its meetings with the one that is back."""
    others, lines = rulings.withdrawals(session, season.id), []
    for side, how in {each.side: each.how for each in others}.items():
        changed = _carry_out(session, season, side, how)
        lines += _matches(f"Made void, as {side} is still out", changed["voided"])
        lines += _matches(f"Conceded by {side}", changed["conceded"] + changed["added"])
        for way, number in _changes(each for each in others if each.side == side):
            if number not in cancelled and number not in changed[way]:
                changed[way].append(number)
        rulings.drop_withdrawal(session, season.id, side)
        rulings.add_withdrawal(session, season.id, Withdrawn(side, how, changed))
    return lines


def _take_back(session: Session, how: str, number: int) -> bool:
    stored = numbered(session, number)
    last = stored.history.done[-1].change if stored.history.done else None
    if how == "voided" and stored.details.void:
        set_void(session, number, False)
    elif how == "conceded" and last and [type(line.entry) for line in last.add] == [Concede]:
        undo(session, number)
    elif how == "added" and list(map(type, stored.book.entries)) == [Concede]:
        if not stored.details.void:
            set_void(session, number, True)
    else:
        return False
    return True
