"""Each move of dealt Hand and Foot, made on a phone with known cards."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, SMALL, TV, assert_fits, slow_wifi
from tests.support.dealt_games import Record, stacked
from tests.support.dealt_seat import await_the_draw, button, expect_melds, expect_toast, lift, press
from tests.support.hand_and_foot import NAMES
from tests.support.large_print import assert_reads_well

# A browser's own bars leave this little of a small phone, either way up.
SHORT_PHONE = {"width": 360, "height": 560}
PHONE_SIDEWAYS = {"width": 740, "height": 340}


def test_an_opening_is_staged_in_private_with_a_running_total_and_can_be_taken_back(take_up):
    table = take_up(stacked("ten-thousand", ["5 5 5 J J J K K 9 4 joker"], stock="6 K"))
    screen, ana = table.screen(SMALL), table.phone(place=1)
    total = ana.get_by_role("status", name="Your opening")
    expect(ana.locator(".hfd-group:has(.hfd-mark-new)")).to_have_text(
        [re.compile("6"), re.compile("K")]
    )

    lift(ana, "5")
    press(ana, "Set aside")
    expect(button(ana, "Put back three 5s")).to_be_visible()
    expect(total).to_have_text("Opening: 15 of 50")
    lift(ana, "J")
    expect(total).to_have_text("Opening: 45 of 50")
    press(ana, "Set aside", "Put back three 5s")
    expect(total).to_have_text("Opening: 30 of 50")
    expect_melds(screen)

    lift(ana, "K", "K", "joker")
    press(ana, "Open with 100")
    expect_melds(screen, "Meld of three jacks", "Meld of two kings and a joker")
    lift(ana, "K")
    press(ana, "Add to kings")
    expect_melds(screen, "Meld of three jacks", "Meld of three kings and a joker")
    lift(ana, "9")
    press(ana, "Meld of three jacks")
    expect_toast(ana, "You cannot play a 9 on a meld of jacks.")

    press(ana, "Undo: put the cards down")
    expect(ana.locator(".card.selected")).to_have_count(0)
    press(ana, "Undo: take back a play")
    expect_melds(ana, "Meld of three jacks", "Meld of two kings and a joker")
    press(ana, "Undo: take back a play")
    expect_melds(screen)
    expect(ana.locator(".hfd-hand .card")).to_have_count(13)
    expect(button(ana, "Undo")).to_be_disabled()  # the draw showed cards


def test_melds_that_are_set_aside_outlast_a_hint_and_a_discard_asks_about_them(take_up):
    table = take_up(stacked("ten-thousand", ["A A A black3 4 5 6 7 J J J"], stock="8 9").turn())
    ana = table.phone(place=1)
    version = table.daemon.view()["game"]["version"]
    lift(ana, "J")
    press(ana, "Set aside", "Hint", "Undo: put the hint away")
    lift(ana, "black3")
    expect(ana.locator(".hfd-prompt")).to_contain_text("Open first: a discard ends your turn.")
    press(ana, "Discard")
    expect(ana.get_by_role("heading", name="Discard without opening?")).to_be_visible()
    assert_fits(ana)
    assert_reads_well(ana, "set-aside")
    press(ana, "Go back")
    expect(button(ana, "Put back three jacks")).to_be_visible()
    lift(ana, "black3")
    ana.get_by_role("button", name="Discard here").tap()
    expect(button(ana, "Discard anyway")).to_be_visible()
    assert table.daemon.view()["game"]["version"] == version
    press(ana, "Discard anyway")
    expect(ana.get_by_role("button", name="Discard pile: 1 card")).to_be_visible()


def test_an_undo_tapped_while_a_play_is_on_its_way_takes_that_play_back(take_up):
    table = take_up(stacked("six-rounds", ["A A A K K K 4 5 6 7 8"], stock="Q 9").turn())
    ana = table.phone(place=1)
    version = table.daemon.view()["game"]["version"]
    lift(ana, "A")
    with slow_wifi(ana):
        press(ana, "Open with 60", "Undo: take back a play")
    ana.wait_for_selector(f'.stage[data-version="{version + 2}"]')
    expect_melds(ana)


def test_no_tap_of_a_quick_turn_is_ignored(take_up):
    table = take_up(stacked("ten-thousand", ["5 5 5 J J J K K 9 4 joker"], stock="6 J"))
    table.call("PATCH", "/api/settings", {"reaction_ms": 2000})
    ana = table.phone(place=1)
    ana.evaluate(
        """window.ignored = [];
        new MutationObserver((changes) => ignored.push(...changes.map(({ target }) => target)))
          .observe(document.body, { subtree: true, attributeFilter: ["aria-disabled"] });"""
    )
    expect(ana.locator(".hfd-mark-new")).to_have_count(2)
    expect(ana.locator("[aria-disabled]")).to_have_count(0)
    ana.evaluate("ignored.length = 0")
    lift(ana, "J", "J", "joker")
    expect(button(ana, "Open with 80")).to_be_visible()
    assert ana.evaluate("ignored.length") == 0


def test_cards_tapped_while_a_move_is_on_its_way_are_lifted_once_it_lands(take_up):
    takeable = {"deal": {"upcard": True}, "discard_pile": {"at_least": 1}}
    record = stacked("six-rounds", ["A A A K K K 4 5 6 7 8"], stock="K A 9", **takeable)
    ana = take_up(record).phone(place=1)
    lift(ana, "5")
    expect_toast(ana, "Draw first")
    with slow_wifi(ana):
        press(ana, "Draw 2")
        lift(ana, "A", "A")
    expect(button(ana, "Four aces")).to_have_accessible_description("3 lifted")

    with slow_wifi(ana):
        press(ana, "Open with 60")
        lift(ana, "K")
    expect_melds(ana, "Meld of three aces")
    with slow_wifi(ana):
        press(ana, "Meld", "Hint")
    expect_melds(ana, "Meld of three kings", "Meld of three aces")
    expect(ana.get_by_role("note", name="Hint")).to_be_visible()


def test_a_waiting_tap_outlasts_a_refusal_but_not_the_turn(take_up):
    record = stacked("six-rounds", ["A A A K K 4 5 6 7 8 9"], stock="Q Q").turn("A A A")
    ana = take_up(record).phone(place=1)
    lift(ana, "4")
    with slow_wifi(ana):
        press(ana, "Meld of three aces")
        lift(ana, "5")
    expect_toast(ana, "You cannot play a 4")
    expect(ana.locator(".hfd-group[aria-pressed=true]")).to_have_attribute("data-rank", "5")
    with slow_wifi(ana):
        press(ana, "Discard")
        lift(ana, "K")
    expect(ana.get_by_role("button", name="Discard pile: 1 card, a 5 on top")).to_be_visible()
    expect(ana.locator(".card.selected")).to_have_count(0)


def test_set_aside_is_offered_only_for_what_can_be_part_of_an_opening(take_up):
    record = stacked("six-rounds", ["5 5 5 A A A 4", "4", "5 5 5 K*6 2 2"], stock="7*4 2 2")
    record.turn("5 5 5", "A A A", discard="4").turn(discard="4").turn()
    cy = take_up(record).phone(place=3)

    def expect_refusal(words):
        expect(cy.locator(".hfd-prompt")).to_contain_text(words)
        expect(button(cy, "Open")).to_be_disabled()
        press(cy, "Undo: put the cards down")

    lift(cy, "5")
    expect_refusal("A team may have only one meld of 5s.")
    lift(cy, *["K"] * 4)
    expect(cy.locator(".hfd-moves .primary")).to_have_text("Set aside")
    press(cy, "Set aside")
    lift(cy, "K")
    expect_refusal("A team may have only one meld of kings.")
    lift(cy, "2", "2")
    expect(button(cy, "Add to three kings")).to_be_visible()
    lift(cy, "2")
    expect(cy.locator(".hfd-prompt")).to_contain_text("no wild books")
    expect(button(cy, "Put back three kings")).to_be_visible()


def test_several_ranks_are_played_at_once_and_what_fits_in_one_tap_with_one_undo(take_up):
    hand = "4 5 5 9*4 Q Q K K K A A A 2 joker"
    record = stacked("six-rounds", [hand], stock="Q 6", deal={"hand": 17}).turn()
    ana = take_up(record).phone(place=1)
    lift(ana, "4", "9", "9", "K", "K", "Q", "Q", "2", "joker")
    expect(ana.locator(".hfd-prompt p")).to_have_text(
        "Three 9s, two kings with a 2, and two queens with a joker."
    )
    press(ana, "Open with 125")
    opening = ["Meld of three 9s", "Meld of two queens and a joker", "Meld of two kings and a 2"]
    expect_melds(ana, *opening)
    expect(ana.locator(".hfd-fits")).to_have_count(3)
    expect(button(ana, "A 9")).to_have_accessible_description("Fits a meld")
    press(ana, "Play 3 that fit")
    grown = ["Meld of four 9s", "Meld of three queens and a joker", "Meld of three kings and a 2"]
    expect_melds(ana, *grown)
    press(ana, "Undo: take back a play")
    expect_melds(ana, *opening)

    lift(ana, "A", "9")
    press(ana, "Play 4 cards")
    expect_melds(ana, grown[0], *opening[1:], "Meld of three aces")
    lift(ana, "4")
    press(ana, "Play a queen and a king, then discard a 4")
    expect(ana.get_by_role("button", name="Discard pile: 1 card, a 4 on top")).to_be_visible()
    expect_melds(ana, *grown, "Meld of three aces")


def test_a_useless_3_is_discarded_without_lifting_once_nothing_else_is_on_offer(take_up):
    record = stacked("six-rounds", ["red3 black3 A*4 4 5 6 7 8"], stock="9 10").turn("A A A")
    ana = take_up(record).phone(place=1)
    expect(button(ana, "Discard")).to_be_disabled()
    press(ana, "Play 1 that fits", "Discard a red 3")
    expect(ana.get_by_role("button", name="Discard pile: 1 card, a red 3 on top")).to_be_visible()


def test_a_hint_of_several_plays_lifts_them_all_and_reads_as_one_sentence(take_up):
    record = stacked("six-rounds", ["9*3 A*3 8 8 Q Q 2"], stock="2 9")
    ana = take_up(record.turn("9*3", "A*3")).phone(place=1)
    melds = [{"cards": ["9"], "onto": 1}, {"cards": ["8", "8", "2"]}, {"cards": ["Q", "Q", "2"]}]
    hint = {"action": {"type": "play", "melds": melds}, "reason": "It empties your hand."}
    ana.route("**/api/game/questions", lambda route: route.fulfill(json=hint), times=1)
    press(ana, "Hint")
    expect(ana.locator(".hfd-hint b")).to_have_text(
        "Add a 9 to the 9s, then meld two 8s with a 2, and two queens with a 2."
    )
    expect(ana.locator(".card.selected")).to_have_count(7)


def test_partners_merge_their_melds_and_close_the_book(take_up):
    record = stacked("ten-thousand", ["A A A 4", "4", "A A A A 4 5 6 7 8 9 10"], stock="Q*6")
    record.turn("A A A", discard="4").turn(discard="4").turn("A A A A")
    table = take_up(record)
    screen, cy = table.screen(SMALL), table.phone(place=3)
    lift(cy, "4")
    press(cy, "Discard")
    expect(cy.get_by_role("heading", name="Merge melds?")).to_be_visible()
    assert_fits(cy)
    assert_reads_well(cy, "merging")
    press(cy, "Merge the aces: 4 + 3, clean")
    expect_melds(screen, "Meld of seven aces")
    press(cy, "Close the clean aces")
    expect_melds(screen, "Closed clean book of aces, 7 cards")
    expect(screen.locator(".hfd-needs").first).to_contain_text("2 clean, 3 dirty")
    expect(cy.get_by_role("heading", name="All merged")).to_be_visible()
    press(cy, "End turn")
    expect(screen.locator(".hfd-prompt h1")).to_contain_text("Di")


def test_taking_the_pile_shows_what_it_plays_before_it_is_done(take_up):
    at_once = {"top_played": "at-once"}
    hands = ["4 9", "5 A A 4 6 7 8 9 10 J Q", "6", "7"]
    record = stacked("six-rounds", hands, stock="K K K K Q Q Q Q A J", discard_pile=at_once)
    for card in ("4", "5", "6", "7"):
        record.turn(discard=card)
    table = take_up(record)
    ana, ben = table.phone(place=1), table.phone(place=2)
    await_the_draw(ana)
    ana.get_by_role("button", name="Discard pile").tap()
    expect_toast(ana, "only when it has 5 cards or more")
    lift(ana, "A")
    ana.get_by_role("button", name="Discard pile").tap()

    expect(button(ben, "Take the pile")).to_be_visible()
    expect(ben.locator(".hfd-drawing")).to_have_count(0)
    press(ben, "Take the pile")
    expect(ben.get_by_role("heading", name="Take 5 cards?")).to_be_visible()
    assert_reads_well(ben, "taking")
    expect(ben.get_by_role("status", name="Your opening")).to_have_text("Opening: 60 of 60")
    press(ben, "Cancel")
    expect(ben.locator(".hfd-hand .card")).to_have_count(12)
    press(ben, "Take the pile", "Take the pile")
    expect(ana.get_by_role("img", name="Meld of three aces")).to_be_visible()
    expect(ana.get_by_role("button", name="Discard pile: 0 cards")).to_be_visible()
    expect(ben.locator(".hfd-hand .card")).to_have_count(12 - 2 + 4)
    expect(button(ben, "Undo")).to_be_disabled()


def test_the_pile_says_that_a_second_tap_would_take_it(take_up):
    hands = ["4 9", "5 A A 4 6 7 8 9 10 J Q", "6", "7"]
    record = stacked("six-rounds", hands, stock="K K K K Q Q Q Q A J")
    for card in ("4", "5", "6", "7", "A"):
        record.turn(discard=card)
    ben = take_up(record).phone(place=2)
    ben.get_by_role("button", name="See what taking it means").tap()
    expect(ben.get_by_role("heading", name="Take 5 cards?")).to_be_visible()
    ben.get_by_role("button", name="Yes, take it").tap()
    expect(ben.get_by_role("button", name="Discard pile: 0 cards")).to_be_visible()


def test_a_player_asks_their_partner_and_goes_out_only_on_a_yes(take_up):
    sizes = {"hand": 5, "foot": 5}
    record = stacked("six-rounds", ["A*5", "4", "4", "4"], "K*5", "A A", deal=sizes).turn("A*7")
    table = take_up(record, record)
    screen, ana, cy = table.screen(SMALL), table.phone(place=1), table.phone(place=3)
    ask = "Ask: “May I go out?”"
    press(ana, ask)
    expect(screen.get_by_role("heading", name="May I go out?")).to_contain_text("Ana asks")
    press(cy, "Not yet")
    expect(ana.locator(".hfd-prompt")).to_contain_text("Your partner said “not yet”")
    lift(ana, "K")
    expect(ana.locator(".hfd-prompt")).to_contain_text('cannot go out: your partner said "not yet"')
    expect(button(ana, "Meld")).to_be_disabled()
    expect(ana.locator(".hfd-meld.hfd-home")).to_have_count(0)

    table.call("POST", "/api/games/2/resume")
    press(ana, ask)
    press(cy, "Yes")
    expect(ana.get_by_role("heading", name="You may go out")).to_be_visible()
    lift(ana, "K")
    press(ana, "Start a new meld")
    expect(screen.get_by_role("heading", name="Ana went out!")).to_be_visible()
    expect(screen.locator(".hfd-standing dd").first).to_have_text("500")
    press(cy, "Boards")
    expect(cy.get_by_role("img", name="five kings")).to_be_visible()


def test_a_tap_is_no_grab_but_a_key_held_down_is(take_up):
    table = take_up(Record("ten-thousand"))
    ana = table.phone(place=1)
    deck = button(ana, "Press and hold to cut")
    deck.evaluate(
        """(deck) => ["keydown", "keyup"].forEach((type) =>
          deck.dispatchEvent(new KeyboardEvent(type, { key: " " })))"""
    )  # both in one instant, however busy this computer is
    expect_toast(ana, "Keep holding")
    deck.press("Space", delay=400)
    expect(ana.get_by_text("Waiting for Ben, Cy and Di.")).to_be_visible()
    grabbed = table.daemon.view()["game"]["state"]["seats"][0]["grabbed"]
    expect(ana.locator(".headline h1")).to_contain_text(str(grabbed))


def test_cards_that_a_full_book_has_no_room_for_stay_in_the_hand(take_up):
    books = {"add_to_closed": False}
    record = stacked("six-rounds", ["A*9 4 5"], stock="6 7", books=books).turn("A*6")
    ana = take_up(record).phone(place=1)
    lift(ana, "A")
    press(ana, "Add to aces")
    expect_melds(ana, "Closed red book of aces, 7 cards")
    expect(button(ana, "Two aces")).to_be_visible()


def test_a_hint_lifts_its_cards_and_gives_its_reason_and_the_rules_are_at_hand(take_up):
    record = stacked("ten-thousand", ["red3 4 5 6 7 8 9 10 J Q K"], stock="A black3").turn()
    ana = take_up(record).phone(place=1)
    press(ana, "Hint")
    expect(ana.get_by_role("note", name="Hint")).to_contain_text(
        re.compile("Discard a red 3. .*500")
    )
    expect(ana.locator(".hfd-group[aria-pressed=true]")).to_have_attribute("data-rank", "red3")
    press(ana, "Do it")
    expect(ana.get_by_role("button", name="Discard pile: 1 card, a red 3 on top")).to_be_visible()
    press(ana, "Scores")
    expect(ana.get_by_role("dialog")).to_contain_text("Going out")


def test_thirty_cards_of_every_rank_are_all_within_reach_on_a_small_phone(take_up):
    hand = "red3 black3*2 4*2 5*3 6 7*2 8*2 9 10*2 J*2 Q K*3 A 2 joker"
    record = stacked("six-rounds", [hand], stock="A 2 9 9 6", deal={"hand": 25}, turn={"draw": 5})
    ana = take_up(record.turn()).phone(place=1)
    expect(ana.locator(".hfd-hand .card")).to_have_count(30)
    ranks = ana.locator(".hfd-group")
    expect(ranks).to_have_count(15)
    for size in (PHONE, SHORT_PHONE, PHONE_SIDEWAYS, LAPTOP):
        ana.set_viewport_size(size)
        assert_fits(ana)
        assert ranks.evaluate_all(
            """(groups) => groups.every((group) => {
              const { right, bottom } = group.getBoundingClientRect();
              return [[8, 8], [36, 8], [8, 36], [36, 36]].every(([x, y]) =>
                group.contains(document.elementFromPoint(right - x, bottom - y)));
            })"""
        ), size


def late(view):
    return view["turn"] == 1 and all(seat["in_foot"] for seat in view["seats"][:2])


def test_crowded_tables_fit_every_screen(take_up):
    endless = {"extends": "ten-thousand", "going_out": {"clean": 6, "dirty": 6}}
    long_names = [f"{name} Featherstonehaugh"[:20] for name in NAMES]
    records = [Record(endless, long_names, teams=teams).played_until(late) for teams in (2, 4, 8)]
    table = take_up(*records)
    screen, ana = table.screen(TV), table.phone(place=1)
    for number, record in enumerate(records, 1):
        table.call("POST", f"/api/games/{number}/resume")
        teams = record.game.view(None)["teams"]
        for page, sizes in ((screen, (TV, SMALL)), (ana, (PHONE, LAPTOP))):
            expect(page.locator(".hfd-board")).to_have_count(len(teams))
            expect(page.locator("[data-meld]")).to_have_count(sum(len(t["melds"]) for t in teams))
            for size in sizes:
                page.set_viewport_size(size)
                assert_fits(page)
                # Melds are sized a frame after their board is.
                page.wait_for_function(
                    "() => [...document.querySelectorAll('.hfd-board')]"
                    ".every((each) => each.scrollHeight <= each.clientHeight + 1)"
                )


def test_a_lifted_wild_urges_a_meld_and_a_needed_clean_one_is_not_spoiled_in_silence(take_up):
    record = stacked("classic", ["K K K A A A 2 4 5 6 7"], stock="8 9").turn("K K K", "A A A")
    phone = take_up(record).phone(place=1)
    lift(phone, "2")
    expect(phone.locator(".hfd-moves .primary")).to_have_text("Choose a meld")
    phone.get_by_role("button", name="Meld of three kings").tap()
    expect_toast(phone, "That meld is now dirty, and you need a clean book.")
