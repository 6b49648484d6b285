"""What a typed line does. The full screen and the pipe share this, so they cannot disagree."""

import getopt
import re
import shlex
import sys
from collections.abc import Callable, Collection
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TypeAlias

from cricket_score.club import NewMatch, Outcome, SeasonRef
from cricket_score.console.help import explain
from cricket_score.console.state import ConsoleState, Reply, View
from cricket_score.english import choices, listed
from cricket_score.errors import Note, Refused
from cricket_score.files import with_home
from cricket_score.games import find_game
from cricket_score.match import commentary
from cricket_score.match.history import Action
from cricket_score.match.setup import KINDS, Kind
from cricket_score.names import quoted
from cricket_score.notation.lines import clean
from cricket_score.remedies import Remedy
from cricket_score.reports.blocks import Report
from cricket_score.reports.render import FORMATS
from cricket_score.terminal import hints, words
from cricket_score.terminal.output import check_destination, drawn
from cricket_score.terminal.words import UsageError

PREFIX = re.compile(r"/? ?(?:([0-9]{1,18}) ?: ?)?")  # "/" only keeps the full screen from scoring a digit at once
LOG_ACTIONS = (Action.EDIT, Action.INSERT, Action.DELETE)
MATCH_ACTIONS = ("list", "edit", "void", "restore", "adjourn", "resume")

_REPORT_OPTIONS = "format= output="
_DETAILS = ("date", "season", "kind", "notes", "umpire", "venue")


def run(state: ConsoleState, line: str) -> Reply:
    """Do what a line says, or refuse it whole."""
    number, line = split_prefix(clean(line))
    if not line:
        return Outcome(View(None if number is None else state.turn_to(number)))
    verb, _, rest = line.partition(" ")
    try:
        if command := COMMANDS.get(verb.lower()):
            return command(state, number, rest)
    except UsageError as error:
        raise Refused(f'{error} "help" shows how each line is typed.') from None
    number = state.meant(number)
    return state.change(lambda: state.club.matches.enter(number, line))


def split_prefix(line: str) -> tuple[int | None, str]:
    """Split `2: 4 1` into the match's number and the rest."""
    prefix = PREFIX.match(line)
    assert prefix
    return int(prefix[1]) if prefix[1] else None, line[prefix.end() :]


def hint(remedy: Remedy) -> str:
    """Word a remedy as a line that can be typed here."""
    return hints.for_console(remedy, COMMANDS)


def start(state: ConsoleState, new: NewMatch) -> Reply:
    """Start a match, and turn to it."""
    return _turned(state, state.change(lambda: state.club.matches.start(new)))


class Options:
    """The words after a command, split into its options and the rest."""

    def __init__(self, text: str, allowed: str, most_words: int | None = None) -> None:
        """`allowed` names the options, each with `=` after it if it takes a value."""
        typed = shlex.shlex(text, posix=True)
        typed.whitespace_split, typed.commenters = True, ""
        typed.quotes, typed.escape = '"', ""  # O'Brien and C:\cards are as they look
        try:
            given, self.words = getopt.gnu_getopt(list(typed), "o:" if "output" in allowed else "", allowed.split())
        except ValueError:
            raise Refused(f"{quoted(text)} has a quotation mark without its pair. Add the other.") from None
        except getopt.GetoptError as error:
            raise UsageError(f"The {error.msg}.") from None
        self._given = [("output" if name == "-o" else name.removeprefix("--"), value) for name, value in given]
        if most_words is not None and len(self.words) > most_words:
            raise UsageError(f"Leave out {quoted(' '.join(self.words[most_words:]))}.")

    def all(self, name: str) -> list[str]:
        """List each value given for an option."""
        return [value for given, value in self._given if given == name]

    def get(self, name: str, allowed: Collection[str] = ()) -> str | None:
        """Give an option's last value, which must be one of any that are `allowed`."""
        value = next(reversed(self.all(name)), None)
        if value is None or not allowed:
            return value
        if value.lower() not in allowed:
            raise UsageError(f"--{name} may be {listed(allowed, 'or')}.")
        return value.lower()

    def has(self, name: str) -> bool:
        """Tell whether an option was given."""
        return bool(self.all(name))

    def number(self, prefix: int | None, *more: str) -> int | None:
        """Give the match's number, from the line's prefix, from --match, or from some of its words."""
        return words.one_number(prefix, *map(whole_number, [*more, *self.all("match")]))

    def season(self) -> SeasonRef:
        """Read --season and --game."""
        game = self.get("game")
        return SeasonRef(self.get("season"), None if game is None else find_game(game))


def whole_number(text: str) -> int:
    """Read a whole number."""
    if not re.fullmatch("[0-9]{1,18}", text):
        raise UsageError(f"{quoted(text)} is not a whole number.")
    return int(text)


def _turned(state: ConsoleState, reply: Reply) -> Reply:
    assert reply.value.match
    state.turn_to(reply.value.match.number)
    return reply


def _told(outcome: Outcome[object]) -> Reply:
    return Outcome(View(), outcome.notes, outcome.warnings)


def _deliver(state: ConsoleState, report: Report, options: Options, view: View | None = None) -> Reply:
    """Show a report, or with --output save it."""
    format, named = options.get("format", ("text", *FORMATS)), options.get("output")
    output = None if named is None else with_home(named)
    check_destination(format, output, sys.stdout.isatty())
    if output:
        paper = options.get("paper", ("a4", "letter"))
        return _told(state.club.reports.save(report, output, format, paper))
    return Outcome((view or View())._replace(report=report, format=format))


def _seen_number(state: ConsoleState, number: int | None) -> int:
    """Give the number of the match that a report is about, which the umpire will then have seen."""
    return state.look_at(state.meant(number)).number


def _card(state: ConsoleState, number: int | None, rest: str) -> Reply:
    options = Options(rest, f"match= analysis paper= encoding= {_REPORT_OPTIONS}", most_words=1)
    analysis = options.has("analysis")
    if options.words and words.card_number(options.words[0]) is None:
        sheets, _, warnings = state.club.imports.read_sheets(with_home(options.words[0]), options.get("encoding"))
        return _deliver(state, state.club.printouts.cards_of(sheets, analysis), options)._replace(warnings=warnings)
    number = options.number(None, *options.words) if options.words else _seen_number(state, options.number(number))
    return _deliver(state, state.club.printouts.card(number, analysis), options)


def _pdf(state: ConsoleState, number: int | None, rest: str) -> Reply:
    """Save the card beside those saved before, never over one."""
    _check_alone("pdf", rest, 'To choose the name, type "card -o NAME.pdf".')
    match = state.look_at(state.meant(number))
    stem = "-".join(["match", str(match.number), *re.findall(r"\w+", commentary.title(match.book))])[:60]
    names = chain([f"{stem}.pdf"], (f"{stem}-{copy}.pdf" for copy in count(2)))
    path = next(Path(name).absolute() for name in names if not Path(name).exists())
    return _told(state.club.reports.save(state.club.printouts.card(match.number), path))


def _odds(state: ConsoleState, number: int | None, rest: str) -> Reply:
    options = Options(rest, f"match= {_REPORT_OPTIONS}", most_words=0)
    return _deliver(state, state.club.reports.odds(_seen_number(state, options.number(number))), options)


def _advise(state: ConsoleState, number: int | None, rest: str) -> Reply:
    options = Options(rest, f"match= game= {_REPORT_OPTIONS}")
    game, player = options.season().game, " ".join(options.words)
    meant = options.number(None) if game else _seen_number(state, options.number(number))
    reply = _deliver(state, state.club.reports.advice(meant, game, player), options)
    if "-" in rest:
        return reply
    line = f"field best {player}".strip() if number is None else f"{number}: field best {player}".strip()
    return reply._replace(notes=[Note(f'"{line}" sets this field.')])


def _log(state: ConsoleState, number: int | None, rest: str) -> Reply:
    if not rest or rest.startswith("-"):
        options = Options(rest, f"match= history {_REPORT_OPTIONS}", most_words=0)
        report = state.club.reports.log(_seen_number(state, options.number(number)), options.has("history"))
        return _deliver(state, report, options, View(next_action="scroll to end"))
    verb, entry, line = [*rest.split(" ", 2), "", ""][:3]
    if verb.lower() not in LOG_ACTIONS:
        raise Refused(f'"log" cannot {quoted(verb.lower())}. {choices(verb, LOG_ACTIONS)}')
    action = Action(verb.lower())
    needs_line = action is not Action.DELETE
    if not re.fullmatch("[0-9]{1,9}", entry) or bool(line) != needs_line:
        example = f"log {action} 7 4" if needs_line else "log delete 7"
        raise Refused(f'Type it as in "{example}", where 7 is the entry\'s number. "log" shows the numbers.')
    meant = state.meant(number)
    return state.correct(meant, partial(state.club.corrections.correct, meant, action, int(entry), line))


def _match(state: ConsoleState, number: int | None, rest: str) -> Reply:
    action, _, rest = rest.partition(" ")
    action, corrections = action.lower() or "list", state.club.corrections
    if action.isascii() and action.isdigit() and not rest:
        return run(state, f"{action[:18]}:")
    if action not in MATCH_ACTIONS:
        raise Refused(f'"match" cannot {quoted(action)}. {choices(action, MATCH_ACTIONS)}')
    if action == "list":
        options = Options(rest, f"season= game= {_REPORT_OPTIONS}", most_words=0)
        return _deliver(state, state.club.reports.matches(options.season()), options, View(next_action="scroll to end"))
    allowed = " ".join(f"{name}=" for name in ("match", *(_DETAILS if action == "edit" else ())))
    options = Options(rest, allowed, most_words=1)
    number = options.number(number, *options.words)
    if action == "resume":
        if number is None and state.match and state.match.history.adjourned:
            number = state.match.number
        return _turned(state, state.change(lambda: corrections.resume(number)))
    meant = state.meant(number)
    if action == "adjourn":
        return state.change(lambda: corrections.adjourn(meant))
    if action == "edit":
        return _edit_match(state, meant, options)
    return state.correct(meant, partial(corrections.set_void, meant, action == "void"))


def _edit_match(state: ConsoleState, number: int, options: Options) -> Reply:
    if not any(map(options.has, _DETAILS)):
        raise Refused('Say what to change, as in "match edit --date 2026-01-16". "help match" lists the rest.')
    date, kind = options.get("date"), options.get("kind", KINDS)
    edit = partial(
        state.club.corrections.edit_details,
        number,
        date=None if date is None else words.day(date),
        kind=None if kind is None else Kind(kind),
        season=options.get("season"),
        notes=options.get("notes"),
        umpire=options.get("umpire"),
        venue=options.get("venue"),
    )
    return state.correct(number, lambda seen: edit(seen=seen))


def _new(state: ConsoleState, number: int | None, rest: str) -> Reply:
    if not rest:
        return Outcome(View(next_action="ask sides"), [Note('Name the sides, as in "new Ada v Ben".')])
    options = Options(rest, "game= players= season= date= rule= friendly league umpire=")
    date = options.get("date")
    new = NewMatch(
        sides=words.two_sides(options.words),
        players=words.lineups(options.all("players")),
        season=options.season(),
        date=None if date is None else words.day(date),
        rules=options.all("rule"),
        kind=words.kind(options.has("friendly"), options.has("league")),
        umpire=options.get("umpire") or "",
    )
    return start(state, new)


def _field(state: ConsoleState, number: int | None, rest: str) -> Reply:
    meant = state.meant(number)
    if rest:
        return state.change(lambda: state.club.matches.enter(meant, f"field {rest}"))
    book = state.look_at(meant).book
    lines = [commentary.heading(meant, book), book.diagram().description, *drawn(book.diagram())]
    is_shown = state.match is not None and state.match.number == meant
    return Outcome(View(next_action="place field" if is_shown else ""), [Note("\n".join(lines))])


def _step(verb: str, state: ConsoleState, number: int | None, rest: str) -> Reply:
    """Undo or redo."""
    if not rest.startswith("--match"):
        _check_alone(verb, rest, f'For another match, type "2: {verb}".')
    meant = state.meant(Options(rest, "match=", most_words=0).number(number))
    step = state.club.corrections.undo if verb == "undo" else state.club.corrections.redo
    return state.correct(meant, partial(step, meant))


def _help(state: ConsoleState, number: int | None, rest: str) -> Reply:
    match = state.match if number is None else state.club.matches.get(number)
    return Outcome(View(), [Note(line) for line in explain(rest, match.book.setup if match else None)])


def _quit(state: ConsoleState, number: int | None, rest: str) -> Reply:
    _check_alone("quit", rest)
    return Outcome(View(next_action="quit"))


def _check_alone(verb: str, rest: str, advice: str = "") -> None:
    if rest:
        raise Refused(f'"{verb}" stands alone on its line. Leave out {quoted(rest)}. {advice}'.strip())


# A command is given the console, the match's number if the line began with one, and the words after its own.
Command: TypeAlias = Callable[[ConsoleState, int | None, str], Reply]

COMMANDS: dict[str, Command] = {
    "undo": partial(_step, "undo"),
    "redo": partial(_step, "redo"),
    "log": _log,
    "card": _card,
    "pdf": _pdf,
    "odds": _odds,
    "advise": _advise,
    "field": _field,
    "match": _match,
    "new": _new,
    "help": _help,
    "?": _help,
    "quit": _quit,
    "exit": _quit,
}
