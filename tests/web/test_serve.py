"""The command, its addresses and its QR codes. Only loopback is ever bound."""

import os
import signal
import socket
import subprocess
import sys
from unittest import mock

import httpx
import pytest

from cricket_score.web import addresses, qr, server


def test_a_busy_port_is_refused(club):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert f"Port {port} is in use" in club.refused(f"serve --port {port}")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_stops_it_cleanly_with_a_viewer_connected(club):
    club.each("new Ada Ben", "ball 4")
    with subprocess.Popen(
        [*club.command, "serve", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with httpx.stream("GET", f"{address}events", trust_env=False, timeout=30) as stream:
                lines = stream.iter_lines()
                assert "4/0" in next(lines)
                process.send_signal(signal.SIGINT)
                _, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, errors) == (0, "")


@pytest.mark.parametrize(
    ("option", "found", "bound", "printed"),
    [
        ("", ["192.168.1.5"], "127.0.0.1", "everyone: http://127.0.0.1:"),
        ("--lan", ["192.168.1.5"], "0.0.0.0", "everyone: http://192.168.1.5:"),
        ("--lan", [], "0.0.0.0", "on no network"),
    ],
)
def test_only_lan_asks_for_every_interface_and_shows_a_code(club, monkeypatch, option, found, bound, printed):
    listen = mock.Mock(return_value=mock.Mock(getsockname=lambda: (bound, 8064)))
    monkeypatch.setattr(server, "_listen", listen)
    monkeypatch.setattr(server, "lan_addresses", lambda: found)
    monkeypatch.setattr(server.Server, "run_until_stopped", lambda self: None)
    output = club.run(f"serve {option}").output
    listen.assert_called_once_with(bound, 8064)
    assert printed in output
    assert ("█" in output) == bool(option and found)


def test_on_windows_the_laptops_own_name_gives_its_addresses_the_likeliest_first(monkeypatch):
    own = ["169.254.3.3", "127.0.0.1", "10.8.0.2", "192.168.1.5"]
    monkeypatch.setattr(addresses, "sys", mock.Mock(platform="win32"))
    monkeypatch.setattr(addresses, "socket", system := mock.Mock(gethostname=lambda: "laptop"))
    system.gethostbyname_ex.return_value = "laptop", [], own
    assert addresses.lan_addresses() == ["192.168.1.5", "10.8.0.2", "169.254.3.3"]
    assert system.method_calls == [mock.call.gethostbyname_ex("laptop")]
    system.gethostbyname_ex.side_effect = socket.gaierror
    assert addresses.lan_addresses() == []


def test_elsewhere_the_interfaces_are_asked_and_nothing_is_sent(monkeypatch):
    answers = [bytes(20) + bytes([127, 0, 0, 1]), OSError(), bytes(20) + bytes([10, 0, 0, 7])]
    monkeypatch.setattr(addresses, "sys", mock.Mock(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", mock.Mock(ioctl=mock.Mock(side_effect=answers)))
    monkeypatch.setattr(addresses, "socket", system := mock.MagicMock(inet_ntoa=socket.inet_ntoa))
    system.if_nameindex.return_value = [(1, "lo0"), (2, "en0"), (3, "en1")]
    assert addresses.lan_addresses() == ["10.0.0.7"]
    assert system.socket().__enter__().method_calls == []
    system.gethostbyname_ex.assert_not_called()


def test_the_terminals_code_is_the_pages_code():
    rows = qr.modules("http://192.168.1.5:8064/")
    assert rows[4][3:12] == [False, *[True] * 7, False]  # the top of a corner square, inside the margin
    halves = [[mark in dark for mark in line] for line in qr.lines("http://192.168.1.5:8064/") for dark in ("▀█", "▄█")]
    assert halves[: len(rows)] == rows
