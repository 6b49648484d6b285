"""Running club nights in tests. Every player here is made up."""

CHILDREN = ["Ada", "Ben", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lee", "Mo", "Nia", "Oz", "Pat"]


def begin(club, system, count, rules="--rule batters=3 --rule overs=3"):
    """Start a season, and check in so many children."""
    club.each(f"season new Autumn --system {system} {rules}", f"night in {' '.join(CHILDREN[:count])} --new")


def finish(club, *rows):
    """Have the side named first win each match."""
    for row in rows:
        club(f'enter "result 20/1 (3) v 10/2 (3)" --match {row["match"]}')


def meetings(night):
    return [frozenset(row["players"][0] + row["players"][1]) for row in night["rows"]]


def table(club, options=""):
    return {row["side"]: row for row in club.json(f"table {options}")["rows"]}
