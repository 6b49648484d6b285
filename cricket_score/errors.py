"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refused(Exception):
    """Something could not be done, and nothing was changed.

    `str()` of it says where, what, why and what to do, in words fit for the person at the keyboard.
    """

    def at(self, where: str) -> "Refused":
        """The same refusal, set under a line that says where it arose."""
        self.args = ("\n  ".join([where, *str(self).splitlines()]),)
        return self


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
