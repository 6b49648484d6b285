"""Short ways to play a match and read a table through the commands."""


def result(club, first, second, scores, options=""):
    return club.each(f"new {first} {second} {options}", f"enter 'result {scores}'")


def points(club, options=""):
    return [(row["side"], row["points"]) for row in club.json(f"table {options}")["rows"]]


def runs(club, options=""):
    return {row["player"]: row["runs"] for row in club.json(f"leaders batting {options}")["rows"]}


def figures(club):
    """Everything that a reversed change must give back."""
    return [club.json(line) for line in ("table", "leaders batting", "leaders bowling", "records", "fixtures")]
