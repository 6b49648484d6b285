"""A program written against a release keeps working: its flags, exit statuses and output still hold.

recorded.json is never edited. A result that has been corrected since is listed in CORRECTED, with the reason.
"""

import json

from tests.released import recording

RECORDED = json.loads((recording.HERE / "recorded.json").read_text(encoding="utf-8"))

# The path of each value that differs on purpose, with what it is now and why.
CORRECTED = {}


def differences(old, new, path=""):
    """Where `new` lacks or changes something that `old` has. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "(missing)"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif old != new:
        yield path, new


def test_every_released_command_and_flag_is_still_offered():
    assert dict(differences(RECORDED["flags"], recording.flags())) == {}


def test_every_released_command_gives_the_same_answer(club):
    found = dict(differences(RECORDED["answers"], recording.answers(club)))
    assert found == {path: now for path, (now, _why) in CORRECTED.items()}
