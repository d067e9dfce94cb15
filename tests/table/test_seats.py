import pytest

from slaptable.errors import Unrecognised
from slaptable_engine import BadInput, IllegalMove
from tests.support.table import column


@pytest.fixture
def table(slaptable_table):
    return slaptable_table


def test_slapping_a_free_paddle_claims_its_place_and_lights_its_lamp(table):
    table.slap({5: 0, 2: 100})
    assert (column(table, "place"), column(table, "paddle")) == ([2, 5], [2, 5])
    assert column(table, "seat") == [1, 2]
    assert table.lamps == {2, 5}


def test_players_seated_before_the_unit_appears_get_their_paddles(table):
    table.unplug()
    table.seat("Ana", "Ben")
    table.join("Cy")
    assert column(table, "paddle") == [None, None, None]
    table.plug()
    assert column(table, "paddle") == [1, 2, None]


def test_a_player_who_left_a_broken_paddle_is_not_put_back_on_it(table):
    table.seat("Ana", "Ben")
    table.start("hands-down")
    table.change_place(2, paddle=None)
    table.restart()
    assert column(table, "paddle") == [1, None]


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "x" * 21, "A\x00", "\u202eAna", "\ud800"])
def test_a_name_must_be_short_and_visible(table, name):
    with pytest.raises(BadInput, match="A name"):
        table.seat(name)
    assert column(table, "name") == []


def test_names_are_tidied_and_never_shared(table):
    table.seat("  Zoe\u0308   B ")
    assert column(table, "name") == ["Zoë B"]
    with pytest.raises(IllegalMove, match="already called"):
        table.change_place(2, name="zoë b")


def test_two_seats_never_share_a_paddle(table):
    table.seat("Ana", "Ben")
    with pytest.raises(IllegalMove, match="Paddle 1 is Ana's"):
        table.change_place(2, paddle=1)


def test_a_phone_takes_the_seat_with_its_name_but_not_one_that_is_held(table):
    table.seat("Ana", "Ben")
    assert table.view(table.join("ben"))["you"]["seat"] == 2
    with pytest.raises(IllegalMove, match="Add an initial"):
        table.join("Ben")
    with pytest.raises(IllegalMove, match="seat is taken"):
        table.join(place=2)


def test_a_ninth_player_is_turned_away(table):
    table.seat(*"ABCDEFGH")
    with pytest.raises(IllegalMove, match="All 8 places"):
        table.join("Ida")


def test_seats_stay_during_a_game_that_takes_no_latecomers(table):
    table.seat("Ana", "Ben")
    table.start("hands-down")
    for change in (
        lambda: table.empty_place(1),
        lambda: table.swap(1, 2),
        lambda: table.change_place(3, name="Cy"),
        lambda: table.join("Cy"),
    ):
        with pytest.raises(IllegalMove):
            change()
    assert column(table, "name") == ["Ana", "Ben"]


def test_a_seat_given_to_another_phone_keeps_its_cards_and_the_old_token_dies(table):
    ana, _ = table.join("Ana"), table.join("Ben")
    table.start("hands-down-dealt")
    hand = table.state(ana)["you"]["hand"]
    table.free_phone(1)
    assert table.state(table.join("Ana"))["you"]["hand"] == hand
    with pytest.raises(Unrecognised):
        table.view(ana)


def test_bots_take_over_seats_in_mid_game_and_finish_it(table):
    table.join("Ana"), table.join("Ben")
    table.start("hands-down-dealt")
    for place in (1, 2):
        table.change_place(place, bot="expert")
    for _minute in range(30):
        if not table.view()["game"]["over"]:
            table.wait(60_000)
    assert table.view()["game"]["over"]


@pytest.mark.parametrize(
    ("kind", "changes", "words"),
    [
        ("hands-down", {"bot": "casual"}, "bots play only when the table deals"),
        ("hands-down-dealt", {"name": "Ben"}, "Ben needs a phone"),
        ("hands-down", None, "takes 2 to 6 players, not 1"),
    ],
)
def test_a_game_says_what_its_seats_lack(table, kind, changes, words):
    table.join("Ana")
    if changes:
        table.change_place(2, **changes)
    with pytest.raises(IllegalMove, match=words):
        table.start(kind)


def test_a_solo_game_borrows_the_table_and_gives_it_back(table):
    table.seat("Ana", "Ben")
    table.start_solo("hands-down-dealt", "Cog", 3)
    assert column(table, "name") == ["Cog", "Bolt", "Dynamo"]
    table.restart()
    table.put_aside()
    assert column(table, "name") == ["Ana", "Ben"]
    table.resume(1)
    table.put_aside()
    assert column(table, "name") == ["Ana", "Ben"]


@pytest.mark.parametrize("level", ["", "genius"])
def test_a_bot_has_a_known_level(table, level):
    with pytest.raises(BadInput, match="level is one of"):
        table.change_place(1, bot=level)
