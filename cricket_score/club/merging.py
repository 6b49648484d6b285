"""Renaming, merging and unmerging players and teams. `what` is "player" or "team"."""

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.choosing import heading, numbered
from cricket_score.club.people import known, one_of_kind
from cricket_score.club.said import Said
from cricket_score.english import choices, listed
from cricket_score.errors import Refused
from cricket_score.games import checked_player
from cricket_score.store import people, rosters
from cricket_score.store.directory import directory
from cricket_score.store.fixtures import fixtures, seeds
from cricket_score.store.seasons import seasons


def rename(session: Session, what: str, old: str, new: str) -> Said:
    club, number = directory(session), _own_number(session, what, old)
    was = club.name(number)
    new = checked_player(new)  # a team too, since a result names it as its own player (M3)
    if people.is_anonymous(session, number):
        raise Refused(f"{was} is anonymous for good, and cannot be renamed.")
    if new == was:
        raise Refused(f"{was} is spelled like that already.")
    taken = club.find(new)
    if taken not in (None, number) and club.spelled(new) == was:
        raise Refused(
            f'{new} has been merged into {was}. Type {what} unmerge "{new}", then {what} merge "{was}" "{new}".'
        )
    if taken not in (None, number) and bool(rosters.roster(session, new)) != bool(rosters.roster(session, was)):
        raise Refused(f"The name {new} is taken: players and teams share one list of names. Choose another.")
    if taken not in (None, number):
        raise Refused(
            f"The name {new} is taken. If the two are one {what}, type: "
            f'cricket-score {what} merge "{was}" "{club.spelled(new)}"'
        )
    people.respell(session, number, new)
    return Said([f"{was} is now {new}, in every match. To go back, rename again."])


def _own_number(session: Session, what: str, name: str) -> int:
    """Refuses a name that has been merged, where acting on the other name would be a surprise."""
    club, number = directory(session), one_of_kind(session, name, what)
    if club.find(name) != number:
        raise Refused(
            f'{name} has been merged into {club.name(number)}. Use that name, or type {what} unmerge "{name}" first.'
        )
    return number


def merge(session: Session, what: str, old: str, into: str) -> Said:
    number, target = _own_number(session, what, old), one_of_kind(session, into, what)
    club = directory(session)
    old, into = club.name(number), club.name(target)
    if number == target:
        raise Refused(f"Both of those names mean {into} already. Name two different {what}s.")
    if people.is_anonymous(session, number) or people.is_anonymous(session, target):
        raise Refused("An anonymous player cannot be merged, since that would give the name away.")
    _check_never_opposed(session, number, target)
    warnings = _check_programmes(session, old, into)
    people.set_merged(session, number, target)
    if len(teams := [team for team, players in rosters.teams(session).items() if into in players]) > 1:
        warnings.append(f'{into} is now on the rosters of {listed(teams)}. Mend that with "team edit --remove".')
    return Said(
        [f"Merged {old} into {into}, who now has the matches of both.", f'{what} unmerge "{old}" takes that back.'],
        warnings,
    )


def _check_never_opposed(session: Session, one: int, other: int) -> None:
    """Void matches too, since they can be restored."""
    club = directory(session)
    for number in people.shared_matches(session, club.aliases(one), club.aliases(other)):
        stored = numbered(session, number)
        book = stored.book
        seated = (book.side(0), 0), (book.side(1), 1), *book.state.players
        if len({side for name, side in seated if known(session, name) in (one, other)}) > 1:
            raise Refused(
                f"{club.name(one)} and {club.name(other)} are on opposite sides in {heading(stored)}, and nobody "
                "plays for both sides (rule M3). If that match has a wrong name, export it, mend the sheet and "
                "import it with --replace."
            )


def _check_programmes(session: Session, old: str, into: str) -> list[str]:
    """Gives warnings."""
    warnings = []
    for season in seasons(session):
        if {old, into} <= set(seeds(session, season.id)):
            raise Refused(
                f"{old} and {into} are both in the knockout of {season.name}. "
                'Draw it again without one of them, with "fixtures knockout --replace".'
            )
        if any({first, second} == {old, into} for _, first, second, _, _ in fixtures(session, season.id)):
            warnings.append(f'Both were in the fixtures of {season.name}. "fixtures make --replace" draws them again.')
    return warnings


def unmerge(session: Session, what: str, name: str) -> Said:
    club, merged = directory(session), people.merged_names(session)
    number = club.find(name)
    if number is None or club.root(number) == number:
        offered = merged.get(club.spelled(name)) or [each for others in merged.values() for each in others]
        raise Refused(f"{names.quoted(name)} has not been merged into another {what}. {choices(name, offered)}")
    if people.is_anonymous(session, number):
        raise Refused(f"{club.name(number)} is anonymous for good, and cannot be unmerged.")
    people.set_merged(session, number, None)
    return Said([f"{club.spelling[number]} and {club.name(number)} are two {what}s again."])
