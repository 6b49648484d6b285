"""The paper of a club night."""


def numbers(cards):
    return [card["match"] for card in cards["cards"]]


def test_a_nights_cards_leave_out_what_is_void_or_not_begun(club):
    club.each("new Ada Ben --date 2026-01-09", "ball result 20 v 10")
    club.each("new Cy Di --date 2026-01-16", "ball result 20 v 10", "match void 2")
    club.each("new Ada Cy --date 2026-01-16", "ball concede Cy", "new Ben Di --date 2026-01-16", "ball 4")
    club.each("new Eve Flo --date 2026-01-16", "new Gus Hal --date 2026-01-23")
    assert numbers(club.json("print cards")) == [3, 4]
    assert numbers(club.json("print cards --date 2026-01-09")) == [1]
    assert "23 January 2026" in club.refused("print cards --date 2026-01-23")
