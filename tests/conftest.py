import pytest
from hypothesis import HealthCheck, settings

from tests.running import Club

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _never_the_real_club(tmp_path, monkeypatch):
    monkeypatch.setenv("CRICKET_SCORE_DB", str(tmp_path / "club.db"))


@pytest.fixture
def club(tmp_path, monkeypatch):
    """A new club, in a scratch folder that is also the working one."""
    monkeypatch.chdir(tmp_path)
    return Club(tmp_path / "club.db")
