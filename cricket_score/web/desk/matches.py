"""Starting a match, typing in its paper, finding it and mending it."""

import datetime
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from starlette.responses import RedirectResponse, Response

from cricket_score import names
from cricket_score.club import NewMatch, Outcome, Stale, StoredMatch, answering
from cricket_score.errors import Note, Refused
from cricket_score.match import commentary
from cricket_score.match.entries import Batted
from cricket_score.match.history import Action
from cricket_score.match.setup import Kind, Status
from cricket_score.notation.lines import read_line
from cricket_score.notation.scores import read_length, write_card
from cricket_score.web.desk.forms import Button, Form, Page, Reply, Section, address, told, undo

section = Section()
_MOST_LISTED = 50
_KINDS = {kind.value: kind for kind in Kind}
_CORRECTIONS = {action.value: action for action in (Action.EDIT, Action.INSERT, Action.DELETE)}
_USUAL_OVERS, _MOST_OVERS = 12, 40  # rows of boxes, as on the printed sheet


def _unchanged(form: Form) -> StoredMatch:
    """Give the form's match, unless it has changed since the page showed it."""
    match = form.club.matches.get(form.number("match"))
    if match.version != form.number("seen"):
        raise Stale(f"Match {match.number} has changed since this page was opened. Look again, then save if need be.")
    return match


def _changed(outcome: Outcome[StoredMatch], go: str = "") -> Reply:
    """Reply to a change of a match, with its Undo."""
    return told(outcome, undo("undo-change", match=outcome.value.number, seen=outcome.value.version), go=go)


# Starting


@section.page
def show_new_match(form: Form) -> Page:
    """Ask who plays a match that no pairing or fixture has arranged."""
    values = {"season": form.club.seasons.get(form.season, or_empty=True), "known": form.club.people.everyone()}
    return Page("new_match", "Start a match", values)


@section.action
def start_match(form: Form) -> Reply:
    """Start a match, asking first if the two are playing already or their fixture is another day's."""
    club, sides = form.club, (form["first"], form["second"])
    season = club.seasons.get(form.season, or_empty=True)
    for match in club.nights.in_play(season) if season.is_league else ():
        if set(map(names.key, sides)) == {names.key(match.book.side(side)) for side in (0, 1)}:
            form.confirm(f"{commentary.heading(match.number, match.book)} is in play already.", "Start another")
    if (due := form.optional_date("due")) and due > datetime.date.today():
        form.confirm(f"{' v '.join(sides)} is not due until {club.settings.get().date(due)}.", "Play it tonight")
    players, kind = [form.names("ours"), form.names("theirs")], Kind.FRIENDLY if form["friendly"] else None
    new = NewMatch(sides, players, form.season, form.optional_date("date"), [form["rules"]], kind, as_last_time=True)
    with answering(form["answers"].splitlines()):
        outcome = club.matches.start(new)
    return told(outcome, undo("take-back", match=outcome.value.number), go=address(season=form["season"]))


@section.action
def take_back(form: Form) -> Reply:
    """Take back a match that has not begun."""
    form.confirm(f"Take back match {form.number('match')}? It will be in no list.", "Take it back")
    return told(form.club.pairings.take_back(form.number("match")), go=address(season=form["season"]))


# Paper


class SheetInnings(NamedTuple):
    """An innings that is still to be typed in."""

    number: int  # 1 or 2
    side: str
    turns: Sequence[tuple[str, str]]  # each batter's picture, and whose turn it is


def _innings_to_type(match: StoredMatch) -> list[SheetInnings]:
    book, game, now = match.book, match.book.setup.game, match.book.state.now
    if book.state.result or now.begun:
        return []
    found = []
    for number, side in zip(range(len(book.state.innings), 3), (now.side, 1 - now.side), strict=False):
        players = [book.setup.player(label) for label in book.state.present[side]]
        pairs = islice(zip(cycle(game.batters), cycle(players)), book.setup.rules.batters)
        turns = [(game.batter_picture(one), who if len(players) > 1 else game.batter_name(one)) for one, who in pairs]
        found.append(SheetInnings(number, book.side(side), turns))
    return found


@section.page
def show_paper(form: Form) -> Page:
    """Show a match's score sheet, to type its paper into."""
    match = form.club.matches.get(form.number("match"))
    values = {
        "match": match,
        "sheet": _innings_to_type(match),
        "overs": min(match.book.setup.rules.overs or _USUAL_OVERS, _MOST_OVERS),
        "situation": commentary.situation(match.book),
    }
    return Page("paper", commentary.title(match.book), values)


@section.action
def type_paper(form: Form) -> Reply:
    """Show the totals that a paper comes to, and then save it."""
    match = _unchanged(form)
    book, cards = match.book.up_to(len(match.book.steps)), []
    for innings in _innings_to_type(match):
        if (card := _read_card(form, innings)) is None:
            break
        try:
            book.enter(read_line(f"batted {write_card(card)}", book))
        except Refused as refusal:
            raise Refused(str(refusal), field=f"innings-{innings.number}") from None
        cards.append(write_card(card))
    if not cards:
        raise Refused("The first innings has no runs yet. Type them in the thick boxes.", field="innings-1")
    form.confirm(f"{commentary.scoreline(book)}.\n{commentary.result(book) or 'The match is not over'}.", "Save")
    outcome = form.club.matches.enter(match.number, f"batted {' v '.join(cards)}")
    saved = Note(f"Saved. {' '.join(commentary.situation(outcome.value.book))}")
    notes = [saved, *(note for note in outcome.notes if not note.event)]
    return _changed(outcome._replace(notes=notes), address(season=form["season"]))


def _read_card(form: Form, innings: SheetInnings) -> Batted | None:
    """Read an innings' thick boxes, if any batter's is filled in."""
    number = innings.number
    typed = [form[f"runs-{number}-{turn}"] for turn in range(len(innings.turns))]
    while typed and not typed[-1]:
        typed.pop()
    if not typed:
        return None
    field, runs = f"innings-{number}", [*typed[:-1], typed[-1].removesuffix("*").strip()]
    for turn, each in enumerate(runs, 1):
        if not (each.isascii() and each.isdigit() and len(each) < 7):
            fact = f"Box {turn} needs that batter's runs, even if 0. Only the last batter can have a star, for not out."
            raise Refused(fact, field=field)
    try:
        extras = form.optional_number(f"extras-{number}") or 0
        balls = read_length(form[f"overs-{number}"]) if form[f"overs-{number}"] else None
    except Refused as refusal:
        raise Refused(str(refusal), field=field) from None
    return Batted(tuple(map(int, runs)), typed[-1].endswith("*"), extras, balls)


# Finding and mending


@section.page
def show_matches(form: Form) -> Page | Response:
    """List the latest matches: all, or a season's, a player's or a day's."""
    club = form.club
    if form["player"].isdecimal():
        return RedirectResponse(address("match", match=form["player"]), 303)
    try:
        found, trouble = club.matches.listing(form.season, form["player"] or None, form.optional_date("date")), ""
    except Refused as refusal:
        if not refusal.field:
            raise
        found, trouble = [], str(refusal)
    skipped = form.optional_number("skip") or 0
    rows = [
        (match, sides, commentary.verdict(match) if status is Status.FINISHED else _STANDINGS[status])
        for match, sides, status in found[::-1][skipped : skipped + _MOST_LISTED]
    ]
    values = {"rows": rows, "trouble": trouble, "query": form, "seasons": club.seasons.all()}
    has_more = len(found) > skipped + _MOST_LISTED
    values["earlier"] = address("matches", **{**form.values, "skip": skipped + _MOST_LISTED}) if has_more else ""
    return Page("matches", "Matches", values | {"known": club.people.everyone()})


_STANDINGS = {Status.OPEN: "In play", Status.ADJOURNED: "Awaits paper or play", Status.VOID: "Void"}


@section.page
def show_match(form: Form) -> Page:
    """Show a match's entries, and everything that can be mended in it."""
    club = form.club
    with club.snapshot():
        match = club.matches.get(form.number("match"))
        values = {
            "match": match,
            "situation": commentary.situation(match.book),
            "entries": club.reports.log(match.number).data["rows"],
            "chosen": form.optional_number("entry"),
            "history": club.corrections.history(match.number),
            "register": club.people.players(),
            "seasons": [each.name for each in club.seasons.all() if each.game is match.book.setup.game],
        }
    return Page("match", commentary.heading(match.number, match.book), values)


@section.action
def enter(form: Form) -> Reply:
    """Record a line of the score sheet's language."""
    match = _unchanged(form)
    outcome = form.club.matches.enter(match.number, form["line"])
    return told(outcome) if outcome.value.version == match.version else _changed(outcome)


@section.action
def correct(form: Form) -> Reply:
    """Change or delete an entry, or put a line before it."""
    number, how = form.number("match"), form.choice("how", _CORRECTIONS)
    line = "" if how is Action.DELETE else form["line"]
    outcome = form.club.corrections.correct(number, how, form.number("entry"), line, form.number("seen"))
    return _changed(outcome, address("match", match=number))


@section.action
def undo_change(form: Form) -> Reply:
    """Take back a match's last change."""
    outcome = form.club.corrections.undo(form.number("match"), form.number("seen"))
    return told(outcome, Button("Redo", "redo-change", {"match": outcome.value.number, "seen": outcome.value.version}))


@section.action
def redo_change(form: Form) -> Reply:
    """Put back what Undo took."""
    return _changed(form.club.corrections.redo(form.number("match"), form.number("seen")))


@section.action
def edit_details(form: Form) -> Reply:
    """Change those of a match's details that the form has."""
    seen, sent = form.number("seen"), form.values.get
    outcome = form.club.corrections.edit_details(
        form.number("match"),
        date=form.optional_date("date"),
        season=sent("move_to"),
        kind=form.choice("kind", _KINDS),
        umpire=sent("umpire"),
        venue=sent("venue"),
        notes=sent("notes"),
        seen=seen,
    )
    return told(outcome) if outcome.value.version == seen else _changed(outcome)


@section.action
def swap_player(form: Form) -> Reply:
    """Give a match's balls to the child who really played them."""
    return _changed(
        form.club.corrections.swap_player(form.number("match"), form["old"], form["new"], form.number("seen"))
    )


@section.action
def void(form: Form) -> Reply:
    """Make a match count nowhere."""
    return _changed(form.club.corrections.set_void(form.number("match"), True, form.number("seen")))


@section.action
def restore_match(form: Form) -> Reply:
    """Make a void match count again."""
    return _changed(form.club.corrections.set_void(form.number("match"), False, form.number("seen")))


@section.action
def adjourn(form: Form) -> Reply:
    """Put a match aside."""
    outcome = form.club.corrections.adjourn(form.number("match"))
    return told(outcome, undo("resume", match=outcome.value.number))


@section.action
def resume(form: Form) -> Reply:
    """Carry on with a match that was put aside."""
    outcome = form.club.corrections.resume(form.number("match"))
    return told(outcome, undo("adjourn", match=outcome.value.number))
