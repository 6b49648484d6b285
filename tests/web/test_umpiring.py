"""The phone as a scorer to trust: with no wifi, with clumsy fingers, and beside a laptop that scores too."""

import re

from cricket_score.club import Club, SeasonRef
from tests.web.serving import tap
from tests.web.touching import button, expect, opened, press, reconnect, saved, spots, touch, waiting

FIELD = "field a1 a3 a5 a7 h2 h4 h6"
DICE_FIELD = "field 31 61 32 62 33 63 34 64 35 65 46"


def scoring(laptop, phone, *lines, offline=False):
    """Run commands on the laptop, and open the first match on the phone."""
    laptop.club.each(*lines)
    page = opened(phone, address(laptop, Club(laptop.club.path).phones.link_for_match(1)))
    phone.set_offline(offline)
    return page


def address(laptop, link):
    return f"{laptop.address}score/cricket-chess#{link.token}"


def mend(page, entry, action):
    press(page, "Log")
    touch(page, page.get_by_role("button", name=re.compile(rf"^{entry}\. ")))
    press(page, action)


def test_with_no_wifi_each_tap_moves_the_players_the_innings_and_the_target(laptop, phone):
    new = 'new Rooks Knights --players "Ada, Ben" --players "Cy, Di" --rule batters=2'
    page = scoring(laptop, phone, new, f"enter {FIELD}", offline=True)
    panels = page.locator("#panels dd")
    page.keyboard.type("4.1..1")
    expect(panels).to_have_text(["Ada6", "Di", "2"])
    press(page, "Bowled")
    expect(panels).to_have_text(["Ben0", "Di", "1"])
    press(page, "LBW", "2")
    expect(page.locator("#score")).to_have_text("Knights 2/0 (0.1)")
    expect(page.locator("#panels")).to_contain_text("Target 7Need 5")
    expect(page.locator("#balls .unsaved")).to_have_text(["2"])
    expect(page.locator(".manned")).to_have_count(0)
    press(page, "Field")
    spots(page, "b1", "b3", "b5", "b7", "g1", "g3", "g5")
    press(page, "Set field", "b3, fielder", "Caught")
    waiting(page, 11)
    reconnect(page)
    saved(page, "2/1 (0.2)")
    assert laptop.entries()[-3:] == ["2", "field b1 b3 b5 b7 g1 g3 g5", "c:b3"]


def test_a_double_tap_counts_once_and_falls_through_no_sheet(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben", f"enter {FIELD}")
    press(page, "g4", "Bowled", "h4, fielder", "Caught", "a1, fielder", "Dropped", "h2, fielder", "Cancel", times=2)
    press(page, "1", "1")
    saved(page, "5/2 (1)")
    assert laptop.entries()[1:] == ["g4", "b", "c:h4", "drop:a1", "1", "1"]


def test_a_doubled_die_counts_once_and_half_a_roll_is_cleared_without_an_undo(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben --game pg-cricket", f"enter {DICE_FIELD}")
    press(page, "Red 1", "Green 5", "Red 2", "Green 4", times=2)
    press(page, "Green 6", "Clear roll", "Red 4", "Green 1")
    saved(page, "9/0 (0.3)")
    assert laptop.entries()[1:] == ["15", "24", "41"]
    press(page, "More", "Settle a dispute")
    expect(page.locator("dialog[open]")).to_contain_text("the dispute goes to the")


def test_any_ball_is_changed_inserted_or_deleted_with_the_score_before_and_after(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben", "ball 1 b, 2 4", offline=True)
    mend(page, 2, "Change it")
    press(page, "6")
    expect(page.locator("dialog[open]")).to_contain_text("Before: Ada 7/1 (0.4).After: Ada 13/0 (0.4).")
    press(page, "Save the change")
    mend(page, 1, "Insert before it")
    press(page, "Wide", "Save the change")
    mend(page, 4, "Delete it")
    press(page, "Save the change")
    mend(page, 1, "Delete it")
    press(page, "Save the change", "Undo")
    expect(page.locator("#total")).to_have_text("12/0 (0.3)")
    reconnect(page)
    saved(page, "12/0 (0.3)")
    assert laptop.entries() == ["wd", "1", "6", "4"]


def test_balls_that_the_laptop_has_too_are_counted_once(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben", offline=True)
    page.keyboard.type("12410621")
    laptop.club("ball 1 2 4 1 0 6")
    reconnect(page)
    expect(page.locator("#lined-up .same")).to_have_count(6)
    expect(page.locator("dialog small")).to_have_text(
        ["Recommended: Ada 17/0 (1.2).", "Ada 31/0 (2.2).", "Ada 14/0 (1)."]
    )
    press(page, "Count each ball once", times=2)
    saved(page, "17/0 (1.2)")
    assert laptop.entries() == list("12410621")


def test_taps_that_were_thrown_away_are_brought_back_even_after_a_reload(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben", offline=True)
    page.keyboard.type("46")
    laptop.club("ball 1")
    reconnect(page)
    expect(page.locator("#why")).to_contain_text("Another scorer")
    press(page, "Throw them away", times=2)
    saved(page, "1/0 (0.1)")
    page.reload()
    press(page, "More", "Bring back 2 taps", "Record them now")
    saved(page, "11/0 (0.3)")
    assert laptop.entries() == ["1", "4", "6"]


def test_a_waiting_ball_never_slides_into_the_other_innings(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben --rule batters=1", offline=True)
    page.keyboard.type("46")
    laptop.club("ball b")
    reconnect(page)
    expect(page.locator("dialog small")).to_have_text(["Ada 0/1 (0.1), Ben 0/0 (0)."])
    press(page, "Throw them away")
    saved(page, "0/0 (0)")
    assert laptop.entries() == ["b"]


def test_a_waiting_undo_takes_back_the_ball_that_was_meant_and_not_the_laptops(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben", "ball 1", "ball 4", offline=True)
    press(page, "Undo")
    laptop.club("ball 6")
    reconnect(page)
    expect(page.locator("dialog[open]")).to_contain_text("This phone takes back entry 2.")
    expect(page.locator("#gives-all")).to_contain_text("7/0")
    press(page, "Record them now")
    saved(page, "7/0 (0.2)")
    assert laptop.entries() == ["1", "6"]


def test_joining_leaving_tossing_declaring_and_conceding_need_no_typing(laptop, phone):
    page = scoring(laptop, phone, "player add Eve", 'new Rooks Knights --players "Ada, Ben" --players Cy')
    press(page, "Toss", "Toss for us")
    touch(page, page.get_by_role("button", name="won the toss: bat"))
    press(page, "Undo", "4")
    expect(button(page, "Toss")).to_be_hidden()
    press(page, "Players", "Somebody joins", "Eve", "Knights", "Players", "Somebody leaves", "Ben")
    press(page, "More", "Declare", "Cancel", "1", "More", "Declare", "Yes, declare")
    press(page, "More", "Abandon the match", "Yes, abandon", "Undo", "More", "Knights concede", "Yes, concede")
    expect(page.locator("#notice")).to_contain_text("Rooks won: Knights conceded")
    saved(page, "0/0 (0)")
    assert laptop.entries() == ["4", "join Eve for Knights", "leave Ben", "1", "declare", "concede Knights"]


def test_a_boards_link_follows_it_and_keeps_each_tap_for_its_own_match(laptop, phone):
    laptop.club.each("season new Club --system swiss --rule batters=1", "night in Ada Ben Cy Di --new")
    laptop.club("night pair --boards 1")
    phones = Club(laptop.club.path).phones
    link = phones.link_for_board(SeasonRef(), 1)
    page = opened(phone, address(laptop, link))
    phone.set_offline(True)
    press(page, "6")
    laptop.club("enter abandon --match 1")
    reconnect(page)
    expect(page.locator("dialog small")).to_have_count(1)
    press(page, "Throw them away")
    touch(page, page.get_by_role("button", name="Next on this board"))
    expect(page.locator("#pad")).to_be_visible()
    press(page, "4")
    saved(page, "4/0 (0.1)")
    assert (laptop.entries(1), laptop.entries(2)) == (["abandon"], ["4"])
    phones.revoke(link.token)
    reconnect(page)
    expect(page.locator("#notice")).to_contain_text("does not score any match")


def test_taps_left_by_a_page_of_the_last_release_are_taken_and_lined_up(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben", "ball 6")
    token = page.url.partition("#")[2]
    match = laptop.send(token).json()["match"]
    taps = [tap(line, match["version"]) | {"order": at} for at, line in enumerate(["1", "2", "join Eve for Ada", "4"])]
    stored = {f"tap {token} {each['id']}": each for each in taps} | {f"match {token}": match}
    link = page.url
    page.goto(laptop.address)
    page.evaluate(
        "(all) => Object.entries(all).forEach(([key, one]) => localStorage[key] = JSON.stringify(one))", stored
    )
    laptop.club("ball 1 2")
    page.goto(link)
    expect(page.locator("#lined-up .same")).to_have_count(2)
    press(page, "Count each ball once")
    saved(page, "13/0 (0.4)")
    assert laptop.entries() == ["6", "1", "2", "join Eve for Ada", "4"]


def test_on_a_laptop_the_board_is_beside_the_buttons_and_the_consoles_keys_work(laptop, phone):
    page = scoring(laptop, phone, "new Ada Ben")
    page.set_viewport_size({"width": 1280, "height": 720})
    board, buttons = page.locator("#board").bounding_box(), page.locator("#buttons").bounding_box()
    assert board["x"] + board["width"] <= buttons["x"]
    page.keyboard.type("4.62")
    saved(page, "12/0 (0.4)")
    page.keyboard.type("-")
    saved(page, "10/0 (0.3)")
    page.keyboard.press("Control+z")
    saved(page, "4/0 (0.2)")
    page.keyboard.type("+")
    saved(page, "10/0 (0.3)")
    assert laptop.entries() == ["4", "0", "6"]
