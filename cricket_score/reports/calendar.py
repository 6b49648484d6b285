"""Fixtures as an iCalendar file, for a phone's diary."""

import datetime
import uuid
from collections import Counter
from collections.abc import Sequence

from cricket_score import names
from cricket_score.errors import Refused, counted
from cricket_score.league.fixtures import Fixture
from cricket_score.look import Look
from cricket_score.reports.league_words import joined
from cricket_score.reports.render import Rendered


def calendar_file(fixtures: Sequence[Fixture], season: str, look: Look, now: datetime.datetime) -> Rendered:
    """An all-day event for each dated fixture, and a warning if there are others.

    An event is known by its season, its sides and which of their meetings it is, so that loading a new file after
    a change of date moves the event instead of adding a second.
    """
    from icalendar import Calendar, Event

    undated = sum(not fixture.date for fixture in fixtures)
    if undated == len(fixtures):
        raise Refused(f"{season} has no fixtures with dates, so a calendar would be empty. Make some with dates first.")
    calendar = Calendar()
    calendar.add("prodid", "-//cricket-score//fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", joined(look.club, season))
    meetings: Counter[tuple[str, ...]] = Counter()
    for fixture in sorted(fixtures, key=lambda fixture: fixture.round or 0):
        pair = tuple(sorted(map(names.key, (fixture.first, fixture.second))))
        meetings[pair] += 1
        if fixture.date is None:
            continue
        event = Event()
        identity = "\n".join(("cricket-score", names.key(season), *pair, str(meetings[pair])))
        event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_OID, identity)))
        event.add("dtstamp", now.astimezone(datetime.UTC))
        event.add("dtstart", fixture.date)
        event.add("dtend", fixture.date + datetime.timedelta(days=1))
        event.add("summary", f"{fixture.first} v {fixture.second}")
        place = (f"round {fixture.round}" if fixture.round else "", f"board {fixture.board}" if fixture.board else "")
        event.add("description", joined(look.club, season, *place))
        event.add("transp", "TRANSPARENT")  # a club evening should not mark the whole day as busy
        calendar.add_component(event)
    warning = f"Left out of the calendar: {counted(undated, 'fixture')} with no date."
    return Rendered(calendar.to_ical(), (warning,) if undated else ())
