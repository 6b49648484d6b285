"""A program written against a release keeps working: its flags, exit statuses and output still hold.

recorded.json is never edited. A result that has been corrected since is listed in CORRECTED, with the reason.
"""

import json

from tests.playing import differences
from tests.released import recording

RECORDED = json.loads((recording.HERE / "recorded.json").read_text(encoding="utf-8"))

# The path of each value that differs on purpose, with what it is now and why.
CORRECTED = {}


def test_every_released_command_and_flag_is_still_offered():
    assert dict(differences(RECORDED["flags"], recording.flags())) == {}


def test_every_released_command_gives_the_same_answer(club):
    found = dict(differences(RECORDED["answers"], recording.answers(club)))
    assert found == {path: now for path, (now, _why) in CORRECTED.items()}
