from pathlib import Path

import pytest

SHEET = "side: Cy\nside: Di\nresult 34/8 v 29/8\n"


@pytest.fixture
def playing(club):
    """A club with one match in play, after three balls, and a sheet that it could import."""
    club.each("new Ada Ben", "ball 1 4 b")
    Path("friday.cricket").write_text(SHEET, encoding="utf-8")
    return club
