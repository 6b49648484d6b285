"""Running commands as a user types them."""

import json
import shlex
import sys

from click.testing import CliRunner

from cricket_score.cli.main import cli


class Club:
    def __init__(self, path):
        self.path = path
        self.command = [sys.executable, "-m", "cricket_score", "--db", str(path)]  # for a real process

    def run(self, line, *more, input=None):
        """`more` are further arguments, taken as they are: paths, say."""
        arguments = ["--db", str(self.path), *shlex.split(line), *map(str, more)]
        return CliRunner().invoke(cli, arguments, input=input, catch_exceptions=False)

    def __call__(self, line, *more):
        """What a command that succeeds prints."""
        result = self.run(line, *more)
        assert result.exit_code == 0, result.output
        return result.stdout

    def each(self, *lines):
        return [self(line) for line in lines][-1]

    def json(self, line, *more):
        return json.loads(self(line, *more, "--format", "json"))

    def refused(self, line, *more):
        """The refusal of a command, which must leave the club's file as it was."""
        before = self.path.read_bytes() if self.path.is_file() else None
        result = self.run(line, *more)
        assert result.exit_code == 1, result.output
        assert (self.path.read_bytes() if self.path.is_file() else None) == before
        return result.stderr
