"""`help`: any code, entry, command, house rule or rule, in words."""

from collections.abc import Iterator
from contextlib import suppress

from cricket_score.english import choices
from cricket_score.errors import Refused
from cricket_score.games import GAMES
from cricket_score.match.game import SHARED_LAWS, Code, Game, Rule
from cricket_score.match.house_rules import HouseRule, in_force
from cricket_score.match.setup import Setup
from cricket_score.names import quoted

_KEYS = (
    ("0 to 9, .", "Score at once at an empty prompt; with dice, the second digit."),
    ("- or Ctrl-Z", "Undo. + puts it back."),
    ("Tab", "At an empty prompt, the next match. Otherwise, finish the word."),
    ("2: 4 1", 'Score on match 2. "2:" alone turns to it.'),
    ("/", "Start a line on which nothing is scored until Enter."),
    ("Up, Down", "Lines typed before."),
    ("Esc", "Clear the line, or close a page."),
    ("Ctrl-C", "Leave. Everything is saved already."),
)
# For each word, how it is typed and what it does.
_LINES: dict[str, tuple[tuple[str, str], ...]] = {
    "toss": (("toss", "Have the toss made for you."), ("toss Ada bat", 'Who won it, and chose "bat" or "field".')),
    "field": (
        ("field", "Place the fielders with the arrow keys."),
        ("field PLACES", "Type the whole field."),
        ("field last", "The fielding side's last field."),
        ("field best", 'The field that "advise" finds.'),
    ),
    "move": (("move FROM TO", "Move one fielder."),),
    "bowl": (("bowl Ada", 'Change the bowler. With pieces, also "bowl Q around".'),),
    "bat": (("bat Ada", 'Change who is in, before their first ball. Or "bat Q".'),),
    "join": (("join Eve for Rooks", "A player arrives."),),
    "leave": (("leave Di", "A player goes home."),),
    "declare": (("declare", "End the innings; the second side must be ahead."),),
    "abandon": (("abandon", "End the match with no result."),),
    "concede": (("concede SIDE", "That side loses."),),
    "award": (("award SIDE", "That side wins an unfinished match, or a tie."),),
    "batted": (("batted 12 0 3* extras 4", "A whole innings, from a paper card."),),
    "result": (("result 34/8 v 29/8", "A whole match, from its totals."),),
    "undo": (("undo", "Take back the last line or correction."),),
    "redo": (("redo", "Put back what undo took."),),
    "log": (
        ("log", 'The entries, numbered. "log --history" adds corrections.'),
        ("log edit 7 lbw", "Put something else in place of entry 7."),
        ("log insert 7 wd", "Put in what was missed, before entry 7."),
        ("log delete 7", "Take out entry 7."),
    ),
    "card": (("card", 'The scorecard. "card -o NAME.pdf" saves it.'),),
    "pdf": (("pdf", "Save the scorecard as a PDF, in this folder."),),
    "advise": (("advise", "The field that concedes least to this batter."),),
    "odds": (("odds", "Each side's chance, and how it is worked out."),),
    "new": (("new Ada v Ben", "Start a match. It takes --game, --players and --rule."),),
    "match": (
        ("match list", "The club's matches."),
        ("match adjourn", 'Put the match aside, until "match resume".'),
        ("match void", 'Make it count nowhere, until "match restore".'),
        ("match edit --date DATE", "Or --season, --kind, --notes, --umpire, --venue."),
    ),
    "help": (("help WORD", 'Explain a code, an entry or a rule: "help wd", "help M4".'),),
    "quit": (("quit", "Leave. Everything is saved already."),),
}
_RULE_OF = {
    "toss": "M2", "bowl": "M5", "bat": "M4", "join": "M11", "leave": "M11", "declare": "M7", "abandon": "M8",
    "concede": "M8", "award": "M8", "undo": "M12", "redo": "M12",
}  # fmt: skip


def topics(games: list[Game]) -> list[str]:
    """List what there is help on."""
    own = [[*(code.typed for code in game.guide), *(rule.key for rule in game.house_rules)] for game in games]
    return list(dict.fromkeys(["keys", "codes", "rules", *_LINES, *(word for words in own for word in words)]))


def explain(topic: str, setup: Setup | None) -> list[str]:
    """Explain a topic. The match's own game is asked first, then every game."""
    word = topic.lower().removeprefix("rule ")
    every = list(GAMES.values())
    for games in [setup.game] if setup else every, every:
        if lines := list(dict.fromkeys(_about(word, games, setup))):
            return lines
    raise Refused(f"There is no help on {quoted(topic)}. {choices(word, topics(every))}")


def _about(word: str, games: list[Game], setup: Setup | None) -> Iterator[str]:
    laws = [*(law for game in games for law in game.laws), *SHARED_LAWS]
    if not word:
        yield 'Also "help codes", "help rules", or "help" and any code, word or rule.'
    if word in ("", "keys"):
        yield from (f"{key:12} {does}" for key, does in _KEYS)
    if not word:
        yield ""
    for verb in _LINES if not word else [verb for verb in word.split()[:1] if verb in _LINES]:
        yield from (f"{typed:23} {does}" for typed, does in _LINES[verb])
    for game in games:
        yield from (_code(code) for code in game.guide if word == "codes" or _is_spelling_of(word, code, game))
        yield from (_house_rule(rule, game, setup) for rule in game.house_rules if word in ("rules", rule.key))
    yield from (_law(law) for law in laws if word in ("rules", law.number.lower()) or law.number == _RULE_OF.get(word))


def _is_spelling_of(word: str, code: Code, game: Game) -> bool:
    """Tell whether a word is this code in any spelling, or another of its kind: `a3` for `g4`, `=2` for `=4`."""
    if word in (code.typed, code.typed.partition(":")[0], *code.also):
        return True
    with suppress(Refused, ValueError):
        (ball,) = game.read_balls(word)
        exact = any(ball == each.typed.partition(":")[0] for each in game.guide)
        return _kind(ball, game) == _kind(code.typed, game) and (not exact or ball == code.typed)
    return False


def _kind(code: str, game: Game) -> str:
    return "place" if game.is_code(code) and len(code) > 1 else code.partition(":")[0].rstrip("0123456789") or code


def _code(code: Code) -> str:
    also = f" Also typed {', '.join(map(quoted, code.also))}." if code.also else ""
    return f"{code.typed}: {code.meaning}{also} Rule {code.rule}."


def _house_rule(rule: HouseRule, game: Game, setup: Setup | None) -> str:
    own = setup is not None and setup.game is game
    value = (setup.rules if setup and own else in_force(game.house_rules, {}))[rule.key]
    where = "In this match" if own else f"In {game.title}, by default,"
    return f"House rule {rule.key}: {rule.meaning} It may be {rule.allowed}. {where} it is {value}."


def _law(law: Rule) -> str:
    ruling = f" Ruling: {law.ruling}" if law.ruling else ""
    return f"{law.number} ({'given' if law.given else 'a ruling'}): {law.text}{ruling}"
