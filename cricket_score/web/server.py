"""Listening on a port until told to stop."""

import errno
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from cricket_score.errors import Refused
from cricket_score.store.database import Database
from cricket_score.web.addresses import lan_addresses, own_names
from cricket_score.web.app import application
from cricket_score.web.feed import Feed
from cricket_score.web.guard import LOOPBACK

_EVERY_INTERFACE = "0.0.0.0"


class Server(uvicorn.Server):
    """Holds its port from the moment it is made, so its addresses may be given out before it runs."""

    def __init__(self, database: Database, port: int, lan: bool, warn: Callable[[str], None]) -> None:
        self._lan = lan
        self._listener = _listen(_EVERY_INTERFACE if lan else LOOPBACK, port)
        self.port: int = self._listener.getsockname()[1]
        self.local = f"http://{LOOPBACK}:{self.port}/"
        secret = secrets.token_urlsafe(12)
        self.desk = f"{self.local}desk#{secret}"
        self._feed = Feed(database)
        app = application(database, self._feed, secret, self.addresses, own_names() if lan else (), warn)
        config = uvicorn.Config(
            app,
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,  # or a request could claim to be from the laptop
            server_header=False,
            timeout_keep_alive=30,  # longer than the gap between balls
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def addresses(self) -> list[str]:
        """The scoreboard's, the likeliest first."""
        return [f"http://{host}:{self.port}/" for host in (lan_addresses() if self._lan else ())] or [self.local]

    def run_until_stopped(self) -> None:
        with self._listener, suppress(KeyboardInterrupt):
            self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._feed.close()  # viewers would otherwise hold the server open
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=512)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        why = 'is in use, perhaps by another "cricket-score serve"' if busy else "may not be used on this computer"
        other = port + 1 if 1024 <= port < 65535 else 8080
        raise Refused(f'Port {port} {why}. Choose another, as in "--port {other}".') from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # small replies would wait 40 ms
    return listener
