"""The file's format version, and the steps from each older one.

A new file is made from `tables`. To change the tables or the records, add a step here that turns the last
format into the new one, and keep a file of the last format among the tests' fixtures.
"""

from collections.abc import Callable

from sqlalchemy import Connection

from cricket_score.store.tables import Name

APPLICATION_ID = 0x43726B74  # "Crkt", in the header of every club file

# STEPS[0] turns format 1 into format 2, and so on.
STEPS: list[Callable[[Connection], None]] = []


def latest() -> int:
    return len(STEPS) + 1


def upgrade(connection: Connection, version: int) -> None:
    """Brings a file of a format, or 0 for an empty one, up to date within the caller's transaction."""
    if version == 0:
        Name.metadata.create_all(connection)
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    else:
        for step in STEPS[version - 1 :]:
            step(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {latest()}")
