"""A club night: who is here and where, checking players in and out, and packing up (rule N7)."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from cricket_score import remedies
from cricket_score.club.base import LATEST, Operations, Outcome, SeasonRef, reads, writes
from cricket_score.dates import tonight
from cricket_score.english import counted, listed
from cricket_score.errors import Note, Refused
from cricket_score.league.standings import System
from cricket_score.match import commentary
from cricket_score.match.entries import Leave
from cricket_score.match.history import Action, Change, Logged
from cricket_score.match.setup import Status
from cricket_score.match.summary import Listed
from cricket_score.reports.blocks import Report
from cricket_score.reports.night import Night, NightMatch, night_report
from cricket_score.store.backups import Occasion
from cricket_score.store.matches import StoredMatch
from cricket_score.store.nights import Placement
from cricket_score.store.seasons import Season


class Nights(Operations):
    """Runs the register. Wherever a `date` is left out, it is tonight."""

    @reads
    def tonight(self, season: Season) -> datetime.date:
        """Give the date of a season's present night.

        A league's matches are dated by the calendar, so one started after midnight begins that league's next night.
        """
        night, today = tonight(), datetime.date.today()
        has_moved_on = season.is_league and night != today and self._store.queries.of_night(season.id, today)
        return today if has_moved_on else night

    @reads
    def get(self, wanted: SeasonRef = LATEST, date: datetime.date | None = None) -> Night:
        """Say who is here on a night, who is at which board, and who waits."""
        season = self._club.seasons.get(wanted, or_empty=True)
        date = date or self.tonight(season)
        listing = self._store.queries.of_night(season.id, date)
        placements = self._store.nights.placements(each.summary.number for each in listing)
        matches = [self._night_match(each, placements.get(each.summary.number)) for each in listing]
        present, busy = self.present(season, date), self.busy(season, date)
        last = max((each.pairing for each in placements.values()), default=0)
        bye = self._store.nights.byes(season).get(last)
        holder = bye.player if bye and bye.date == date else None
        resting = holder if any(match.status is Status.OPEN for match in matches) else None
        waiting = [player for player in present if player not in busy and player != resting]
        return Night(season.name, date, present, waiting, holder, matches)

    @reads
    def report(self, night: Night) -> Report:
        """Show a night as it stands."""
        return night_report(night, self._store.settings())

    def _night_match(self, listed: Listed, placement: Placement | None) -> NightMatch:
        match, sides, status = listed
        players = match.first_players, match.second_players
        if sides[0] != match.first:
            players = match.second_players, match.first_players
        board = placement.board if placement else None
        result = "" if match.outcome == "open" else commentary.verdict(match)
        return NightMatch(match.number, board, players, status, match.has_begun, result)

    @reads
    def present(self, season: Season, date: datetime.date) -> list[str]:
        """List who is checked in on a night. A Swiss keeps its entrants from day to day."""
        index = self._store.names
        present = self._store.nights.present(season, date, carried_over=season.system is System.SWISS)
        return [player for player in present if not index.is_removed(player)]

    @reads
    def in_play(self, season: Season) -> list[StoredMatch]:
        """List a season's matches in play, oldest first."""
        return [self._club.matches.get(number) for number in self._store.matches.with_status(Status.OPEN, season.id)]

    @reads
    def busy(self, season: Season, date: datetime.date | None, but_match: int = 0) -> dict[str, StoredMatch]:
        """Give each player who is playing now, in this season or in another's match of that night, with the match."""
        others = [each for each in self._store.seasons.all if each.id != season.id and not each.is_league]
        same_night = [match for other in others for match in self.in_play(other) if match.details.date == date]
        matches = (match for match in (*same_night, *self.in_play(season)) if match.number != but_match)
        return {player: match for match in matches for player in match.playing_now}

    @reads
    def attendance(self, season: Season) -> dict[datetime.date, list[str]]:
        """Give each night of a season with who came. One checked out again without a game was a slip, so did not."""
        came = defaultdict(set, self._store.nights.checked_in(season))
        for match in self._store.queries.summaries([season.id]):
            if match.date:
                came[match.date].update(match.players)
        for player, date in self._store.nights.byes(season).values():
            came[date].add(player)
        teams = self._store.queries.teams()
        return {date: sorted(came[date] - teams, key=str.casefold) for date in sorted(came)}

    @reads
    def on_board(self, board: int) -> int:
        """Give the number of the match that is now on a board. In a league, that is its fixture's board."""
        playing = self._store.matches.with_status(Status.OPEN)
        found = [each.number for each in self._store.nights.placements(playing).values() if each.board == board]
        for season in self._store.seasons.all:
            if season.is_league and self._store.matches.with_status(Status.OPEN, season.id):
                filled = self._club.fixtures.schedule(season).filled
                there = (match.number for fixture, match in filled if match and fixture.board == str(board))
                found += (number for number in there if number in playing)
        if len(found) > 1:
            fact = f"Matches {listed(sorted(found))} are each on a board {board}."
            raise Refused(fact, field="board", remedy=remedies.ChooseMatch(found[-1]))
        if not found:
            raise Refused(f"No match is on board {board} now.", field="board", remedy=remedies.ShowNight())
        return found[0]

    @writes
    def check_in(
        self, wanted: SeasonRef, typed: Sequence[str], date: datetime.date | None = None, add_new: bool = False
    ) -> Outcome[Night]:
        """Check players in, all or none. A club with no season gets a drop-in one."""
        seasons, started = self._club.seasons, list[Note]()
        if not wanted.name and not seasons.find(wanted):
            started += seasons.get_or_start(wanted, system=System.DROP_IN).notes
        season = seasons.get(wanted, to_play=True)
        date = date or self.tonight(season)
        players, added, warnings = self._club.people.find_each(typed, add_new)
        here = self.present(season, date)
        already, arriving = [each for each in players if each in here], [each for each in players if each not in here]
        self._store.nights.set_present(season, date, arriving, True)
        notes = [*started, *added]
        if arriving:
            notes.append(Note(f"Checked in: {listed(arriving)}."))
        if already:
            notes.append(Note(f"Here already: {listed(already)}."))
        night = self.get(SeasonRef(season.name), date)
        remedy = remedies.PairPlayers() if night.waiting and len(night.present) > 1 and not season.is_league else None
        notes.append(Note(f"{len(night.present)} here, {len(night.waiting)} waiting.", remedy))
        if season.is_league and not here:
            notes.append(Note(f"{season.name} is a league, so nobody is paired.", remedies.ChooseSystem()))
        return Outcome(night, notes, warnings)

    @writes
    def add_newcomer(self, wanted: SeasonRef, name: str) -> Outcome[list[str]]:
        """Put a player on the register by just this name, even if it starts another's, and check them in."""
        added = self._club.people.add_players([name])
        self.check_in(wanted, added.value)
        return added

    @writes
    def check_out(self, wanted: SeasonRef, typed: Sequence[str], date: datetime.date | None = None) -> Outcome[Night]:
        """Check players out, all or none. One who is playing leaves their match."""
        season = self._club.seasons.get(wanted)
        date = date or self.tonight(season)
        here, notes = self.present(season, date), []
        players = self._club.people.find_each(typed, among=here).value
        for player in players:
            match = self.busy(season, date).get(player)
            if match:
                notes += self._leave(match, player)
            elif player not in here:
                raise Refused(f"{player} is not checked in.", field="players", remedy=remedies.ShowNight())
        self._store.nights.set_present(season, date, players, False)
        return Outcome(self.get(wanted, date), [*notes, Note(f"Checked out: {listed(players)}.")])

    def _leave(self, match: StoredMatch, player: str) -> list[Note]:
        book, heading = match.book, commentary.heading(match.number, match.book)
        for side, labels in enumerate(book.state.present):
            if {book.setup.player(label) for label in labels} == {player}:
                remedy = remedies.EndMatch(match.number, book.side(side), match.has_begun)
                raise Refused(f"{player} is the last player of a side in {heading}.", field="players", remedy=remedy)
        leaving = [label for labels in book.state.present for label in labels if book.setup.player(label) == player]
        entries = [Logged(len(book.state.innings), Leave(label)) for label in leaving]
        self._club.matches.revise(match, Change(Action.ENTER, len(book.steps), add=entries))
        return [Note(f"{player} leaves {heading}.")]

    def end(
        self,
        wanted: SeasonRef = LATEST,
        date: datetime.date | None = None,
        drop_unplayed: bool = False,
        cards: Path | None = None,
    ) -> Outcome[Night]:
        """Put a night's unfinished matches aside, take a backup, and write its cards to a file.

        Once the matches are put aside the night has ended, so trouble with the backup or the cards is a warning.
        """
        if cards and cards.suffix.lower() != ".pdf":
            raise Refused(f"The cards are a PDF, so {cards.name} does not fit. End its name with .pdf.", field="cards")
        night, put_aside, _ = self._put_aside(wanted, date, drop_unplayed)
        notes, warnings = list(put_aside), list[Note]()
        try:
            self._database.write(lambda: self._database.back_up(Occasion.NIGHT))
            notes.append(Note("Took a backup."))
        except Refused as refusal:
            warnings.append(Note(f"The night has ended, but its backup failed. {refusal.__cause__ or refusal}"))
        if any(match.begun and match.status is not Status.VOID for match in night.matches):
            try:
                report = self._club.printouts.cards(wanted, night.date)
                saved = self._club.reports.save(report, cards or Path(f"cards-{night.date}.pdf"))
                notes, warnings = [*notes, *saved.notes], [*warnings, *saved.warnings]
            except Refused as refusal:
                warnings.append(Note(f"The night has ended, with no cards. {refusal}", remedies.PrintCards(night.date)))
        return Outcome(night, notes, warnings)

    @writes
    def _put_aside(self, wanted: SeasonRef, date: datetime.date | None, drop_unplayed: bool) -> Outcome[Night]:
        self._club.seasons.get(wanted)
        night, notes = self.get(wanted, date), list[Note]()
        if not (night.matches or night.present):
            fact = f"{night.season} has no match and nobody checked in on {self._store.settings().date(night.date)}."
            raise Refused(fact, field="date", remedy=remedies.ChooseNight())
        unfinished = [match for match in night.matches if match.status in (Status.OPEN, Status.ADJOURNED)]
        for match in reversed(unfinished):  # the newest first, so that none of them is given a board
            if drop_unplayed and not match.begun:
                notes[:0] = self._club.pairings.take_back(match.number).notes
            elif match.status is Status.OPEN:
                self._club.corrections.adjourn(match.number)
        if kept := [match for match in unfinished if match.begun or not drop_unplayed]:
            lines = (f"  Match {match.number}: {match.title}\n" for match in kept)
            text = f"{counted(len(kept), 'match awaits', 'matches await')} paper or play:\n{''.join(lines)}"
            notes.append(Note(text, self._club.matches.paper_remedy(kept[0].number)))
        return Outcome(self.get(wanted, night.date), notes)
