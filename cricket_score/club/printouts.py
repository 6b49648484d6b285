"""Filling the paper of a club night: scorecards, sheets to score on, and the rules."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from cricket_score.club.base import LATEST, Operations, SeasonRef, reads
from cricket_score.english import joined
from cricket_score.match.setup import Side
from cricket_score.notation.sheets import Sheet
from cricket_score.reports import coach
from cricket_score.reports.blocks import NewPage, Report
from cricket_score.reports.rules import rules_page
from cricket_score.reports.score_sheets import blank_sheets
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
        first, *rest = cards = [self._card(sheet, None, analysis) for sheet in sheets]
        pages = [block for card in rest for block in (NewPage(card.title, card.subtitle), *card.blocks)]
        data = {"cards": [each.data for each in cards]} if rest else first.data
        return replace(first, blocks=[*first.blocks, *pages], data=data)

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

        pairings = [(side(fixture.first), side(fixture.second), fixture.board) for fixture in due]
        when = (
            joined(f"round {due[0].round}" if due[0].round else "", self._store.settings().date(due[0].date))
            if due
            else ""
        )
        return blank_sheets(season.game, season.rules, pairings, joined(season.name, when))

    @reads
    def rules(self, wanted: SeasonRef = LATEST) -> Report:
        """Give a game's rules, with a season's house rules."""
        season = self._club.seasons.get(wanted, or_empty=True)
        return rules_page(season.game, season.rules, season.name)
