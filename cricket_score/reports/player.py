"""One player's page."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from cricket_score import names
from cricket_score.league.standings import FORM
from cricket_score.match.summary import DISMISSALS, Figures, Summary, added, in_order
from cricket_score.reports import leaders
from cricket_score.reports.blocks import Beside, Block, Board, Cell, Column, Heading, Report, Table, Text
from cricket_score.reports.formatting import iso, kind_of
from cricket_score.settings import Settings

_RESULTS = {"W": "won", "L": "lost", "T": "tied", "N": "no result"}
_WAYS = {"lbw": "LBW", "out": "not recorded"}


class Appearance(NamedTuple):
    game: str  # its title
    summary: Summary
    side: str  # the player's own
    figures: Figures  # all nought if they neither batted nor bowled


class _Tally(NamedTuple):
    """Some appearances added up."""

    label: str
    figures: Figures
    results: Counter[str]


def career_report(
    player: str, appearances: Iterable[Appearance], look: Settings, subtitle: str = "", boards: Sequence[Board] = ()
) -> Report:
    """Totals agree with the leaderboards (L1): friendlies have a line apart, and open matches are left out."""
    by_number = {each[1].number: Appearance(*each) for each in appearances if each[1].outcome != "open"}
    played = [by_number[match.number] for match in in_order(each.summary for each in by_number.values())]
    blocks: list[Block] = []
    games = []
    for game in dict.fromkeys(each.game for each in played):
        more, data = _game(game, [each for each in played if each.game == game], look)
        blocks += more
        games.append(data)
    if not played:
        blocks.append(Text(f"{player} has not batted or bowled in a finished match yet."))
    else:
        paper = leaders.paper_note(sum(each.figures.paper_innings for each in played))
        blocks += [Text(note, "small") for note in (*paper, leaders.BATTING_KEY, leaders.BOWLING_KEY)]
    if boards:
        blocks.append(Beside([[board] for board in boards]))
    return Report(player, subtitle, blocks, {"player": player, "games": games}, one_page=True)


def _tallies(played: list[Appearance], label: Callable[[Appearance], str]) -> list[_Tally]:
    groups: dict[str, list[Appearance]] = {}
    for each in played:
        groups.setdefault(label(each), []).append(each)
    return [_tally(name, group) for name, group in groups.items()]


def _tally(label: str, played: list[Appearance]) -> _Tally:
    figures = reduce(added, (each.figures for each in played), Figures(""))
    return _Tally(label, figures, Counter(each.summary.letter(each.side) for each in played))


def _game(game: str, played: list[Appearance], look: Settings) -> tuple[list[Block], dict[str, Any]]:
    counting = [each for each in played if each.summary.counts_for_players]
    seasons = _tallies(counting, lambda each: each.summary.season)
    career = _tally("Career", counting)
    friendlies = _tally("Friendlies", [each for each in played if each.summary.kind == "friendly"])
    totals = [tally for tally in (career, friendlies) if tally.results]
    rivals = _tallies(counting, lambda each: each.summary.opponent(each.side))
    rivals.sort(key=lambda tally: (-tally.results.total(), names.key(tally.label)))
    how_out = _how_out(career.figures)

    results = ", ".join(f"{word} {career.results[each]}" for each, word in _RESULTS.items() if career.results[each])
    blocks: list[Block] = [Heading(game, f"Played {len(counting)}: {results}" if counting else "Friendlies only")]
    if any(tally.figures.innings for tally in totals):
        blocks.append(_by_season("Batting", leaders.BATTING, seasons, totals))
    if ways := [f"{_WAYS.get(way, way)} {times}" for way, times in how_out.items() if times]:
        blocks.append(Text(", ".join(ways) + ".", label="How out:"))
    if any(tally.figures.spells for tally in totals):
        blocks.append(_by_season("Bowling", leaders.BOWLING, seasons, totals))
    blocks.append(_form(played[-FORM:], look))
    if rivals:
        blocks.append(_head_to_head(rivals))
    return blocks, {
        "game": game,
        "career": _data(career),
        "friendlies": _data(friendlies),
        "seasons": [{"season": tally.label, **_data(tally)} for tally in seasons],
        "how_out": how_out,
        "form": [_recent(each) for each in played[-FORM:]],
        "head_to_head": [{"against": tally.label, **_data(tally)} for tally in rivals],
    }


def _how_out(line: Figures) -> dict[str, int]:
    known = dict(zip(DISMISSALS, (line.bowled, line.lbw, line.caught, line.hit_wicket), strict=True))
    return known | {"out": line.innings - line.not_out - sum(known.values())}


def _by_season(title: str, headings: Sequence[str], seasons: list[_Tally], totals: list[_Tally]) -> Table:
    def row(tally: _Tally) -> list[Cell]:
        return [tally.label, *(leaders.CELLS[heading](tally.figures) for heading in headings)]

    columns = [Column(title, "left", grow=1), *leaders.figure_columns(headings)]
    return Table(columns, list(map(row, seasons)), totals=list(map(row, totals)))


def _form(played: list[Appearance], look: Settings) -> Table:
    columns = [Column("Latest matches", "left", grow=1), Column("Date"), Column("Result", "left")]
    rows: list[list[Cell]] = [
        [
            f"v {match.opponent(side)}{kind_of(match)}",
            look.date(match.date, short=True),
            _RESULTS[match.letter(side)].capitalize(),
            line.runs if line.innings else None,
            leaders.CELLS["HS"](line),
            leaders.CELLS["Best"](line),
        ]
        for _, match, side, line in reversed(played)
    ]
    return Table([*columns, *map(Column, ("Runs", "HS", "Bowling"))], rows)


def _head_to_head(rivals: list[_Tally]) -> Table:
    headings = ("Runs", "Avg", "Wkts")
    rows: list[list[Cell]] = [
        [
            f"v {label}",
            results.total(),
            *(results[each] for each in _RESULTS),
            *(leaders.CELLS[heading](line) if line.innings or line.spells else None for heading in headings),
        ]
        for label, line, results in rivals
    ]
    return Table([Column("Head to head", "left", grow=1), *map(Column, ("P", "W", "L", "T", "NR", *headings))], rows)


def _data(tally: _Tally) -> dict[str, Any]:
    return {
        "played": tally.results.total(),
        **{word.replace(" ", "_"): tally.results[each] for each, word in _RESULTS.items()},
        "batting": leaders.batting_data(tally.figures) if tally.figures.innings else None,
        "bowling": leaders.bowling_data(tally.figures) if tally.figures.spells else None,
    }


def _recent(played: Appearance) -> dict[str, Any]:
    _, match, side, line = played
    return {
        "match": match.number,
        "date": iso(match.date),
        "against": match.opponent(side),
        "result": match.letter(side),
        "runs": line.runs if line.innings else None,
        "wickets": line.wickets if line.spells else None,
    }
