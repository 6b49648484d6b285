"""The club's settings as stored."""

from sqlmodel import Session, select

from cricket_score.settings import Settings
from cricket_score.store.club_tables import Setting


def look(session: Session) -> Settings:
    stored = {row.key: row.value for row in session.exec(select(Setting))}
    logo, odds = stored.pop("logo", b""), stored.pop("odds", b"on") == b"on"
    return Settings(logo=logo, odds=odds, **{key: value.decode("utf-8") for key, value in stored.items()})


def save_setting(session: Session, key: str, value: bytes) -> None:
    session.merge(Setting(key=key, value=value))


def clear_setting(session: Session, key: str) -> None:
    if row := session.get(Setting, key):
        session.delete(row)
