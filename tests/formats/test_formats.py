import json
import shutil
from pathlib import Path

import pytest

from cricket_score.store import migrations
from tests.playing import only

FORMATS = sorted(path for path in Path(__file__).parent.iterdir() if path.name.isdigit())
every_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def answers(folder):
    return json.loads((folder / "answers.json").read_text(encoding="utf-8"))


def test_every_format_has_its_files():
    assert sorted(int(folder.name) for folder in FORMATS) == list(range(1, migrations.latest() + 1))


@every_format
def test_an_old_club_file_opens_whole_and_plays_on(club, folder):
    shutil.copyfile(folder / "club.db", club.path)
    assert "sound" in club("verify")
    for command, expected in answers(folder).items():
        assert only(expected, club.json(command)) == expected, command
    assert "Added 0 matches" in club("import", folder / "sheets.cricket")
    assert "Added 0 matches" in club("import", folder / "results.csv")
    assert "SIX" in club.each("match resume", "redo", "ball 6")


@every_format
def test_old_sheets_give_the_same_cards(club, folder):
    club("import", folder / "sheets.cricket")
    for command, expected in answers(folder).items():
        if command.startswith("card"):
            assert only(expected, club.json(command)) == expected, command
