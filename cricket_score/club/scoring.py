"""Recording a typed line: the one write path of the commands, the console and the phones."""

import secrets

from sqlmodel import Session

from cricket_score.club.choosing import chosen
from cricket_score.club.last_field import last_field
from cricket_score.club.newcomers import near_name_warnings
from cricket_score.club.records import broken_records
from cricket_score.club.reply import Reply
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.match.entries import Ball, Entry, Join, Toss
from cricket_score.match.history import Change, logged
from cricket_score.names import quoted
from cricket_score.notation.lines import clean, read_line
from cricket_score.store.matches import Stored, revise


def fair_die() -> int:
    return secrets.randbelow(6) + 1


def enter(session: Session, number: int | None, line: str, request: str = "") -> Reply:
    """Records a line whole, or refuses it.

    `request` is stored with the line, so that `store.matches.version_of_request` can tell a retry.
    """
    stored = chosen(session, number, writing=True)
    book = stored.book.up_to(len(stored.book.steps))
    try:
        _check_in_play(stored)
        if clean(line).lower() == "dispute":
            return Reply(stored, [book.setup.game.dispute(fair_die)])
        entries, before, after = _read(session, stored, line)
        book.enter(entries)
    except Refused as refusal:
        raise refusal.at(f"Match {stored.number}, {quoted(line.strip())}:") from None
    count, was_open = len(stored.book.steps), stored.status == "open"
    stored = revise(session, stored, Change("enter", count, add=logged(book, count)), request)
    said = [*before, *commentary.announce(stored.book, count), *after]
    if was_open and stored.status == "finished":
        said += broken_records(session, stored)
    return Reply(stored, said, near_name_warnings(session) if isinstance(entries[0], Join) else ())


def _check_in_play(stored: Stored) -> None:
    if stored.status == "void":
        raise Refused(f'The match is void. Bring it back with "match restore {stored.number}".')
    if stored.status == "adjourned":
        raise Refused(f'The match is adjourned. Carry on with "match resume {stored.number}".')


def _read(session: Session, stored: Stored, line: str) -> tuple[list[Entry], list[str], list[str]]:
    """A line's entries, with what to say before and after them if the product tossed, rolled or chose."""
    book, game = stored.book, stored.book.setup.game
    match clean(line).lower().split():
        case ["field", "last"]:
            return read_line(last_field(session, stored), book), [], []
        case ["field", "best", *player]:
            from cricket_score.club.coaching import best_field  # a ball must not wait for the coach to load

            line, why = best_field(session, book, " ".join(player))
            return read_line(line, book), [], [why]
        case ["toss"]:
            side, fell = game.toss(fair_die)
            return [Toss(side, True)], [fell], [f'To field instead, type "toss {book.side(side)} field".']
        case ["roll"]:
            code = game.roll(fair_die)
            return [Ball(code)], [f"Rolled {code}."], []
    return read_line(line, book), [], []
