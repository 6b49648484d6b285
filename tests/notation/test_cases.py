"""The made-up sheets in tests/cases, whose cards come from a separate scorer."""

import json
import re

import pytest

from cricket_score import Refused, read_sheets
from tests.playing import CASES, only


@pytest.mark.parametrize("path", sorted(CASES.glob("*.cricket")), ids=lambda path: path.stem)
def test_a_sheet_gives_its_card_and_survives_export(path):
    expected = json.loads((CASES / f"{path.name.split('.')[0]}.json").read_text(encoding="utf-8"))
    [match] = read_sheets(path.read_text(encoding="utf-8"))
    assert only(expected, match.card()) == expected
    [again] = read_sheets(match.sheet())
    assert (again.card(), again.sheet()) == (match.card(), match.sheet())


@pytest.mark.parametrize("path", sorted(CASES.glob("refused/*.cricket")), ids=lambda path: path.stem)
def test_a_bad_sheet_is_refused_at_its_line_under_its_rule(path):
    text = path.read_text(encoding="utf-8")
    reason = text.splitlines()[0]
    with pytest.raises(Refused) as refusal:
        read_sheets(text)
    assert re.findall(r"^line \d+", str(refusal.value), re.M) == re.findall(r"line \d+", reason)
    for rule in re.findall(r"\(([CMP]\d+)\)", reason):
        assert rule in str(refusal.value)
