"""Where phones can find this laptop. It asks only the laptop itself, so it needs no internet."""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address


def own_names() -> list[str]:
    name = socket.gethostname()
    return [name, name.partition(".")[0] + ".local"]


def lan_addresses() -> list[str]:
    """The likeliest first: a home router's or a hotspot's, before a VPN's or one that the laptop gave itself."""
    found = map(IPv4Address, dict.fromkeys(_of_interfaces() or _of_own_name()))
    usable = (address for address in found if not (address.is_loopback or address.is_unspecified))
    ranked = sorted(usable, key=lambda one: (one.is_link_local, not one.is_private, one.packed[0] != 192))
    return [str(address) for address in ranked]


def _of_interfaces() -> list[str]:
    addresses: list[str] = []
    if sys.platform != "win32":
        import fcntl

        ask_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        # The socket is only a handle for asking the system. It is never bound or connected.
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # it has no address
                    answer = fcntl.ioctl(handle, ask_address, name.encode()[:15].ljust(256, b"\0"))
                    addresses.append(socket.inet_ntoa(answer[20:24]))
    return addresses


def _of_own_name() -> list[str]:
    """Windows answers for its own name with the address of each interface."""
    try:
        return socket.gethostbyname_ex(socket.gethostname())[2]
    except (OSError, UnicodeError):
        return []
