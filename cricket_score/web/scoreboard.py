"""The scoreboard's tiles: every match in play, then those finished tonight while there is room."""

import datetime
import time
from collections import Counter
from typing import NamedTuple

from markupsafe import Markup
from sqlmodel import Session

from cricket_score.club.choosing import in_play, numbered
from cricket_score.club.coaching import club_balls
from cricket_score.club.links import ONE_NIGHT
from cricket_score.coach.odds import odds, odds_line
from cricket_score.match import commentary
from cricket_score.match.entries import overs
from cricket_score.match.scorebook import Scorebook
from cricket_score.store import settings
from cricket_score.store.links import lately_finished, revised_since
from cricket_score.store.matches import Stored, last_touched
from cricket_score.web.pages import render

MOST_TILES = 60
_ROOM = 4  # results are shown only while there are fewer tiles than this
_RECENT_BALLS = 8
_RECORD_SECONDS = 60  # how long the club's record, which the odds rest on, is kept before it is read again

Tiles = dict[int, Markup]


def recent(book: Scorebook) -> list[str]:
    """The innings' last few deliveries, as scorebook symbols."""
    return [step.delivery.symbol for step in book.balls(len(book.state.innings))[-_RECENT_BALLS:] if step.delivery]


class _Drawn(NamedTuple):
    stored: Stored
    odds: bool
    tile: Markup


class Scoreboard:
    """Draws again only what has changed. For one thread at a time."""

    def __init__(self) -> None:
        self._drawn: dict[int, _Drawn] = {}
        self._version = 0
        self._records: dict[int, Counter[str]] = {}
        self._records_read = time.monotonic()

    def tiles(self, session: Session, afresh: bool) -> Tiles:
        """Only `afresh` notices a rename, a setting or a restored backup, none of which makes a revision."""
        if afresh or not self._follow(session):
            self._draw_all(session)
        return {number: drawn.tile for number, drawn in self._drawn.items()}

    def _follow(self, session: Session) -> bool:
        """Draws the matches that have had a ball. False if one has started or ended, which moves the others."""
        for number, version in revised_since(session, self._version).items():
            old = self._drawn.get(number)
            if old is None or (stored := numbered(session, number)).status != old.stored.status:
                return False
            self._drawn[number] = self._draw(session, stored, old.odds)
            self._version = max(self._version, version)
        return True

    def _draw_all(self, session: Session) -> None:
        shown = in_play(session, MOST_TILES)
        if len(shown) < _ROOM:
            since = datetime.datetime.now(datetime.UTC) - ONE_NIGHT
            shown += [numbered(session, number) for number in lately_finished(session, since, _ROOM - len(shown))]
        if time.monotonic() - self._records_read > _RECORD_SECONDS:
            self._records, self._records_read = {}, time.monotonic()
        with_odds = settings.look(session).odds
        shown.sort(key=lambda stored: stored.number)  # so that a match keeps its place when it ends
        self._drawn = {stored.number: self._draw(session, stored, with_odds) for stored in shown}
        _, self._version = last_touched(session) or (0, 0)

    def _draw(self, session: Session, stored: Stored, with_odds: bool) -> _Drawn:
        old = self._drawn.get(stored.number)
        if old and old.stored is stored and old.odds == with_odds:
            return old
        book, chances = stored.book, ""
        state = book.state
        if with_odds and not state.result:
            if stored.number not in self._records:
                self._records[stored.number] = club_balls(session, book.setup.game, stored.number)
            chances = odds_line(book, odds(book, self._records[stored.number]))
        sides = [
            {
                "name": book.side(innings.side),
                "score": f"{innings.runs}/{innings.wickets}",
                "overs": overs(innings.balls) if innings.balls_known else "",
                "leads": innings.side == state.result.winner if state.result else innings is state.now,
            }
            for innings in state.innings
        ]
        if len(sides) == 1:
            sides.append({"name": book.side(1 - state.now.side), "score": "", "overs": "", "leads": False})
        tile = render(
            "tile.html",
            stored=stored,
            title=commentary.title(book),
            sides=sides,
            news=_news(book),
            recent=[] if state.result else recent(book),
            odds=chances,
        )
        return _Drawn(stored, with_odds, tile)


def _news(book: Scorebook) -> list[str]:
    """Fewer words than the console's, to be read from across a hall."""
    state, now = book.state, book.state.now
    if state.result:
        return [commentary.result(book)]
    lines = [f"{now.striker} {now.batting[-1].runs if now.settled else 0}*, {now.bowler} bowling"]
    if state.needed is not None:
        lines.insert(0, f"Need {state.needed} to win" if state.needed > 0 else f"Ahead by {1 - state.needed}")
    return lines
