"""Dealt Hand and Foot on a phone, under the house rules that change how it is played."""

from playwright.sync_api import expect

from tests.support.browser import SMALL, assert_fits, slow_wifi
from tests.support.dealt_games import Record, stacked
from tests.support.dealt_seat import await_the_draw, button, expect_melds, expect_toast, lift, press
from tests.support.large_print import assert_reads_well


def expect_prompt(page, words):
    expect(page.locator(".hfd-prompt")).to_contain_text(words)


def expect_mark(page, rank, mark):
    expect(page.locator(f"[data-rank='{rank}'] .hfd-mark")).to_have_text(mark)


def others_discard(record, *cards):
    for card in cards:
        record.turn(discard=card)
    return record


def test_a_book_earns_the_knee_and_a_closed_book_takes_a_wild(take_up):
    changes = {"books": {"wilds_on_closed": "any"}, "from_round": {"1": {"turn": {"draw": 3}}}}
    hand = "A*7 2 4 4 5 6 7 8 9"
    record = stacked("hand-knee-foot", [hand], stock="J J K", knee="Q*13", **changes)
    table = take_up(record)
    screen, ana = table.screen(SMALL), table.phone(place=1)
    expect(screen.get_by_text("A book earns the knee")).to_have_count(2)
    expect(ana.get_by_label("15 cards in hand, 13 in the knee, 11 in the foot")).to_have_count(4)
    await_the_draw(ana)
    lift(ana, "A")
    press(ana, "Open with 140")
    expect_prompt(ana, "Here is your knee")
    expect_mark(ana, "Q", "new")
    expect(screen.get_by_label("24 cards in the knee, 11 in the foot")).to_be_visible()
    lift(ana, "2")
    press(ana, "Add to aces")
    expect_melds(screen, "Closed dirty book of aces, 8 cards")
    for page in (screen, ana):
        assert_fits(page)


def test_runs_are_lifted_by_suit_and_threes_are_melded(take_up):
    hand = "JH QH KH AH 10H 10S 9H 9C red3 black3 black3"
    changes = {"books": {"run": 1300}, "threes": {"melded": "any-time"}}
    table = take_up(stacked("six-rounds", [hand], stock="8H 5", **changes).turn())
    screen, ana = table.screen(SMALL), table.phone(place=1)
    press(ana, "Lift 8 to ace of hearts")
    lift(ana, "8", "9")
    expect_prompt(ana, "10 to ace of hearts")
    press(ana, "Open with 60")
    expect_melds(ana, "Run, 10 to ace of hearts")
    assert_reads_well(ana, "runs")
    lift(ana, "9")
    press(ana, "Add to run")
    expect_melds(screen, "Run, 9 to ace of hearts")
    expect(button(ana, "A 9")).to_contain_text("♣")
    lift(ana, "8")
    press(ana, "Add to run")
    lift(ana, "red3", "black3")
    press(ana, "Meld")
    expect_melds(screen, "Meld of two black 3s and a red 3", "Closed run, 8 to ace of hearts")
    assert_fits(ana)


def test_a_run_tapped_while_the_opening_is_on_its_way_is_lifted_once_it_lands(take_up):
    hand = "QH KH AH 10H JH 4S 5S 6S 9C 9C 9C"
    record = stacked("six-rounds", [hand], stock="black3 black3", books={"run": 1300}).turn()
    ana = take_up(record).phone(place=1)
    press(ana, "Lift 10 to ace of hearts")
    with slow_wifi(ana):
        press(ana, "Open with 60", "Lift 4 to 6 of spades")
    press(ana, "Meld")
    expect_melds(ana, "Run, 10 to ace of hearts", "Run, 4 to 6 of spades")


def test_where_there_are_runs_a_player_chooses_the_suit_to_discard(take_up):
    record = stacked("six-rounds", ["9H 9C 4*9"], stock="5 5", books={"run": 1300}).turn()
    table = take_up(record)
    ana = table.phone(place=1)
    lift(ana, "9")
    press(ana, "The 9 of clubs goes first", "Discard one")
    view = table.daemon.wait_for(lambda view: view["game"]["state"]["turn"] == 2)
    assert view["game"]["state"]["pile"]["top"] == "9C"


def test_a_pile_is_picked_up_and_its_top_card_must_be_played_before_the_discard(take_up):
    hands = ["A A 2 4 5 6 7 8 9 10 J", "2", "K", "A"]
    pile = {"at_least": 1, "cards": 3, "stock_cards": 1, "may_help": True, "frozen": "wild"}
    record = stacked("six-rounds", hands, stock="Q*8 6", discard_pile=pile)
    table = take_up(others_discard(record, "4", "2", "K", "A"))
    screen, ana, ben = table.screen(SMALL), table.phone(place=1), table.phone(place=2)
    expect(screen.get_by_label("Discard pile: 4 cards, an ace on top, frozen")).to_be_visible()
    expect(screen.get_by_text("Under the top card: a 2 and a king.")).to_be_visible()
    ben.get_by_role("button", name="Discard pile").tap()
    expect_toast(ben, "Wait for Ana.")

    press(ana, "Take the pile")
    expect_prompt(ana, "Take 3 cards, and draw 1?")
    press(ana, "Take the pile")
    expect_prompt(ana, "Open with the ace")
    expect_mark(ana, "A", "pile")
    assert_reads_well(ana, "owing")
    lift(ana, "5")
    expect_prompt(ana, "First play the pile's top card, an ace.")
    expect(button(ana, "Discard")).to_be_disabled()
    lift(ana, "A")
    press(ana, "Open with 60")
    lift(ana, "5")
    press(ana, "Discard")
    expect(screen.locator(".hfd-prompt h1")).to_contain_text("Ben")


def test_a_barred_rank_is_marked_and_cannot_be_discarded(take_up):
    record = stacked("pennies-from-heaven", ["7 4*4 5*4 6*4"], stock="K K").turn()
    ana = take_up(record).phone(place=1)
    expect_mark(ana, "7", "keep")
    lift(ana, "7")
    expect_prompt(ana, "You may not discard 7s")
    expect(button(ana, "Discard")).to_be_disabled()


def test_the_hand_is_chosen_by_a_card_that_only_its_player_sees(take_up):
    deal = {"shown": "bottom", "hand_is": "lower"}
    record = Record({"extends": "six-rounds", "deal": deal})
    seat, piles = uneven_piles(record)
    table = take_up(record)
    screen, phone = table.screen(SMALL), table.phone(place=seat)
    expect(phone.get_by_text("The pile with the lower bottom card is your hand.")).to_be_visible()
    expect(phone.locator(".hfd-face")).to_have_count(2)
    expect(screen.get_by_role("heading", name="Choose your hand")).to_be_visible()
    expect(screen.locator(".hfd-face")).to_have_count(0)
    assert_fits(phone)
    left, right = (phone.get_by_role("button", name=f"{side} pile") for side in ("Left", "Right"))
    right_one, wrong_one = (left, right) if piles[0]["allowed"] else (right, left)
    wrong_one.tap()
    expect_toast(phone, "Your hand is the pile with the lower card.")
    right_one.tap()
    expect(phone.get_by_role("heading", name="Ready")).to_be_visible()


def uneven_piles(record):
    for seat in range(1, 5):
        piles = record.game.view(seat)["you"]["piles"]
        if not all(pile["allowed"] for pile in piles):
            return seat, piles
    raise AssertionError("every seat has a tie")


def test_a_player_who_could_go_out_is_told_to_ask_and_not_to_discard(take_up):
    sizes = {"hand": 5, "foot": 5}
    record = stacked("six-rounds", ["A*5"], "K*4 A", "A A", deal=sizes).turn("A*7")
    record.play(1, {"type": "play", "melds": [{"cards": ["K"] * 3}]})
    table = take_up(record)
    ana, cy = table.phone(place=1), table.phone(place=3)
    expect_prompt(ana, "You could go out")
    press(ana, "Ask: “May I go out?”")
    press(cy, "Not yet")
    expect_prompt(ana, "Now discard")
    lift(ana, "K")
    expect_prompt(ana, 'your partner said "not yet"')
    expect(button(ana, "Add to kings")).to_have_count(0)
    expect(ana.locator(".hfd-moves .primary")).to_have_text("Discard")


def test_the_openings_meter_counts_a_book(take_up):
    record = stacked("ten-thousand", ["4*7 5 6 7 8"], stock="J Q", opening={"books_count": True})
    ana = take_up(record.turn()).phone(place=1)
    lift(ana, "4")
    press(ana, "Open with 535")
    expect_melds(ana, "Meld of seven 4s")
