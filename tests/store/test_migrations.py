"""The steps here are made up, to stand for those of later releases."""

import os
from pathlib import Path

import pytest

from cricket_score.store import backups, migrations
from tests.store.harm import ask, entries
from tests.store.processes import CONTEXT

FORMAT = migrations.latest()


def make_table(connection):
    connection.exec_driver_sql("CREATE TABLE trophy (name)")


def fill_table(connection):
    connection.exec_driver_sql("INSERT INTO trophy VALUES ('cup')")


def fail_half_way(connection):
    connection.exec_driver_sql("DELETE FROM revision")
    connection.exec_driver_sql("ALTER TABLE nowhere ADD COLUMN x")


def die_half_way(connection):
    connection.exec_driver_sql("PRAGMA cache_size = 1")  # so that the changes reach the file
    connection.exec_driver_sql("DELETE FROM revision")
    connection.exec_driver_sql("INSERT INTO trophy VALUES (zeroblob(200000))")
    os._exit(9)


@pytest.fixture
def release(monkeypatch):
    """Installs a later release, which has these further steps."""
    steps = list(migrations.STEPS)
    return lambda *more: monkeypatch.setattr(migrations, "STEPS", [*steps, *more])


def version(path):
    return ask(path, "PRAGMA user_version")[0][0]


@pytest.mark.parametrize("command", ["log", "ball 6"])
def test_steps_run_once_in_order_after_a_backup(playing, release, command):
    before = playing.path.read_bytes()
    release(make_table, fill_table)
    playing.each(command, command)
    assert (version(playing.path), ask(playing.path, "SELECT * FROM trophy")) == (FORMAT + 2, [("cup",)])
    assert [backup.read_bytes() for backup in backups.listing(playing.path, "upgrade")] == [before]


def test_only_the_steps_a_file_lacks_are_run(playing, release):
    release(make_table)
    playing("log")
    release(make_table, fill_table)
    playing("log")
    assert (version(playing.path), ask(playing.path, "SELECT * FROM trophy")) == (FORMAT + 2, [("cup",)])


def test_a_step_that_fails_half_way_leaves_the_old_format_whole(playing, release):
    release(make_table, fail_half_way)
    assert f"could not be brought from format {FORMAT + 1} to {FORMAT + 2}" in playing.refused("ball 6")
    release()
    assert entries(playing) == ["1", "4", "b"]


def upgrade_and_die(club):
    migrations.STEPS += [make_table, die_half_way]
    club("log")


def test_a_process_that_dies_in_a_step_leaves_the_old_format_whole(playing):
    before = playing.path.read_bytes()
    process = CONTEXT.Process(target=upgrade_and_die, args=(playing,))
    process.start()
    process.join(60)
    assert process.exitcode == 9
    assert entries(playing) == ["1", "4", "b"]
    assert playing.path.read_bytes() == before


def test_an_older_backup_is_upgraded_as_it_is_restored_and_itself_left_alone(playing, release):
    playing("backup copy.db")
    before = Path("copy.db").read_bytes()
    release(make_table)
    playing("restore copy.db")
    assert version(playing.path) == FORMAT + 1
    assert Path("copy.db").read_bytes() == before


def test_an_older_file_that_is_read_only_can_still_be_read(playing, release):
    playing.path.chmod(0o444)
    release(make_table)
    assert entries(playing) == ["1", "4", "b"]
    assert version(playing.path) == FORMAT
