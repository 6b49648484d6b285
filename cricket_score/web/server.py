"""Listening on a port until told to stop."""

import errno
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from cricket_score.club import Club
from cricket_score.errors import Note, Refused
from cricket_score.remedies import ChoosePort
from cricket_score.web.app import application
from cricket_score.web.live import Feed
from cricket_score.web.middleware import LOOPBACK

_EVERY_INTERFACE = "0.0.0.0"


class Server(uvicorn.Server):
    """The web server. It holds its port from the moment it is made, so its addresses can be given out at once."""

    def __init__(self, club: Club, port: int, lan: bool, warn: Callable[[Note], None]) -> None:
        self._lan = lan
        self._listener = _listen(_EVERY_INTERFACE if lan else LOOPBACK, port)
        self.port: int = self._listener.getsockname()[1]
        self.local = f"http://{LOOPBACK}:{self.port}/"
        secret = secrets.token_urlsafe(12)
        self.desk = f"{self.local}desk#{secret}"
        self._feed = Feed(club)
        app = application(club, self._feed, secret, self.addresses, _own_names() if lan else (), warn)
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
        """List the scoreboard's addresses, the likeliest first."""
        return [f"http://{host}:{self.port}/" for host in (lan_addresses() if self._lan else ())] or [self.local]

    def run_until_stopped(self) -> None:
        """Serve until Ctrl-C."""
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
        why = "is in use, perhaps by another copy of this server" if busy else "may not be used on this computer"
        other = port + 1 if 1024 <= port < 65535 else 8080
        raise Refused(f"Port {port} {why}.", field="port", remedy=ChoosePort(other)) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # small replies would wait 40 ms
    return listener


def lan_addresses() -> list[str]:
    """List where phones may find this laptop: a router's or a hotspot's address before a VPN's or a self-given one."""
    found = (IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    usable = (address for address in dict.fromkeys(found) if not (address.is_loopback or address.is_unspecified))
    ranked = sorted(usable, key=lambda one: (one.is_link_local, not one.is_private, one.packed[0] != 192))
    return [str(address) for address in ranked]


def _own_names() -> list[str]:
    name = socket.gethostname()
    return [name, name.partition(".")[0] + ".local"]
