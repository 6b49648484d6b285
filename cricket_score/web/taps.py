"""Recording a phone's taps: once each, in order, however often they are sent.

A tap's id is stored with its revision, which tells a retry. The id begins with the phone's own, which tells
that phone's earlier taps from another scorer's changes.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from cricket_score.club import links, mending, scoring
from cricket_score.club.links import NoLink
from cricket_score.club.reply import Reply, Stale
from cricket_score.errors import Refused
from cricket_score.notation.lines import clean
from cricket_score.store.database import Database, StoreTrouble
from cricket_score.store.links import requests_since
from cricket_score.store.matches import Stored, version_of_request

MOST_TAPS = 25  # in one request
_ID = re.compile(r"[a-z0-9]{8,32}-[a-z0-9]{1,32}")
_MOST_WITHDRAWN = 10_000


class Tap(NamedTuple):
    id: str
    line: str
    seen: int  # the version of the match that the phone was showing
    cancels: str = ""  # for an undo made before the phone knew whether the last tap had been saved: that tap's id


class Outcome(NamedTuple):
    done: list[str]  # the ids that the phone may forget
    said: list[str]  # about the last of them
    match: Stored | None  # as the last tap left it, if that was recorded just now
    refusal: Refused | None = None  # why the next was not recorded; nor were those after it


def read_taps(sent: object) -> list[Tap]:
    if not isinstance(sent, list) or len(sent) > MOST_TAPS:
        raise Refused(f"Send a list of at most {MOST_TAPS} taps.")
    return [_read_tap(tap) for tap in sent]


def _read_tap(sent: object) -> Tap:
    match sent:
        case {"id": str(id), "line": str(line), "seen": int(seen), "cancels": str(cancels)} if (
            _ID.fullmatch(id) and (not cancels or _ID.fullmatch(cancels)) and 0 <= seen < 2**63
        ):
            return Tap(id, "undo" if cancels else line, seen, cancels)
    raise Refused("That is not a tap that the scoring page sends. Reload the page.")


class Recorder:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Taps undone before they were saved. A copy of one may still be on its way, held up or from a second tab.
        self._withdrawn: dict[str, None] = {}

    def record(self, token: str, taps: Sequence[Tap]) -> Outcome:
        cancelled = {tap.cancels for tap in taps}
        done: list[str] = []
        said: list[str] = []
        reply = None
        for tap in taps:
            try:
                reply = self._database.write(self._record, token, tap, tap.id in cancelled)
            except (NoLink, StoreTrouble):
                raise
            except Refused as refusal:
                return Outcome(done, said, None, refusal)
            done.append(tap.id)
            said = [*reply.said, *reply.warnings] if reply else said
        return Outcome(done, said, reply.match if reply else None)

    def _record(self, session: Session, token: str, tap: Tap, cancelled: bool) -> Reply | None:
        number = links.match_to_score(session, token)
        if version_of_request(session, tap.id) or tap.id in self._withdrawn:
            return None
        if cancelled or (tap.cancels and not version_of_request(session, tap.cancels)):
            self._withdrawn[tap.cancels or tap.id] = None
            if len(self._withdrawn) > _MOST_WITHDRAWN:
                del self._withdrawn[next(iter(self._withdrawn))]
            return None
        since = requests_since(session, number, tap.seen)
        phone = tap.id.partition("-")[0] + "-"
        if since is None or not all(request.startswith(phone) for request in since):
            raise Stale(f"Another scorer has changed match {number} since this phone last saw it.")
        if mend := {"undo": mending.undo, "redo": mending.redo}.get(clean(tap.line).lower()):
            reply = mend(session, number, request=tap.id)
            return reply._replace(said=reply.said[:1])  # the page shows the score itself
        return scoring.enter(session, number, tap.line, request=tap.id)
