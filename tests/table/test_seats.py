import pytest

from slaptable.errors import Unknown
from slaptable.table.viewer import SCREEN
from slaptable_engine import BadInput, IllegalMove
from tests.support.table import Evening


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path) as evening:
        yield evening


def column(evening, key):
    return [seat[key] for seat in evening.view()["seats"]]


def test_slapping_a_free_paddle_claims_its_place_and_lights_its_lamp(evening):
    evening.plug()
    evening.slap({5: 0, 2: 100})
    assert (column(evening, "place"), column(evening, "paddle")) == ([2, 5], [2, 5])
    assert column(evening, "seat") == [1, 2]
    assert evening.unit.lamps == {2, 5}


def test_players_seated_before_the_unit_appears_get_their_paddles(evening):
    evening.seat("Ana", "Ben")
    evening.join("Cy")
    assert column(evening, "paddle") == [None, None, None]
    evening.plug()
    assert column(evening, "paddle") == [1, 2, None]


def test_a_player_who_left_a_broken_paddle_is_not_put_back_on_it(evening):
    evening.plug()
    evening.seat("Ana", "Ben")
    evening.begin("hands-down")
    evening.table.change_place(2, {"paddle": None})
    evening.restart()
    assert column(evening, "paddle") == [1, None]


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "x" * 21, "A\x00", "\u202eAna", "\ud800"])
def test_a_name_must_be_short_and_visible(evening, name):
    with pytest.raises(BadInput, match="A name"):
        evening.seat(name)
    assert column(evening, "name") == []


def test_names_are_tidied_and_never_shared(evening):
    evening.seat("  Zoe\u0308   B ")
    assert column(evening, "name") == ["Zoë B"]
    with pytest.raises(IllegalMove, match="already called"):
        evening.table.change_place(2, {"name": "zoë b"})


def test_two_seats_never_share_a_paddle(evening):
    evening.plug()
    evening.seat("Ana", "Ben")
    with pytest.raises(IllegalMove, match="Paddle 1 is Ana's"):
        evening.table.change_place(2, {"paddle": 1})


def test_a_phone_takes_the_seat_with_its_name_but_not_one_that_is_held(evening):
    evening.seat("Ana", "Ben")
    assert evening.view(evening.join("ben"))["you"]["seat"] == 2
    with pytest.raises(IllegalMove, match="seat is taken"):
        evening.join("Ben")


def test_a_ninth_player_is_turned_away(evening):
    evening.seat(*"ABCDEFGH")
    with pytest.raises(IllegalMove, match="All 8 places"):
        evening.join("Ida")


def test_seats_and_names_stay_during_a_game(evening):
    evening.seat("Ana", "Ben")
    evening.begin("hands-down")
    for change in (
        lambda: evening.table.empty_place(1),
        lambda: evening.table.change_place(1, {"name": "Al"}),
        lambda: evening.table.change_place(3, {"name": "Cy"}),
        lambda: evening.join("Cy"),
    ):
        with pytest.raises(IllegalMove):
            change()
    assert column(evening, "name") == ["Ana", "Ben"]


def test_a_seat_given_to_another_phone_keeps_its_cards_and_the_old_token_dies(evening):
    ana, _ = evening.join("Ana"), evening.join("Ben")
    evening.begin("hands-down-dealt")
    hand = evening.state(ana)["you"]["hand"]
    evening.table.free_phone(SCREEN, 1)
    assert evening.state(evening.join("Ana"))["you"]["hand"] == hand
    with pytest.raises(Unknown):
        evening.view(ana)


def test_bots_take_over_seats_in_mid_game_and_finish_it(evening):
    evening.join("Ana"), evening.join("Ben")
    evening.begin("hands-down-dealt")
    for place in (1, 2):
        evening.table.change_place(place, {"bot": "expert"})
    evening.wait(30 * 60_000)
    assert evening.view()["game"]["over"]


@pytest.mark.parametrize(
    ("kind", "changes", "words"),
    [
        ("hands-down", {"bot": "casual"}, "bots play only when the table deals"),
        ("hands-down-dealt", {"name": "Ben"}, "Ben needs a phone"),
        ("hands-down", None, "takes 2 to 6 players, not 1"),
    ],
)
def test_a_game_says_what_its_seats_lack(evening, kind, changes, words):
    evening.join("Ana")
    if changes:
        evening.table.change_place(2, changes)
    with pytest.raises(IllegalMove, match=words):
        evening.begin(kind)


def test_a_solo_game_borrows_the_table_and_gives_it_back(evening):
    evening.seat("Ana", "Ben")
    evening.table.start_solo("hands-down-dealt", {}, "Cog", None, 3)
    assert column(evening, "name") == ["Cog", "Bolt", "Dynamo"]
    evening.restart()
    evening.table.put_aside()
    assert column(evening, "name") == ["Ana", "Ben"]
    evening.table.resume(1)
    evening.table.put_aside()
    assert column(evening, "name") == ["Ana", "Ben"]


@pytest.mark.parametrize("level", ["", "genius"])
def test_a_bot_has_a_known_level(evening, level):
    with pytest.raises(BadInput, match="level is one of"):
        evening.table.change_place(1, {"bot": level})
