"""What a typed line does. The full screen and the pipe share it, so they cannot disagree."""

import re
import shlex
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import click

from cricket_score.cli import card, coach, matches, starting
from cricket_score.cli import mending as log_commands
from cricket_score.cli import scoring as scoring_commands
from cricket_score.cli.console.desk import Answer, Desk
from cricket_score.cli.console.help import explain
from cricket_score.cli.options import one_number
from cricket_score.club import choosing, mending, scoring
from cricket_score.club.reply import Reply
from cricket_score.club.starting import NewMatch, start
from cricket_score.english import choices
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.names import quoted
from cricket_score.notation.lines import clean

PREFIX = re.compile(r"/? ?(?:([0-9]{1,18}) ?: ?)?")  # "/" only keeps the full screen from scoring a digit at once


def run(desk: Desk, line: str) -> Answer:
    """Does what a line says, or refuses it whole."""
    line = clean(line)
    prefix = PREFIX.match(line)
    assert prefix
    number, line = int(prefix[1]) if prefix[1] else None, line[prefix.end() :]
    if not line:
        return Answer() if number is None else Answer(match=desk.turn_to(number))
    verb, _, rest = line.partition(" ")
    if command := COMMANDS.get(verb.lower()):
        return command(desk, number, rest)
    return desk.change(scoring.enter, desk.needed(number), line)


def begin(desk: Desk, new: NewMatch) -> Answer:
    return _turned(desk, desk.change(start, new))


def _turned(desk: Desk, answer: Answer) -> Answer:
    assert answer.match
    desk.turn_to(answer.match.number)
    return answer


def _parsed(command: click.Command, text: str) -> dict[str, Any]:
    """Words as the command of the same name would take them, so that its options are not written twice."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.quotes, words.escape = '"', ""  # O'Brien and C:\cards are as they look
    try:
        return command.make_context(command.name, list(words), help_option_names=[]).params
    except ValueError:
        raise Refused(f"{quoted(text)} has a quotation mark without its pair. Add the other.") from None
    except click.UsageError as error:
        raise _refusal(error) from None


def _refusal(error: click.UsageError) -> Refused:
    return Refused(f'{error.format_message()} "help" shows how each line is typed.')


def _call(function: Callable[..., Any] | None, *args: Any, **params: Any) -> Any:
    assert function
    try:
        return function(*args, **params)
    except click.UsageError as error:
        raise _refusal(error) from None


def _meant(desk: Desk, number: int | None, params: dict[str, Any]) -> int:
    named = _call(one_number, params.pop("named", None), params.pop("number"))
    return desk.needed(_call(one_number, named, number))


def _report(command: click.Command, desk: Desk, number: int | None, rest: str) -> Answer:
    params = _parsed(command, rest)
    if "number" in params and not (params.get("which") or params.get("game")):
        params["number"] = desk.look_at(_meant(desk, number, params)).number
    return Answer(report=partial(_call, command.callback, **params))


def _advise(desk: Desk, number: int | None, rest: str) -> Answer:
    answer = _report(coach.advise, desk, number, rest)
    prefix = "" if number is None else f"{number}: "
    return answer._replace(said=[] if "-" in rest else [f'"{prefix}field best {rest}'.strip() + '" sets this field.'])


def _pdf(desk: Desk, number: int | None, rest: str) -> Answer:
    """Beside the cards saved before, never over one."""
    _nothing_more("pdf", rest, 'To choose the name, type "card -o NAME.pdf".')
    stored = desk.look_at(desk.needed(number))
    stem = "-".join(["match", str(stored.number), *re.findall(r"\w+", commentary.title(stored.book))])[:60]
    paths = (Path(f"{stem}{f'-{copy}' * (copy > 1)}.pdf").absolute() for copy in count(1))
    params = _parsed(card.card, "") | {"number": stored.number, "output": next(p for p in paths if not p.exists())}
    return Answer(report=partial(_call, card.card.callback, **params))


def _log(desk: Desk, number: int | None, rest: str) -> Answer:
    action, _, rest_of = rest.partition(" ")
    if (action := action.lower()) not in log_commands.log.commands:
        if rest and not rest.startswith("-"):
            raise Refused(f'"log" cannot {quoted(action)}. {choices(action, log_commands.log.commands)}')
        return _report(log_commands.log, desk, number, rest)._replace(wish="latest")
    entry, _, line = rest_of.partition(" ")
    if not re.fullmatch("[0-9]{1,9}", entry) or bool(line) == (action == "delete"):
        example = f"log {action} 7" + " 4" * (action != "delete")
        raise Refused(f'Type it as in "{example}", where 7 is the entry\'s number. "log" shows the numbers.')
    return desk.correct(mending.correct, desk.needed(number), action, int(entry), line)


def _match(desk: Desk, number: int | None, rest: str) -> Answer:
    action, _, rest = rest.partition(" ")
    action = action.lower() or "list"
    if action.isascii() and action.isdigit() and not rest:
        return run(desk, f"{action[:18]}:")
    command = matches.match.commands.get(action)
    if command is None:
        raise Refused(f'"match" cannot {quoted(action)}. {choices(action, matches.match.commands)}')
    if action == "list":
        return _report(command, desk, None, rest)._replace(wish="latest")
    params = _parsed(command, rest)
    if action == "resume":
        unnamed = (number, *params.values()) == (None, None, None)
        elsewhere = unnamed and not (desk.match and desk.match.status == "adjourned")
        return _turned(desk, desk.change(mending.resume, None if elsewhere else _meant(desk, number, params)))
    number = _meant(desk, number, params)
    if action == "adjourn":
        return desk.change(mending.adjourn, number)
    if action != "edit":
        return desk.correct(mending.set_void, number, action == "void")
    if all(value is None for value in params.values()):
        raise Refused('Say what to change, as in "match edit --date 2026-01-16". "help match" lists the rest.')
    return desk.correct(mending.edit_details, number, params)


def _new(desk: Desk, number: int | None, rest: str) -> Answer:
    if not rest:
        return Answer(['Name the sides, as in "new Ada v Ben".'], wish="sides")
    params = _parsed(starting.new, rest)
    return begin(desk, _call(starting.new_match, params.pop("sides"), **params))


def _field(desk: Desk, number: int | None, rest: str) -> Answer:
    number = desk.needed(number)
    if not rest:
        shown = _report(scoring_commands.field, desk, number, "")
        return shown._replace(wish="field" if desk.match and desk.match.number == number else "")
    return desk.change(scoring.enter, number, f"field {rest}")


def _nothing_more(verb: str, rest: str, advice: str = "") -> None:
    if rest:
        raise Refused(f'"{verb}" stands alone on its line. Leave out {quoted(rest)}. {advice}'.strip())


def _step(job: Callable[..., Reply], desk: Desk, number: int | None, rest: str) -> Answer:
    _nothing_more(job.__name__, rest, f'For another match, type "2: {job.__name__}".')
    return desk.correct(job, desk.needed(number))


def _help(desk: Desk, number: int | None, rest: str) -> Answer:
    stored = desk.match if number is None else desk.club.read(choosing.numbered, number)
    return Answer(explain(rest, stored.book.setup if stored else None))


def _quit(desk: Desk, number: int | None, rest: str) -> Answer:
    _nothing_more("quit", rest)
    return Answer(wish="quit")


COMMANDS: dict[str, Callable[[Desk, int | None, str], Answer]] = {
    "undo": partial(_step, mending.undo),
    "redo": partial(_step, mending.redo),
    "log": _log,
    "card": partial(_report, card.card),
    "pdf": _pdf,
    "odds": partial(_report, coach.odds),
    "advise": _advise,
    "field": _field,
    "match": _match,
    "new": _new,
    "help": _help,
    "?": _help,
    "quit": _quit,
    "exit": _quit,
}
