"""Who sits in each seat of a match."""

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from cricket_score import names
from cricket_score.errors import Refused
from cricket_score.match.scorebook import Scorebook
from cricket_score.store.directory import directory
from cricket_score.store.tables import Name, Seat

_SEATED = (
    select(Name.id, Name.name, Name.merged_into)
    .join(Seat)
    .where(Seat.match_id == bindparam("number"))
    .order_by(col(Seat.seat))
)


class Seats:
    def __init__(self, session: Session, match: int, stored: bool = True) -> None:
        self._session, self._match = session, match
        self.ids: list[int] = []
        self.names: list[str] = []
        self.new_rows: list[dict[str, object]] = []
        if stored:
            self._read()
        self._by_key = {names.key(name): seat for seat, name in enumerate(self.names)}

    def _read(self) -> None:
        rows = self._session.connection().execute(_SEATED, {"number": self._match}).all()
        self.ids = [number for number, _, _ in rows]
        self.names = [name for _, name, _ in rows]
        for seat, (number, _, merged_into) in enumerate(rows):
            # If a merge joined two seats of one match, the second keeps its old name there: they took turns.
            if merged_into is not None and (name := directory(self._session).name(number)) not in self.names:
                self.names[seat] = name

    def seat(self, name: str) -> int:
        """A name's seat, which is new if it has none."""
        key = names.key(name)
        if key not in self._by_key:
            number = directory(self._session).add(name)
            if number not in self.ids:
                self.new_rows.append({"match_id": self._match, "seat": len(self.ids), "name_id": number})
                self.ids.append(number)
                self.names.append(name)
            self._by_key[key] = self.ids.index(number)
        return self._by_key[key]

    def name_id(self, name: str) -> int:
        return self.ids[self.seat(name)]

    def check_sides(self, book: Scorebook) -> None:
        """M3, for the two names that a merge has made one."""
        club = directory(self._session)
        sides: dict[int, tuple[str, int]] = {}
        for name, side in (book.side(0), 0), (book.side(1), 1), *book.state.players:
            other, other_side = sides.setdefault(club.root(self.name_id(name)), (name, side))
            if other_side != side:
                raise Refused(
                    f"{name} and {other} have been merged, and nobody plays for both sides (rule M3). "
                    "If they are two people, unmerge them first."
                )
