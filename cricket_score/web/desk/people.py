"""The club's players, groups and teams."""

from cricket_score.club import Role
from cricket_score.errors import Refused
from cricket_score.web.desk.forms import Form, Page, Reply, Section, address, stamp, told, undo

section = Section()
_ROLES = {role.value: role for role in Role}


@section.page
def show_players(form: Form) -> Page:
    """List the players and the teams."""
    with form.club.snapshot():
        values = {"players": form.club.reports.players().data["rows"], "teams": form.club.exports.known_names().rosters}
    return Page("players", "Players", values)


@section.page
def show_player(form: Form) -> Page:
    """Show what can be changed about one player or team."""
    club = form.club
    with club.snapshot():
        name, known = club.people.get(form["name"]), club.exports.known_names()
        is_team = name in known.teams
        values = {
            "name": name,
            "role": Role.TEAM if is_team else Role.PLAYER,
            "roster": _roster(form, name),
            "group": _group_of(form, name),
            "others": [each for each in (sorted(known.teams) if is_team else club.people.players()) if each != name],
            "merged": [old for old, into in known.spellings.items() if into == name and old != name],
        }
    return Page("player", name, values)


def _roster(form: Form, team: str) -> list[str]:
    return list(form.club.exports.known_names().rosters.get(team, ()))


def _group_of(form: Form, player: str) -> str:
    return next((row["group"] or "" for row in form.club.reports.players().data["rows"] if row["player"] == player), "")


@section.action
def add_players(form: Form) -> Reply:
    """Put players on the register."""
    return told(form.club.people.add_players(form.names("players"), form["group"] or None))


@section.action
def remove_player(form: Form) -> Reply:
    """Take a player off the register."""
    form.confirm(f"Take {form['name']} off the register, and out of any team? Any scores are kept.", "Take them off")
    return told(form.club.people.remove_player(form["name"]), go=address("players"))


@section.action
def set_group(form: Form) -> Reply:
    """Put a player in a group, or in none."""
    name = form["name"]
    form.check_seen(was := _group_of(form, name))
    outcome = form.club.people.set_group(form["group"] or None, [name])
    return told(outcome, undo("set-group", name=name, group=was, seen=stamp(_group_of(form, name))))


@section.action
def add_team(form: Form) -> Reply:
    """Add a team."""
    return told(form.club.people.add_team(form["name"], form.names("players")))


@section.action
def edit_team(form: Form) -> Reply:
    """Change a team's players."""
    name = form["name"]
    form.check_seen(was := _roster(form, name))
    outcome = form.club.people.edit_team(name, form.names("players"))
    back = undo("edit-team", name=name, players="\n".join(was), seen=stamp(_roster(form, name)))
    return told(outcome, back) if was else told(outcome)


@section.action
def remove_team(form: Form) -> Reply:
    """Take a team off the club's list."""
    back = undo("add-team", name=form["name"], players="\n".join(_roster(form, form["name"])))
    return told(form.club.people.remove_team(form["name"]), back, go=address("players"))


@section.action
def rename(form: Form) -> Reply:
    """Change a player's or a team's name."""
    role = form.choice("role", _ROLES)
    outcome = form.club.people.rename(role, form["old"], form["new"])
    return told(outcome, undo("rename", role=role, old=form["new"], new=form["old"]), go=_page_of(form["new"]))


@section.action
def merge(form: Form) -> Reply:
    """Make two names one."""
    if not form["into"]:
        raise Refused("Choose the name to keep.", field="into")
    role = form.choice("role", _ROLES)
    return told(form.club.people.merge(role, form["old"], form["into"]), undo("unmerge", role=role, name=form["old"]))


@section.action
def unmerge(form: Form) -> Reply:
    """Take back a merge."""
    return told(form.club.people.unmerge(form.choice("role", _ROLES), form["name"]))


@section.action
def anonymise(form: Form) -> Reply:
    """Erase a player's name for good."""
    erased = " and ".join(form.club.people.names_to_erase(form["name"]))
    form.confirm(f"Erase {erased} from the club and its automatic backups? This cannot be undone.", "Erase for good")
    return told(form.club.people.anonymise(form["name"]), go=address("players"))


def _page_of(name: str) -> str:
    return address("player", name=name)
