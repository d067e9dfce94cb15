"""One record of who sits where, which no resume, replug or put-aside rolls back."""

import pytest

from slaptable.errors import Forbidden, Unrecognised
from slaptable_engine import IllegalMove
from tests.support.table import column

DEALT = "hands-down-dealt"


@pytest.fixture
def table(slaptable_table):
    return slaptable_table


def hand(table, phone):
    return table.state(phone)["you"]["hand"]


def go_on(table, game_id=1):
    table.put_aside()
    table.resume(game_id)


def finish(table):
    for seat in table.view()["seats"]:
        table.change_place(seat["place"], bot="expert")
    while not table.view()["game"]["over"]:
        table.wait(5000)


def test_a_replaced_phone_never_gets_its_cards_back(table):
    old = table.join("Ana")
    for place in (2, 3):
        table.change_place(place, bot="casual")
    table.start(DEALT, dealer=1)
    cards = hand(table, old)
    go_on(table)
    table.free_phone(1)
    new = table.join(place=1)
    go_on(table)
    assert hand(table, new) == cards
    with pytest.raises(Unrecognised, match="freed for another phone"):
        table.view(old)


@pytest.mark.parametrize("gives_up_first", [True, False])
def test_giving_up_a_hand_is_no_way_to_another(table, gives_up_first):
    ana, _ = table.join("Ana"), table.join("Ben")
    table.start(DEALT)
    cards, steps = hand(table, ana), [(1, ana), (2, None)]
    for place, phone in steps if gives_up_first else reversed(steps):
        table.free_phone(place, phone)
    table.restart()
    with pytest.raises(IllegalMove, match="held another hand"):
        table.join("Ben")
    assert hand(table, table.join("Ana")) == cards


def test_swapping_names_swaps_no_hands(table):
    phones = table.join("Ana"), table.join("Ben")
    table.start(DEALT)
    table.put_aside()
    for place, name in ((1, "X"), (2, "Ana"), (1, "Ben")):
        table.change_place(place, name=name)
    table.resume(1)
    for phone in phones:
        with pytest.raises(Unrecognised, match="never held"):
            table.view(phone)


def test_joining_renames_nobody_who_has_a_name(table):
    table.seat("Ana", "Ben")
    with pytest.raises(IllegalMove, match="Ana sits there"):
        table.join("Eve", place=1)
    table.join("BEN", place=2)
    assert (column(table, "name"), column(table, "phone")) == (["Ana", "Ben"], [False, True])


def test_a_slap_and_then_a_phone_make_one_player(table):
    table.slap({3: 0, 5: 100})
    table.join("Ben", place=5)
    table.join("Ana")
    assert (column(table, "name"), column(table, "paddle")) == (["Ana", "Ben"], [3, 5])


def test_a_solo_game_goes_back_to_its_own_device_and_is_offered_to_no_other(table):
    table.join("Ana")
    solo = table.start_solo(DEALT, "Ana", 3, dealer=1)
    cards = hand(table, solo)
    table.put_aside()
    table.restart()
    table.resume(1)
    assert (hand(table, solo), table.view()["game"]["solo"]) == (cards, True)
    with pytest.raises(IllegalMove, match="seat is taken"):
        table.join(place=1)


def test_a_bot_that_stands_in_is_marked_and_leaves_with_the_game(table):
    table.seat("Ana", "Ben")
    _, ben = table.join("Ana"), table.join("Ben")
    table.start(DEALT)
    table.change_place(2, bot="casual")
    with pytest.raises(Unrecognised, match="A bot has taken over"):
        table.view(ben)
    go_on(table)
    assert (column(table, "stands_in"), column(table, "paddle")) == ([False, True], [1, None])
    table.put_aside()
    assert (column(table, "bot"), column(table, "paddle")) == ([None, None], [1, 2])
    ben = table.join("Ben")
    table.resume(1)
    assert hand(table, ben)


def test_people_take_their_seats_back_for_a_rematch_that_two_ask_for(table):
    table.join("Ana"), table.join("Ben")
    table.start(DEALT, highest_card=5)
    finish(table)
    ana, ben = table.join("Ana"), table.join("Ben")
    table.rematch(ana)
    table.rematch(ben)
    table.rematch()
    assert (table.view()["game"]["id"], column(table, "bot")) == (2, [None, None])
    table.wait(6000)
    with pytest.raises(Forbidden, match="not over"):
        table.rematch(ben)


@pytest.mark.parametrize("restart", [False, True])
def test_keys_stand_in_for_the_unit_until_each_has_their_own_paddle_back(table, restart):
    table.seat("Ana", "Ben")
    table.start("hands-down")
    table.change_place(2, paddle=5)
    table.unplug()
    for place in (1, 2):
        table.change_place(place, paddle=None)
    assert column(table, "key") == [1, 2]
    if restart:
        table.restart()
    table.plug()
    assert column(table, "paddle") == [1, 5]


def test_going_on_keeps_a_moved_paddle_a_new_handicap_and_a_player_seated_since(table):
    table.seat("Ana", "Ben")
    table.start("hands-down")
    table.put_aside()
    table.change_place(2, paddle=5, handicap_ms=100)
    table.swap(1, 4)
    table.change_place(1, name="Cy")
    cy, seats = table.join("Cy"), table.view()["seats"]
    table.resume(1)
    assert (column(table, "paddle"), column(table, "handicap_ms")) == ([4, 5], [0, 100])
    assert "Cy will sit this game out" in table.view()["news"]["text"]
    with pytest.raises(Unrecognised, match="Your seat is kept"):
        table.view(cy)
    table.restart()
    table.put_aside()
    assert table.view(cy)["seats"] == seats


def test_a_paddle_lent_to_an_old_game_goes_back_to_its_owner(table):
    table.seat("Ana", "Ben")
    table.start("hands-down")
    table.put_aside()
    table.seat("Dee", "Eli")
    table.resume(1)
    table.join("Ben")
    table.put_aside()
    assert column(table, "name") == ["Dee", "Eli", "Ben"]
    assert column(table, "paddle") == [1, 2, None]


def test_a_seat_that_lost_its_phone_is_handed_no_paddle(table):
    table.join("Ana"), table.join("Ben")
    table.start(DEALT)
    table.free_phone(1)
    table.restart()
    assert column(table, "paddle") == [None, None]


def test_a_key_is_never_another_seats_paddle_too(table):
    table.seat(*"ABCDE")
    table.change_place(5, paddle=None)
    table.change_place(2, paddle=5)
    assert column(table, "key") == [None, None, None, None, 2]


def test_a_handicap_belongs_to_its_person(table):
    table.slap({1: 0})
    table.change_place(1, handicap_ms=200)
    table.change_place(1, name="Zoë")
    assert column(table, "handicap_ms") == [200]
    table.change_place(1, name="Grandpa")
    table.restart()
    table.join("zoë")
    assert column(table, "handicap_ms") == [0, 200]


@pytest.mark.parametrize(
    ("kind", "options", "handicap_us"),
    [
        ("hands-down", {}, 200_000),
        ("free-referee", {"spotlight": "last"}, 200_000),
        ("free-referee", {"spotlight": "first"}, 0),
    ],
)
def test_a_handicap_counts_only_where_the_game_wants_it(table, kind, options, handicap_us):
    table.seat("Ana", "Ben")
    table.change_place(2, handicap_ms=200)
    table.start(kind, **options)
    table.slap({1: 0, 2: 100})
    assert table.verdicts()[-1].landings[1].handicap_us == handicap_us


@pytest.mark.parametrize(("start", "on", "last"), [("first", "last", 1), ("last", "first", 2)])
def test_handicaps_follow_the_free_referees_spotlight(table, start, on, last):
    table.seat("Ana", "Ben")
    table.change_place(2, handicap_ms=200)
    table.start("free-referee", spotlight=start)
    table.act({"type": "spotlight", "on": on})
    table.slap({1: 0, 2: 100})
    assert table.verdicts()[-1].last == (last,)


def test_people_swap_chairs_and_the_paddles_stay(table):
    table.seat("Ana", "Ben")
    table.change_place(2, paddle=5, handicap_ms=50)
    cy = table.join("Cy")
    table.swap(1, 2)
    table.swap(3, 1)
    assert column(table, "name") == ["Cy", "Ana", "Ben"]
    assert (column(table, "paddle"), column(table, "handicap_ms")) == ([None, 5, 3], [0, 0, 50])
    assert table.view(cy)["you"]["place"] == 1
