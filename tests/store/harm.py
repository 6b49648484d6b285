"""Things that befall a club's file, and ways to see what is left."""

import shutil
import sqlite3
from contextlib import closing


def entries(club, match=1):
    return [row["entry"] for row in club.json(f"log --match {match}")["rows"]]


def sql(path, script):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(script)


def ask(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def journal(path):
    return path.with_name(path.name + "-journal")


def cut_off_while_writing(path):
    """Leaves the file half changed, and the journal that undoes it, as a power cut would."""
    twin = shutil.copy(path, path.with_name("twin.db"))
    with closing(sqlite3.connect(twin, isolation_level=None)) as connection:
        connection.executescript(
            "PRAGMA cache_size = 1; BEGIN; DELETE FROM revision; INSERT INTO setting VALUES ('x', zeroblob(200000))"
        )
        shutil.copy(twin, path)
        shutil.copy(journal(twin), journal(path))
    twin.unlink()


def _rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipe (name); INSERT INTO recipe VALUES ('scones')")


UNUSABLE = {
    "truncated": (_rewritten(lambda data: data[: len(data) // 2]), "is damaged"),
    "clipped": (_rewritten(lambda data: data[:-7]), "is damaged"),
    "emptied": (_rewritten(lambda data: b""), "is damaged"),
    "one byte": (_rewritten(lambda data: b"\n"), "is damaged"),
    "overwritten": (_rewritten(lambda data: data[:20480] + b"\xff" * 8192 + data[28672:]), "is damaged"),
    "garbage": (_rewritten(lambda data: b"Dear parents,\n" * 500), "is not a club file"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "newer release"),
}
