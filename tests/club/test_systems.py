"""A term in each system, run through a real club, against the tables worked out from a plain record of it."""

import datetime
import random

import pytest

from cricket_score.club import Club as OpenClub
from tests.league import by_the_rules
from tests.league.by_the_rules import Result, Term

MEMBERS = ["Hal", "Ada", "Gus", "Ben", "Flo", "Cy", "Eve", "Di"]


def play_round(club, date, dice):
    """Pair and play a round, and give each match's result by its number, and the bye."""
    paired = club.json(f"night pair --date {date} --boards {dice.randint(2, 3)}")
    results = {}
    for row in paired["rows"]:
        players, runs = tuple(map(tuple, row["players"])), (dice.randint(5, 7), dice.randint(5, 7))
        if dice.random() < 0.1:
            club(f"enter abandon --match {row['match']}")
            results[row["match"]] = Result(date, players, "NN")
        elif dice.random() < 0.2:
            first = club.json(f"card {row['match']}")["sides"][0]
            words, letters = dice.choice([(f"{first} won", "WL"), ("tie", "TT"), ("double forfeit", "LL")])
            club(f"enter --match {row['match']}", f"result {words}")
            results[row["match"]] = Result(date, players, letters)
        else:
            club(f"enter 'result {runs[0]}/8 v {runs[1]}/8' --match {row['match']}")
            letters = "WL" if runs[0] > runs[1] else "LW" if runs[0] < runs[1] else "TT"
            results[row["match"]] = Result(date, players, letters, runs)
    return results, paired["bye"]


def merged(term, old, into):
    def name(player):
        return into if player == old else player

    return term._replace(
        register=[player for player in term.register if player != old],
        results=[each._replace(players=[tuple(map(name, side)) for side in each.players]) for each in term.results],
        byes=[(name(player), date) for player, date in term.byes],
        changes=[(name(player), *change) for player, *change in term.changes],
    )


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", by_the_rules.TABLES)
def test_a_terms_table_follows_arrivals_leavers_voids_and_merges(club, system, seed):
    dice, register = random.Random(seed), [*MEMBERS, "Adah"]
    club.each(f"season new Spring --system {system}", f"player add {' '.join(register)}")
    nights = [datetime.date(2026, 1, 9) + datetime.timedelta(weeks=week) for week in range(5)]

    def check(term):
        opened = OpenClub(club.path)
        for day in None, nights[2]:
            table = opened.seasons.table(opened.seasons.get(), day)
            assert by_the_rules.figures(table) == by_the_rules.TABLES[system](term.up_to(day) if day else term)

    results, byes = {}, []
    for week, date in enumerate(nights):
        ada = "Adah" if week % 2 else "Ada"  # one child, checked in under two names
        here = [ada, *dice.sample([player for player in MEMBERS if player != "Ada"], dice.randint(3, 6))]
        club(f"night in {' '.join(here)} --date {date}")
        for leaving in here[-1:], here[:-1]:
            played, bye = play_round(club, date, dice)
            results |= played
            byes += [(bye, date)] if bye else []
            club(f"night out {' '.join(leaving)} --date {date}")
    club(f"season dock-points Adah 1 --reason late --date {nights[1]}")
    term = Term(register, list(results.values()), byes, [("Adah", -1, nights[1])])
    check(term)

    for number in dice.sample(sorted(results), 4):
        club(f"match void {number}")
        del results[number]
    term = term._replace(results=list(results.values()))
    check(term)

    club("player merge Adah Ada")
    check(merged(term, "Adah", "Ada"))
    club("player unmerge Adah")
    check(term)
