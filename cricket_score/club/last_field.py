"""The field that a side set last, to save typing it again."""

from collections.abc import Iterator
from contextlib import suppress

from sqlmodel import Session, col, select

from cricket_score.club.choosing import numbered
from cricket_score.errors import Refused
from cricket_score.match.entries import SetField
from cricket_score.match.game import Ground
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import KINDS
from cricket_score.store.directory import directory
from cricket_score.store.matches import Stored
from cricket_score.store.seasons import season_ids
from cricket_score.store.summaries import counts, involves
from cricket_score.store.tables import SummaryRow

_LOOKED_BACK = 20  # matches; each has to be replayed


def last_field(session: Session, stored: Stored) -> str:
    """The entry that sets the fielding side's latest field, other than the present one, that is legal now."""
    book = stored.book
    game, rules = book.setup.game, book.setup.rules
    now, side = book.state.now.ground, book.side(1 - book.state.now.side)
    for earlier in _books(session, stored, side):
        for ground in _grounds(earlier, side):
            if set(ground.places) == set(now.places):
                continue
            # If one of its pieces is bowling now, the same places are manned by whoever is free.
            for places in tuple(piece + place for place, piece in ground.field), ground.places:
                with suppress(Refused):
                    game.check_placing(SetField(places), now, rules)
                    return f"field {' '.join(places)}"
    raise Refused(
        f'There is no earlier field of {side} that is legal now. Type "field best", or "field" and the places.'
    )


def _books(session: Session, stored: Stored, side: str) -> Iterator[Scorebook]:
    yield stored.book
    query = (
        select(SummaryRow.match_id)
        .where(*counts(season_ids(session, stored.book.setup.game), KINDS), SummaryRow.match_id != stored.number)
        .where(involves(session, directory(session).find(side) or 0))
        .order_by(col(SummaryRow.date).desc(), col(SummaryRow.match_id).desc())
    )
    for number in session.exec(query.limit(_LOOKED_BACK)).all():
        yield numbered(session, number).book


def _grounds(book: Scorebook, side: str) -> list[Ground]:
    """The fields that a side set in a match, latest first."""
    fielded = (step.score.ground for step in reversed(book.steps) if book.side(1 - step.score.side) == side)
    return [ground for ground in dict.fromkeys(fielded) if ground.field]
