"""The best field and the chance of winning, for any game, as pure functions of a match and the club's record."""
