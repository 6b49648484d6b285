"""Warning of a new name that may be a slip for one the club knows."""

import re
import unicodedata
from collections.abc import Collection
from difflib import SequenceMatcher, get_close_matches

from sqlmodel import Session

from cricket_score import names
from cricket_score.english import listed
from cricket_score.store.directory import directory

_MOST_WARNINGS = 10
_MOST_COMPARED = 100  # new names; each is compared with every name, which a very large import would feel


def _letters(name: str) -> str:
    decomposed = unicodedata.normalize("NFKD", names.key(name))
    return "".join(char for char in decomposed if char.isalnum() or char == " ")


def _stem(name: str) -> str:
    """`Board 1` and `Board 2`, or `Sam K` and `Sam P`, are meant to differ."""
    return re.sub(r" ?\d+| \w$", "#", name)


def _alike(one: str, other: str) -> bool:
    """Sharing a surname is not enough: each word must be close."""
    if one == other:
        return True
    words = zip(one.split(), other.split(), strict=False) if one.count(" ") == other.count(" ") else ()
    return _stem(one) != _stem(other) and all(SequenceMatcher(None, *pair).ratio() > 0.65 for pair in words)


def near_name_warnings(session: Session, together: Collection[str] = ()) -> list[str]:
    """For the names added in this transaction. Those given `together` are known to be different people."""
    club = directory(session)
    added, warnings = club.added[:_MOST_COMPARED], []
    if not added:
        return []
    from cricket_score.store.rosters import roster  # its table is not loaded for a ball

    apart = {*club.added, *map(club.spelled, together)}
    known = {_letters(name): name for name in club.everyone() if name not in apart}
    for name in added:
        letters = _letters(name)
        close = get_close_matches(letters, known, n=10, cutoff=0.8) or [
            other for other in known if other.startswith(letters + " ") or letters.startswith(other + " ")
        ]
        near = [known[other] for other in close if _alike(letters, other)][:3]
        if near:
            mend = f'type: cricket-score player merge "{name}" "{near[0]}"'
            if roster(session, near[0]):
                mend = f'type: cricket-score team merge "{name}" "{near[0]}"\nA match begun under the wrong name'
                mend += " has not got the team's players, so void it and start it again."
            warnings.append(f"{name} is a new name, close to {listed(near)}. If they are the same, {mend}")
        if name not in together:
            known.setdefault(letters, name)
    club.added.clear()
    return warnings[:_MOST_WARNINGS]
