"""A game's rules on one page, for the wall."""

from cricket_score.match.game import SHARED_LAWS, Game, Rule
from cricket_score.match.house_rules import Rules, in_force
from cricket_score.reports.blocks import Beside, Block, Board, Column, Report, Table, Text

_FOR_PLAYERS = ("M1", "M4", "M5", "M6", "M8")  # the other shared rules are the scorer's business


def house_rules(game: Game, rules: Rules) -> str:
    """Write the house rules that differ from the defaults, as they are typed."""
    usual = in_force(game.house_rules, {}).values
    return " ".join(f"{key}={value}" for key, value in rules.values if (key, value) not in usual)


def rules_page(game: Game, rules: Rules, season_name: str = "") -> Report:
    """Report how to play a game under some house rules: the board, the codes and the numbered rules."""
    laws = [*game.laws, *(law for law in SHARED_LAWS if law.number in _FOR_PLAYERS)]
    codes = Table(
        [Column("Write", "left", strong=True), Column("What happened", "left", grow=1)],
        [[line.typed, line.meaning] for line in game.guide],
        "Codes",
    )
    house = Table(
        [Column("House rule", "left"), Column("Here", "left", strong=True), Column("Meaning", "left", grow=1)],
        [[rule.key, rules[rule.key], rule.meaning] for rule in game.house_rules],
    )
    blocks: list[Block] = [
        Text(game.setting_up, label="Setting up."),
        Beside([[Board(game.zones(rules), "The board", game.zones_key, width=72)], [codes]], shares=(2, 3)),
        *(Text(_worded(law), label=law.number) for law in laws),
        house,
        Text("A ruling settles what the game's published description leaves open.", "small"),
    ]
    data = {
        "game": game.name,
        "house_rules": dict(rules.values),
        "rules": [{"number": law.number, "text": _worded(law)} for law in laws],
        "codes": [{"code": line.typed, "meaning": line.meaning} for line in game.guide],
    }
    return Report(f"How to play {game.title}", season_name, blocks, data, one_page=True)


def _worded(law: Rule) -> str:
    """Write a rule, marking whatever part of it is a ruling and not from the game's published description."""
    if law.ruling:
        return f"{law.text} Ruling: {law.ruling}"
    return law.text if law.given else f"Ruling: {law.text}"
