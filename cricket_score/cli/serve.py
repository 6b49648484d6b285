"""The server for phones and the live scoreboard."""

import sys

import click

from cricket_score.cli.club_file import club
from cricket_score.cli.reporting import look
from cricket_score.cli.saying import say, warn


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8064, metavar="N", help="Otherwise 8064.")
@click.option("--lan", is_flag=True, help="Let phones on the club's network in. Otherwise only this computer.")
def serve(port: int, lan: bool) -> None:
    """Score from phones, and show live scores in a browser. Ctrl-C stops it.

    Anyone who can reach the scoreboard may watch. Scoring takes a match's link, from the desk page.

    \b
    Example:
      cricket-score serve --lan
    """
    from cricket_score.web.server import Server

    look()  # a damaged club file is refused now, and not on the first tap
    server = Server(club(), port, lan, warn)
    address, *others = server.addresses()
    if address != server.local:
        _show_code(address)
    say(f"Scoreboard, for everyone: {address}", *(f"  or, on another network: {other}" for other in others))
    say(f"Desk, for you alone:      {server.desk}", "The desk has the codes that umpires scan to score.")
    if not lan:
        say("Only this computer can connect. For phones, add --lan.")
    elif address == server.local:
        warn("This computer is on no network. Join the club's wifi or a phone's hotspot, then look at the desk.")
    say("Press Ctrl-C to stop.")
    server.run_until_stopped()
    say("Stopped.")


def _show_code(address: str) -> None:
    from cricket_score.web import qr

    lines = qr.lines(address)
    try:
        "".join(lines).encode(sys.stdout.encoding or "ascii")
    except UnicodeError:  # the desk has the same code
        return
    for line in lines:
        click.secho(line, fg="black", bg="bright_white")
