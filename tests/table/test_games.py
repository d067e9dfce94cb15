"""Starting, storing and going on with games."""

import pytest

from slaptable.errors import Forbidden, Missing, Stale, Unknown
from slaptable.table.viewer import SCREEN
from slaptable_engine.catalog import KINDS, game_type
from tests.support.table import Evening, viewer


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path) as evening:
        yield evening


def game(evening, token=None):
    return evening.view(token)["game"]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if game_type(kind).dealt])
def test_after_a_restart_a_phone_has_the_same_cards_and_the_bots_play_on(evening, kind):
    ana = evening.join("Ana")
    for place in (2, 3, 4):
        evening.table.change_place(place, {"bot": "casual"})
    evening.begin(kind, **({"dealer": 1} if kind == "hands-down-dealt" else {}))
    before = game(evening, ana)
    evening.restart()
    assert game(evening, ana) == before
    evening.table.change_place(1, {"bot": "casual"})
    evening.wait(60_000)
    assert game(evening)["version"] > before["version"] + 10


def test_a_restart_keeps_the_game_the_settings_and_the_code(evening):
    evening.plug()
    evening.seat("Ana", "Ben", "Cy")
    evening.table.change_settings({"rearm_ms": 500})
    evening.begin("hands-down")
    evening.slap({1: 0, 2: 100, 3: 150})
    before, code = evening.view(), evening.table.setup.code
    evening.restart()
    evening.wait(1100)
    assert (evening.view(), evening.table.setup.code) == (before, code)


def test_a_game_put_aside_comes_back_with_its_own_seats(evening):
    evening.seat("Ana", "Ben", "Cy")
    evening.begin("hands-down")
    evening.act({"type": "pass"})
    before = evening.view()
    evening.table.put_aside()
    evening.table.empty_place(3)
    evening.seat("Dee", "Eli")
    evening.begin("free-referee")
    evening.table.resume(before["game"]["id"])
    assert (game(evening), evening.view()["seats"]) == (before["game"], before["seats"])


def test_phones_follow_their_names_into_a_resumed_game(evening):
    ana, ben = evening.join("Ana"), evening.join("Ben")
    evening.begin("hands-down-dealt")
    first = game(evening, ben)
    evening.table.put_aside()
    evening.table.free_phone(SCREEN, 1)
    evening.table.empty_place(1)
    evening.table.resume(first["id"])
    assert game(evening, ben) == first
    assert evening.join("Ana") != ana


def test_a_game_that_was_never_played_cannot_be_resumed(evening):
    with pytest.raises(Missing, match="no game 7"):
        evening.table.resume(7)


def test_a_double_tap_plays_once(evening):
    evening.seat("Ana", "Ben", "Cy")
    evening.begin("hands-down")
    seen = game(evening)
    evening.table.act(SCREEN, seen["id"], seen["version"], {"type": "pass"})
    with pytest.raises(Stale):
        evening.table.act(SCREEN, seen["id"], seen["version"], {"type": "pass"})
    assert evening.state()["turn"] == 2


def test_a_move_for_another_game_or_a_version_to_come_is_stale(evening):
    evening.seat("Ana", "Ben")
    evening.begin("hands-down")
    first = game(evening)["id"]
    evening.table.rematch(SCREEN)
    for game_id, after in ((first, 0), (game(evening)["id"], 1)):
        with pytest.raises(Stale):
            evening.table.act(SCREEN, game_id, after, {"type": "pass"})


def test_seats_that_move_at_once_do_not_make_one_another_stale(evening):
    phones = [viewer(evening.join(name)) for name in ("Ana", "Ben")]
    evening.begin("hand-and-foot-dealt", rules="ten-thousand")
    grab = (game(evening)["id"], 0, {"type": "grab", "depth": 22})
    assert [evening.table.act(phone, *grab) for phone in phones] == [1, 2]
    with pytest.raises(Stale):
        evening.table.act(phones[0], *grab)


def test_a_rematch_moves_the_deal_on_and_a_phone_must_wait_for_the_end(evening):
    evening.seat("Ana", "Ben", "Cy")
    ana = evening.join("Ana")
    evening.begin("hands-down")
    with pytest.raises(Forbidden, match="not over"):
        evening.table.rematch(viewer(ana))
    evening.table.rematch(SCREEN)
    assert evening.state()["turn"] == 2


def test_a_lunge_that_a_restart_cut_short_is_played_again(evening):
    ana, _ = evening.join("Ana"), evening.join("Ben")
    evening.begin("hands-down-dealt")
    evening.act({"type": "draw"}, ana)
    evening.act({"type": "lunge", "fake": False}, ana)
    evening.restart()
    evening.wait(5000)
    assert (evening.state()["lunge"], evening.verdicts()) == (None, [])


def test_a_demo_plays_to_the_end_and_is_gone_after_a_restart(evening):
    evening.seat("Ana", "Ben")
    taps = []
    evening.table.top.tap_switch = taps.append
    evening.plug()
    evening.table.start_demo()
    while not game(evening)["over"]:
        evening.wait(50)
        while taps:
            evening.switch(taps[0], True)
            evening.switch(taps.pop(0), False)
    assert len(evening.verdicts()) >= 15
    evening.restart()
    assert game(evening) is None
    assert [seat["name"] for seat in evening.view()["seats"]] == ["Ana", "Ben"]


@pytest.mark.parametrize("solo_name", ["You", "Ana"])
def test_a_game_resumed_from_a_solo_game_goes_back_to_its_own_phones(evening, solo_name):
    ana, _ = evening.join("Ana"), evening.join("Ben")
    evening.begin("hands-down-dealt")
    before = game(evening, ana)
    solo, _ = evening.table.start_solo("hands-down-dealt", {}, solo_name, None, 2)
    evening.table.resume(before["id"])
    with pytest.raises(Unknown):
        evening.view(solo)
    assert game(evening, ana) == before


def test_one_solo_game_resumed_from_another_stays_in_the_same_hands(evening):
    evening.join("Ana")
    for _game in (1, 2):
        solo, _ = evening.table.start_solo("hands-down-dealt", {}, "Ana", None, 2)
    evening.table.resume(1)
    assert game(evening, solo)["id"] == 1
