import click
import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from cricket_score.cli.club_file import club as club_file
from cricket_score.cli.console import application
from cricket_score.cli.console.desk import Answer, Desk
from cricket_score.cli.console.frame import frame
from cricket_score.cli.console.umpire import Umpire
from cricket_score.cli.main import cli


class Console(DummyOutput):
    """The full screen without a terminal: real key handling, and the rows that it would draw."""

    def __init__(self, number):
        self.desk = Desk(club_file())
        self.desk.catch_up()
        self.umpire = Umpire(self.desk, Answer(match=self.desk.turn_to(number)) if number else Answer())
        self.rung = False

    def bell(self):
        self.rung = True

    def press(self, keys):
        """All at once, as from the fastest of typists. Gives the screen."""
        self.rung = self.umpire.leaving = False
        with create_pipe_input() as keyboard, create_app_session(keyboard, self):
            keyboard.send_text(keys + "\x03")
            application.run(self.umpire)
        return "\n".join(self.rows())

    def rows(self, width=80, height=22, pictures=True):
        return ["".join(text for _, text in row) for row in frame(self.umpire, width, height, pictures)]


@pytest.fixture
def console(club):
    """Opens the console on a match of the club."""
    with click.Context(cli) as ctx:
        ctx.params = {"db": club.path}
        yield lambda number=1: Console(number)


@pytest.fixture
def entries(club):
    return lambda number=1: [row["entry"] for row in club.json(f"log --match {number}")["rows"]]
