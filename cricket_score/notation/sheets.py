"""Score sheets, read and written. Every fault in a file is reported at once, by line."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cricket_score import limits, names
from cricket_score.dates import read_date
from cricket_score.english import choices, listed
from cricket_score.errors import Faults, Refused
from cricket_score.games import DEFAULT_GAME, checked_player, find_game
from cricket_score.match.entries import Ball, Declare, Entry, Move, SetField
from cricket_score.match.game import Game
from cricket_score.match.house_rules import in_force, read_rules
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import KINDS, Details, Kind, Setup, Side, check_sides, check_size
from cricket_score.match.state import Innings
from cricket_score.notation.lines import clean, read_line, write_entry

HEADERS = (
    "game",
    "id",
    "date",
    "season",
    "kind",
    "umpire",
    "venue",
    "notes",
    "void",
    "rules",
    "side",
    "players",
    "team",
    "same",
)
_ID = re.compile(r"[\w.-]{1,80}", re.ASCII)


def read_players(text: str) -> tuple[str, ...]:
    """`Ada, Ben`."""
    return tuple(checked_player(name) for name in text.split(",") if name.strip())


@dataclass
class Headers:
    """What a sheet says of its match. What it leaves out, the club's season may supply."""

    game: Game | None = None
    id: str = ""
    date: datetime.date | None = None
    words: dict[str, str] = field(default_factory=dict)  # season, kind, umpire, venue, notes, void
    rules: list[tuple[int, str]] = field(default_factory=list)  # with their lines; the game decides their sense
    sides: list[tuple[int, str, tuple[str, ...]]] = field(default_factory=list)  # line, name, players
    teams: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    _seen: set[str] = field(default_factory=set)

    def read(self, number: int, header: str, value: str, date_order: str | None) -> None:
        if header in self._seen and header not in ("rules", "side", "players", "team", "same"):
            raise Refused(f'This match has a "{header}:" line already. Start another match with a "game:" line.')
        self._seen.add(header)
        if header == "side":
            self._read_side(number, value)
        elif not value:  # a starter sheet's line, left as it was
            return
        elif header == "players":
            if not self.sides:
                raise Refused('"players:" goes under the "side:" that they play for. Move it there.')
            line, side, players = self.sides[-1]
            players += read_players(value)
            check_size(side, len(players))
            self.sides[-1] = (line, side, players)
        elif header == "team":
            self.teams.append(names.checked(value, "team's name"))
        elif header == "same":
            self._read_alias(value)
        elif header == "game":
            self.game = find_game(value)
        elif header == "date":
            self.date = read_date(value, date_order)
        elif header == "rules":
            self.rules.append((number, value))
        elif header == "id":
            if not _ID.fullmatch(value):
                raise Refused("An id is up to 80 letters, digits and dashes. Leave it as exported, or delete the line.")
            self.id = value.lower()
        elif header in ("kind", "void"):
            allowed = KINDS if header == "kind" else ("yes", "no")
            if value.lower() not in allowed:
                raise Refused(f'"{header}:" may be {listed(allowed, "or")}.')
            self.words[header] = value.lower()
        else:
            self.words[header] = checked_season(value) if header == "season" else names.checked_text(value, header)

    def _read_side(self, number: int, value: str) -> None:
        if len(self.sides) == 2:
            raise Refused('This match has two sides already. Start another match with a "game:" line.')
        self.sides.append((number, "", ()))  # so that a bad name is not also reported as a missing side
        self.sides[-1] = (number, names.checked(value, "side's name"), ())

    def _read_alias(self, value: str) -> None:
        both = read_players(value)
        if len(both) != 2 or names.key(both[0]) == names.key(both[1]):
            raise Refused('"same:" takes a second place in the order and its player, as in "same: Ada (2), Ada".')
        self.aliases[both[0]] = both[1]

    def details(self) -> Details:
        season, kind, umpire, venue, notes, void = (
            self.words.get(header, "") for header in ("season", "kind", "umpire", "venue", "notes", "void")
        )
        return Details(self.date, season, Kind(kind or Kind.LEAGUE), umpire, venue, notes, void == "yes")


def checked_season(name: str) -> str:
    """A season's name may have a comma, as in `Spring, 2026`."""
    name = names.checked_text(name, "season's name", limits.NAME_CHARACTERS)
    if not name:
        raise Refused("The season's name is empty. Type one.")
    return name


_LINE_ENDS = ("\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")  # word processors use the later ones
_WORTH_READING = re.compile(rf"^(?:[^\S\n]*+[^\s#].*|.{{{limits.LINE_CHARACTERS + 1},}})", re.MULTILINE)
_HEADER = re.compile(r"([A-Za-z]+) ?: ?(.*)")
_TOTAL = re.compile(r"total:? (\d{1,7}) ?(?:/|-|for) ?(\d{1,3})", re.ASCII)
_CHECK = re.compile(r"(total|innings)\b")


class Sheet(NamedTuple):
    """A whole match, wherever it came from."""

    book: Scorebook
    details: Details
    id: str = ""
    teams: tuple[str, ...] = ()  # sides that are teams, though no players are listed for them


@dataclass
class Draft:
    """One match's lines, not yet played through."""

    line: int
    headers: Headers = field(default_factory=Headers)
    entries: list[tuple[int, str]] = field(default_factory=list)
    size: int = 0  # in lines
    sound: bool = True  # whether its headers say enough to play it


def _add_fault(faults: Faults, number: int, text: str, refusal: Refused) -> None:
    faults.add(refusal, f"line {number}: {names.quoted(text)}" if text else f"line {number}:", number)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines. The pattern passes over blank ones and comments, of which a file may have millions."""
    for ending in _LINE_ENDS:
        text = text.replace(ending, "\n")
    number, seen = 1, 0
    for line in _WORTH_READING.finditer(text):
        number += text.count("\n", seen, line.start())
        seen = line.start()
        yield number, line[0]


def drafts(text: str, faults: Faults, date_order: str | None = None) -> Iterator[Draft]:
    """The matches in a text, one at a time."""
    if len(text) > limits.FILE_BYTES:
        raise Refused(f"The text is past the limit of {limits.FILE_BYTES // 2**20} MB. Split it.")
    draft = None
    for number, raw in _lines(text):
        try:
            line = clean(raw)
        except Refused as refusal:
            _add_fault(faults, number, raw[:100], refusal)
            continue
        if not line:
            continue
        found = _HEADER.fullmatch(line)
        header = found[1].lower() if found else ""
        if draft and header == "game" and (draft.entries or draft.headers.game):
            yield draft
            draft = None
        draft = draft or Draft(number)
        try:
            if found and header in HEADERS:
                if draft.entries and header not in ("umpire", "notes"):
                    raise Refused('Headers go above the entries. Move it up, or start a new match with "game:".')
                draft.headers.read(number, header, found[2], date_order)
            elif found and len(draft.headers.sides) < 2:
                raise Refused(f"{names.quoted(header)} is not a header. {choices(header, HEADERS)}")
            else:
                draft.entries.append((number, line))
        except Refused as refusal:
            draft.sound &= header not in ("game", "side", "players")
            _add_fault(faults, number, line, refusal)
        draft.size += 1
        if draft.size > 2 * limits.MATCH_ENTRIES:  # headers and checks are lines too
            _add_fault(faults, number, "", Refused(f"The match is past the limit of {limits.MATCH_ENTRIES:,} entries."))
            faults.raise_if_any()
    if draft:
        yield draft
    elif not faults:
        _add_fault(
            faults, 1, "", Refused('There is no match here. A score sheet needs two "side:" lines, then its balls.')
        )


def played(
    draft: Draft, faults: Faults, game: Game = DEFAULT_GAME, season_rules: Mapping[str, str] | None = None
) -> Sheet | None:
    """Plays a draft through, as `game` if it names none. Gives nothing if it has faults."""
    found = len(faults)
    setup = _setup(draft, faults, draft.headers.game or game, season_rules or {})
    if setup is None:
        return None
    book = Scorebook(setup)
    sound = _play(book, draft.entries, faults, sound=len(faults) == found)
    if any(innings.batting for innings in book.state.innings):  # a side known only by its results is no player
        for number, name, players in draft.headers.sides:
            try:
                checked_player(players[0] if players else name)
            except Refused as refusal:
                _add_fault(faults, number, f"side: {name}", refusal)
                sound = False
    return Sheet(book, draft.headers.details(), draft.headers.id, tuple(draft.headers.teams)) if sound else None


def _setup(draft: Draft, faults: Faults, game: Game, season_rules: Mapping[str, str]) -> Setup | None:
    stated = dict(season_rules)
    for number, text in draft.headers.rules:
        try:
            stated |= read_rules(game.house_rules, [text])
        except Refused as refusal:
            _add_fault(faults, number, f"rules: {text}", refusal)
    sides = [Side(name, players or (name,)) for _, name, players in draft.headers.sides]
    if len(sides) < 2:
        _add_fault(
            faults, draft.line, "", Refused('A match needs two "side:" lines above its balls, as in "side: Rooks".')
        )
        return None
    if not draft.sound:
        return None
    try:
        check_sides(*sides)
    except Refused as refusal:
        _add_fault(faults, draft.headers.sides[1][0], f"side: {sides[1].name}", refusal)
        return None
    return Setup(game, in_force(game.house_rules, stated), (sides[0], sides[1]), tuple(draft.headers.aliases.items()))


def _play(book: Scorebook, lines: list[tuple[int, str]], faults: Faults, sound: bool) -> bool:
    """After a fault the score is unknown, so only faults that do not hang on it are reported from there on."""
    score_known, field_known = sound, True
    for index, (number, line) in enumerate(lines):
        entries: list[Entry] = []
        is_check = _CHECK.match(line.lower())
        try:
            if is_check:
                _check(book, line.lower(), score_known)
                continue
            entries = read_line(line, book)
            if entries == [Declare()] and _closes_first_innings(book, lines[index + 1 : index + 2]):
                book.record(Declare())
            else:
                book.enter(entries)
            field_known |= isinstance(entries[0], SetField)
        except Refused as refusal:
            first = entries[0] if entries else None
            hangs_on_field = isinstance(first, Ball | Move) and not field_known
            hangs_on_score = bool(first) and not isinstance(first, SetField) and not score_known
            if not hangs_on_field and not (hangs_on_score and not _own_fault(book, entries)):
                _add_fault(faults, number, line, refusal)
            sound = False
            if line.lower().startswith(("field", "move")):
                field_known = False
            elif not is_check:
                score_known = False
            if len(book.steps) + len(entries) > limits.MATCH_ENTRIES:
                break
    return sound


def _own_fault(book: Scorebook, entries: list[Entry]) -> bool:
    """Whether a line names a fielder who is not there, which no earlier ball can have caused."""
    try:
        for entry in entries:
            if isinstance(entry, Ball):
                book.setup.game.check_ball(entry.code, book.state.now.ground)
    except Refused:
        return True
    return False


def _closes_first_innings(book: Scorebook, following: list[tuple[int, str]]) -> bool:
    """A correction can leave a first innings closed with no ball in it (M13), and its export must be read."""
    state = book.state
    return len(state.innings) == 1 and not state.result and [line.lower() for _, line in following] == ["innings 2"]


def _check(book: Scorebook, line: str, score_known: bool) -> None:
    state, words = book.state, line.replace(":", " ").split()
    if found := _TOTAL.fullmatch(line):
        innings = state.now if state.now.begun else state.innings[0]
        if score_known and (innings.runs, innings.wickets) != (int(found[1]), int(found[2])):
            raise Refused(
                f"The innings of {book.side(innings.side)} stands at {innings.runs}/{innings.wickets} here, not "
                f"{found[1]}/{found[2]}. Look for a missed or mistyped ball above, or mend the total."
            )
    elif words in (["innings", "1"], ["innings", "2"]):
        first = state.innings[0]
        if not score_known or (len(state.innings) == int(words[1]) and not state.now.begun):
            return
        if len(state.innings) < int(words[1]):
            raise Refused(
                f"The first innings has not ended (rule M1): it stands at {first.runs}/{first.wickets}. "
                'Look for a missed wicket above, or put "declare" before this line.'
            )
        raise Refused(
            f"Innings {words[1]} has had a delivery already (rule M1). Look for a wicket too many above, "
            "or move this line up."
        )
    else:
        raise Refused('Write a check as "total 34/8" (runs, then wickets) or "innings 2".')


def read_sheets(text: str, source: str = "", date_order: str | None = None) -> list[Sheet]:
    """Every match in a text, under the default rules wherever it states none."""
    faults = Faults(source)
    sheets = [played(draft, faults) for draft in drafts(text, faults, date_order)]
    faults.raise_if_any()
    return [sheet for sheet in sheets if sheet]


_BALLS_A_LINE = 24
_PLAYERS_A_LINE = 20  # of the longest names, this many fit the limit on a line


def write_sheet(sheet: Sheet) -> str:
    setup, details = sheet.book.setup, sheet.details
    headers = [
        ("game", setup.game.name),
        ("id", sheet.id),
        ("date", details.date.isoformat() if details.date else ""),
        *((header, getattr(details, header)) for header in ("season", "kind", "umpire", "venue", "notes")),
        ("void", "yes" if details.void else ""),
        ("rules", str(setup.rules)),
    ]
    for side in setup.sides:
        headers.append(("side", side.name))
        if side.players != (side.name,):
            for start in range(0, len(side.players), _PLAYERS_A_LINE):
                headers.append(("players", ", ".join(side.players[start : start + _PLAYERS_A_LINE])))
    headers += [("team", team) for team in sheet.teams]
    headers += [("same", f"{label}, {player}") for label, player in setup.aliases]
    lines = [f"{header}: {value}" for header, value in headers if value]
    return "\n".join([*lines, "", *_entries(sheet.book)]).rstrip("\n") + "\n"


def _total(innings: Innings) -> list[str]:
    return [f"total {innings.runs}/{innings.wickets}"] if innings.batting else []


def _entries(book: Scorebook) -> Iterator[str]:
    """A line for each batter's balls."""
    balls: list[str] = []
    for step, following in zip(book.steps, [*book.steps[1:], None], strict=False):
        ends_first = step.innings < len(step.after.innings) and not step.after.now.begun
        text = write_entry(step.entry, book.setup)
        if step.delivery:
            # A wicket ends the line, so "b" or "c" is never followed by a digit or a square.
            balls.append(text)
            more = following and isinstance(following.entry, Ball) and not ends_first
            if step.delivery.out or not more or len(balls) == _BALLS_A_LINE:
                yield " ".join(balls)
                balls = []
        elif ends_first and isinstance(step.entry, Declare):
            yield from (*_total(step.score), text, "", "innings 2")
            continue
        else:
            yield text
        if ends_first:
            yield from (*_total(step.score), "", "innings 2")
    yield from _total(book.state.now)
