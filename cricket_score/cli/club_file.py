"""The club's file that a command works on."""

from contextlib import suppress
from pathlib import Path

import click

from cricket_score.cli.saying import warn
from cricket_score.store.database import Database


def club() -> Database:
    root = click.get_current_context().find_root()
    if root.obj is None:
        database = root.obj = Database(root.params["db"].expanduser() if root.params["db"] else _usual_place())
        root.call_on_close(lambda: warn(*database.warnings))
    assert isinstance(root.obj, Database)
    return root.obj


def _usual_place() -> Path:
    from platformdirs import user_data_path

    folder = user_data_path("cricket-score", appauthor=False)
    with suppress(OSError):  # the first write says what is wrong
        folder.mkdir(parents=True, exist_ok=True)
    return folder / "club.db"
