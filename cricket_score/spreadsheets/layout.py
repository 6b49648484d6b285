"""Which row holds the headings, and which column holds what."""

from dataclasses import dataclass, field
from itertools import zip_longest

from cricket_score.spreadsheets.grid import Row
from cricket_score.spreadsheets.headings import Heading, meaning

HEADER_ROWS = 40  # how far down the headings may be
INNINGS = ("score", "wickets", "overs", "balls")
SEATS = ("first", "second")

_Found = dict[int, Heading]


@dataclass
class Layout:
    """`columns` gives each role its column: `date`, `first`, `second overs` and so on."""

    headings: list[str]
    columns: dict[str, int] = field(default_factory=dict)
    at: int = 0  # the header's place among the rows
    depth: int = 1  # and how many rows it takes
    roster: bool = False
    order_stated: bool = False  # the headings say who batted first
    scores_by_order: bool = False  # 1st innings, rather than Home score
    faults: list[str] = field(default_factory=list)

    def take(self, found: _Found, *fields: str) -> None:
        """Give each of these fields its column. A second of the same gets a number: `result 2`."""
        for name in fields:
            for count, column in enumerate(_having(found, name), 1):
                self.columns[name if count == 1 else f"{name} {count}"] = column

    def drop(self, *fields: str) -> None:
        """Own up to columns that this kind of table has no use for."""
        self.columns = {role: n for role, n in self.columns.items() if role.partition(" ")[0] not in fields}


def find_layout(rows: list[Row]) -> Layout | None:
    """The layout given by the row near the top that makes the most sense as headings."""
    best = None
    for at, row in enumerate(rows[:HEADER_ROWS]):
        headers = [row.cells, _stacked(rows[at - 1].cells, row.cells)] if at else [row.cells]
        for depth, headings in enumerate(headers, 1):
            found = {column: heading for column, text in enumerate(headings) if (heading := meaning(text))}
            layout = _matches(headings, found) or _roster(headings, found)
            if layout and (not best or _better(layout, best, depth)):
                best, layout.at, layout.depth = layout, at, depth
    return best


def _better(layout: Layout, best: Layout, depth: int) -> bool:
    if depth == 1 and list(best.columns) == ["players"] and layout.roster:
        return True  # that was a title
    if best.roster != layout.roster and len(best.columns) > 1:
        return False
    return len(layout.columns) > len(best.columns)


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    """Headings on two rows, where Home stands over Team, Runs and Wickets."""
    if not any(map(meaning, lower)) or not all(meaning(text) for text in lower if text):
        return []
    headings, over = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        over = above or over
        both = f"{over} {below}"
        headings.append((both if meaning(both) else below) if below else above)
    return headings


def _having(found: _Found, *fields: str) -> list[int]:
    return [column for column, heading in found.items() if heading.field in fields]


def _matches(headings: list[str], found: _Found) -> Layout | None:
    layout = Layout(headings)
    if _having(found, "surname") or any(each == ("player", None, "label") for each in found.values()):
        return None
    teams, players = _having(found, "team"), _having(found, "player")
    if players and sorted(found[each].by for each in teams) in (["", "venue"], ["", "order"]):
        return None  # a roster with, say, a Home number
    if len(teams) > 2 and len(stated := [each for each in teams if found[each].by == "order"]) == 1:
        layout.columns["batted first" if found[stated[0]].seat == 0 else "batted second"] = stated[0]
        teams.remove(stated[0])
    if len(teams) > 2:
        teams = [each for each in teams if found[each].by]
    if len(teams) == 1 and found[teams[0]].seat == 1:
        teams = sorted(teams + players)  # Player and Opponent
    elif len(teams) == 1 and not _having(found, "date", "round", "board", "score"):
        players = []  # a team and its players
    if len(teams) < 2 and any(found[each].by or headings.count(headings[each]) > 1 for each in players):
        teams = players
    if len(teams) == 2 and (sides := _seated(teams, found, teams)):
        layout.columns |= dict(zip(SEATS, sides, strict=True))
        layout.order_stated = any(found[each].by == "order" for each in sides)
    elif len(teams) < 2 and not players and (pairings := _having(found, "pairing")):
        sides = [0, 1]
        layout.columns["pairing"] = pairings[-1]
    else:
        return None
    for name in INNINGS:
        _take_innings(layout, found, name, sides)
    layout.take(found, "result", "winner", "notes", "round", "board")
    if dates := _having(found, "date"):
        layout.columns["date"] = max(dates, key=lambda column: "dat" in headings[column].lower())
    return layout


def _take_innings(layout: Layout, found: _Found, name: str, sides: list[int]) -> None:
    columns = _having(found, name)
    if len(columns) == 2 and (seated := _seated(columns, found, sides)):
        layout.columns |= {f"{seat} {name}": column for seat, column in zip(SEATS, seated, strict=True)}
        layout.scores_by_order |= found[columns[0]].by == "order"
    elif len(columns) == 1 and found[columns[0]].seat is None:
        if name == "score":  # one Overs is the match's limit, and one Wickets a margin
            layout.columns["scores"] = columns[0]
    elif len(columns) == 1 and name != "score":
        layout.columns[f"{SEATS[found[columns[0]].seat or 0]} {name}"] = columns[0]
    elif columns:
        layout.faults.append(
            f"There should be one column of {name.removesuffix('s')}s for each side. "
            f'Head them "first {name}" and "second {name}", and rename any others.'
        )


def _seated(pair: list[int], found: _Found, sides: list[int]) -> list[int] | None:
    """Two columns, the first side's first. Those that do not say whose they are go as the sides do."""
    left, right = (found[column] for column in pair)
    # A spreadsheet renames the second of two Score columns Score2, Score_1 or Score.1.
    if left.seat is None and (right.seat is None or (right.by == "label" and pair != sides)):
        return pair if sides[0] < sides[1] else pair[::-1]
    if left.seat == right.seat:
        return None
    return pair[::-1] if left.seat == 1 or (right.seat == 0 and right.by != "label") else pair


def _roster(headings: list[str], found: _Found) -> Layout | None:
    layout = Layout(headings, roster=True)
    names = _having(found, "player")
    bare_first = [column for column, heading in found.items() if heading == ("team", 0, "order")]
    forenames, surnames = _having(found, "forename"), _having(found, "surname")
    if surnames and (forenames := forenames or bare_first or names):
        layout.columns |= {"forename": forenames[0], "surname": surnames[0]}
    elif len(_having(found, "score")) > 1:
        return None
    elif names and all(found[each].by for each in names):
        layout.take(found, "player")
    elif names := names or forenames:
        layout.columns["player"] = names[0]
    elif lists := _having(found, "players"):
        layout.columns["players"] = lists[0]
    else:
        return None
    teams = [each for each in _having(found, "team") if found[each].seat is None]
    for role, columns, word in ("team", teams, "team"), ("group", _having(found, "group"), "group"):
        if columns:  # of Club and Team, or Year and Group, the one that says so
            layout.columns[role] = max(columns, key=lambda column: word in headings[column].lower())
    return layout
