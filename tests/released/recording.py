"""Records what the commands offer: their flags, and the exit status and output of each line of script.txt.

`python -m tests.released.recording FILE` writes the record. It is run once, on a release.
"""

import datetime
import json
import os
import re
import sys
import tempfile
from pathlib import Path

import click

from cricket_score.cli.main import cli
from tests.running import Club

HERE = Path(__file__).parent
# The wording of messages is not promised, and nor is the time of day.
_NOT_PROMISED = {"notes", "basis", "words", "time", "meaning"}


def commands(group=cli, path=()):
    """Every command and subcommand, with its full name."""
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield " ".join((*path, name)), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


def flags():
    """For each command, how many arguments it takes and what each of its options takes."""
    found = {}
    for name, command in [("", cli), *commands()]:
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        options = [each for each in command.params if isinstance(each, click.Option)]
        found[name] = {
            "arguments": [{"count": each.nargs, "required": each.required} for each in arguments],
            "options": {spelling: _option(each) for each in options for spelling in each.opts},
        }
    return found


def _option(option):
    choices = dict.fromkeys(map(str, getattr(option.type, "choices", ())), True)
    return {"flag": option.is_flag, "repeats": option.multiple, "required": option.required, "choices": choices}


def _promised(data):
    if isinstance(data, dict):
        return {key: _promised(value) for key, value in data.items() if key not in _NOT_PROMISED}
    if isinstance(data, list):
        return [_promised(each) for each in data]
    return round(data, 9) if isinstance(data, float) else data


def answers(club):
    """The exit status and output of each line of the script, under the line's number and text."""
    found = {}
    lines = [line for line in (HERE / "script.txt").read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    for number, line in enumerate(lines, 1):
        command, _, form = line.rpartition(" ")
        if form not in ("json", "csv", "sheet") or command.endswith("--format"):
            command, form = line, ""
        result = club.run(f"{command} --format {form}" if form in ("json", "csv") else command)
        text = re.sub(r"id: \w+", "id: ID", result.stdout)
        answer = found[f"{number} {line}"] = {"status": result.exit_code}
        if form and not result.exit_code:
            answer["output"] = _promised(json.loads(text)) if form == "json" else text.splitlines()
    return found


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        record = {"flags": flags(), "answers": answers(Club(Path(folder, "club.db")))}
        os.chdir(HERE)
    assert datetime.date.today().isoformat() not in json.dumps(record), "The record must not depend on the day."
    parts = [
        f'"{part}": {{\n' + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in rows.items()) + "\n}"
        for part, rows in record.items()
    ]
    target.write_text("{" + ",\n".join(parts) + "}\n", encoding="utf-8")
