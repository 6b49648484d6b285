"""One player's page."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from cricket_score import names
from cricket_score.league.standings import FORM
from cricket_score.league.statistics import STATISTICS, Skill, usual_columns
from cricket_score.match.setup import Kind
from cricket_score.match.summary import DISMISSALS, Figures, Summary, add_figures, in_order
from cricket_score.reports import formatting
from cricket_score.reports.blocks import Beside, Block, Board, Cell, Column, Heading, Report, Table, Text
from cricket_score.reports.formatting import iso_date, kind_tag, statistic_cell, statistic_column, statistics_data
from cricket_score.settings import Settings

_RESULTS = {"W": "won", "L": "lost", "T": "tied", "N": "no result"}
_HOW_OUT = {"lbw": "LBW", "out": "not recorded"}


class Appearance(NamedTuple):
    """One player's part in one match."""

    game: str  # its title
    summary: Summary
    side: str  # the player's own
    figures: Figures  # all nought if they neither batted nor bowled


class _Tally(NamedTuple):
    label: str
    figures: Figures
    results: Counter[str]


def career_report(
    player: str, appearances: Iterable[Appearance], settings: Settings, subtitle: str = "", boards: Sequence[Board] = ()
) -> Report:
    """Report a player's career in each game, with any `boards` such as shot maps below.

    Totals agree with the leaderboards (rule L1): friendlies have a line apart, and open matches are left out.
    """
    by_number = {each.summary.number: each for each in appearances if each.summary.outcome != "open"}
    played = [by_number[match.number] for match in in_order(each.summary for each in by_number.values())]
    blocks: list[Block] = []
    games = []
    for game in dict.fromkeys(each.game for each in played):
        more, data = _game_section(game, [each for each in played if each.game == game], settings)
        blocks += more
        games.append(data)
    if not played:
        blocks.append(Text(f"{player} has not batted or bowled in a finished match yet."))
    else:
        paper = formatting.paper_notes(sum(each.figures.paper_innings for each in played))
        blocks += [Text(note, "small") for note in (*paper, *map(formatting.statistics_key, Skill))]
    if boards:
        blocks.append(Beside([[board] for board in boards]))
    return Report(player, subtitle, blocks, {"player": player, "games": games}, one_page=True)


def _game_section(game: str, played: list[Appearance], settings: Settings) -> tuple[list[Block], dict[str, Any]]:
    """Give the blocks and the JSON for a player's matches of one game."""
    counting = [each for each in played if each.summary.counts_for_players]
    seasons = _tallies(counting, lambda each: each.summary.season)
    career = _tally("Career", counting)
    friendlies = _tally("Friendlies", [each for each in played if each.summary.kind == Kind.FRIENDLY])
    totals = [tally for tally in (career, friendlies) if tally.results]
    rivals = _tallies(counting, lambda each: each.summary.opponent(each.side))
    rivals.sort(key=lambda tally: (-tally.results.total(), names.key(tally.label)))
    how_out = _how_out(career.figures)

    results = ", ".join(f"{word} {career.results[each]}" for each, word in _RESULTS.items() if career.results[each])
    blocks: list[Block] = [Heading(game, f"Played {len(counting)}: {results}" if counting else "Friendlies only")]
    if any(tally.figures.innings for tally in totals):
        blocks.append(_by_season(Skill.BATTING, seasons, totals))
    if ways := [f"{_HOW_OUT.get(way, way)} {times}" for way, times in how_out.items() if times]:
        blocks.append(Text(", ".join(ways) + ".", label="How out:"))
    if any(tally.figures.spells for tally in totals):
        blocks.append(_by_season(Skill.BOWLING, seasons, totals))
    blocks.append(_latest_matches(played[-FORM:], settings))
    if rivals:
        blocks.append(_head_to_head(rivals))
    return blocks, {
        "game": game,
        "career": _tally_data(career),
        "friendlies": _tally_data(friendlies),
        "seasons": [{"season": tally.label, **_tally_data(tally)} for tally in seasons],
        "how_out": how_out,
        "form": [_appearance_data(each) for each in played[-FORM:]],
        "head_to_head": [{"against": tally.label, **_tally_data(tally)} for tally in rivals],
    }


def _tallies(played: list[Appearance], label: Callable[[Appearance], str]) -> list[_Tally]:
    """Add up appearances in groups that have the same `label`."""
    groups: dict[str, list[Appearance]] = {}
    for each in played:
        groups.setdefault(label(each), []).append(each)
    return [_tally(name, group) for name, group in groups.items()]


def _tally(label: str, played: list[Appearance]) -> _Tally:
    figures = reduce(add_figures, (each.figures for each in played), Figures(""))
    return _Tally(label, figures, Counter(each.summary.letter(each.side) for each in played))


def _how_out(line: Figures) -> dict[str, int]:
    """Count each way of being out. `out` counts those whose way was not recorded."""
    known = dict(zip(DISMISSALS, (line.bowled, line.lbw, line.caught, line.hit_wicket), strict=True))
    return known | {"out": line.innings - line.not_out - sum(known.values())}


def _by_season(skill: Skill, seasons: list[_Tally], totals: list[_Tally]) -> Table:
    """Make a table of batting or bowling, with a row for each season and the totals below."""
    shown = usual_columns(skill)

    def row(tally: _Tally) -> list[Cell]:
        return [tally.label, *(statistic_cell(each, tally.figures) for each in shown)]

    columns = [Column(skill.title(), "left", grow=1), *(statistic_column(each, spare=each.spare) for each in shown)]
    return Table(columns, list(map(row, seasons)), totals=list(map(row, totals)))


def _latest_matches(played: list[Appearance], settings: Settings) -> Table:
    columns = [Column("Latest matches", "left", grow=1), Column("Date"), Column("Result", "left")]
    rows: list[list[Cell]] = [
        [
            f"v {match.opponent(side)}{kind_tag(match)}",
            settings.date(match.date, short=True),
            _RESULTS[match.letter(side)].capitalize(),
            line.runs if line.innings else None,
            statistic_cell(STATISTICS["highest"], line),
            statistic_cell(STATISTICS["best"], line),
        ]
        for _, match, side, line in reversed(played)
    ]
    return Table([*columns, *map(Column, ("Runs", "HS", "Bowling"))], rows)


def _head_to_head(rivals: list[_Tally]) -> Table:
    shown = [STATISTICS[name] for name in ("runs", "average", "wickets")]
    rows: list[list[Cell]] = [
        [
            f"v {label}",
            results.total(),
            *(results[each] for each in _RESULTS),
            *(statistic_cell(each, line) if line.innings or line.spells else None for each in shown),
        ]
        for label, line, results in rivals
    ]
    columns = [
        Column("Head to head", "left", grow=1),
        *formatting.PLAYED_WON_LOST_TIED,
        formatting.NO_RESULT,
        *map(statistic_column, shown),
    ]
    return Table(columns, rows)


def _tally_data(tally: _Tally) -> dict[str, Any]:
    return {
        "played": tally.results.total(),
        **{word.replace(" ", "_"): tally.results[each] for each, word in _RESULTS.items()},
        "batting": statistics_data(Skill.BATTING, tally.figures) if tally.figures.innings else None,
        "bowling": statistics_data(Skill.BOWLING, tally.figures) if tally.figures.spells else None,
    }


def _appearance_data(played: Appearance) -> dict[str, Any]:
    _, match, side, line = played
    return {
        "match": match.number,
        "date": iso_date(match.date),
        "against": match.opponent(side),
        "result": match.letter(side),
        "runs": line.runs if line.innings else None,
        "wickets": line.wickets if line.spells else None,
    }
