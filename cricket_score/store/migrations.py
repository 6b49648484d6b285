"""The file's format version, and the steps from each older one.

A new file is made from `tables`. To change the tables or the records, add a step here that turns the last
format into the new one, and keep a file of the last format among the tests' fixtures.
"""

from collections.abc import Callable

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from cricket_score.errors import Refused

APPLICATION_ID = 0x43726B74  # "Crkt", in the header of every club file

# STEPS[0] turns format 1 into format 2, and so on.
STEPS: list[Callable[[Connection], None]] = []


def latest() -> int:
    return len(STEPS) + 1


def upgrade(connection: Connection, version: int) -> None:
    """Brings a file of a format, or 0 for an empty one, up to date within the caller's transaction."""
    if version == 0:
        from cricket_score.store.club_tables import METADATA

        METADATA.create_all(connection)
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    else:
        for old, step in enumerate(STEPS[version - 1 :], version):
            try:
                step(connection)
            except Exception as error:
                why = error.orig if isinstance(error, DBAPIError) else error
                raise Refused(
                    f"The club could not be brought from format {old} to {old + 1} ({why}). It is as it was, and the "
                    "release that wrote it still opens it. If the disk has room, please report this."
                ) from error
    connection.exec_driver_sql(f"PRAGMA user_version = {latest()}")
