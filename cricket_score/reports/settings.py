"""The club's settings."""

from cricket_score.look import Look
from cricket_score.reports.blocks import Column, Report, Table

MEANINGS = {
    "club": "The name at the head of each page.",
    "logo": "A PNG or JPEG picture for each page.",
    "paper": "a4 or letter.",
    "dates": "How dates are printed: dmy, mdy or ymd.",
    "font": "A .ttf file, for names in a script that does not print.",
    "odds": "on or off: each side's chance, on the scoreboards.",
}


def _value(look: Look, key: str) -> str | None:
    if key == "logo":
        return f"a picture of {len(look.logo):,} bytes" if look.logo else None
    if key == "odds":
        return "on" if look.odds else "off"
    return str(getattr(look, key)) or None


def in_words(look: Look, key: str) -> str:
    return _value(look, key) or "not set"


def settings_report(look: Look) -> Report:
    columns = [Column("Setting", "left", strong=True), Column("Value", "left", 1), Column("Meaning", "left", 2)]
    table = Table(columns, [[key, in_words(look, key), meaning] for key, meaning in MEANINGS.items()])
    rows = [{"setting": key, "value": _value(look, key)} for key in MEANINGS]
    return Report("Settings", "", [table], {"rows": rows}, table)
