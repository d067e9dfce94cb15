import json
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.chance import Chance
from slaptable_engine.game import REFEREE, TABLE
from slaptable_engine.hand_and_foot import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.dealt import ACTION_TYPES, GAME_TYPE
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from tests.suites import sample
from tests.support.catalog import game_type
from tests.support.hand_and_foot import NAMES, bot_moves, start
from tests.support.hidden import hand_and_foot_twin

LUCK = Chance(Random(0))
EXPERTS = ["expert"] * 4


def played_until(rules, arrived, seed=0):
    game = start(rules, seed=seed)
    for move in bot_moves(game, EXPERTS, seed):
        if arrived(game.view(None), move[1]):
            return game, move
        game.apply(*move)
    raise AssertionError("the game never got there")


def views(game):
    return [game.view(seat) for seat in (None, 1, 2, 3, 4)]


def test_no_option_is_needed_and_settings_hold_a_full_copy_of_the_rules():
    settled = game_type("hand-and-foot-dealt").settle(4, {})
    rules = rules_mapping(load_rules("ten-thousand"))
    assert settled == {"rules": rules, "teams": 2, "team_names": ["", ""], "first": 1}
    assert GAME_TYPE.settle(4, settled) == settled


def test_the_players_pick_who_starts():
    game = start("classic", first=3)
    assert (game.view(None)["first_seat"], game.controls().turn) == (3, 3)


def test_a_team_without_a_name_goes_by_its_players():
    sides = start("classic", team_names=["Sharks"]).standing().sides
    assert [(side.name, side.seats) for side in sides] == [("Sharks", (1, 3)), ("Ben & Di", (2, 4))]


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "poker"},
        {"rules": 7},
        {"rule": "sevens"},
        {"teams": 3},
        {"teams": "2"},
        {"team_names": "Us"},
        {"team_names": ["Us", "us"]},
        {"team_names": [1]},
        {"team_names": ["x" * 41]},
        {"team_names": ["\x1b[2J"]},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(BadInput):
        GAME_TYPE.settle(4, options)


def test_everyone_grabs_and_then_chooses_in_any_order_without_seeing_a_card():
    game = start("ten-thousand")
    for action in ({"type": "grab", "depth": 22}, {"type": "choose", "pile": 2}):
        assert action["type"] in GAME_TYPE.simultaneous
        for seat in (3, 1, 4, 2):
            assert seat in game.controls().lamps
            you = game.view(seat)["you"]
            assert (you["may"], you["hand"]) == ([action["type"]], [])
            game.apply(seat, action, LUCK)
            with pytest.raises(IllegalMove):
                game.apply(seat, action, LUCK)
    assert (game.view(1)["you"]["may"], game.controls().lamps) == (["draw"], {1})


def test_a_grab_of_exactly_twenty_two_scores_a_hundred():
    game = start("ten-thousand")
    for seat, depth, luck in ((1, 22, [1, 1]), (2, 22, [0, 1]), (3, 19, [3, 0]), (4, 30, [0, 3])):
        game.apply(seat, {"type": "grab", "depth": depth}, Chance(luck))
    assert [seat["grabbed"] for seat in game.view(None)["seats"]] == [22, 21, 22, 27]
    results = (game.apply(*move) for move in bot_moves(game, EXPERTS))
    scores = next(result["scores"] for result in results if "scores" in result)
    out = game.view(None)["last_round"]["went_out"]
    assert [score["bonus"] for score in scores] == [
        200 + 100 * (out in (1, 3)),
        100 * (out in (2, 4)),
    ]


@pytest.mark.parametrize("actor", [TABLE, REFEREE, 2, 5])
def test_nobody_else_can_act_for_the_seat_on_turn(actor):
    game = start("classic")
    with pytest.raises(IllegalMove, match="Ana's turn" if actor == 2 else "Only a player"):
        game.apply(actor, {"type": "draw"}, LUCK)
    with pytest.raises(IllegalMove):
        game.ask(actor, {"type": "hint"})
    assert (game.view(actor)["you"] is None) == (actor != 2)


def test_only_the_partner_answers():
    game, (partner, *_) = played_until("six-rounds", lambda view, _: view["phase"] == "answer")
    asker = game.view(None)["turn"]
    assert (abs(partner - asker), game.controls().lamps) == (2, {partner})
    with pytest.raises(IllegalMove, match=f"Wait for {NAMES[partner - 1]}'s answer"):
        game.apply(asker, {"type": "answer", "yes": True}, LUCK)


def test_a_preview_gives_a_staged_openings_running_total_and_why_not():
    game, (seat, opening, _) = played_until("classic", lambda _, action: action["type"] == "play")
    before = views(game)
    whole = game.ask(seat, {"type": "preview", "action": opening})
    assert (whole["ok"], whole["minimum"], whole["points"] >= 50) == (True, 50, True)
    opening["melds"] = [{"cards": opening["melds"][0]["cards"][:2]}]
    part = game.ask(seat, {"type": "preview", "action": opening})
    assert 0 < part["points"] < whole["points"]
    assert part["reason"] == part["melds"][0]["reason"] == "A meld needs at least 3 cards, not 2."
    assert views(game) == before


def test_a_check_says_of_several_moves_which_would_be_refused_and_why():
    game = start("classic")
    moves = [{"type": "draw"}, {"type": "ask"}]
    reasons = game.ask(1, {"type": "check", "actions": moves})["reasons"]
    assert reasons == [None, "You need nobody's permission to go out."]
    with pytest.raises(BadInput, match="64 moves at most"):
        game.ask(1, {"type": "check", "actions": moves * 33})


def test_the_log_tells_the_table_what_happened():
    game = start("classic")
    game.apply(1, {"type": "draw"}, LUCK)
    game.apply(1, {"type": "discard", "card": "5"}, LUCK)
    told = [entry["text"] for entry in game.view(None)["log"] if entry["type"] != "red_three"]
    assert told == ["Round 1: Ana starts.", "Ana draws 2 cards.", "Ana discards a 5."]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_replays_from_its_stored_luck(preset):
    first_luck = Chance(Random(7))
    settled = GAME_TYPE.settle(4, {"rules": preset})
    game, stored = GAME_TYPE.start(NAMES[:4], settled, first_luck), []
    for actor, action, chance in bot_moves(game, ["expert", "casual", "casual", "random"]):
        result = game.apply(actor, action, chance)
        stored.append(json.dumps([actor, action, chance.outcomes, result]))
    again = GAME_TYPE.start(NAMES[:4], json.loads(json.dumps(settled)), Chance(first_luck.outcomes))
    for actor, action, outcomes, result in map(json.loads, stored):
        assert again.apply(actor, action, Chance(outcomes)) == result
    assert views(again) == views(game)
    assert (game.view(1)["phase"], game.standing().over) == ("over", True)
    with pytest.raises(IllegalMove, match="game is over"):
        game.apply(TABLE, {"type": "next_round"}, LUCK)


def wreck(value):
    for inner in list(value.values() if isinstance(value, dict) else value):
        if isinstance(inner, dict | list):
            wreck(inner)
    value.clear()


def test_a_view_shares_nothing_with_the_game():
    game, _ = played_until(
        "classic", lambda view, _: view["round"] == 2 and view["teams"][0]["melds"]
    )
    before = deepcopy(views(game))
    wreck(views(game))
    assert views(game) == before


def all_that_is_told(game, seat, attempts):
    told = [game.view(seat)]
    if seat:
        with suppress(IllegalMove):
            told.append(game.ask(seat, {"type": "hint"}))
    for action in attempts if seat else ():
        told.append(preview := game.ask(seat, {"type": "preview", "action": action}))
        if not preview["ok"]:
            with pytest.raises(IllegalMove) as refusal:
                game.apply(seat, action, LUCK)
            told.append(str(refusal.value))
    return told


@pytest.mark.parametrize("preset", PRESETS)
def test_no_view_hint_refusal_or_result_depends_on_a_card_that_its_seat_may_not_see(preset):
    game, rng = start(preset), Random(0)
    for number, (actor, action, chance) in enumerate(bot_moves(game, EXPERTS)):
        if actor == TABLE:
            break
        attempts = [{"type": "take"}, {"type": "discard", "card": "KH"}]
        attempts += [{"type": kind, "melds": [{"cards": ["A"] * 3}]} for kind in ("take", "play")]
        for seat in {actor, rng.choice([None, 1, 2, 3, 4])} if number % 3 == 0 else ():
            twin = hand_and_foot_twin(game, seat, rng)
            assert all_that_is_told(twin, seat, attempts) == all_that_is_told(game, seat, attempts)
        result = game.apply(actor, action, chance)
        assert result.keys() <= {"events", "scores"}
        assert all(name.replace("_", "").isalpha() and name != "joker" for name in result["events"])


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
CARD = st.sampled_from(["K", "4", "A", "2", "joker", "3", "3H", "KH"]) | JUNK
NUMBER = st.integers(0, 4) | JUNK
LAY = st.fixed_dictionaries({"cards": st.lists(CARD, max_size=4) | JUNK}, optional={"onto": NUMBER})
ACTION = st.fixed_dictionaries(
    {"type": st.sampled_from(ACTION_TYPES) | JUNK},
    optional={"melds": st.lists(LAY | JUNK, max_size=2) | JUNK, "card": CARD}
    | dict.fromkeys(("meld", "onto", "yes", "depth", "pile"), NUMBER),
)


@settings(max_examples=sample(60))
@given(st.sampled_from(list(PRESETS)), st.integers(0, 60), st.lists(ACTION, min_size=4, max_size=4))
def test_a_malformed_action_is_refused_and_changes_nothing(preset, moves_in, actions):
    game = start(preset)
    for move in islice(bot_moves(game, ["casual"] * 4), moves_in):
        game.apply(*move)
    for action in actions:
        before, seat = views(game), min(game.controls().lamps)
        checks = ({"type": "check", "actions": each} for each in (action, [action]))
        for question in (action, {"type": "preview", "action": action}, *checks):
            with suppress(BadInput, IllegalMove):
                game.ask(seat, question)
        assert views(game) == before
        try:
            game.apply(seat, action, LUCK)
        except (BadInput, IllegalMove):
            assert views(game) == before
