from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader


@pytest.mark.parametrize(
    ("line", "name"),
    [("blank", "score-sheets"), ("rules --game pg-cricket", "rules-pg-cricket"), ("noticeboard", "noticeboard")],
)
def test_paper_goes_to_a_pdf_unless_text_is_asked_for(club, line, name):
    assert club(f"print {line} --format text")
    assert not list(Path().iterdir())
    reply = club(f"print {line}")
    assert reply.startswith(f"Wrote {name}.pdf: {len(PdfReader(f'{name}.pdf').pages)} page")
    assert Path(f"{name}.pdf").read_bytes().startswith(b"%PDF")


def test_blank_sheets_have_the_names_from_the_days_fixtures(club):
    club.each("team add Rooks --players 'Ada, Ben'", "fixtures make Rooks Cy Di --start 2026-01-09")
    fixture = club.json("fixtures")["rows"][1]
    assert [row["sides"] for row in club.json("print blank --date 2026-01-16")["rows"]] == [fixture["sides"]]
    assert "Ben" in club("print blank --date 2026-01-16 --format text")
    assert club.json("print blank --no-names")["rows"] == []


def test_a_setting_reaches_the_reports_and_can_be_cleared(club):
    Image.new("RGB", (8, 8)).save("logo.png")
    club.each("settings club Hillside Chess Club", "settings dates MDY", "settings logo logo.png", "settings odds off")
    Path("logo.png").unlink()
    page = club("table --on 2026-01-09 --format html")
    assert all(part in page for part in ("Hillside Chess Club", "January 9, 2026", "data:image"))
    club.each("settings logo --clear", "settings dates --clear")
    values = {row["setting"]: row["value"] for row in club.json("settings")["rows"]}
    assert values == {
        "club": "Hillside Chess Club",
        "logo": None,
        "paper": "a4",
        "dates": "dmy",
        "font": None,
        "odds": "off",
        "boards": None,
        "certificate": None,
    }


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("papper a4", "Did you mean paper?"),
        ("paper a3", "a4 or letter"),
        ("logo missing.png", "no picture file"),
        ("logo words.txt", "not a PNG"),
        ("font words.txt", "not a TrueType"),
    ],
)
def test_a_setting_that_would_not_print_is_refused(club, line, advice):
    Path("words.txt").write_text("words", encoding="utf-8")
    assert advice in club.refused(f"settings {line}")
