"""Commands that serve the club to browsers."""

import io
import sys

import click

from cricket_score.cli.context import (
    club,
)
from cricket_score.cli.main import printer
from cricket_score.cli.options import examples
from cricket_score.errors import Note
from cricket_score.terminal.output import say


@click.command(epilog=examples("serve --lan"))
@click.option("--port", type=click.IntRange(0, 65535), default=8064, metavar="N", help="Otherwise 8064.")
@click.option("--lan", is_flag=True, help="Let phones on the club's network in. Otherwise only this computer.")
def serve(port: int, lan: bool) -> None:
    """Score from phones, and show live scores in a browser. Ctrl-C stops it.

    Anyone who can reach the scoreboard may watch. Scoring takes a match's link, from the desk page.
    """
    from cricket_score.web.server import Server  # it loads the web libraries

    club().settings.get()  # a damaged club file is refused now, and not on the first tap
    server = Server(club(), port, lan, printer.warn)
    address, *others = server.addresses()
    if address != server.local:
        _show_code(address)
    say(f"Scoreboard, for everyone: {address}", *(f"  or, on another network: {other}" for other in others))
    say(f"Desk, for you alone:      {server.desk}", "The desk has the codes that umpires scan to score.")
    if not lan:
        say("Only this computer can connect. For phones, add --lan.")
    elif address == server.local:
        printer.warn(Note("This computer is on no network. Join the club's wifi or a hotspot, then look at the desk."))
    say("Press Ctrl-C to stop.")
    server.run_until_stopped()
    say("Stopped.")


def _show_code(address: str) -> None:
    """Print an address as a QR code, if the terminal has the characters. The desk has the same code."""

    import segno
    from rich.console import Console

    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make_qr(address, error="m").terminal(code := io.StringIO(), compact=True)
        Console().print(code.getvalue().rstrip("\n"), style="bright_white on black", markup=False, highlight=False)
