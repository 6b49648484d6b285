"""Taking a person's name out of a club and its automatic backups. This alone rewrites a match's history."""

import json
import re
from collections.abc import Collection, Iterable
from contextlib import closing
from itertools import count
from pathlib import Path

from sqlalchemy import update
from sqlmodel import Session, col, select

from cricket_score import names
from cricket_score.errors import Refused
from cricket_score.files import save
from cricket_score.store import backups, connecting, trouble
from cricket_score.store.club_tables import AdjustmentRow, FixtureRow
from cricket_score.store.connecting import Unfit
from cricket_score.store.database import driver, in_memory
from cricket_score.store.directory import directory
from cricket_score.store.people import respell
from cricket_score.store.records import dumps
from cricket_score.store.tables import Revision

_FREE_TEXT = ("umpire", "venue", "notes")
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-ԯḀ-ỿ]"  # of the scripts that always set a name off from the words round it


def mentions(spellings: Iterable[str]) -> re.Pattern[str]:
    """Finds any of these names whole, the longest first: Ada in "Ada's turn", but not in "Canada"."""
    patterns = (
        f"(?<!{_LETTER})" * bool(re.match(_LETTER, name))
        + re.escape(name)
        + f"(?!{_LETTER})" * bool(re.match(_LETTER, name[-1]))
        for name in sorted(spellings, key=len, reverse=True)
    )
    return re.compile("|".join(patterns), re.IGNORECASE)


class Erasure:
    """One person, under every name that they have had."""

    def __init__(self, session: Session, number: int) -> None:
        club = directory(session)
        self._numbers = club.aliases(number)
        self._others = {names.key(name) for other, name in club.spelling.items() if other not in self._numbers}
        self.spellings = {club.spelling[alias] for alias in self._numbers}
        self.stand_in = _unused(session, (f"Anonymous {each}" for each in count(1)))

    def from_backups(self, club_file: Path) -> list[Path]:
        """Gives the files that could not be rewritten. The oldest go first: they know names since changed."""
        folder, failed = backups.folder(club_file), []
        for backup in sorted(folder.iterdir()) if folder.is_dir() else ():
            if not backup.name.startswith(".") and not self._from_file(backup):
                failed.append(backup)
        return failed

    def _from_file(self, backup: Path) -> bool:
        try:
            with trouble.diagnosing(backup), in_memory(backup) as session:
                memory = driver(session)
                self.from_club(session)
                session.commit()
                memory.execute("VACUUM")
                save(backup, memory.serialize())
        except (Unfit, Refused, ValueError):
            return False
        return True

    def from_club(self, session: Session) -> None:
        club = directory(session)
        found = [number for number in self._numbers if number in club.spelling]
        found = [number for number in found if names.key(club.spelling[number]) not in self._others]
        found += [number for name in sorted(self.spellings) if (number := club.find(name))]
        self.spellings |= {club.spelling[number] for number in found}
        named = mentions(self.spellings)
        longer = [name for number, name in club.spelling.items() if number not in found and named.search(name)]
        for number in dict.fromkeys(found):
            spare = (f"{self.stand_in} ({each})" if each > 1 else self.stand_in for each in count(1))
            respell(session, number, _unused(session, spare), anonymous=True)
        self._from_texts(session, longer)

    def _from_texts(self, session: Session, kept: Collection[str]) -> None:
        """`kept` are other people's names that hold this one, as Ada Smith holds Ada."""
        pattern, theirs = mentions([*self.spellings, *kept]), set(map(names.key, kept))

        def without(text: str) -> str:
            return pattern.sub(lambda found: found[0] if names.key(found[0]) in theirs else self.stand_in, text)

        for row in session.exec(select(AdjustmentRow)):
            row.reason = without(row.reason)
        for fixture in session.exec(select(FixtureRow).where(FixtureRow.board != "")):
            fixture.board = without(fixture.board)
        session.flush()
        query = select(Revision.id, Revision.body).where(col(Revision.body).contains('"details"'))
        for number, text in session.exec(query).all():
            body = json.loads(text)
            details = body["details"] | {key: without(body["details"][key]) for key in _FREE_TEXT}
            if details != body["details"]:
                change = update(Revision).where(col(Revision.id) == number)
                session.connection().execute(change.values(body=dumps(body | {"details": details})))


def _unused(session: Session, candidates: Iterable[str]) -> str:
    return next(name for name in candidates if directory(session).find(name) is None)


def compact(club_file: Path) -> None:
    """Writes the file afresh, since a page can keep stale copies of rows that once moved off it."""
    with trouble.explaining(club_file), closing(connecting.connect(club_file)) as file:
        file.execute("VACUUM")
