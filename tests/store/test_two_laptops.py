import pytest

from tests.running import Club
from tests.store.harm import entries


@pytest.fixture
def laptops(playing, tmp_path):
    """Both begin with match 1, in play, and then each scores a match of its own."""
    other = Club(tmp_path / "other.db")
    playing("backup start.db")
    other("restore start.db")
    playing.each("new Cy Di", "enter result 30/8 v 20/8 --match 2")
    other.each("new Eve Cy", "enter result 15/8 v 25/8 --match 2")
    return playing, other


def carry(source, target, options=""):
    source("export --all -o stick.cricket")
    return target(f"import stick.cricket {options}")


def test_two_laptops_end_with_the_same_table_and_no_duplicates(laptops):
    one, other = laptops
    assert "Added 1 match, skipped 1" in carry(other, one)
    assert "Added 1 match, skipped 2" in carry(one, other)
    assert "Added 0 matches, skipped 3" in carry(other, one)
    rows = one.json("table")["rows"]
    assert rows == other.json("table")["rows"]
    assert (rows[0]["side"], rows[0]["won"]) == ("Cy", 2)


def test_a_match_scored_differently_on_each_is_named_and_nothing_comes_in(laptops):
    one, other = laptops
    one("ball 2")
    other.each("ball 6", "export --all -o stick.cricket")
    refusal = one.refused("import stick.cricket")
    assert "conflicts with match 1: Ada v Ben" in refusal
    assert 'from entry 4 (stored: "2"; here: "6")' in refusal
    assert "Added 1 match, replaced 1" in carry(other, one, "--replace")
    assert entries(one) == ["1", "4", "b", "6"]
    one("undo --match 1")
    assert entries(one) == ["1", "4", "b", "2"]
