"""The club's names, and who each stands for after merges."""

from sqlalchemy import insert
from sqlmodel import Session, col, select

from cricket_score import names
from cricket_score.store.tables import Name


class Directory:
    """Every name, read once a transaction. Get it with `directory`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        rows = session.exec(select(Name.id, Name.name, Name.key, Name.merged_into).order_by(col(Name.id))).all()
        self.spelling = {number: name for number, name, _, _ in rows}  # its own, merged or not
        self.added: list[str] = []  # in this transaction
        self._by_key = {key: number for number, _, key, _ in rows}
        self._merged = {number: into for number, _, _, into in rows if into is not None}

    def find(self, name: str) -> int | None:
        return self._by_key.get(names.key(name))

    def add(self, name: str) -> int:
        """The name's number, which is new if the name is."""
        number = self.find(name)
        if number is None:
            number = self._by_key[names.key(name)] = next(reversed(self.spelling), 0) + 1
            row = {"id": number, "name": name, "key": names.key(name), "group": "", "anonymous": False}
            self._session.connection().execute(insert(Name), row)
            self.spelling[number] = name
            self.added.append(name)
        return number

    def root(self, number: int) -> int:
        """Whom a name has been merged into, or else itself."""
        while number in self._merged:
            number = self._merged[number]
        return number

    def name(self, number: int) -> str:
        return self.spelling[self.root(number)]

    def spelled(self, name: str) -> str:
        """The club's name for somebody, or this one if they are new."""
        number = self.find(name)
        return name if number is None else self.name(number)

    def aliases(self, number: int) -> list[int]:
        """Every number that stands for the same player or side."""
        root = self.root(number)
        return [root, *(other for other in self._merged if self.root(other) == root)]

    def everyone(self) -> list[str]:
        return [name for number, name in self.spelling.items() if number not in self._merged]


def directory(session: Session) -> Directory:
    if "directory" not in session.info:
        session.info["directory"] = Directory(session)
    found: Directory = session.info["directory"]
    return found


def forget_directory(session: Session) -> None:
    """For after a `Name` has been changed."""
    session.info.pop("directory", None)
