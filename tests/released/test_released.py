"""A program written against a release keeps working: its flags, exit statuses and output still hold.

recorded.json is never edited. A result that has been corrected since is listed in CORRECTED, with the reason.
"""

import json

from tests.playing import differences
from tests.released import recording

RECORDED = json.loads((recording.HERE / "recorded.json").read_text(encoding="utf-8"))

# The path of each value that differs on purpose, with what it is now and why.
_NEW_SETTINGS = [{"setting": "boards", "value": None}, {"setting": "certificate", "value": None}]


def _rows(command):
    return RECORDED["answers"][command]["output"]["rows"]


CORRECTED = {
    "/12 settings json/output/rows": ([*_rows("12 settings json"), *_NEW_SETTINGS], "There are two more settings."),
    **{
        f"/{command}/output/rows": (
            [row for row in _rows(command) if row["player"] != "Spare"],
            "Spare was a team that had been removed, and was listed as a player.",
        )
        for command in ("33 player list json", "140 player list json")
    },
}


def test_every_released_command_and_flag_is_still_offered():
    assert dict(differences(RECORDED["flags"], recording.flags())) == {}


def test_every_released_command_gives_the_same_answer(club):
    found = dict(differences(RECORDED["answers"], recording.answers(club)))
    assert found == {path: now for path, (now, _why) in CORRECTED.items()}
