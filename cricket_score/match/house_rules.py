"""House rules: which there are, and the values a match is played under (M14)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from re import sub
from typing import NamedTuple

from cricket_score import names
from cricket_score.english import listed
from cricket_score.errors import Refused

MOST_BATTERS = 24
MOST_OVERS = 999


class HouseRule(NamedTuple):
    key: str
    default: str | Callable[[Mapping[str, str]], str]  # a function is given the rules listed before it
    allowed: str  # in words
    read: Callable[[str], str | None]  # a value's plain spelling, or None if it is not allowed
    meaning: str


@dataclass(frozen=True)
class Rules:
    """Every rule's value, defaults included."""

    values: tuple[tuple[str, str], ...]

    def __getitem__(self, key: str) -> str:
        return self._by_key[key]

    def __str__(self) -> str:
        return " ".join(f"{key}={value}" for key, value in self.values)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return dict(self.values)

    @cached_property
    def batters(self) -> int:
        return int(self["batters"])

    @cached_property
    def overs(self) -> int | None:
        return None if self["overs"] == "none" else int(self["overs"])


def one_of(*words: str) -> Callable[[str], str | None]:
    return lambda value: value if value in words else None


def number(least: int, most: int, *words: str) -> Callable[[str], str | None]:
    def read(value: str) -> str | None:
        if value.isascii() and value.isdigit() and len(value) < 9 and least <= int(value) <= most:
            return str(int(value))
        return value if value in words else None

    return read


def shared_rules(batters: int) -> tuple[HouseRule, ...]:
    """The rules of every game, given how many batters it has."""
    return (
        HouseRule("batters", str(batters), f"1 to {MOST_BATTERS}", number(1, MOST_BATTERS),
                  "Wickets that end an innings."),
        HouseRule("overs", "none", f"none, or 1 to {MOST_OVERS}", number(1, MOST_OVERS, "none"),
                  "An innings also ends after this many overs."),
        HouseRule("chase", "on", "on or stop", one_of("on", "stop"),
                  "With stop, the match ends as soon as the second side is ahead."),
        HouseRule("bowlers", "rotate", "rotate or fixed", one_of("rotate", "fixed"),
                  "With fixed, a player keeps bowling until another is put on."),
    )  # fmt: skip


def read_rules(known: Sequence[HouseRule], texts: Iterable[str]) -> dict[str, str]:
    """The rules stated in texts such as `batters=2 chase=stop`."""
    by_key = {rule.key: rule for rule in known}
    stated: dict[str, str] = {}
    text = sub(r" ?([=,]) ?", r"\1", names.tidy(" ".join(texts)).lower())
    for word in sub(r"[,;](?=[a-z ]|$)", " ", text).split():
        key, _, typed = word.partition("=")
        rule = by_key.get(key.replace("_", "-"))
        if rule is None:
            raise Refused(
                f"{names.quoted(key)} is not a house rule of this game. "
                f"Write KEY=VALUE, where KEY is {listed(by_key, 'or')}."
            )
        value = rule.read(typed)
        if value is None:
            raise Refused(f"{rule.key} cannot be {names.quoted(typed)}. It may be {rule.allowed}.")
        if stated.setdefault(rule.key, value) != value:
            raise Refused(f"{rule.key} is given as both {stated[rule.key]} and {value}. Keep one.")
    return stated


def in_force(known: Sequence[HouseRule], stated: Mapping[str, str]) -> Rules:
    """The stated rules, with a default for each of the rest."""
    values: dict[str, str] = {}
    for rule in known:
        default = rule.default if isinstance(rule.default, str) else rule.default(values)
        values[rule.key] = stated.get(rule.key, default)
    return Rules(tuple(values.items()))
