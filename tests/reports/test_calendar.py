import datetime

import pytest
from icalendar import Calendar

from cricket_score.errors import Refused
from cricket_score.league.round_robin import Fixture
from cricket_score.reports.fixtures import calendar_file
from tests.league.seasons import day
from tests.league.shown import SETTINGS

NOW = datetime.datetime(2026, 1, 1, 12, tzinfo=datetime.UTC)
FIXTURES = [Fixture(1, "R&D; Łódź", "Ben", day(9), "2", uid="one"), Fixture(2, "Ben", "R&D; Łódź", day(16), uid="two")]


def events(fixtures, **options):
    return Calendar.from_ical(calendar_file(fixtures, "Spring", SETTINGS, NOW, **options).content).walk("VEVENT")


def test_each_fixture_is_an_all_day_event():
    event = events(FIXTURES)[0]
    assert (event["summary"], event["dtstart"].dt, event["dtend"].dt) == ("R&D; Łódź v Ben", day(9), day(10))
    assert (event["description"], event["dtstamp"].dt) == ("Spring · round 1 · board 2", NOW)


def test_an_event_keeps_its_identity_through_a_move_and_a_rename_and_its_sequence_rises():
    changed = [FIXTURES[0]._replace(round=3, first="Rooks", date=day(30)), FIXTURES[1]]
    assert {event["uid"]: event["sequence"] for event in events(FIXTURES)} == {"one": 0, "two": 0}
    after = {event["uid"]: (event["sequence"], event["summary"]) for event in events(changed, sequence=4)}
    assert after == {"one": (4, "Rooks v Ben"), "two": (4, "Ben v R&D; Łódź")}


def test_undated_fixtures_are_reported():
    undated = [Fixture(3, "Ada", "Ben")]
    warnings = calendar_file(FIXTURES + undated, "Spring", SETTINGS, NOW).warnings
    assert [note.text for note in warnings] == ["Left out of the calendar: 1 fixture with no date."]
    with pytest.raises(Refused, match="no fixtures with dates"):
        calendar_file(undated, "Spring", SETTINGS, NOW)
