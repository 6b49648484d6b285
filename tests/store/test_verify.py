import pytest

from cricket_score.store import backups
from tests.store.harm import ask, sql


def test_a_club_with_every_kind_of_change_is_sound(playing):
    playing.each(
        *("enter join Eve for Ada", "enter declare", "ball 2 c", "log insert 1 6", "log delete 2", "undo", "redo"),
        *("match adjourn 1", "import friday.cricket", "match void 2", "player merge Eve Ada", "player rename Ben Bo"),
        *("new Flo Gus --game pg-cricket", "ball =4 out", "player merge Flo Cy"),
    )
    before = playing.path.read_bytes()
    assert "Replayed 3 matches and 10 entries" in playing("verify")
    assert playing.path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("UPDATE summary SET first_runs = 9", "Match 1: the summary has first runs 9, but the entries give 5."),
        ("UPDATE summary SET status = 'finished'", "the summary has status finished, but the entries give open"),
        ("UPDATE summary SET date = 'Friday'", "the summary has date Friday"),
        ("DELETE FROM summary", "Match 1: the summary is missing."),
        ("UPDATE figure SET fours = 2 WHERE runs", "figures for Ada has fours 2, but the entries give 1."),
        ("DELETE FROM figure WHERE wickets", "figures for Ben is missing"),
        ("UPDATE figure SET match_id = 7 WHERE wickets", "1 figure row points to a match that is not there."),
    ],
)
def test_what_differs_from_a_replay_is_named_and_rebuilt_after_a_backup(playing, change, named):
    sound = [ask(playing.path, f"SELECT * FROM {table}") for table in ("summary", "figure")]
    sql(playing.path, change)
    wrong = playing.path.read_bytes()
    refusal = playing.refused("verify")
    assert named in refusal
    assert "verify --rebuild" in refusal
    assert "is sound" in playing("verify --rebuild")
    assert [ask(playing.path, f"SELECT * FROM {table}") for table in ("summary", "figure")] == sound
    assert backups.listing(playing.path, "rebuild")[-1].read_bytes() == wrong


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("UPDATE revision SET body = '[' WHERE id = 2", "Match 1: its entries cannot be read."),
        ("UPDATE revision SET body = replace(body, '\"4\"', '\"z\"')", "Match 1: its entries cannot be read."),
        ("DELETE FROM revision", "Match 1: its entries cannot be read."),
        ("UPDATE revision SET body = replace(body, '[1,\"ball', '[2,\"ball')", "entry 1 was made in innings 2"),
        ("DELETE FROM name WHERE name = 'Ben'", "1 seat row points to a name that is not there."),
        ("UPDATE season SET game = 'croquet'", "its seasons cannot be read"),
    ],
)
def test_what_no_rebuild_can_mend_points_to_the_backup(playing, change, named):
    sql(playing.path, change)
    for command in "verify", "verify --rebuild":
        result = playing.run(command)
        assert result.exit_code == 1
        assert named in result.stderr
        assert str(backups.listing(playing.path, "daily")[-1]) in result.stderr
    assert ask(playing.path, "SELECT first_runs FROM summary") == [(5,)]


def test_an_index_that_disagrees_with_its_table_is_damage(playing):
    ((uid,),) = ask(playing.path, 'SELECT uid FROM "match"')
    playing.path.write_bytes(playing.path.read_bytes().replace(uid.encode(), b"0" * len(uid), 1))
    assert "is damaged" in playing.refused("verify")
