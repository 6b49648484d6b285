"""Filling the paper of a club night: scorecards, sheets to score on, and the rules."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from cricket_score import remedies
from cricket_score.club.base import LATEST, Operations, SeasonRef, reads
from cricket_score.english import joined
from cricket_score.errors import Refused
from cricket_score.match.setup import Side
from cricket_score.notation.sheets import Sheet
from cricket_score.reports import coach
from cricket_score.reports.blocks import NewPage, Report
from cricket_score.reports.rules import board_page, rules_page
from cricket_score.reports.score_sheets import Pairing, blank_sheets
from cricket_score.reports.scorecard import scorecard


class Printouts(Operations):
    """Makes what is handed out. `Reports.save` writes each to a file."""

    @reads
    def card(self, number: int | None = None, analysis: bool = False) -> Report:
        """Make a match's scorecard. `analysis` adds a page with the odds through the match."""
        match = self._club.matches.current(number)
        return self._card(Sheet(match.book, match.details), match.number, analysis)

    @reads
    def cards_of(self, sheets: Sequence[Sheet], analysis: bool = False) -> Report:
        """Make the scorecards of matches that are not stored, with a page for each."""
        cards = [self._card(sheet, None, analysis) for sheet in sheets]
        return _bound(cards) if len(cards) > 1 else cards[0]

    @reads
    def cards(self, wanted: SeasonRef = LATEST, date: datetime.date | None = None) -> Report:
        """Make a night's scorecards, a page each, but none for a match that is void or has not begun.

        With no date it is the season's latest night that has a card.
        """
        season = self._club.seasons.get(wanted)
        begun = [
            match
            for match in self._store.queries.summaries([season.id])
            if match.first_runs is not None or match.outcome != "open"
        ]
        night = date or max((match.date for match in begun if match.date), default=None)
        matches = [self._club.matches.get(match.number) for match in begun if match.date == night]
        if not matches:
            when = f"on {self._store.settings().date(night)}" if night else "yet"
            fact = f"There are no cards to print: no match of {season.name} has been scored {when}."
            raise Refused(fact, field="date", remedy=remedies.ListMatches())
        return _bound([self._card(Sheet(match.book, match.details), match.number, False) for match in matches])

    def _card(self, sheet: Sheet, number: int | None, analysis: bool) -> Report:
        card = scorecard(sheet.book, sheet.details, self._store.settings(), number)
        if not analysis:
            return card
        blocks, data = coach.analysis_blocks(sheet.book, self._club.coach.all_balls(sheet.book.setup.game, number or 0))
        return replace(card, blocks=[*card.blocks, *blocks], data={**card.data, "analysis": data})

    @reads
    def score_sheets(self, wanted: SeasonRef = LATEST, day: datetime.date | None = None) -> Report:
        """Make a sheet for each fixture of a day, or else of the next round. With no day or no fixture, one unnamed."""
        season = self._club.seasons.get(wanted, or_empty=True)
        due = [fixture for _, fixture in self._club.fixtures.due(day, season)] if day else []

        def side(name: str) -> Side:
            return Side(name, self._store.names.roster(name) or (name,))

        pairings = [Pairing(side(fixture.first), side(fixture.second), fixture.board) for fixture in due]
        when = (
            joined(f"round {due[0].round}" if due[0].round else "", self._store.settings().date(due[0].date))
            if due
            else ""
        )
        return blank_sheets(season.game, season.rules, pairings, joined(season.name, when))

    @reads
    def rules(self, wanted: SeasonRef = LATEST) -> Report:
        """Explain how to play a game, with a season's house rules."""
        season = self._club.seasons.get(wanted, or_empty=True)
        return rules_page(season.game, season.rules, season.name)

    @reads
    def board(self, wanted: SeasonRef = LATEST) -> Report:
        """Make a board to play on, with a season's run values."""
        season = self._club.seasons.get(wanted, or_empty=True)
        return board_page(season.game, season.rules, season.name)


def _bound(cards: Sequence[Report]) -> Report:
    """Join scorecards into one report, in which each starts a page."""
    first, *rest = cards
    pages = [block for card in rest for block in (NewPage(card.title, card.subtitle), *card.blocks)]
    return replace(first, blocks=[*first.blocks, *pages], data={"cards": [card.data for card in cards]})
