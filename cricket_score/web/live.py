"""The live scoreboard: its tiles, and keeping every open page up to date, whoever changed the club."""

import asyncio
import datetime
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool

from cricket_score.club import Club, StoredMatch
from cricket_score.club.phones import ONE_NIGHT
from cricket_score.coach.odds import odds_line
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.match.entries import overs
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Status
from cricket_score.publish.pages import render

MOST_TILES = 60
_ROOM = 4  # results are shown only while there are fewer tiles than this
_RECENT_BALLS = 8

Tiles = dict[int, Markup]


def recent(book: Scorebook) -> list[str]:
    """List the innings' last few deliveries, as scorebook symbols."""
    return [step.delivery.symbol for step in book.balls(len(book.state.innings))[-_RECENT_BALLS:] if step.delivery]


class _Drawn(NamedTuple):
    match: StoredMatch
    odds: bool
    tile: Markup


class Scoreboard:
    """A tile for each match in play, then for those finished tonight while there is room. For one thread at a time."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._drawn: dict[int, _Drawn] = {}
        self._version = 0

    def tiles(self, afresh: bool) -> Tiles:
        """Draw what has changed. Only `afresh` notices a rename, a setting or a restore, which make no revision."""
        with self._club.snapshot():
            if afresh or not self._follow():
                self._draw_all()
        return {number: drawn.tile for number, drawn in self._drawn.items()}

    def _follow(self) -> bool:
        """Draw the matches that have had a ball. False if one has started or ended, which moves the others."""
        for number, version in self._club.matches.changed_since(self._version).items():
            old = self._drawn.get(number)
            if old is None or (match := self._club.matches.get(number)).status != old.match.status:
                return False
            self._drawn[number] = self._draw(match, old.odds)
            self._version = max(self._version, version)
        return True

    def _draw_all(self) -> None:
        shown = self._club.matches.latest(Status.OPEN, MOST_TILES)
        if len(shown) < _ROOM:
            since = datetime.datetime.now(datetime.UTC) - ONE_NIGHT
            shown += self._club.matches.finished_since(since, _ROOM - len(shown))
        with_odds = self._club.settings.get().odds
        shown.sort(key=lambda match: match.number)  # so that a match keeps its place when it ends
        self._drawn = {match.number: self._draw(match, with_odds) for match in shown}
        _, self._version = self._club.matches.last_changed() or (0, 0)

    def _draw(self, match: StoredMatch, with_odds: bool) -> _Drawn:
        old = self._drawn.get(match.number)
        if old and old.match is match and old.odds == with_odds:
            return old
        book, chances = match.book, ""
        state = book.state
        if with_odds and not state.result:
            chances = odds_line(book, self._club.coach.odds(match))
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
            match=match,
            title=commentary.title(book),
            sides=sides,
            news=_news(book),
            recent=[] if state.result else recent(book),
            odds=chances,
        )
        return _Drawn(match, with_odds, tile)


def _news(book: Scorebook) -> list[str]:
    """Say how a match stands, in fewer words than the console's: it is read from across a hall."""
    state, now = book.state, book.state.now
    if state.result:
        return [commentary.result(book)]
    striker, bowler = book.setup.player(now.striker), book.setup.player(now.bowler)
    lines = [f"{striker} {now.batting[-1].runs if now.settled else 0}*, {bowler} bowling"]
    if state.needed is not None:
        lines.insert(0, f"Need {state.needed} to win" if state.needed > 0 else f"Ahead by {1 - state.needed}")
    return lines


_LOOK_SECONDS = 0.2  # between looks for balls logged by the console or a command
_ROUND_SECONDS = 5  # between thorough looks; each sends an event, by which a page can tell a dead connection


class Feed:
    """Sends the scoreboard to every page that has it open."""

    def __init__(self, club: Club) -> None:
        self._scoreboard = Scoreboard(club)
        self._tiles: Tiles = {}
        self._trouble = ""
        self._looking = asyncio.Lock()
        self._poked = asyncio.Event()
        self._viewers: set[asyncio.Event] = set()
        self._closed = False

    def poke(self) -> None:
        """Say that this server has just written, so that nobody waits for the next look."""
        self._poked.set()

    def close(self) -> None:
        """End every viewer's stream."""
        self._closed = True
        self._wake()

    async def watch(self) -> None:
        """Look for changes for as long as the server runs."""
        last_round = time.monotonic()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await self._poked.wait()
            self._poked.clear()
            due = time.monotonic() - last_round > _ROUND_SECONDS
            if self._viewers:
                with suppress(Refused):  # the viewers have been told, and the next look may do better
                    await self.tiles(afresh=due)
            if due:
                last_round = time.monotonic()
                self._wake()

    async def tiles(self, afresh: bool = True) -> Tiles:
        """Give the tiles as they stand now."""
        async with self._looking:
            before = self._tiles, self._trouble
            try:
                self._tiles = await run_in_threadpool(self._scoreboard.tiles, afresh)
                self._trouble = ""
            except Refused:
                self._trouble = "The club's file cannot be read, so these scores may be old."
                raise
            finally:
                if before != (self._tiles, self._trouble):
                    self._wake()
            return self._tiles

    def _wake(self) -> None:
        for viewer in self._viewers:
            viewer.set()

    async def events(self) -> AsyncIterator[bytes]:
        """Stream events to one viewer. Each has the tiles that it lacks, so a slow one skips ahead."""
        viewer = asyncio.Event()
        sent: Tiles = {}
        self._viewers.add(viewer)
        try:
            while not self._closed:
                viewer.clear()
                tiles = self._tiles
                changed = {number: tile for number, tile in tiles.items() if sent.get(number) != tile}
                news = json.dumps({"order": list(tiles), "tiles": changed, "trouble": self._trouble})
                yield f"data: {news}\n\n".encode()
                sent = tiles
                await viewer.wait()
        finally:
            self._viewers.discard(viewer)
