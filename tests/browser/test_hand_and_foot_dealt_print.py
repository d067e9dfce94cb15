"""A dealt round of four teams and 25 cards, in large print on every kind of screen."""

from itertools import product

from playwright.sync_api import expect

from tests.support.browser import SMALL, TV
from tests.support.dealt_games import stacked
from tests.support.dealt_seat import press
from tests.support.large_print import (
    EVERY_WAY,
    ON_ITS_SIDE,
    UPRIGHT,
    assert_reads_well,
    each_way,
    print_faults,
    set_menu_size,
)

NAMES = ("Grandma", "Grandpa", "Christopher", "Di")
UPRIGHT_TABLET = {"width": 768, "height": 1024}
TURNS = [
    "Di drew 4, laid three jacks, three queens and three aces, and discarded a 4.",
    "Christopher drew 4, laid three 9s, two 10s and a joker, and discarded a 4.",
    "Grandpa drew 4, laid six 8s and a 2, closed a black book of 8s, and discarded a 4.",
]
_IS_UNCOVERED = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [top + 3, bottom - 3].every((y) =>
    element.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
_CAN_BE_BROUGHT_INTO_VIEW = f"""(elements) => elements.every((element) => {{
  element.scrollIntoView({{ block: "center" }});
  return ({_IS_UNCOVERED})(element);
}})"""


def crowded_round():
    """Gives Grandma's second turn, in which she holds 25 cards of 15 ranks."""
    held = "red3 black3 4*2 5*2 6*2 7 8 9 10 J Q K A 2 joker"
    hands = [f"K*7 {held}", "8*6 2 4", "9*3 10 10 joker 4", "J*3 Q*3 A*3 4"]
    changes = {"deal": {"hand": 25}, "turn": {"draw": 4}, "opening": {"minimums": [50]}}
    record = stacked("six-rounds", hands, names=NAMES, teams=4, **changes)
    record.turn("K*7", discard="4").turn("8*6 2", discard="4")
    record.turn("9*3", "10 10 joker", discard="4").turn("J*3", "Q*3", "A*3", discard="4")
    return record.turn()


def test_a_phone_and_a_tablet_show_every_card_board_and_turn(take_up):
    table = take_up(crowded_round())
    phone = table.phone(place=1, size=UPRIGHT)
    expect(phone.locator(".hfd-hand .card")).to_have_count(25)
    turns = phone.locator(".hfd-recaps li")
    expect(turns).to_have_text(TURNS)
    for _ in each_way(phone, [(UPRIGHT, 100), (ON_ITS_SIDE, 100), (UPRIGHT_TABLET, 100)]):
        assert all(line.evaluate(_IS_UNCOVERED) for line in turns.all())
    assert_reads_well(phone, "round", EVERY_WAY)
    assert_reads_well(phone, "round", [(UPRIGHT_TABLET, 100), (UPRIGHT_TABLET, 200)])
    for way in each_way(phone, EVERY_WAY):
        parts = phone.locator("[data-meld], .hfd-player, .hfd-group, .hfd-controls button")
        assert parts.evaluate_all(_CAN_BE_BROUGHT_INTO_VIEW), way

    reason = "Your team needs one more clean book, and these are the nearest to one. " * 3
    hint = {"action": {"type": "discard", "card": "red3"}, "reason": reason}
    phone.route("**/api/game/questions", lambda route: route.fulfill(json=hint), times=1)
    press(phone, "Hint")
    expect(phone.get_by_role("note", name="Hint")).to_contain_text(reason)
    assert_reads_well(phone, "long-hint")


def test_the_table_screen_reads_well_on_a_phone_and_at_the_menus_sizes(take_up):
    screen = take_up(crowded_round()).screen(TV)
    expect(screen.locator(".hfd-recaps li")).to_have_count(4)
    assert_reads_well(screen, "screen")
    for size, percent in product((TV, SMALL), (150, 200)):
        screen.set_viewport_size(size)
        set_menu_size(screen, percent)
        assert not print_faults(screen, percent), (size, percent)
        assert screen.locator("[data-meld]").evaluate_all(_CAN_BE_BROUGHT_INTO_VIEW)
