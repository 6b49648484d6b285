"""The rules that both games share, in words, for `help` and the printed rules."""

from cricket_score.match.game import Rule

SHARED_LAWS = (
    Rule("M1", True, "Each side bats once, one batter at a time, until all are out. Most runs wins."),
    Rule("M2", False, "The side named first bats first, unless a toss before the first ball says otherwise."),
    Rule("M3", False, "A batter is a piece or a numbered man; a player is a person. A side is one player or a "
         "team, and nobody plays for both sides."),
    Rule("M4", False, "Each new batter goes to the player who has waited longest. Until its first delivery, "
         '"bat" may name another player or bring a later batter up.'),
    Rule("M5", False, 'Players bowl an over each in turn; "bowl" puts another on for the rest of the over. '
         "Every wicket, wide and no-ball goes to the bowler's figures."),
    Rule("M6", False, "Once the second side is ahead it may declare and win, or bat on. (PG-Cricket's own "
         "rules say so.)"),
    Rule("M7", False, "The first side may declare after any delivery. The second may not while level or behind."),
    Rule("M8", False, "A second side that wins with batters left wins by that many wickets; any other win is by "
         'runs. Level scores tie. "abandon" is a no result, "concede" a loss, and "award" gives a side an '
         "unfinished match or a tie. After that a finished match takes only corrections."),
    Rule("M9", False, "A ball is a delivery that is not a wide or a no-ball, and six make an over. A player "
         "has batted once any delivery has been bowled to them."),
    Rule("M10", False, "Each innings starts with no field set."),
    Rule("M11", False, "A player who joins has the next turn. One who leaves while batting is not out, and the "
         "next player carries on with that batter. A side's last player cannot leave."),
    Rule("M12", False, '"undo" takes back the last line or correction, and then the one before. A new entry '
         'clears "redo".'),
    Rule("M13", False, "A correction never moves a ball into the other innings. A first innings left short "
         'stays closed, with a "declare", once the second has had a delivery. A correction that would make a '
         "later entry illegal is refused."),
    Rule("M14", False, "A match keeps the rules it began with, whatever changes later."),
)  # fmt: skip
