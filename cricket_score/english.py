"""Numbers and lists as they are written in a sentence."""

from collections.abc import Iterable
from difflib import get_close_matches
from fractions import Fraction


def listed(words: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str = "") -> str:
    """`1 run`, `2 runs`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def choices(wanted: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of `known` to a word that is not among them, or else lists them."""
    by_key = {word.casefold(): word for word in known}
    near = get_close_matches(wanted.casefold(), by_key, n=3, cutoff=0.7)
    # People are often asked for by one of their names.
    near = near or [key for key in by_key if get_close_matches(wanted.casefold(), key.split(), cutoff=0.8)][:3]
    if near:
        return f"Did you mean {listed((by_key[key] for key in near), 'or')}?"
    words = list(by_key.values())
    if len(words) > 12:
        words[12:] = [f"{len(words) - 12} more"]
    return f"The choices are {listed(words)}." if words else "There are none yet."


def decimal(value: Fraction, places: int, signed: bool = False) -> str:
    """Rounded from the exact value, halves away from zero, as by hand."""
    whole, part = divmod(int(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    sign = "-" if value < 0 else "+" if signed and value else ""
    return f"{sign}{whole}.{part:0{places}}"


def joined(*parts: str) -> str:
    """A subtitle from those of its parts that there are."""
    return " · ".join(filter(None, parts))
