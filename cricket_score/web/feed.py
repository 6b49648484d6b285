"""Keeping every open scoreboard up to date, whoever changed the club's file."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from cricket_score.errors import Refused
from cricket_score.store.database import Database
from cricket_score.web.scoreboard import Scoreboard, Tiles

_LOOK_SECONDS = 0.2  # between looks for balls logged by the console or a command
_ROUND_SECONDS = 5  # between thorough looks; each sends an event, by which a page can tell a dead connection


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._scoreboard = Scoreboard()
        self._tiles: Tiles = {}
        self._trouble = ""
        self._looking = asyncio.Lock()
        self._poked = asyncio.Event()
        self._viewers: set[asyncio.Event] = set()
        self._closed = False

    def poke(self) -> None:
        """Says that this server has just written, so that nobody waits for the next look."""
        self._poked.set()

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def watch(self) -> None:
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
        """As they stand now."""
        async with self._looking:
            before = self._tiles, self._trouble
            try:
                self._tiles = await run_in_threadpool(self._database.read, self._scoreboard.tiles, afresh)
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
        """Each has the tiles that this viewer lacks, so a slow viewer skips ahead and holds up nobody."""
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
