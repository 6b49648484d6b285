"""A player's page, filled from the club's file."""

from dataclasses import replace

from sqlmodel import Session

from cricket_score.club.coaching import players_balls
from cricket_score.club.people import known
from cricket_score.english import joined
from cricket_score.reports.blocks import Report
from cricket_score.reports.coach import shot_map
from cricket_score.reports.player import Appearance, career_report
from cricket_score.settings import Settings
from cricket_score.store import performances, rosters
from cricket_score.store.directory import directory
from cricket_score.store.seasons import seasons


def player_view(session: Session, name: str, look: Settings) -> Report:
    number = known(session, name)
    player = directory(session).name(number)
    game_of = {season.name: season.game for season in seasons(session)}
    played = performances.appearances(session, number)
    games = dict.fromkeys(game_of[match.season] for match, _, _ in played)
    boards = [
        replace(board, title=f"{board.title}: {game.title}") if len(games) > 1 else board
        for game in games
        if (board := shot_map(game, players_balls(session, game, player)))
    ]
    belongs = [
        each
        for lists in (rosters.teams(session), rosters.groups(session))
        for each, players in lists.items()
        if player in players
    ]
    appearances = [Appearance(game_of[match.season].title, match, side, line) for match, side, line in played]
    return career_report(player, appearances, look, joined(*belongs), boards)
