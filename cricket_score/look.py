"""The club's settings for how things are shown."""

from dataclasses import dataclass
from datetime import date

_MONTHS = ("January", "February", "March", "April", "May", "June", "July", "August", "September",
           "October", "November", "December")  # fmt: skip


@dataclass(frozen=True)
class Look:
    club: str = ""
    logo: bytes = b""  # a PNG or a JPEG
    paper: str = "a4"  # or "letter"
    dates: str = "dmy"  # or "mdy", "ymd"
    font: str = ""  # the path of a TrueType font for letters that the shipped fonts lack
    odds: bool = True  # whether scoreboards show each side's chance

    def date(self, day: date | None, short: bool = False) -> str:
        if day is None:
            return ""
        month = _MONTHS[day.month - 1][: 3 if short else None]
        if self.dates == "ymd":
            return day.isoformat()
        return f"{month} {day.day}, {day.year}" if self.dates == "mdy" else f"{day.day} {month} {day.year}"
