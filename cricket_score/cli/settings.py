"""The club's settings."""

from pathlib import Path

import click

from cricket_score import limits, names
from cricket_score.cli.club_file import club
from cricket_score.cli.options import report_options
from cricket_score.cli.reporting import deliver, look
from cricket_score.cli.saying import say
from cricket_score.english import choices, listed
from cricket_score.errors import Refused
from cricket_score.reports.lists import settings_report
from cricket_score.reports.render.checks import LOGO_BYTES, check_font, check_logo
from cricket_score.settings import MEANINGS
from cricket_score.store.settings import clear_setting, save_setting

_WORDS = {"paper": ("a4", "letter"), "dates": ("dmy", "mdy", "ymd"), "odds": ("on", "off")}


@click.command()
@click.argument("key", required=False)
@click.argument("value", nargs=-1, metavar="[VALUE]")
@click.option("--clear", is_flag=True, help="Put a setting back as it was at first.")
@report_options
def settings(key: str | None, value: tuple[str, ...], clear: bool, format: str | None, output: Path | None) -> None:
    """Show the club's settings, or set one: club, logo, paper, dates, font or odds.

    \b
    Examples:
      cricket-score settings
      cricket-score settings club "Hillside Chess Club"
      cricket-score settings paper letter
      cricket-score settings logo --clear
    """
    if clear and (value or key is None):
        raise click.UsageError('Name one setting and no value, as in "settings logo --clear".')
    if key is not None and (key := key.lower()) not in MEANINGS:
        raise Refused(f"There is no setting {names.quoted(key)}. {choices(key, MEANINGS)}")
    if key and clear:
        club().write(clear_setting, key)
    elif key and value:
        club().write(save_setting, key, _read(key, " ".join(value)))
    style = look()
    if key and not (format or output):
        say(f"{key}: {style.value(key) or 'not set'}")
    else:
        deliver(settings_report(style), format, output, style)


def _read(key: str, text: str) -> bytes:
    """What to store for a typed value."""
    if key == "logo":
        return _logo(Path(text).expanduser())
    if key == "font":
        path = Path(text).expanduser().absolute()
        check_font(path)
        if names.printable(text := str(path)) != text:
            raise Refused(f"The name {names.quoted(text)} cannot be stored. Copy the font to one with a plainer name.")
    elif key == "club":
        text = names.checked_text(text, "club's name", limits.NAME_CHARACTERS)
    elif (text := names.key(text)) not in _WORDS[key]:
        raise Refused(f"The setting {key} cannot be {names.quoted(text)}. It may be {listed(_WORDS[key], 'or')}.")
    return text.encode("utf-8")


def _logo(path: Path) -> bytes:
    """The picture itself is kept, so that it goes wherever the club's file does."""
    try:
        if not path.is_file():
            raise Refused(f"There is no picture file {path}. Check its name and folder.")
        with path.open("rb") as file:
            content = file.read(LOGO_BYTES + 1)
    except OSError as error:
        raise Refused(f"The logo {path} could not be read ({error.strerror}). Copy it somewhere else.") from error
    check_logo(content)
    return content
